// The page's end of the line to the kernel. channel.py is the other, and explains how it recovers.

/**
 * @typedef {object} Model The part of anywidget's model that we use.
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {any} [widget_manager]
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (...details: any[]) => void) => void} on
 * @property {(event: string, listener: (...details: any[]) => void) => void} off
 *
 * @typedef {{component: string, revision: number, screen: string, error?: string}} SentScreen
 * @typedef {{value?: any, error?: string}} Outcome With neither, a later request took its place.
 * @typedef {{message: object, buffers: ArrayBuffer[], settle: (outcome: Outcome) => void}} Waiting
 * @typedef {{revision: number, screen: any, watchers: (() => void)[]}} ComponentState
 *
 * @typedef {object} Pong
 * @property {number} sent How many requests had been sent before the ping.
 * @property {number} received
 * @property {number[]} replied
 * @property {Record<string, number>} revisions
 * @property {[message: string, count: number] | null} lastFailure
 */

export class Channel {
  /** Every view of a widget hears every reply. */
  caller = newCaller();
  sent = 0;
  waiting = /** @type {Map<number, Waiting>} */ (new Map());
  components = /** @type {Record<string, ComponentState>} */ ({});
  /** How many messages the kernel has sent. */
  heard = 0;
  /** Something may have been lost, until the answer to a ping shows that nothing is. */
  isInDoubt = true;
  failuresShown = 0;
  /** Why nothing will be answered any more. */
  ending = "";
  /** Until there is one, requests wait. */
  model = /** @type {Model | null} */ (null);
  /** @type {Promise<void>} */
  connected = new Promise((resolve) => {
    this.tellConnected = resolve;
  });

  /**
   * @param {SentScreen[]} screens
   * @param {(message: string) => void} complain Shows an error that has no other place.
   */
  constructor(screens, complain) {
    this.complain = complain;
    for (const { component, revision, screen, error } of screens) {
      this.components[component] = { revision, screen: JSON.parse(screen), watchers: [] };
      if (error) complain(error);
    }
  }

  /** @param {Model} model */
  connect(model) {
    this.model = model;
    model.on("msg:custom", this.receive);
    for (const { message, buffers } of this.waiting.values()) this.send(message, buffers);
    this.tellConnected?.();
  }

  /**
   * @param {string} component
   * @param {string} name
   * @param {Record<string, unknown>} given
   * @returns {Promise<Outcome>}
   */
  request(component, name, given) {
    if (this.ending) return Promise.resolve({ error: this.ending });
    const files = Object.keys(given).filter((key) => given[key] instanceof ArrayBuffer);
    const buffers = files.map((key) => /** @type {ArrayBuffer} */ (given[key]));
    // A copy, as it may have to be sent again after its owner has changed it.
    const details = structuredClone(
      Object.fromEntries(Object.entries(given).filter(([key]) => !files.includes(key))),
    );
    const message = { number: ++this.sent, component, name, details, files };
    return new Promise((settle) => {
      this.waiting.set(message.number, { message, buffers, settle });
      this.send(message, buffers);
    });
  }

  /** The answer tells whether anything was lost. */
  ping() {
    this.send({ sent: this.sent });
  }

  /** Ask for every screen and reply that has not arrived. */
  catchUp() {
    const components = Object.entries(this.components);
    const revisions = Object.fromEntries(
      components.map(([name, { revision }]) => [name, revision]),
    );
    this.send({ sent: this.sent, revisions });
  }

  /**
   * @param {object} message
   * @param {ArrayBuffer[]} [buffers]
   */
  send(message, buffers = []) {
    const head = { caller: this.caller, waiting: [...this.waiting.keys()] };
    try {
      this.model?.send({ ...head, ...message }, undefined, buffers);
    } catch {
      // Jupyter refuses once the kernel has ended, which connection.js is about to find out.
      this.isInDoubt = true;
    }
  }

  /**
   * @param {any} message
   * @param {DataView[]} [buffers]
   */
  receive = (message, buffers) => {
    this.heard += 1;
    if (message.failure) this.showFailure(message.failure, message.count);
    else if (message.component) this.show(message);
    else if (message.caller !== this.caller) return;
    else if (message.number) this.settle(message, buffers?.[0]);
    else this.recover(message);
  };

  /**
   * @param {string} failure
   * @param {number} count
   */
  showFailure(failure, count) {
    if (count > this.failuresShown) this.complain(failure);
    this.failuresShown = Math.max(count, this.failuresShown);
  }

  /** @param {SentScreen} message */
  show({ component, revision, screen, error }) {
    const state = this.components[component];
    if (revision <= state.revision) return;
    state.revision = revision;
    if (error) return this.complain(error);
    state.screen = JSON.parse(screen);
    for (const watcher of state.watchers) watcher();
  }

  /**
   * @param {{number: number, reply?: string, error?: string}} message
   * @param {DataView} [bytes]
   */
  settle({ number, reply, error }, bytes) {
    this.waiting.get(number)?.settle({ value: bytes ?? (reply && JSON.parse(reply)), error });
    this.waiting.delete(number);
  }

  /** @param {Pong} pong */
  recover({ sent, received, replied, revisions, lastFailure }) {
    if (lastFailure) this.showFailure(...lastFailure);
    // Once one is lost, the kernel passes over all that follow it.
    for (const [number, { message, buffers }] of received < sent ? this.waiting : []) {
      if (number > received) this.send(message, buffers);
    }
    const isBehind = Object.entries(revisions).some(
      ([name, n]) => this.components[name].revision < n,
    );
    const hasMissed = isBehind || replied.some((number) => this.waiting.has(number));
    this.isInDoubt = hasMissed || received < sent;
    if (hasMissed) this.catchUp();
  }

  /** @param {string} error What every request ends in from now on. */
  end(error) {
    this.ending = error;
    for (const number of [...this.waiting.keys()]) this.settle({ number, error });
  }

  close() {
    this.model?.off("msg:custom", this.receive);
  }
}

/**
 * Every screen, of a widget that does not bring them along.
 * @param {Model} model
 * @returns {Promise<SentScreen[]>}
 */
export function askForScreens(model) {
  const [caller, screens] = [newCaller(), /** @type {SentScreen[]} */ ([])];
  return new Promise((resolve) => {
    const hear = (/** @type {any} */ message) => {
      if (message.component) screens.push(message);
      if (message.caller !== caller) return;
      model.off("msg:custom", hear);
      resolve(screens);
    };
    model.on("msg:custom", hear);
    model.send({ caller, waiting: [], sent: 0, revisions: {} });
  });
}

function newCaller() {
  return Math.random().toString(36).slice(2);
}

/**
 * One component's end of the channel, typed by its folder's messages.d.ts.
 * @template {Record<string, [details: Record<string, unknown>, reply: unknown]>} Requests
 * @template Screen
 */
export class Kernel {
  /**
   * @param {Channel} channel
   * @param {string} component
   */
  constructor(channel, component) {
    this.channel = channel;
    this.component = component;
  }

  /** @returns {Screen} */
  get screen() {
    return this.channel.components[this.component].screen;
  }

  /**
   * Call `show` with the screen now, and whenever it changes.
   * @param {(screen: Screen) => void} show
   */
  watch(show) {
    const watcher = () => {
      try {
        show(this.screen);
      } catch (error) {
        this.channel.complain(`corefviz could not draw this (${error})`);
        reportError(error);
      }
    };
    this.channel.components[this.component].watchers.push(watcher);
    watcher();
  }

  /**
   * It gives undefined if it has failed, or if a later request has taken its place.
   * @template {keyof Requests & string} Name
   * @param {Name} name
   * @param {Requests[Name][0]} details
   * @param {(message: string) => void} [failed] If the error has a place of its own to be shown.
   * @returns {Promise<Requests[Name][1] | undefined>}
   */
  async ask(name, details, failed = this.channel.complain) {
    const { value, error } = await this.channel.request(this.component, name, { ...details });
    if (error) failed(error);
    return value;
  }
}

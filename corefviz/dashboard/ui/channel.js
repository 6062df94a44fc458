// The page's end of the line to the kernel. exchange.py is the other, and explains how it recovers.

/**
 * @typedef {object} Model The part of anywidget's model that we use.
 * @property {(name: string) => any} get
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (...details: any[]) => void) => void} on
 * @property {(event: string, listener: (...details: any[]) => void) => void} off
 *
 * @typedef {{value?: any, error?: string}} Outcome With neither, a later request took its place.
 * @typedef {{message: object, buffers: ArrayBuffer[], settle: (outcome: Outcome) => void}} Waiting
 * @typedef {{revision: number, screen: any, watchers: (() => void)[]}} PanelState
 */

export class Channel {
  /** Every view of a widget hears every reply. */
  caller = Math.random().toString(36).slice(2);
  sent = 0;
  waiting = /** @type {Map<number, Waiting>} */ (new Map());
  panels = /** @type {Record<string, PanelState>} */ ({});
  /** Called whenever the kernel says anything. */
  heard = () => {};

  /**
   * @param {Model} model
   * @param {(message: string) => void} complain Shows an error that has no other place.
   */
  constructor(model, complain) {
    this.model = model;
    this.complain = complain;
    for (const { panel, revision, screen } of model.get("_screens")) {
      this.panels[panel] = { revision, screen: JSON.parse(screen), watchers: [] };
    }
    model.on("msg:custom", this.receive);
  }

  /**
   * @param {string} panel
   * @param {string} name
   * @param {Record<string, unknown>} given
   * @returns {Promise<Outcome>}
   */
  request(panel, name, given) {
    const files = Object.keys(given).filter((key) => given[key] instanceof ArrayBuffer);
    const buffers = files.map((key) => /** @type {ArrayBuffer} */ (given[key]));
    // A copy, as it may have to be sent again after its owner has changed it.
    const details = structuredClone(
      Object.fromEntries(Object.entries(given).filter(([key]) => !files.includes(key))),
    );
    const message = { number: ++this.sent, panel, name, details, files };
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
    const panels = Object.entries(this.panels);
    const revisions = Object.fromEntries(panels.map(([name, { revision }]) => [name, revision]));
    this.send({ sent: 0, revisions });
  }

  /**
   * @param {object} message
   * @param {ArrayBuffer[]} [buffers]
   */
  send(message, buffers = []) {
    const head = { caller: this.caller, waiting: [...this.waiting.keys()] };
    this.model.send({ ...head, ...message }, undefined, buffers);
  }

  /**
   * @param {any} message
   * @param {DataView[]} [buffers]
   */
  receive = (message, buffers) => {
    this.heard();
    if (message.failure) this.complain(message.failure);
    else if (message.panel) this.show(message);
    else if (message.caller !== this.caller) return;
    else if (message.number) this.settle(message, buffers?.[0]);
    else this.recover(message);
  };

  /** @param {{panel: string, revision: number, screen: string}} message */
  show({ panel, revision, screen }) {
    const state = this.panels[panel];
    if (revision <= state.revision) return;
    Object.assign(state, { revision, screen: JSON.parse(screen) });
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

  /** @param {{sent: number, received: number, replied: number[], revisions: object}} pong */
  recover({ sent, received, replied, revisions }) {
    // Once one is lost, the kernel passes over all that follow it.
    for (const [number, { message, buffers }] of received < sent ? this.waiting : []) {
      if (number > received) this.send(message, buffers);
    }
    const isBehind = Object.entries(revisions).some(([name, n]) => this.panels[name].revision < n);
    if (isBehind || replied.some((number) => this.waiting.has(number))) this.catchUp();
  }

  close() {
    this.model.off("msg:custom", this.receive);
  }
}

// The widget's entry: the title bar, the tabs, and who gets the keys.

import { actOncePerGesture, crossButton } from "../web/controls.js";
import { fill, html, retext } from "../web/dom.js";
import { ExportDialog } from "./sharing/export_dialog.js";
import { askForScreens, Channel, Kernel } from "./ui/channel.js";
import { Connection, connectionBanner, FINAL_STATES } from "./ui/connection.js";
import { Host } from "./ui/host.js";
import { linkStep } from "./ui/step_link.js";

/** @import { PageView, ShellScreen } from "./messages.js" */
/** @import { Model, SentScreen } from "./ui/channel.js" */
/** @import { LineState } from "./ui/connection.js" */
/** @import { Tab } from "./ui/host.js" */

/** @typedef {new (kernel: any, host: Host) => Tab} TabClass */

/** Voilà drops the kernel as soon as the page is about to go, which is no cause for alarm. */
const LEAVING_MS = 10_000;

class Shell {
  identity = "";
  isServed = Boolean(document.body.dataset.voila);
  hasEnded = false;
  listening = new AbortController();
  banner = html("div");
  complaint = html("p");
  alert = html(
    "div",
    { class: "cv-toast", role: "alert", hidden: true },
    this.complaint,
    crossButton("Dismiss the error", () => this.complain("")),
  );

  /**
   * @param {SentScreen[]} screens
   * @param {TabClass[]} tabClasses
   */
  constructor(screens, tabClasses) {
    this.element = html("div", {
      class: "cv-app cv-connecting",
      tabindex: -1,
      "aria-busy": "false",
      keydown: (/** @type {KeyboardEvent} */ event) => this.press(event),
      pointerdown: (/** @type {Event} */ event) => {
        this.host.usingPointer = true;
        this.closeMenus(/** @type {Node} */ (event.target));
      },
      click: (/** @type {Event} */ event) =>
        this.releaseFocus(event, 'button, input:not([type="number"], [type="text"])'),
      change: (/** @type {Event} */ event) =>
        this.releaseFocus(event, 'select, input[type="range"]'),
    });
    actOncePerGesture(this.element);
    this.host = new Host(this.element, (name) => this.open(this.named(name)));
    this.channel = new Channel(screens, (message) => this.complain(message));
    /** @type {Kernel<{}, ShellScreen>} */
    this.kernel = new Kernel(this.channel, "Shell");
    this.names = this.kernel.screen.tabs;
    this.tabs = tabClasses.map(
      (Kind, place) => new Kind(new Kernel(this.channel, this.names[place]), this.host),
    );
    this.current = this.tabs[0];
    this.buttons = this.tabs.map((tab, place) => this.tabButton(tab, this.names[place]));
    const exporting = new ExportDialog(new Kernel(this.channel, "Export"), this.host, this);
    const title = html(
      "div",
      { class: "cv-title" },
      html("b", { class: "cv-brand" }, "coref", html("span", {}, "viz")),
      html("div", { class: "cv-tabs", role: "tablist", "aria-label": "Views" }, ...this.buttons),
      ...this.tabs.map(({ heading }) => heading),
      exporting.button,
    );
    const panels = this.tabs.map(({ element }) => element);
    this.element.append(title, this.banner, this.alert, ...panels, exporting.element);
  }

  /** @param {Model} model */
  connect(model) {
    this.channel.connect(model);
    this.connection = new Connection(this.channel, this.isServed, (state) => this.showLine(state));
    this.element.classList.remove("cv-connecting");
    this.element.dataset.cvView = model.get("_comm_id");
    if (model.get("step") !== undefined) linkStep(model, this.host, this.listening.signal);
  }

  /** @param {HTMLElement} place */
  show(place) {
    place.append(this.element);
    for (const tab of this.tabs) tab.element.hidden = tab !== this.current;
    for (const tab of this.tabs) tab.connect();
    this.kernel.watch(({ identity, opening }) => {
      if (identity === this.identity) return;
      this.identity = identity;
      this.restore(JSON.parse(sessionStorage.getItem(this.storageKey) ?? "null") ?? opening);
    });
    // As a page of its own, it takes the keys before anything has been clicked.
    const pressOnPage = (/** @type {KeyboardEvent} */ event) => {
      const isFree = event.target === document.body && !place.querySelector("dialog[open]");
      if (this.isServed && isFree) this.press(event);
    };
    const { listening } = this;
    document.addEventListener("keydown", pressOnPage, listening);
    // Some versions of JupyterLab see a key before we do. They may have only the chords.
    const claim = (/** @type {KeyboardEvent} */ event) =>
      this.element.toggleAttribute("data-lm-suppress-shortcuts", !isChord(event));
    addEventListener("keydown", claim, { capture: true, signal: listening.signal });
    addEventListener("beforeunload", () => this.connection?.pause(LEAVING_MS), listening);
    addEventListener("pagehide", () => this.remember(), listening);
    // A tab that is duplicated, or discarded in the background, has no `pagehide`.
    addEventListener("blur", () => this.remember(), listening);
    document.addEventListener("visibilitychange", () => this.remember(), listening);
  }

  /** @param {LineState} state */
  showLine(state) {
    this.hasEnded = FINAL_STATES.includes(state);
    if (this.hasEnded) for (const dialog of this.element.querySelectorAll("dialog")) dialog.close();
    fill(this.banner, connectionBanner(state, this.isServed));
    for (const { element } of this.tabs) element.inert = this.hasEnded;
  }

  get storageKey() {
    return `corefviz-view-${this.identity}`;
  }

  /** @returns {PageView} */
  view() {
    const views = this.tabs.map((tab, place) => [this.names[place], tab.view?.() ?? {}]);
    return { tab: this.names[this.tabs.indexOf(this.current)], views: Object.fromEntries(views) };
  }

  /** @param {PageView} view */
  restore({ tab, views }) {
    this.tabs.forEach((each, place) => {
      each.restore?.(views[this.names[place]]);
    });
    this.open(this.named(tab));
  }

  /** The kernel outlasts a reload, and has all but this. */
  remember() {
    sessionStorage.setItem(this.storageKey, JSON.stringify(this.view()));
  }

  /** @param {string} name */
  named(name) {
    return this.tabs[this.names.indexOf(name)];
  }

  /** @param {string} message */
  complain(message) {
    if (this.hasEnded && message) return;
    retext(this.complaint, message);
    this.alert.hidden = !message;
  }

  close() {
    this.listening.abort();
    this.remember();
    for (const tab of this.tabs) tab.close?.();
    this.connection?.close();
    this.channel.close();
  }

  /**
   * @param {Tab} tab
   * @param {string} name
   */
  tabButton(tab, name) {
    const id = `cv-${Math.random()}`;
    Object.assign(tab.element, { id, role: "tabpanel", ariaLabel: name });
    const keydown = (/** @type {KeyboardEvent} */ event) => {
      const { length } = this.tabs;
      const place = this.tabs.indexOf(tab);
      const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      this.open(this.tabs[(to + length) % length]);
      this.buttons[(to + length) % length].focus();
    };
    const click = () => this.open(tab);
    return html(
      "button",
      { class: "cv-tab", role: "tab", "aria-controls": id, click, keydown },
      name,
    );
  }

  /** @param {Tab} chosen */
  open(chosen) {
    const hadFocus = this.current.element.matches(":focus-within");
    this.current = chosen;
    this.tabs.forEach((tab, place) => {
      const isOpen = tab === chosen;
      tab.element.hidden = tab.heading.hidden = !isOpen;
      this.buttons[place].ariaSelected = String(isOpen);
      this.buttons[place].tabIndex = isOpen ? 0 : -1;
      tab.setOpen?.(isOpen);
    });
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  /**
   * A control worked with the mouse gives the keys back, so that they go on stepping.
   * @param {Event} event
   * @param {string} controls
   */
  releaseFocus(event, controls) {
    if (this.host.usingPointer && /** @type {Element} */ (event.target).closest(controls)) {
      this.element.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.host.usingPointer = false;
    // In a notebook, a key that bubbles up would run a command: D twice deletes the cell.
    if (!isChord(event)) event.stopPropagation();
    if (event.key === "Escape") this.closeMenus(null);
    const name = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
    const action = this.current.keys?.(event.shiftKey ? 10 : 1)[name];
    if (!action || this.hasEnded || belongsToTarget(event)) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /** @param {Node | null} except */
  closeMenus(except) {
    for (const menu of this.element.querySelectorAll(".cv-menu[open]")) {
      if (!menu.contains(except)) menu.removeAttribute("open");
    }
  }
}

/** @param {KeyboardEvent} event */
function isChord({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  return ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
}

/** @param {KeyboardEvent} event */
function belongsToTarget({ target, key, altKey }) {
  const is = (/** @type {string} */ kind) => /** @type {Element} */ (target).matches(kind);
  return (
    altKey ||
    is('input[type="number"], input[type="text"], .cv-threshold input') ||
    // Left and right still step after a choice from a drop-down, which keeps up and down.
    (is("select") && !key.startsWith("Arrow")) ||
    (key === "Enter" && is("button, summary, a")) ||
    (key === " " && is('button, summary, input[type="checkbox"]'))
  );
}

/** @param {TabClass[]} tabClasses In the order of frontend.py. */
export default (tabClasses) => {
  let painted = /** @type {Shell | null} */ (null);
  /** @type {(screens: SentScreen[], place: HTMLElement) => Shell} */
  const draw = (screens, place) => {
    const shell = new Shell(screens, tabClasses);
    shell.show(place);
    return shell;
  };
  return {
    /** @type {(screens: SentScreen[], place: HTMLElement) => void} Before there is a widget. */
    paint(screens, place) {
      painted = draw(screens, place);
    },
    /** @param {{model: Model, el: HTMLElement}} context */
    async render({ model, el }) {
      const brought = model.get("_screens");
      const shell = painted ?? draw(brought.length ? brought : await askForScreens(model), el);
      painted = null;
      shell.connect(model);
      return () => shell.close();
    },
  };
};

// The widget's entry: the title bar, the tabs, and who gets the keys.

import { CompareTab } from "./compare/tab.js";
import { DataTab } from "./data/tab.js";
import { LabelTab } from "./label/tab.js";
import { LearnTab } from "./learn/tab.js";
import { Explorer } from "./merge/tab.js";
import { PageState } from "./page_state.js";
import { ExportDialog } from "./sharing/export_dialog.js";
import { TeachTab } from "./teach/tab.js";
import { html } from "./ui/dom.js";
import { Kernel } from "./ui/kernel.js";

/** @import { Model, Tab } from "./ui/stepper/types.js" */

class Shell {
  /** @param {Kernel} kernel */
  constructor(kernel) {
    this.usingPointer = false;
    this.element = html("div", {
      class: "cv-app",
      tabindex: -1,
      "aria-busy": "false",
      // For versions of JupyterLab that see a key before we do.
      "data-lm-suppress-shortcuts": "true",
      keydown: (/** @type {KeyboardEvent} */ event) => this.press(event),
      pointerdown: (/** @type {Event} */ event) => {
        this.usingPointer = true;
        this.closeMenus(/** @type {Node} */ (event.target));
      },
      click: (/** @type {Event} */ event) =>
        this.releaseFocus(event, 'button, input:not([type="number"], [type="text"])'),
      change: (/** @type {Event} */ event) =>
        this.releaseFocus(event, 'select, input[type="range"]'),
    });
    const learn = new LearnTab(kernel, () => this.open(learn));
    const data = new DataTab(kernel, () => this.open(this.tabs[0]));
    const explorer = new Explorer(kernel, this, learn.dock.element, () => this.open(data));
    const compare = new CompareTab(
      kernel,
      () => this.open(explorer),
      () => this.open(data),
    );
    const labelling = new LabelTab(kernel, () => this.open(learn));
    /** @type {Tab[]} */
    this.tabs = [explorer, compare, learn, labelling, new TeachTab(kernel, explorer), data];
    this.current =
      this.tabs.find(({ name }) => name === kernel.model.get("_first_tab")) ?? this.tabs[0];
    this.buttons = this.tabs.map((tab) => this.tabButton(tab));
    this.page = new PageState(this, explorer, compare, learn);
    const exporting = new ExportDialog(kernel, this.page);
    const title = html(
      "div",
      { class: "cv-title" },
      html("b", { class: "cv-brand" }, "coref", html("span", {}, "viz")),
      html("div", { class: "cv-tabs", role: "tablist", "aria-label": "Views" }, ...this.buttons),
      ...this.tabs.map(({ heading }) => heading),
      exporting.button,
    );
    this.element.append(title, ...this.tabs.map(({ element }) => element), exporting.element);
    this.open(this.current);
  }

  /** @param {Tab} tab */
  tabButton(tab) {
    const id = `cv-${Math.random()}`;
    Object.assign(tab.element, { id, role: "tabpanel", ariaLabel: tab.name });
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
      tab.name,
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
      tab.setOpen(isOpen);
    });
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  /**
   * A control worked with the mouse gives the keys back, so that they go on stepping.
   * @param {Event} event
   * @param {string} controls
   */
  releaseFocus(event, controls) {
    if (this.usingPointer && /** @type {Element} */ (event.target).closest(controls)) {
      this.element.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.usingPointer = false;
    // In a notebook, a key that bubbles up would run a command: D twice deletes the cell.
    const isChord = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (!isChord) event.stopPropagation();
    if (event.key === "Escape") this.closeMenus(null);
    const action = this.current.keys(event.shiftKey ? 10 : 1)[event.key.toLowerCase()];
    if (!action || belongsToTarget(event)) return;
    event.preventDefault();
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
function belongsToTarget({ target, key, ctrlKey, metaKey, altKey }) {
  const is = (/** @type {string} */ kind) => /** @type {Element} */ (target).matches(kind);
  return (
    ctrlKey ||
    metaKey ||
    altKey ||
    is('input[type="number"], input[type="text"], .cv-threshold input') ||
    // Left and right still step after a choice from a drop-down, which keeps up and down.
    (is("select") && !key.startsWith("Arrow")) ||
    (key === "Enter" && is("button, summary, a")) ||
    (key === " " && is('button, summary, input[type="checkbox"]'))
  );
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const kernel = new Kernel(model);
  const shell = new Shell(kernel);
  el.append(shell.element);
  for (const tab of shell.tabs) tab.connect();
  kernel.watch("_view", (view) => shell.page.restore(view));
  // As a page of its own, it takes the keys before anything has been clicked.
  const pressOnPage = (/** @type {KeyboardEvent} */ event) => {
    const isFree = event.target === document.body && !el.querySelector("dialog[open]");
    if (document.body.dataset.voila && isFree) shell.press(event);
  };
  document.addEventListener("keydown", pressOnPage);
  return () => {
    document.removeEventListener("keydown", pressOnPage);
    kernel.close();
    for (const tab of shell.tabs) tab.close();
  };
}

export default () => ({ render });

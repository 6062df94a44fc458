// What is under way, what went wrong, and what to do next.

import { crossButton } from "../../web/controls.js";
import { fill, html, retext, syncChildren } from "../../web/dom.js";
import { counted } from "../../web/wording.js";

/** @import { DataScreen, InputRow, TaskLine } from "./messages.js" */
/** @import { DataKernel } from "./tab.js" */

const MERGE_SHOWS = {
  demo: "The Merge tab shows the demo.",
  list: "The Merge tab shows them.",
  earlier: "The Merge tab keeps your earlier data.",
  nothing: "",
};

export class DataStatus {
  /**
   * @param {DataKernel} kernel
   * @param {(tab: string) => void} open
   */
  constructor(kernel, open) {
    this.kernel = kernel;
    const showing = (/** @type {"demo" | "list"} */ what) => () => {
      kernel.ask("show", { what });
      open("Merge");
    };
    this.verdict = html("b");
    this.shown = html("span");
    this.toDemo = html("button", { click: showing("demo") }, "Back to the demo");
    this.toMerge = html("button", { class: "cv-main", click: showing("list") }, "Open in Merge");
    this.toEntities = html(
      "button",
      { class: "cv-main", click: () => open("Entities") },
      "Open in Entities",
    );
    this.bar = html(
      "div",
      { class: "cv-line cv-next" },
      html("p", { role: "status" }, this.verdict, " ", this.shown),
      this.toDemo,
      this.toMerge,
      this.toEntities,
    );
    this.resolve = html("button", { click: () => kernel.ask("resolve", {}) }, "Run our resolvers");
    this.offer = html("p");
    this.resolvers = html("div", { class: "cv-line cv-resolvers" }, this.offer, this.resolve);
    this.errors = html("ul");
    this.alert = html(
      "div",
      { class: "cv-alert cv-line", role: "alert" },
      this.errors,
      crossButton("Dismiss", () => kernel.ask("dismiss", {})),
    );
    this.doubts = html("div", { class: "cv-doubts", "data-once": true });
    this.taskLines = /** @type {Map<string, HTMLElement>} */ (new Map());
    this.tasks = html("div", { class: "cv-tasks" });
  }

  /** @param {DataScreen} screen */
  show(screen) {
    const { errors, tasks, canResolve, shown, canMerge, inputs } = screen;
    if (!this.bar.classList.toggle("cv-checking", screen.isChecking)) {
      retext(this.verdict, readiness(screen));
      retext(this.shown, MERGE_SHOWS[shown]);
    }
    this.toDemo.hidden = shown === "demo";
    this.toMerge.disabled = !canMerge;
    this.toMerge.hidden = screen.isLone;
    this.toEntities.hidden = !screen.isLone;
    this.resolvers.hidden = !canResolve || tasks.some(({ topic }) => topic === "resolvers");
    this.resolve.classList.toggle("cv-main", inputs.length === 1);
    const opening =
      inputs.length === 1 ? "Only gold? Ours can be the systems." : "Our three resolvers can join.";
    retext(this.offer, `${opening} They are small, and made for English.`);
    this.alert.hidden = !errors.length;
    if (this.errors.textContent !== errors.join("")) {
      fill(this.errors, ...errors.map((error) => html("li", {}, error)));
    }
    const doubtful = inputs.filter(({ isDoubtful }) => isDoubtful);
    const asked = JSON.stringify(doubtful);
    if (this.doubts.dataset.asked !== asked)
      fill(this.doubts, ...doubtful.map(this.doubtLine, this));
    this.doubts.dataset.asked = asked;
    this.taskLines = new Map(tasks.map((task) => [task.topic, this.taskLine(task)]));
    syncChildren(this.tasks, [...this.taskLines.values()]);
  }

  /** @param {InputRow} input */
  doubtLine({ identity, name }) {
    const asKey = () => this.kernel.ask("chooseKey", { identity });
    const asSystem = () => this.kernel.ask("setVoting", { identity, isSystem: true });
    return html(
      "div",
      { class: "cv-line", role: "group", "aria-label": `What ${name} is` },
      html(
        "p",
        { role: "status" },
        "Is ",
        html("b", {}, name),
        " the key? Until you say, it does not vote.",
      ),
      html("button", { click: asKey }, "It is the key"),
      html("button", { click: asSystem }, "It is a system"),
    );
  }

  /** @param {TaskLine} task */
  taskLine({ topic, label, progress }) {
    const click = () => this.kernel.ask("cancel", { topic });
    const line =
      this.taskLines.get(topic) ??
      html(
        "div",
        { class: "cv-line" },
        html("span"),
        html("progress"),
        html("button", { click }, "Cancel"),
      );
    const [text, bar] = line.children;
    retext(text, label);
    bar.ariaLabel = label;
    if (progress === null) bar.removeAttribute("value");
    else bar.setAttribute("value", String(progress));
    return line;
  }
}

/** @param {DataScreen} screen */
function readiness({ inputs, problem }) {
  const systems = inputs.filter(({ isSystem }) => isSystem).length;
  const key = inputs.some(({ isKey }) => isKey) ? "a key" : "no key";
  if (!inputs.length) return "No data of yours yet.";
  if (problem) return "These do not line up.";
  if (systems < 2) return `Merging needs ${systems ? "a second system" : "two systems"}.`;
  return `${counted(systems, "system")} and ${key}.`;
}

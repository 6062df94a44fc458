// The voters: how good each is alone, what the learned method makes of it, and adding more.

import { fill, html } from "../../web/dom.js";
import { points } from "../../web/wording.js";

/** @import { TeachKernel } from "./tab.js" */
/** @import { BreakScreen, Intruder } from "../../web/teach/messages.js" */

export class VoterTable {
  voterCount = 0;

  /** @param {TeachKernel} kernel */
  constructor(kernel) {
    this.kernel = kernel;
    this.rows = html("tbody");
    this.adders = html("div", { class: "cv-adders" });
    const head = (/** @type {string} */ title) => html("th", { scope: "col" }, title);
    const heads = ["Voter", "MELA alone", "Weight of its links", "of its mentions"].map(head);
    this.pane = html(
      "div",
      { class: "cv-voter-pane" },
      html("table", {}, html("thead", {}, html("tr", {}, ...heads, html("td"))), this.rows),
    );
    this.element = html(
      "div",
      { class: "cv-sheet cv-voters", role: "region", "aria-label": "Voters", tabindex: -1 },
      html("div", { class: "cv-headline" }, html("h3", {}, "Who votes")),
      this.adders,
      this.pane,
      html(
        "p",
        { class: "cv-idea" },
        "Equal votes count every row alike. The learned method gives each the weights shown, in " +
          "log-odds; a tick marks a weight before anyone was added. Both it and Auto give exact " +
          "copies one vote to share, and none to a voter that links no better than chance.",
      ),
    );
  }

  /** @param {BreakScreen} screen */
  show(screen) {
    const { voters, weak, hasRoom, equal, learned } = screen;
    const focused = this.element.querySelector("button:focus")?.ariaLabel;
    /** @type {(text: string, label: string, click: () => void, isOn?: boolean) => HTMLElement} */
    const button = (text, label, click, isOn = true) => {
      const attributes = { "aria-label": label, "aria-disabled": String(!isOn), click };
      return html("button", { ...attributes, "data-once": text === "Remove" }, text);
    };
    const add =
      (/** @type {Intruder["kind"]} */ kind, original = 0) =>
      () =>
        this.kernel.ask("addIntruder", { kind, original });
    const remove = (/** @type {Intruder[]} */ intruders) => () =>
      this.kernel.ask("removeIntruders", { intruders });
    const intruders = voters.flatMap(({ intruder }) => intruder ?? []);
    fill(
      this.adders,
      ...weak.map(([kind, label]) => button(`+ ${label}`, `Add ${label}`, add(kind), hasRoom)),
      button("Reset", "Reset", remove(intruders), intruders.length > 0),
    );
    const ranges = [0, 1].map((part) => {
      const weights = learned.flatMap((votes) => votes?.trust.map((trust) => trust[part]) ?? []);
      return [Math.min(0, ...weights), Math.max(1, ...weights)];
    });
    const rows = voters.map(({ name, intruder }, k) => {
      const alone = equal[1]?.alone[k] ?? equal[0]?.alone[k];
      const [before, after] = learned.map((votes) => votes?.trust[k]);
      return html(
        "tr",
        { class: intruder ? "cv-intruder" : undefined },
        html("th", { scope: "row", title: name }, name),
        html("td", {}, alone === undefined ? "…" : points(alone)),
        ...ranges.map((range, part) =>
          weightCell(intruders.length ? before?.[part] : undefined, after?.[part], range),
        ),
        html(
          "td",
          {},
          intruder
            ? button("Remove", `Remove ${name}`, remove([intruder]))
            : button("+ clone", `Clone ${name}`, add("clone", k), hasRoom),
        ),
      );
    });
    fill(this.rows, ...rows);
    if (this.voterCount && voters.length > this.voterCount) this.pane.scrollTop = 1e6;
    this.voterCount = voters.length;
    if (!focused) return;
    const same = [...this.element.querySelectorAll("button")].find((b) => b.ariaLabel === focused);
    (same ?? this.element).focus({ preventScroll: true });
  }
}

/**
 * @param {number | undefined} before
 * @param {number | undefined} after
 * @param {number[]} range
 */
function weightCell(before, after, [low, high]) {
  const at = (/** @type {number} */ weight) => (100 * (weight - low)) / (high - low);
  const written = (/** @type {number} */ weight) =>
    Number(weight.toFixed(2)).toFixed(2).replace("-", "−");
  const ends = [at(0), at(after ?? 0)].sort((a, b) => a - b);
  return html(
    "td",
    { title: before === undefined ? undefined : `Before: ${written(before)}` },
    html(
      "div",
      { class: "cv-trust" },
      html("span", {}, after === undefined ? "…" : written(after)),
      html(
        "div",
        {},
        html("b", { style: `left: ${ends[0]}%; right: ${100 - ends[1]}%` }),
        before !== undefined && html("i", { style: `left: ${at(before)}%` }),
      ),
    ),
  );
}

// Small controls that several tabs use.

import { html, icon } from "./dom.js";
import { counted } from "./wording.js";

const CROSS_SHAPE = "M3 4l1-1 4 4 4-4 1 1-4 4 4 4-1 1-4-4-4 4-1-1 4-4z";

/**
 * @param {string} label
 * @param {() => void} click
 */
export function crossButton(label, click) {
  return html(
    "button",
    { class: "cv-cross", "data-once": true, "aria-label": label, title: label, click },
    icon(CROSS_SHAPE),
  );
}

/**
 * @param {string} kind
 * @param {string} [caption]
 * @param {string[]} [notes]
 */
export function headingParts(kind, caption = "", notes = []) {
  return [
    html("span", { class: kind }, caption),
    notes.length > 0 &&
      html(
        "details",
        { class: "cv-menu cv-notes" },
        html("summary", {}, counted(notes.length, "warning")),
        html("ul", { class: "cv-popup" }, ...notes.map((note) => html("li", {}, note))),
      ),
  ];
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {unknown} chosen
 * @param {(value: string) => void} changed
 */
export function selectField(label, options, chosen, changed) {
  const select = html(
    "select",
    { "aria-label": label, change: () => changed(select.value) },
    ...options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );
  return html("label", { class: "cv-field" }, label, select);
}

/**
 * @param {{letter: string, name: string, short: string}} system
 * @param {HTMLElement} box Whether it votes.
 */
export function systemField({ letter, name, short }, box) {
  return html(
    "label",
    { class: "cv-system", title: name },
    box,
    html("b", { class: "cv-letter" }, letter),
    html("span", {}, short),
  );
}

/** @type {Record<string, [label: string, options: Record<string, string>]>} */
export const MATCH_CHOICES = {
  match: ["Mentions", { exact: "exactly", head: "by head", partial: "partially" }],
  zeros: ["Zeros", { dependent: "by dependency", linear: "by place" }],
  mentions: ["Scored", { all: "all mentions", key: "only the key's" }],
};

/**
 * @param {string} label
 * @param {string} chosen
 * @param {(singletons: "keep" | "drop") => void} changed
 */
export function singletonsField(label, chosen, changed) {
  return selectField(label, Object.entries({ keep: "keep", drop: "drop" }), chosen, (policy) =>
    changed(policy === "keep" ? "keep" : "drop"),
  );
}

/**
 * A button that acts on one thing must not pass a double click or a held key on to the next.
 * This guards each button that has `data-once`, or is inside an element that has. One that is
 * meant to be clicked in quick succession opts out with `data-repeats`.
 * @param {HTMLElement} root
 */
export function actOncePerGesture(root) {
  /**
   * @param {Event} event
   * @param {boolean} isRepeated
   */
  const guard = (event, isRepeated) => {
    const button = /** @type {Element} */ (event.target).closest("button:not([data-repeats])");
    if (!isRepeated || !button?.closest("[data-once]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", (event) => guard(event, event.detail > 1), true);
  root.addEventListener("keydown", (e) => guard(e, e.repeat && e.key === "Enter"), true);
}

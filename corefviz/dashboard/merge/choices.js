// The choices that make the kernel compute a new trace.

import { selectField } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/** @import { MergeMenu } from "./messages.js" */
/** @typedef {(changes: object) => void} Request */

/** @type {Record<string, [label: string, options: Record<string, string>]>} */
const SETTING_CHOICES = {
  method: [
    "Method",
    { paper: "Equal votes", majority: "Majority", cspa: "CSPA", learned: "Learned" },
  ],
  metric: ["Metric", { mela: "MELA", muc: "MUC", bcub: "B³", ceafe: "CEAF-e" }],
  votes: ["Votes", { cached: "binary, cached", fresh: "binary, fresh", continuous: "continuous" }],
  lone: ["Found by one system", { paper: "the paper's rule", remove: "remove", keep: "keep" }],
  nested: ["Nested in one entity", { remove: "keep the most popular", keep: "keep all" }],
  singletons: ["Singletons", { keep: "keep", drop: "drop" }],
};

/**
 * Each control reports what is on screen, so that quick changes do not undo one another.
 * @param {MergeMenu} menu
 * @param {Request} request
 */
export function choiceBar(menu, request) {
  return html(
    "div",
    { class: "cv-choices" },
    documentChoice(menu, request),
    systemChoice(menu, request),
    settingChoice("method", menu, request),
    html("div", { class: "cv-paper-only" }, settingChoice("metric", menu, request)),
    html(
      "details",
      { class: "cv-menu cv-options" },
      html("summary", {}, "Options"),
      html(
        "div",
        { class: "cv-popup" },
        html(
          "div",
          { class: "cv-paper-only" },
          html("h3", {}, "Voting"),
          settingChoice("votes", menu, request),
          html("div", { class: "cv-binary-only" }, ...voteSizes(menu, request)),
        ),
        html(
          "div",
          { class: "cv-unlearned-only" },
          html("h3", {}, "Weights"),
          ...weightChoices(menu, request),
        ),
        html("h3", {}, "Clean-up of mentions"),
        html(
          "div",
          { class: "cv-paper-only" },
          ...["lone", "nested"].map((name) => settingChoice(name, menu, request)),
        ),
        settingChoice("singletons", menu, request),
      ),
    ),
  );
}

/**
 * @param {MergeMenu} menu
 * @param {Request} request
 */
function documentChoice(menu, request) {
  const all = menu.collections.flatMap(({ labels }, collection) =>
    labels.map((document) => ({ collection, document })),
  );
  const select = html(
    "select",
    {
      "aria-label": "Document",
      change: () => request(all[select.selectedIndex]),
    },
    ...menu.collections.map(({ title, labels }, collection) =>
      html(
        "optgroup",
        { label: title },
        ...labels.map((label) =>
          html(
            "option",
            { selected: collection === menu.collection && label === menu.document },
            label,
          ),
        ),
      ),
    ),
  );
  return html("label", { class: "cv-field" }, "Document", select);
}

/**
 * @param {MergeMenu} menu
 * @param {Request} request
 */
function systemChoice({ systems }, request) {
  const change = () =>
    request({ left_out: systems.filter((_, k) => !boxes[k].checked).map(({ name }) => name) });
  const boxes = /** @type {HTMLInputElement[]} */ (
    systems.map(({ chosen, name }) =>
      html("input", {
        type: "checkbox",
        checked: chosen,
        "aria-label": name,
        change,
      }),
    )
  );
  return html(
    "div",
    { class: "cv-field cv-systems", role: "group", "aria-label": "Systems" },
    "Systems",
    ...systems.map(({ letter, name, short }, k) =>
      html(
        "label",
        { class: "cv-system", title: name },
        boxes[k],
        html("b", { class: "cv-letter" }, letter),
        html("span", {}, short),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {MergeMenu} menu
 * @param {Request} request
 */
function settingChoice(name, menu, request) {
  const [label, options] = SETTING_CHOICES[name];
  return selectField(label, Object.entries(options), menu.settings[name], (value) =>
    request({ settings: { [name]: value } }),
  );
}

/**
 * @param {MergeMenu} menu
 * @param {Request} request
 */
function voteSizes({ settings }, request) {
  return [
    ["up", "Vote for"],
    ["down", "Vote against"],
  ].map(([name, label]) =>
    numberField(label, Number(settings[name]), (value) => request({ settings: { [name]: value } })),
  );
}

/**
 * @param {MergeMenu} menu
 * @param {Request} request
 */
function weightChoices({ systems }, request) {
  const weights = new Map(systems.map(({ name, weight }) => [name, weight]));
  return systems.map(({ letter, name, short, weight }) =>
    numberField(`${letter} ${short}`, weight, (value) =>
      request({ weights: Object.fromEntries(weights.set(name, value)) }),
    ),
  );
}

/**
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => void} changed
 */
function numberField(label, value, changed) {
  const input = html("input", {
    type: "number",
    step: "any",
    value,
    change: () => {
      if (!Number.isFinite(input.valueAsNumber)) input.value = input.defaultValue;
      changed(input.valueAsNumber);
    },
  });
  return html("label", { class: "cv-field" }, html("span", {}, label), input);
}

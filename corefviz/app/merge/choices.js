// The choices that make the kernel compute a new trace.

import { MATCH_CHOICES, selectField, systemField } from "../../web/controls.js";
import { html } from "../../web/dom.js";

/** @import { MergeMenu } from "./messages.js" */
/** @typedef {(changes: object) => void} Request */

/** @type {Record<string, [label: string, options: Record<string, string>]>} */
const SETTING_CHOICES = {
  metric: ["Metric", { mela: "MELA", muc: "MUC", bcub: "B³", ceafe: "CEAF-e" }],
  votes: ["Votes", { cached: "binary, cached", fresh: "binary, fresh", continuous: "continuous" }],
  lone: ["Found by one system", { paper: "the paper's rule", remove: "remove", keep: "keep" }],
  nested: ["Nested in one entity", { remove: "keep the most popular", keep: "keep all" }],
  singletons: ["Singletons", { keep: "keep", drop: "drop" }],
  ...MATCH_CHOICES,
};
const VOTE_SIZES = { up: "Vote for", down: "Vote against" };

/**
 * Each control reports what is on screen, so that quick changes do not undo one another.
 * @param {MergeMenu} menu
 * @param {Request} request
 * @param {HTMLElement} ofMethod It stands beside the choice of method.
 */
export function choiceBar(menu, request, ofMethod) {
  const chosen = { ...menu.settings };
  const optional = /** @type {[settings: string[], element: HTMLElement][]} */ ([]);
  /** @type {(settings: string[], ...children: HTMLElement[]) => HTMLElement} */
  const ifUsed = (settings, ...children) => {
    const element = html("div", { class: "cv-optional" }, ...children);
    optional.push([settings, element]);
    return element;
  };
  const showThoseInUse = () => {
    const used = new Set(menu.methods.find(({ name }) => name === chosen.method)?.ownSettings);
    if (used.has("votes") && chosen.votes === "continuous")
      for (const name of Object.keys(VOTE_SIZES)) used.delete(name);
    for (const [settings, element] of optional) element.hidden = !settings.some((s) => used.has(s));
  };
  /** @type {(name: string, value: string | number) => void} */
  const set = (name, value) => {
    chosen[name] = value;
    showThoseInUse();
    request({ settings: { [name]: value } });
  };
  const choice = (/** @type {string} */ name) => {
    const [label, options] = SETTING_CHOICES[name];
    return selectField(label, Object.entries(options), chosen[name], (value) => set(name, value));
  };
  const ownChoice = (/** @type {string} */ name) => ifUsed([name], choice(name));
  const voteSizes = Object.entries(VOTE_SIZES).map(([name, label]) =>
    ifUsed(
      [name],
      numberField(label, Number(chosen[name]), (value) => set(name, value)),
    ),
  );
  const bar = html(
    "div",
    { class: "cv-choices" },
    documentChoice(menu, request),
    systemChoice(menu, request),
    methodChoice(menu, (value) => set("method", value)),
    ofMethod,
    ownChoice("metric"),
    html(
      "details",
      { class: "cv-menu cv-options" },
      html("summary", {}, "Options"),
      html(
        "div",
        { class: "cv-popup" },
        ifUsed(["votes", "up", "down"], html("h3", {}, "Voting"), ownChoice("votes"), ...voteSizes),
        html("h3", {}, "Clean-up of mentions"),
        ...["lone", "nested"].map(ownChoice),
        choice("singletons"),
        html("h3", {}, "Matching"),
        ...Object.keys(MATCH_CHOICES).map(choice),
        // Last, as there may be many.
        ifUsed(["weights"], html("h3", {}, "Weights"), ...weightChoices(menu, request)),
      ),
    ),
  );
  showThoseInUse();
  return bar;
}

/**
 * @param {MergeMenu} menu
 * @param {(method: string) => void} changed
 */
function methodChoice({ methods, settings }, changed) {
  const explain = (/** @type {unknown} */ method) => {
    field.title = methods.find(({ name }) => name === method)?.summary ?? "";
  };
  const field = selectField(
    "Method",
    methods.map(({ name, label }) => [name, label]),
    settings.method,
    (method) => {
      explain(method);
      changed(method);
    },
  );
  field.querySelectorAll("option").forEach((option, k) => {
    option.title = methods[k].summary;
  });
  explain(settings.method);
  return field;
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
    ...systems.map((system, k) => systemField(system, boxes[k])),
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

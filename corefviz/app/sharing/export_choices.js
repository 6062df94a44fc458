// The Export dialog's choices: the view, its format, its width, and the options that it takes.

import { selectField } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";

/** @import { ExportField } from "../messages.js" */
/** @import { Exported, ExportEntry } from "./messages.js" */

const FIGURE_KINDS = ["pdf", "svg", "png"];
/** @type {Record<string, string>} */
const KIND_LABELS = { tex: "LaTeX", md: "Markdown" };
/** @type {ExportField} */
const NOTE_FIELD = {
  name: "no_note",
  label: "Note",
  hint: "",
  value: "",
  kinds: null,
  options: [
    ["", "show"],
    ["yes", "hide"],
  ],
};

/**
 * @param {string} label
 * @param {[value: string, label: string, aside?: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function radioGroup(label, options, chosen, choose) {
  const name = `cv-${Math.random()}`;
  const radios = options.map(([value, text, aside]) => {
    const change = () => choose(value);
    const input = html("input", { type: "radio", name, value, checked: value === chosen, change });
    return html("label", {}, input, text, aside && html("small", { "aria-hidden": "true" }, aside));
  });
  return html("div", { class: "cv-ex-radios", role: "radiogroup", "aria-label": label }, ...radios);
}

/** @param {ExportEntry} entry */
function offerAside({ kinds, obstacle, needsKey, formats }) {
  if (obstacle) return needsKey ? "needs a key" : "not yet";
  if (formats) return "all documents";
  if (FIGURE_KINDS.includes(kinds[0])) return kinds.includes("tex") ? "figure, table" : "figure";
  return { html: "page", json: "file" }[kinds[0]] ?? "table";
}

export class ExportChoices {
  list = html("div", { class: "cv-ex-views" });
  bar = html("div", { class: "cv-ex-bar" });
  details = html("div", { class: "cv-ex-details" });
  /** The formats that were picked, the latest first. */
  liked = /** @type {string[]} */ ([]);
  entry = /** @type {ExportEntry | null} */ (null);
  kind = "";
  values = /** @type {Record<string, string>} */ ({});

  /** Offered once a figure has lacked a script, and then kept for all views. */
  font = this.control({
    name: "font",
    label: "Font",
    hint: "its name",
    value: "",
    kinds: null,
    options: null,
  });

  /** @param {(isTyping: boolean) => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.font.hidden = true;
  }

  get order() {
    const names = this.fields().map(({ name }) => name);
    if (FIGURE_KINDS.includes(this.kind)) names.push("width", "font", "no_note");
    const options = Object.fromEntries(names.map((name) => [name, this.values[name] ?? ""]));
    return { name: this.entry?.name ?? "", kind: this.kind, options };
  }

  clear() {
    fill(this.list);
    fill(this.bar);
  }

  /**
   * @param {ExportEntry[]} entries
   * @param {(string | undefined)[]} wanted Names to open on, the best first.
   */
  show(entries, wanted) {
    const named = (/** @type {string | undefined} */ name) => entries.find((o) => o.name === name);
    const usable = [...wanted.map(named), ...entries].find((entry) => entry && !entry.obstacle);
    const first = usable ?? entries[0];
    const options = entries.map(
      (entry) =>
        /** @type {[string, string, string]} */ ([entry.name, entry.label, offerAside(entry)]),
    );
    fill(
      this.list,
      radioGroup("View", options, first.name, (name) => this.pick(named(name) ?? first)),
    );
    this.pick(first);
  }

  /** @param {ExportEntry} entry */
  pick(entry) {
    this.entry = entry;
    this.kind = this.liked.find((kind) => entry.kinds.includes(kind)) ?? entry.kinds[0];
    const firsts = Object.fromEntries(entry.fields.map(({ name, value }) => [name, value]));
    this.values = { ...firsts, font: this.values.font };
    const formats = radioGroup(
      "Format",
      entry.kinds.map((kind) => [kind, (entry.formats ?? KIND_LABELS)[kind] ?? kind.toUpperCase()]),
      this.kind,
      (kind) => {
        this.kind = kind;
        this.liked.unshift(kind);
        this.showDetails();
      },
    );
    fill(this.bar, ...(entry.obstacle ? [] : [formats, this.details]));
    this.showDetails();
  }

  fields() {
    return (this.entry?.fields ?? []).filter(({ kinds }) => !kinds || kinds.includes(this.kind));
  }

  showDetails() {
    /** @type {[string, string][]} */
    const widths = [
      ["column", "Column"],
      ["page", "Page"],
    ];
    fill(
      this.details,
      FIGURE_KINDS.includes(this.kind) &&
        radioGroup("Width", widths, this.values.width, (width) => this.set("width", width)),
      ...this.fields().map((field) => this.control(field)),
      FIGURE_KINDS.includes(this.kind) && this.control(NOTE_FIELD),
      FIGURE_KINDS.includes(this.kind) && this.font,
    );
    this.changed(false);
  }

  /**
   * The figure may have chosen its own width, or have asked for a font.
   * @param {Exported} exported
   */
  follow({ width, notes }) {
    if (notes.some((note) => note.includes("--font"))) this.font.hidden = false;
    const radio = this.details.querySelector(`[type="radio"][value="${width}"]`);
    if (radio instanceof HTMLInputElement) radio.checked = true;
  }

  /** @param {ExportField} field */
  control({ name, label, hint, options }) {
    const value = this.values[name];
    if (options) return selectField(label, options, value, (chosen) => this.set(name, chosen));
    const input = html("input", {
      type: "text",
      value,
      placeholder: hint,
      style: `min-width: ${Math.round(0.9 * hint.length)}ch`,
      spellcheck: "false",
      input: () => this.set(name, input.value, true),
    });
    return html("label", { class: "cv-field" }, label, input);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value, isTyping = false) {
    this.values[name] = value;
    this.changed(isTyping);
  }
}

// The settings of an experiment. Nothing happens until Start, and the kernel checks them.

import { selectField } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";

/** @import { LearnForm, LearnMenu } from "./messages.js" */

const COUNT_FIELDS = [
  ["committee", "Committee", "How many classifiers vote on each link"],
  ["batch", "Batch", "Links labelled in each round; empty suits it to the corpus"],
  ["budget", "Budget", "Links labelled by the end of a run"],
  ["runs", "Runs", "Repeats, each from another seed set"],
  ["seed", "Seed", "The same seed gives the same curves"],
];

export class SettingsForm {
  /**
   * @param {LearnMenu} menu
   * @param {LearnForm} form
   * @param {(form: LearnForm) => void} start
   */
  constructor(menu, form, start) {
    /** @type {LearnForm & Record<string, any>} */
    this.values = { ...form };
    this.paths = html(
      "div",
      { class: "cv-paths" },
      this.pathField("train", "Train on"),
      this.pathField("test", "Test on"),
    );
    this.corpora = menu.corpora;
    this.corpus = this.corpusField(form.corpus);
    const learner = selectField(
      "Learner",
      ["", ...menu.learners].map((name) => [name, name || "default"]),
      form.learner ?? "",
      (value) => Object.assign(this.values, { learner: value || null }),
    );
    learner.title = "By default a forest for best-antecedent sampling, and a tree for the others";
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      start(this.values);
    };
    this.element = html(
      "form",
      { class: "cv-choices cv-form", novalidate: true, submit },
      this.corpus,
      this.strategyMenu(menu.strategies),
      learner,
      ...COUNT_FIELDS.map(([name, label, hint]) => this.countField(name, label, hint)),
      html("button", { class: "cv-start" }, "Start"),
      this.paths,
    );
  }

  /**
   * The Data tab changes what there is to choose from. A key that has just come is chosen.
   * @param {Record<string, string>} corpora
   */
  offer(corpora) {
    if (JSON.stringify(corpora) === JSON.stringify(this.corpora)) return;
    const chosen = corpora.key && !this.corpora.key ? "key" : this.values.corpus;
    const old = this.corpus;
    this.corpora = corpora;
    this.corpus = this.corpusField(chosen);
    old.replaceWith(this.corpus);
  }

  /** @param {string} wanted */
  corpusField(wanted) {
    const choose = (/** @type {string} */ name) => {
      this.values.corpus = name;
      this.paths.hidden = name !== "paths";
    };
    choose(wanted in this.corpora ? wanted : Object.keys(this.corpora)[0]);
    return selectField("Corpus", Object.entries(this.corpora), this.values.corpus, choose);
  }

  /** @param {Record<string, string>} strategies */
  strategyMenu(strategies) {
    const summary = html("summary");
    const names = Object.keys(strategies);
    const change = () => {
      this.values.strategies = names.filter((_, place) => boxes[place].checked);
      fill(summary, `Strategies: ${this.values.strategies.length} of ${names.length}`);
    };
    const boxes = names.map((name) =>
      html("input", { type: "checkbox", checked: this.values.strategies.includes(name) }),
    );
    const menu = html(
      "details",
      { class: "cv-menu cv-strategies", change },
      summary,
      html(
        "div",
        { class: "cv-popup" },
        ...names.map((name, place) => html("label", {}, boxes[place], strategies[name])),
      ),
    );
    change();
    return menu;
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {string} hint
   */
  countField(name, label, hint) {
    const input = html("input", {
      type: "number",
      name,
      min: 0,
      value: this.values[name] ?? undefined,
      placeholder: name === "batch" && "auto",
      input: () => {
        const blank = name === "batch" && !input.validity.badInput ? null : "";
        this.values[name] = input.value ? input.valueAsNumber : blank;
      },
    });
    return html("label", { class: "cv-field", title: hint }, label, input);
  }

  /**
   * @param {string} name
   * @param {string} label
   */
  pathField(name, label) {
    const input = html("input", {
      type: "text",
      value: this.values[name],
      spellcheck: "false",
      placeholder: "the path of a file or folder with gold coreference",
      input: () => {
        this.values[name] = input.value;
      },
    });
    return html("label", { class: "cv-field" }, label, input);
  }
}

// The conclusion or what stands in for it, the work under way, and what is being compared.

import { MATCH_CHOICES, selectField, singletonsField } from "../../web/controls.js";
import { fill, html, retext } from "../../web/dom.js";

/** @import { StudyScreen } from "./messages.js" */

const NEEDS_KEY = "To tell which method wins, add a key.";
const MATCH_SUMMARIES = { exact: "Exact match", head: "Head match", partial: "Partial match" };

export class CompareBanner {
  sentence = html("p", { class: "cv-finding", role: "status" });
  progress = html("progress", { "aria-label": "Progress of the comparison" });
  action = () => {};
  button = html("button", { click: () => this.action() });
  element = html("div", { class: "cv-banner" }, this.sentence, this.progress, this.button);

  /** @param {Record<"cancel" | "restart" | "openData", () => void>} actions */
  constructor(actions) {
    this.actions = actions;
  }

  /**
   * @param {StudyScreen | null} study
   * @param {string} refusal
   */
  show(study, refusal) {
    const { cancel, restart, openData } = this.actions;
    const status = study?.status;
    const standIn = {
      running: "Merging the documents by every method…",
      cancelled: "The comparison was cancelled.",
      failed: `There is nothing to compare: ${study?.error}.`,
      done: "",
    }[status ?? "done"];
    const found = study?.lacksKey ? `${study.finding} ${NEEDS_KEY}` : study?.conclusion?.sentence;
    this.say(refusal || (status !== "failed" && found) || standIn);
    this.element.classList.toggle(
      "cv-concluded",
      Boolean(study?.conclusion) && status !== "failed",
    );
    this.progress.hidden = status !== "running";
    if (study?.progress) this.progress.value = study.progress;
    else this.progress.removeAttribute("value");
    /** @type {[unknown, string, () => void][]} */
    const offers = [
      [status === "running", "Cancel", cancel],
      [status === "cancelled" || (status === "failed" && study?.documents), "Start again", restart],
      [refusal || study?.lacksKey, "Open the Data tab", openData],
    ];
    const [, text, action] = offers.find(([applies]) => applies) ?? [false, "", () => {}];
    this.action = action;
    this.button.hidden = !text;
    this.button.classList.toggle("cv-main", status !== "running");
    retext(this.button, text);
  }

  /**
   * The statistics that end a conclusion stay on one line.
   * @param {string} text
   */
  say(text) {
    if (text === this.sentence.textContent) return;
    const [claim, evidence] = text.split(/(?=\([^(]*\)\.$)/);
    fill(this.sentence, claim, evidence && html("span", {}, evidence));
  }
}

/** The choices that a comparison shares with the Merge tab. */
export class CompareChoices {
  element = html("div", { class: "cv-field cv-compared" });
  summary = html("summary");
  boxes = /** @type {HTMLInputElement[]} */ ([]);
  names = "";
  matching = html("summary");
  rules = /** @type {StudyScreen["rules"]} */ ({
    match: "exact",
    zeros: "dependent",
    mentions: "all",
  });

  /**
   * @param {(leftOut: string[]) => void} leaveOut
   * @param {(singletons: "keep" | "drop") => void} setPolicy
   * @param {(rules: StudyScreen["rules"]) => void} setRules
   */
  constructor(leaveOut, setPolicy, setRules) {
    this.setRules = setRules;
    this.leaveOut = leaveOut;
    this.setPolicy = setPolicy;
  }

  /**
   * The controls stay while the systems do, and so keep the focus.
   * @param {StudyScreen} study
   */
  show({ systems, singletons, rules }) {
    if (!systems.length) return;
    const names = systems.map(({ name }) => name);
    if (JSON.stringify(names) !== this.names) this.build(names);
    this.boxes.forEach((box, k) => {
      box.checked = systems[k].chosen;
    });
    const chosen = systems.filter((system) => system.chosen).length;
    /** @type {HTMLElement} */ (this.summary.parentElement).hidden = systems.length === 1;
    retext(this.summary, `${chosen} of ${systems.length} systems`);
    this.rules = rules;
    retext(
      this.matching,
      MATCH_SUMMARIES[rules.match] + (rules.mentions === "key" ? ", key's only" : ""),
    );
    this.element.querySelectorAll("select").forEach((select, place) => {
      const value = [rules.match, rules.zeros, rules.mentions, singletons][place];
      if (select.value !== value) select.value = value;
    });
  }

  /** @param {string[]} names */
  build(names) {
    this.names = JSON.stringify(names);
    const change = () => this.leaveOut(names.filter((_, k) => !this.boxes[k].checked));
    this.boxes = names.map(() => html("input", { type: "checkbox", change }));
    const lines = names.map((name, k) => html("label", {}, this.boxes[k], `Include ${name}`));
    const rules = Object.entries(MATCH_CHOICES).map(([name, [label, options]]) =>
      selectField(
        name === "mentions" ? label : `${label} match`,
        Object.entries(options),
        "",
        (value) => this.setRules({ ...this.rules, [name]: value }),
      ),
    );
    fill(
      this.element,
      html(
        "details",
        { class: "cv-menu" },
        this.summary,
        html("div", { class: "cv-popup" }, ...lines),
      ),
      html(
        "details",
        { class: "cv-menu" },
        this.matching,
        html("div", { class: "cv-popup" }, ...rules),
      ),
      singletonsField("Singleton policy", "keep", this.setPolicy),
    );
  }
}

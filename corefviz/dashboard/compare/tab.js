// The Compare tab: the conclusion, then one section of the evidence at a time.

import { headingParts } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { counted } from "../ui/wording.js";
import { CompareBanner, CompareChoices } from "./banner.js";
import { COMPARE_SECTIONS, KEYLESS_SECTION } from "./sections.js";

/** @import { Section } from "./sections.js" */
/** @import { Study, Verdict } from "./types.js" */
/** @import { Kernel } from "../ui/kernel.js" */

export class CompareTab {
  name = "Compare";
  heading = html("div", { class: "cv-heading" });
  stage = html("div", { class: "cv-stage" });
  study = /** @type {Study | null} */ (null);
  section = COMPARE_SECTIONS[0];
  /** The study's sections that have been opened, which keep their sorting and their place. */
  views = /** @type {Map<Section, Promise<HTMLElement | null>>} */ (new Map());
  isOpen = false;
  unanswered = 0;
  caption = "";

  /**
   * @param {Kernel} kernel
   * @param {() => void} openMerge
   * @param {() => void} openData
   */
  constructor(kernel, openMerge, openData) {
    this.kernel = kernel;
    this.openMerge = openMerge;
    this.banner = new CompareBanner({
      cancel: () => kernel.tell("compare_cancel"),
      restart: () => kernel.tell("compare_restart"),
      openData,
    });
    this.choices = new CompareChoices((changes) =>
      this.change("compare_choose", { identity: this.study?.identity, changes }),
    );
    this.buttons = COMPARE_SECTIONS.map((section) => {
      const click = () => {
        this.section = section;
        this.showSection();
      };
      return html("button", { click }, section.label);
    });
    this.nav = html("nav", { "aria-label": "Sections of the comparison" }, ...this.buttons);
    this.bar = html("div", { class: "cv-choices" }, this.nav, this.choices.element);
    const parts = [this.banner.element, this.bar, this.stage];
    this.element = html("div", { class: "cv-panel cv-compare" }, ...parts);
  }

  connect() {
    this.kernel.watch("_comparison", ({ study, refusal }) => this.redraw(study, refusal));
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    this.change("compare_open", { is_open: isOpen });
  }

  keys() {
    return {};
  }

  close() {
    this.setOpen(false);
  }

  /**
   * Until the kernel answers, what is shown may belong to an earlier selection.
   * @param {string} request
   * @param {object} details
   */
  async change(request, details) {
    this.element.ariaBusy = "true";
    this.unanswered += 1;
    await this.kernel.ask(request, details);
    this.unanswered -= 1;
    this.element.ariaBusy = String(this.unanswered > 0);
    if (this.study && !this.unanswered) this.choices.show(this.study);
  }

  /**
   * @param {Study | null} study
   * @param {string} refusal
   */
  redraw(study, refusal) {
    if (study?.identity !== this.study?.identity) {
      this.views = new Map();
      fill(this.stage);
    }
    this.study = study;
    this.banner.show(study, refusal);
    this.bar.hidden = !study;
    this.nav.hidden = Boolean(study?.lacksKey);
    if (study && !this.unanswered) this.choices.show(study);
    const scope = study?.documents ? counted(study.documents, "document") : "";
    const caption = [study?.collection, scope].filter(Boolean).join(": ");
    const facts = JSON.stringify([caption, study?.notes]);
    if (facts !== this.caption) fill(this.heading, ...headingParts("", caption, study?.notes));
    this.caption = facts;
    this.showSection();
  }

  async showSection() {
    const { study, views } = this;
    this.buttons.forEach((button, k) => {
      button.ariaPressed = String(COMPARE_SECTIONS[k] === this.section);
    });
    if (!study) return;
    const wanted = () => (study.lacksKey ? KEYLESS_SECTION : this.section);
    const section = wanted();
    const isReady = section.tables.every((name) => study.tables.includes(name));
    if (!isReady || !(study.methods || study.lacksKey)) {
      const why = { running: "Still computing…", cancelled: "Not computed before cancelling." };
      const text = study.status in why && why[/** @type {keyof why} */ (study.status)];
      fill(this.stage, html("p", { class: "cv-awaited" }, text));
      return;
    }
    if (!views.has(section)) views.set(section, this.build(section, study));
    const view = await views.get(section);
    const isCurrent = views === this.views && section === wanted();
    if (view && isCurrent && view.parentNode !== this.stage) fill(this.stage, view);
  }

  /**
   * @param {Section} section
   * @param {Study} study
   */
  async build(section, study) {
    const ask = (/** @type {string} */ request, /** @type {object} */ details) =>
      this.kernel.ask(request, { identity: study.identity, ...details });
    const showDocument = async (/** @type {number} */ entry, /** @type {string} */ document) => {
      const app = this.element.closest(".cv-app");
      app?.setAttribute("aria-busy", "true");
      const shown = ask("compare_show", { entry, document });
      this.openMerge();
      await shown;
      app?.setAttribute("aria-busy", "false");
    };
    const tables = await Promise.all(section.tables.map((name) => ask("compare_table", { name })));
    if (!tables.every(Boolean)) return null;
    const verdict = /** @type {Verdict} */ (study.methods);
    return section.build(tables, { study, ask, showDocument }, verdict);
  }
}

// The Compare tab: the conclusion, then one section of the evidence at a time.

import { headingParts } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { CompareBanner, CompareChoices } from "./banner.js";
import { Jumper } from "./jump.js";
import { COMPARE_SECTIONS, KEYLESS_SECTION } from "./sections.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { CompareScreen, CompareTabRequests, CompareView, Conclusion, StudyScreen } from "./messages.js" */
/** @import { Section, SectionHost } from "./sections.js" */

export default class CompareTab {
  heading = html("div", { class: "cv-heading" });
  stage = html("div", { class: "cv-stage" });
  study = /** @type {StudyScreen | null} */ (null);
  /** The shell gives the first. */
  state = /** @type {CompareView} */ ({});
  /** The study's sections that have been opened. */
  built = /** @type {Map<Section, Promise<HTMLElement | null>>} */ (new Map());
  isOpen = false;
  unanswered = 0;
  caption = "";
  schemes = html("div", { class: "cv-advice cv-schemes" });

  /**
   * @param {Kernel<CompareTabRequests, CompareScreen>} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.kernel = kernel;
    this.jumper = new Jumper(kernel, host);
    this.banner = new CompareBanner({
      cancel: () => kernel.ask("cancel", {}),
      restart: () => kernel.ask("restart", {}),
      openData: () => host.open("Data"),
    });
    const study = () => this.study?.identity ?? "";
    this.choices = new CompareChoices(
      (leftOut) => this.change(kernel.ask("chooseSystems", { study: study(), leftOut })),
      (singletons) => this.change(kernel.ask("chooseSingletons", { study: study(), singletons })),
      (rules) => this.change(kernel.ask("chooseMatching", { study: study(), ...rules })),
    );
    this.buttons = COMPARE_SECTIONS.map(({ label }) => {
      return html("button", { click: () => this.open(label) }, label);
    });
    this.nav = html("nav", { "aria-label": "Sections of the comparison" }, ...this.buttons);
    this.bar = html("div", { class: "cv-choices" }, this.nav, this.choices.element);
    const parts = [this.banner.element, this.schemes, this.bar, this.stage];
    this.element = html("div", { class: "cv-panel cv-compare" }, ...parts);
  }

  get section() {
    const chosen = COMPARE_SECTIONS.find(({ label }) => label === this.state.section);
    if (chosen && this.isOffered(chosen)) return chosen;
    return COMPARE_SECTIONS.find((section) => this.isOffered(section)) ?? COMPARE_SECTIONS[0];
  }

  /** @param {Section} section The one on show stays while its tables are computed anew. */
  isOffered({ label, tables, isOptional, isOfSystems }) {
    const { study } = this;
    if (study?.isLone) return Boolean(isOfSystems);
    if (!isOptional || tables.every((name) => study?.tables.includes(name))) return true;
    return label === this.state.section && !study?.conclusion;
  }

  /** @param {string} label */
  open(label) {
    this.state.section = label;
    // These share their choices, which another of them may have changed.
    if (this.section.isOfSystems) this.built.delete(this.section);
    this.showSection();
  }

  connect() {
    this.kernel.watch(({ study, refusal }) => this.redraw(study, refusal));
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    this.change(this.kernel.ask("setOpen", { isOpen }));
    this.showSection();
  }

  view() {
    return this.state;
  }

  /** @param {CompareView} view */
  restore(view) {
    this.state = { ...view };
    this.jumper.restore();
    this.built = new Map();
    this.showSection();
  }

  close() {
    this.setOpen(false);
  }

  /**
   * Until the kernel answers, what is shown may belong to an earlier selection.
   * @param {Promise<unknown>} asked
   */
  async change(asked) {
    this.element.ariaBusy = "true";
    this.unanswered += 1;
    await asked;
    this.unanswered -= 1;
    this.element.ariaBusy = String(this.unanswered > 0);
    if (this.study && !this.unanswered) this.choices.show(this.study);
  }

  /**
   * @param {StudyScreen | null} study
   * @param {string} refusal
   */
  redraw(study, refusal) {
    if (study?.identity !== this.study?.identity) {
      this.built = new Map();
      fill(this.stage);
    } else if (study?.baselines.length !== this.study?.baselines.length) {
      this.built = new Map();
    }
    this.study = study;
    this.banner.show(study, refusal);
    this.bar.hidden = !study;
    this.nav.hidden = Boolean(study?.lacksKey);
    if (study && !this.unanswered) this.choices.show(study);
    const scope = study?.documents ? counted(study.documents, "document") : "";
    const caption = [study?.collection, scope].filter(Boolean).join(": ");
    const facts = JSON.stringify([caption, study?.notes, study?.schemes]);
    if (facts !== this.caption) {
      fill(this.heading, ...headingParts("", caption, study?.notes));
      fill(this.schemes, ...(study?.schemes ?? []).map((note) => html("p", {}, `${note}.`)));
    }
    this.caption = facts;
    this.showSection();
  }

  async showSection() {
    const { study, built } = this;
    this.buttons.forEach((button, k) => {
      button.ariaPressed = String(COMPARE_SECTIONS[k] === this.section);
      button.hidden = !this.isOffered(COMPARE_SECTIONS[k]);
    });
    if (!study || !this.isOpen) return;
    const wanted = () => (study.lacksKey ? KEYLESS_SECTION : this.section);
    const section = wanted();
    const isReady = section.tables.every((name) => study.tables.includes(name));
    if (!isReady || !(study.conclusion || section.isEarly)) {
      const why = { running: "Still computing…", cancelled: "Not computed before cancelling." };
      const text = study.status in why && why[/** @type {keyof why} */ (study.status)];
      fill(this.stage, html("p", { class: "cv-awaited" }, text));
      return;
    }
    if (!built.has(section)) built.set(section, this.build(section, study));
    const view = await built.get(section);
    // After a failure, the next click tries again.
    if (!view) built.delete(section);
    const isCurrent = built === this.built && section === wanted();
    if (view && isCurrent && view.parentNode !== this.stage) fill(this.stage, view);
  }

  /**
   * @param {Section} section
   * @param {StudyScreen} study
   */
  async build(section, study) {
    const { kernel, state } = this;
    const asked = section.tables.map((name) =>
      kernel.ask("table", { study: study.identity, name }),
    );
    const tables = (await Promise.all(asked)).flatMap((table) => table ?? []);
    if (tables.length < asked.length) return null;
    /** @type {SectionHost} */
    const host = {
      study,
      kernel,
      view: state,
      jump: (to) => this.jumper.jump(study.identity, to),
      open: (label) => this.open(label),
    };
    return section.build(tables, host, /** @type {Conclusion} */ (study.conclusion));
  }
}

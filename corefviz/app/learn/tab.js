// The Learn tab, and its chart of MELA in the Merge tab's dock.

import { headingParts } from "../../web/controls.js";
import { Playback } from "../../web/curves/playback.js";
import { ScoreChart, ScorePanel } from "../../web/curves/score_panel.js";
import { Scoreboard } from "../../web/curves/scoreboard.js";
import { WhyPane } from "../../web/curves/why_pane.js";
import { fill, html, retext } from "../../web/dom.js";
import { stepKeys } from "../../web/player.js";
import { counted } from "../../web/wording.js";
import { DockPane } from "../ui/dock.js";
import { SettingsForm } from "./form.js";
import { TableOne } from "./table_one.js";
import { LearnTransport } from "./transport.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { LearnForm, LearnScreen, LearnTabRequests, LearnView } from "./messages.js" */

/** @typedef {Kernel<LearnTabRequests, LearnScreen>} LearnKernel */

export default class LearnTab {
  isOpen = false;
  wasOpened = false;
  ownComplaint = "";
  question = html("div", {
    class: "cv-note",
    role: "alertdialog",
    "aria-label": "End the run?",
    keydown: (event) => event.key === "Escape" && this.withdrawQuestion(),
  });

  /**
   * @param {LearnKernel} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    const { menu, form } = kernel.screen;
    const playback = new Playback();
    this.kernel = kernel;
    this.host = host;
    this.playback = playback;
    this.dock = new LearnDock(playback, () => host.open("Learn"));
    host.dock.add(this.dock.pane);
    this.transport = new LearnTransport(
      playback,
      kernel,
      (message) => this.complain(message),
      (action, act) => this.replace(action, act),
    );
    this.panels = Object.entries(menu.scores).map(
      ([score, title]) => new ScorePanel(playback, score, title),
    );
    this.board = new Scoreboard(playback, menu.scores, "Click a strategy to see its questions.");
    this.why = new WhyPane(playback, (wanted) => kernel.ask("rounds", wanted));
    this.tableOne = new TableOne(kernel);
    this.transport.save.before(this.tableOne.button);
    this.heading = html("div", { class: "cv-heading" });
    this.alert = html("p", { class: "cv-alert", role: "alert", hidden: true });
    this.notice = html("p", { class: "cv-notice" });
    this.panes = html(
      "div",
      { class: "cv-learn-panes" },
      html("div", { class: "cv-scores" }, ...this.panels.map((p) => p.element), this.notice),
      this.board.element,
      this.why.element,
      this.tableOne.element,
    );
    this.settings = this.makeForm(form);
    this.element = html(
      "div",
      { class: "cv-panel cv-learn" },
      this.settings.element,
      this.alert,
      this.question,
      this.transport.element,
      this.panes,
    );
    for (const { style } of [this.element, this.dock.pane.element]) {
      style.setProperty("--cv-band", String(menu.bandOpacity));
    }
    playback.observers.push(this.dock, this);
    this.resizes = new ResizeObserver(() => {
      this.redraw();
      this.why.drawArcs();
    });
    this.resizes.observe(this.panes);
  }

  /** @param {LearnForm} values */
  makeForm(values) {
    return new SettingsForm(this.kernel.screen.menu, values, (form) =>
      this.replace("start anew", () => this.kernel.ask("start", { form })),
    );
  }

  /**
   * Curves can be had back, but a run cannot go on once it has ended.
   * @param {string} action
   * @param {() => void} act
   */
  replace(action, act) {
    const answer = (/** @type {boolean} */ isSure) => {
      this.withdrawQuestion();
      if (isSure) act();
    };
    const { experiment, isDemonstration } = this.kernel.screen;
    this.complain("");
    if (experiment?.status !== "running" || isDemonstration) return answer(true);
    const keep = html(
      "button",
      { class: "cv-main", click: () => answer(false) },
      "Keep it running",
    );
    const text =
      "A run is under way. If you end it, its curves so far stay under “Earlier curves”.";
    const end = html("button", { click: () => answer(true) }, `End it and ${action}`);
    fill(this.question, html("p", {}, text), end, keep);
    keep.focus();
  }

  withdrawQuestion() {
    if (this.question.matches(":focus-within")) this.host.element.focus();
    fill(this.question);
  }

  connect() {
    this.kernel.watch((screen) => this.show(screen));
  }

  /** @returns {LearnView} */
  view() {
    const { curves, isPlaying, links, pickedKey, chartView } = this.playback;
    return {
      form: this.settings.values,
      links: curves.length && !isPlaying ? Math.floor(links) : null,
      series: pickedKey,
      chart: chartView,
      run: this.why.run,
      folded: this.host.dock.isFolded,
      docked: this.host.dock.shown === this.dock.pane,
      showsTable: this.tableOne.isShown,
    };
  }

  /** @param {LearnView} view */
  restore({ form, links, series, chart, run, folded, docked, showsTable }) {
    this.tableOne.setShown(showsTable);
    const old = this.settings.element;
    this.settings = this.makeForm(form ?? this.kernel.screen.form);
    old.replaceWith(this.settings.element);
    this.why.run = run;
    this.playback.pickedKey = series;
    Object.assign(this.playback.chartView, chart);
    if (folded !== null) this.host.dock.setFolded(folded);
    if (docked) this.host.dock.show(this.dock.pane);
    if (links !== null && this.playback.curves.length) this.playback.restore(links);
    else this.playback.redraw();
  }

  /** @param {LearnScreen} screen */
  show(screen) {
    const { experiment, isPreparing } = screen;
    if (experiment?.identity !== this.playback.experiment?.identity) {
      fill(this.heading, ...headingParts("cv-source", experiment?.caption, experiment?.notes));
      if (this.isOpen && !screen.isDemonstration) this.host.dock.show(this.dock.pane);
    }
    if (experiment?.status !== "running") this.withdrawQuestion();
    const hasCurves = Boolean(experiment?.curves.length);
    const isWorking = isPreparing || experiment?.status === "running";
    const notice = (/** @type {string} */ idle) =>
      hasCurves ? "" : isWorking ? "Training the first models…" : idle;
    retext(this.notice, notice("Press Start to compare ways of choosing which links to label."));
    retext(this.dock.pane.notice, notice("Start a run in the Learn tab."));
    this.settings.offer(screen.menu.corpora);
    this.complain(this.ownComplaint);
    this.transport.show(screen);
    this.playback.update(experiment);
    this.tableOne.refresh();
  }

  /** @param {string} message Ours, which hides any of the kernel's. */
  complain(message) {
    this.ownComplaint = message;
    retext(this.alert, message || this.kernel.screen.error);
    this.alert.hidden = !this.alert.textContent;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    // The first visit sees the curves grow, however long the Merge tab was open.
    if (isOpen && !this.wasOpened && this.playback.isUntouched) this.playback.rewind();
    this.wasOpened ||= isOpen;
  }

  redraw() {
    this.board.redraw();
    if (!this.isOpen) return;
    for (const panel of this.panels) panel.draw();
    this.why.redraw();
    this.follow();
  }

  follow() {
    if (!this.isOpen) return;
    for (const view of [this.why, this.transport, this.board, ...this.panels]) view.follow();
  }

  /** @param {number} stride */
  keys(stride) {
    return stepKeys(this.playback, stride);
  }

  close() {
    this.isOpen = false;
    this.playback.pause();
    this.resizes.disconnect();
  }
}

class LearnDock {
  /**
   * @param {Playback} playback
   * @param {() => void} openTab
   */
  constructor(playback, openTab) {
    this.playback = playback;
    this.curves = new ScoreChart(playback, "mean", "MELA", true);
    const link = html("button", { class: "cv-link", click: openTab }, "See why");
    this.pane = new DockPane("Learn", this.curves.chart.element, () => playback.togglePlay(), link);
    this.pane.caption.textContent = "MELA by strategy, singletons kept.";
  }

  redraw() {
    this.pane.play.disabled = !this.playback.curves.length;
    this.curves.draw();
    this.follow();
  }

  follow() {
    const { isPlaying, reach, links } = this.playback;
    this.pane.follow(isPlaying, reach ? counted(Math.floor(links), "link") : "");
    this.curves.follow();
  }
}

// The Learn tab: hands each screen from the kernel to the views, the docked panel among them.

import { headingParts } from "../ui/controls.js";
import { Playback } from "../ui/curves/playback.js";
import { loadPlotly, ScorePanel } from "../ui/curves/score_panel.js";
import { Scoreboard } from "../ui/curves/scoreboard.js";
import { fill, html, retext } from "../ui/dom.js";
import { stepKeys } from "../ui/player.js";
import { LearnDock } from "./dock.js";
import { LearnForm } from "./form.js";
import { LearnTransport } from "./transport.js";
import { WhyPane } from "./why_pane.js";

/** @import { Kernel } from "../ui/kernel.js" */
/** @import { LearnScreen } from "../ui/curves/types.js" */

/** Loading plotly holds the page up for a moment, so the curves get moving first. */
const PLOTLY_DELAY_MS = 300;

export class LearnTab {
  name = "Learn";

  /**
   * @param {Kernel} kernel
   * @param {() => void} openTab
   */
  constructor(kernel, openTab) {
    /** @type {LearnScreen} */
    const screen = JSON.parse(kernel.model.get("_learning"));
    const { menu, experiment, isPreparing } = screen;
    const playback = new Playback();
    this.kernel = kernel;
    this.playback = playback;
    this.isOpen = this.wasOpened = false;
    this.plotly = null;
    this.plotlyTimer = 0;
    this.ownComplaint = "";
    this.error = "";
    this.dock = new LearnDock(playback, openTab);
    this.dock.setFolded(!experiment && !isPreparing);
    this.transport = new LearnTransport(playback, kernel, (message) => this.complain(message));
    this.panels = Object.entries(menu.scores).map(
      ([score, title]) => new ScorePanel(playback, score, title, menu.bandOpacity),
    );
    this.board = new Scoreboard(playback, menu.scores, "Click a strategy to see its questions.");
    this.why = new WhyPane(playback, kernel);
    this.heading = html("div", { class: "cv-heading" });
    this.alert = html("p", { class: "cv-alert", role: "alert", hidden: true });
    this.notice = html("p", { class: "cv-notice" });
    this.panes = html(
      "div",
      { class: "cv-learn-panes" },
      html("div", { class: "cv-scores" }, ...this.panels.map((p) => p.element), this.notice),
      this.board.element,
      this.why.element,
    );
    this.edition = screen.edition;
    this.settings = this.makeForm(screen);
    this.element = html(
      "div",
      { class: "cv-panel cv-learn" },
      this.settings.element,
      this.alert,
      this.transport.element,
      this.panes,
    );
    for (const { style } of [this.element, this.dock.element]) {
      style.setProperty("--cv-band", String(menu.bandOpacity));
    }
    playback.observers.push(this.dock, this);
    this.resizes = new ResizeObserver(() => {
      this.redraw();
      this.why.drawArcs();
    });
    this.resizes.observe(this.panes);
  }

  /** @param {LearnScreen} screen */
  makeForm({ menu, form }) {
    return new LearnForm(menu, form, (values) => {
      this.complain("");
      this.kernel.tell("start", { form: values });
    });
  }

  connect() {
    this.kernel.watch("_learning", (screen) => this.show(screen));
    this.kernel.tell("refresh");
  }

  /** @param {LearnScreen} screen */
  show(screen) {
    const { experiment, isPreparing, error } = screen;
    if (screen.edition !== this.edition) {
      const old = this.settings.element;
      this.edition = screen.edition;
      this.settings = this.makeForm(screen);
      old.replaceWith(this.settings.element);
    }
    if (experiment?.identity !== this.playback.experiment?.identity) {
      fill(this.heading, ...headingParts("cv-source", experiment?.caption, experiment?.notes));
      if (!this.playback.experiment) this.dock.setFolded(false);
    }
    const hasCurves = Boolean(experiment?.curves.length);
    const isWorking = isPreparing || experiment?.status === "running";
    const notice = (/** @type {string} */ idle) =>
      hasCurves ? "" : isWorking ? "Training the first models…" : idle;
    retext(this.notice, notice("Press Start to compare ways of choosing which links to label."));
    retext(this.dock.notice, notice("Start a run in the Learn tab."));
    this.settings.offer(screen.menu.corpora);
    this.error = error;
    this.complain(this.ownComplaint);
    this.transport.show(screen);
    this.playback.update(experiment);
  }

  /** @param {string} message Ours, which hides any of the kernel's. */
  complain(message) {
    this.ownComplaint = message;
    retext(this.alert, message || this.error);
    this.alert.hidden = !(message || this.error);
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
    if (this.playback.curves.length) {
      this.plotlyTimer ||= window.setTimeout(async () => {
        this.plotly = await loadPlotly(this.kernel);
        this.redraw();
      }, PLOTLY_DELAY_MS);
    }
    for (const panel of this.panels) panel.draw(this.plotly);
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
    clearTimeout(this.plotlyTimer);
    for (const { resizes } of [this, this.dock]) resizes.disconnect();
    for (const { cursor } of this.panels) this.plotly?.purge(cursor.drawing);
  }
}

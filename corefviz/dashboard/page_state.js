// What only the browser knows of the dashboard's state: reading it, and putting it back.

import { COMPARE_SECTIONS } from "./compare/sections.js";

/** @import { CompareTab } from "./compare/tab.js" */
/** @import { Explorer } from "./merge/tab.js" */
/** @import { PageFacts, SavedView } from "./sharing/types.js" */
/** @import { LearnTab } from "./learn/tab.js" */
/** @import { Tab } from "./ui/stepper/types.js" */

const BUSY_POLL_MS = 100;

export class PageState {
  /**
   * @param {{element: HTMLElement, tabs: Tab[], current: Tab, open: (tab: Tab) => void}} shell
   * @param {Explorer} explorer
   * @param {CompareTab} compare
   * @param {LearnTab} learn
   */
  constructor(shell, explorer, compare, learn) {
    this.shell = shell;
    this.explorer = explorer;
    this.compare = compare;
    this.learn = learn;
  }

  /**
   * Stops the stepper, and waits for any trace that is on its way.
   * @returns {Promise<PageFacts>}
   */
  async facts() {
    this.explorer.stepper?.pause();
    while (this.shell.element.ariaBusy === "true") {
      await new Promise((wake) => setTimeout(wake, BUSY_POLL_MS));
    }
    const { stepper, kernel } = this.explorer;
    const { playback, settings } = this.learn;
    const entry = this.compare.stage.querySelector("[data-entry]")?.getAttribute("data-entry");
    return {
      view: {
        tab: this.shell.current.name,
        step: stepper?.position ?? 0,
        section: this.compare.section.label,
        links: playback.curves.length && Math.floor(playback.links),
        series: playback.pickedKey,
      },
      threshold: stepper?.replay.threshold ?? kernel.model.get("_threshold"),
      lastStep: stepper?.replay.last ?? 0,
      form: settings.values,
      entry: entry ? Number(entry) : null,
    };
  }

  tablesInView() {
    const cards = this.shell.current.element.querySelectorAll("[data-table]");
    return [...cards].map((card) => card.getAttribute("data-table") ?? "");
  }

  isComputing() {
    return this.shell.current === this.compare && this.compare.study?.status === "running";
  }

  /**
   * The Merge tab has the state's screen by now. The Learn tab's own brings its cursor.
   * @param {SavedView | null} view
   */
  restore(view) {
    if (!view) return;
    const { shell, compare } = this;
    compare.section =
      COMPARE_SECTIONS.find(({ label }) => label === view.section) ?? compare.section;
    compare.showSection();
    shell.open(shell.tabs.find(({ name }) => name === view.tab) ?? shell.current);
    this.explorer.stepper?.seek(view.step);
  }
}

// The Data tab: takes dropped files, and hands each screen from the kernel to the views.

import { fill, html } from "../../web/dom.js";
import { addPane } from "./add_pane.js";
import { CorporaPane } from "./corpora_pane.js";
import { InputList, ModelBar } from "./input_list.js";
import { profileParts, reportParts } from "./report_pane.js";
import { DataStatus } from "./status.js";
import { droppedItems, OrphanedUploads, sendItems, textItem } from "./upload.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { DataScreen, DataTabRequests } from "./messages.js" */

/** @typedef {Kernel<DataTabRequests, DataScreen>} DataKernel */

const FIRST_STEPS = [
  ["Add the outputs of two systems or more,", "and a key if you have one. Or just add plain text."],
  ["Name them and choose the key.", "With only gold, our resolvers can be the systems."],
  ["Read the load report:", "what was read, and every repair by file and line."],
];

export default class DataTab {
  /**
   * @param {DataKernel} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.kernel = kernel;
    this.isOpen = false;
    this.reported = "";
    this.textsOpened = kernel.screen.textsOpened;
    this.host = host;
    this.status = new DataStatus(kernel, host.open);
    this.orphans = new OrphanedUploads(kernel);
    this.list = new InputList(kernel);
    this.model = new ModelBar(kernel);
    this.profiled = "";
    this.profiles = html("div", { class: "cv-profiles" });
    this.corpora = new CorporaPane(kernel, kernel.screen.corpora);
    this.report = html("div", {
      class: "cv-report",
      role: "region",
      "aria-label": "Load report",
      tabindex: 0,
    });
    this.heading = html("div", { class: "cv-heading" });
    const { bar, alert, tasks, doubts, resolvers } = this.status;
    const drag = (/** @type {DragEvent} */ event) => this.drag(event);
    this.element = html(
      "div",
      { class: "cv-panel cv-data", dragover: drag, dragleave: drag, drop: drag },
      addPane(kernel, kernel.screen),
      this.corpora.element,
      html(
        "section",
        { class: "cv-yours", "aria-label": "Your data" },
        bar,
        tasks,
        alert,
        doubts,
        this.list.element,
        this.model.element,
        resolvers,
        this.report,
      ),
    );
  }

  connect() {
    this.kernel.watch((screen) => this.show(screen));
  }

  /** @param {DataScreen} screen */
  show(screen) {
    const hadFocus = this.element.matches(":focus-within");
    this.status.show(screen);
    this.orphans.watch(screen.tasks);
    this.list.show(screen);
    this.model.show(screen.model);
    this.corpora.show(screen);
    // The control that had the keys has gone, and a notebook would take the next as a command.
    if (hadFocus && !this.element.querySelector(":focus")?.checkVisibility()) this.report.focus();
    this.element.ariaBusy = String(screen.isChecking || screen.tasks.length > 0);
    if (screen.textsOpened > this.textsOpened) this.openText();
    this.textsOpened = screen.textsOpened;
    if (this.isOpen) this.showReport();
  }

  /** Once Merge has it, unless the user has gone elsewhere meanwhile. */
  async openText() {
    await this.host.settled();
    if (this.isOpen) this.host.open("Merge");
  }

  /** It is asked for, so that neither the first screen nor a progress bar carries it. */
  async showReport() {
    this.showProfiles();
    const { report, problem } = this.kernel.screen;
    const wanted = `${report} ${problem}`;
    if (wanted === this.reported) return;
    this.reported = wanted;
    const answer = report && (await this.kernel.ask("report", {}));
    if (wanted !== this.reported) return;
    if (!answer && !problem) return fill(this.report, firstSteps());
    fill(
      this.report,
      this.profiles,
      html("h3", {}, "Load report"),
      ...(answer ? reportParts(this.kernel, answer) : mismatch(problem)),
    );
  }

  async showProfiles() {
    const { report, canMerge, singletons } = this.kernel.screen;
    const wanted = `${report} ${singletons}`;
    if (wanted === this.profiled) return;
    this.profiled = wanted;
    fill(this.profiles, canMerge && html("p", { class: "cv-terms" }, "Profiling the systems…"));
    const answer = report && (await this.kernel.ask("profiles", {}));
    if (wanted === this.profiled) fill(this.profiles, ...(answer ? profileParts(answer) : []));
  }

  /** @param {DragEvent} event */
  async drag(event) {
    const { dataTransfer: transfer, target } = event;
    const hasFiles = transfer?.types.includes("Files");
    const isInField = target instanceof Element && target.matches("input, textarea");
    if (!transfer || !(hasFiles || (transfer.types.includes("text/plain") && !isInField))) return;
    event.preventDefault();
    event.stopPropagation();
    this.element.classList.toggle("cv-dragged", event.type === "dragover");
    if (event.type !== "drop") return;
    const text = transfer.getData("text/plain");
    sendItems(this.kernel, hasFiles ? await droppedItems(transfer) : [textItem(text)]);
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    if (isOpen) this.showReport();
  }

  close() {
    this.isOpen = false;
    this.orphans.watch([]);
  }
}

function firstSteps() {
  const steps = FIRST_STEPS.map(([step, rest]) =>
    html("li", {}, html("b", {}, step), html("span", {}, rest)),
  );
  return html("ol", { class: "cv-first-steps" }, ...steps);
}

/** @param {string} problem */
function mismatch(problem) {
  return [
    html("p", { class: "cv-alert", role: "alert" }, problem),
    html("p", {}, "Remove or untick the input that does not belong, or choose another key."),
  ];
}

// Replaying the curves; and the experiment's progress, cancelling, saving and loading.

import { CurveTransport } from "../../web/curves/playback.js";
import { fill, html, retext } from "../../web/dom.js";
import { downloadFile } from "../ui/files.js";

/** @import { Playback } from "../../web/curves/playback.js" */
/** @import { LearnScreen } from "./messages.js" */
/** @import { LearnKernel } from "./tab.js" */

/** The server drops a message of 10 MiB without a word. */
const LARGEST_FILE_MB = 10;

export class LearnTransport extends CurveTransport {
  /**
   * @param {Playback} playback
   * @param {LearnKernel} kernel
   * @param {(message: string) => void} complain
   * @param {(action: string, act: () => void) => void} replace Asks first if a run would end.
   */
  constructor(playback, kernel, complain, replace) {
    super(playback);
    this.kernel = kernel;
    this.complain = complain;
    this.replace = replace;
    this.earlier = html("select", {
      class: "cv-earlier",
      "aria-label": "Earlier curves",
      change: () => {
        const identity = this.earlier.value;
        this.earlier.value = "";
        replace("go back", () => kernel.ask("goBack", { identity }));
      },
    });
    this.progress = html("progress", { "aria-label": "Computed" });
    this.state = html("span", { class: "cv-state" });
    this.cancel = html("button", { click: () => kernel.ask("cancel", {}) }, "Cancel");
    this.save = html("button", { click: () => this.download() }, "Save curves");
    this.file = html("input", { type: "file", hidden: true, change: () => this.upload() });
    this.element.append(
      html("div", { class: "cv-field cv-job" }, this.progress, this.state, this.cancel),
      html(
        "div",
        { class: "cv-buttons" },
        this.earlier,
        this.save,
        html("button", { click: () => this.file.click() }, "Load curves"),
        this.file,
      ),
    );
  }

  /** @param {LearnScreen} screen */
  show({ experiment, isPreparing, earlier }) {
    const options = Object.entries({ "": "Earlier curves…", ...earlier });
    this.earlier.hidden = options.length === 1;
    if (this.earlier.textContent !== options.map(([, text]) => text).join("")) {
      fill(this.earlier, ...options.map(([value, text]) => html("option", { value }, text)));
    }
    const isWorking = isPreparing || experiment?.status === "running";
    const isStarting = isPreparing || (isWorking && !experiment?.curves.length);
    const percent = `${Math.floor(100 * (experiment?.progress ?? 0))}%`;
    const states = {
      running: `Computing, ${percent}`,
      finished: "Finished",
      cancelled: `Cancelled at ${percent}`,
      failed: `Failed at ${percent}`,
      loaded: "Loaded",
    };
    retext(this.state, isStarting ? "Starting…" : experiment ? states[experiment.status] : "");
    this.state.title = experiment?.signature ?? "";
    if (isStarting) this.progress.removeAttribute("value");
    else this.progress.value = experiment?.progress ?? 0;
    this.progress.hidden = this.cancel.hidden = !isWorking;
    this.save.disabled = this.play.disabled = this.scrubber.disabled = !experiment?.curves.length;
  }

  async download() {
    const text = await this.kernel.ask("csv", {});
    if (text) downloadFile("curves.csv", text);
  }

  async upload() {
    const file = this.file.files?.[0];
    if (!file) return;
    if (file.size > LARGEST_FILE_MB * 1e6) {
      this.complain(`${file.name}: it is over ${LARGEST_FILE_MB} MB, the most that can be loaded`);
    } else {
      const details = { name: file.name, content: await file.arrayBuffer() };
      this.replace("load", () => this.kernel.ask("load", details, this.complain));
    }
    // Or else picking the same file again would be no change.
    this.file.value = "";
  }
}

// Replaying the curves; and the experiment's progress, cancelling, saving and loading.

import { CurveTransport } from "../ui/curves/curve_transport.js";
import { html, retext } from "../ui/dom.js";
import { downloadFile } from "../ui/files.js";

/** @import { Kernel } from "../ui/kernel.js" */
/** @import { LearnScreen } from "../ui/curves/types.js" */
/** @import { Playback } from "../ui/curves/playback.js" */

/** The server drops a message of 10 MiB without a word. */
const LARGEST_FILE_MB = 10;

export class LearnTransport extends CurveTransport {
  /**
   * @param {Playback} playback
   * @param {Kernel} kernel
   * @param {(message: string) => void} complain
   */
  constructor(playback, kernel, complain) {
    super(playback);
    this.kernel = kernel;
    this.complain = complain;
    this.progress = html("progress", { "aria-label": "Computed" });
    this.state = html("span", { class: "cv-state" });
    this.cancel = html("button", { click: () => kernel.tell("cancel") }, "Cancel");
    this.save = html("button", { click: () => this.download() }, "Save curves");
    this.file = html("input", { type: "file", hidden: true, change: () => this.upload() });
    this.element.append(
      html("div", { class: "cv-field cv-job" }, this.progress, this.state, this.cancel),
      html(
        "div",
        { class: "cv-buttons" },
        this.save,
        html("button", { click: () => this.file.click() }, "Load curves"),
        this.file,
      ),
    );
  }

  /** @param {LearnScreen} screen */
  show({ experiment, isPreparing }) {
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
    downloadFile("curves.csv", await this.kernel.ask("save"));
  }

  async upload() {
    const file = this.file.files?.[0];
    if (!file) return;
    if (file.size > LARGEST_FILE_MB * 1e6) {
      this.complain(`${file.name}: it is over ${LARGEST_FILE_MB} MB, the most that can be loaded`);
    } else {
      this.complain("");
      this.kernel.tell("load", { name: file.name }, [await file.arrayBuffer()]);
    }
    // Or else picking the same file again would be no change.
    this.file.value = "";
  }
}

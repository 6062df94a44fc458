// The rounds of single runs. They hold text, so the kernel sends only the runs that are looked at.

import { seriesKey } from "../../web/curves/playback.js";

/** @import { LearnKernel } from "./tab.js" */
/** @import { ShownCurve } from "../../web/curves/messages.js" */
/** @import { Round } from "./messages.js" */

export class RunLog {
  /**
   * @param {LearnKernel} kernel
   * @param {string} identity The experiment's.
   * @param {() => void} arrived
   */
  constructor(kernel, identity, arrived) {
    this.kernel = kernel;
    this.identity = identity;
    this.arrived = arrived;
    this.runs = /** @type {Map<string, {rounds: Round[], isAwaited: boolean}>} */ (new Map());
  }

  /**
   * The rounds that are here. Any others are sent for.
   * @param {ShownCurve} curve
   * @param {number} run
   */
  rounds(curve, run) {
    const { name, learner, lengths } = curve;
    const key = run + seriesKey(curve);
    const log = this.runs.get(key) ?? { rounds: [], isAwaited: false };
    this.runs.set(key, log);
    if (log.rounds.length < lengths[run] && !log.isAwaited) {
      log.isAwaited = true;
      const wanted = { identity: this.identity, name, learner, run, skip: log.rounds.length };
      this.kernel.ask("rounds", wanted).then((more = []) => {
        log.rounds = log.rounds.concat(more);
        // None come if another experiment has taken this one's place.
        log.isAwaited = more.length === 0;
        this.arrived();
      });
    }
    return log.rounds;
  }
}

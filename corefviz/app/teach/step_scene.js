// The Merge tab's step as a key and a response: gold or a system, and the ensemble so far.

import { selectField } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { stepButtons, stepKeys } from "../../web/player.js";
import { inFocus } from "../../web/stepper/scene.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Frame, Replay } from "../../web/stepper/replay.js" */
/** @import { Scene } from "../../web/teach/types.js" */
/** @import { TeachKernel } from "./tab.js" */

const AGAINST_GOLD = "gold";
/** @type {Record<string, string | undefined>} */
const MATCHED = { head: ", matched by head", partial: ", matched in part" };

export class StepScene {
  against = AGAINST_GOLD;

  /**
   * @param {TeachKernel} kernel
   * @param {Host} host
   * @param {() => void} changed
   */
  constructor(kernel, host, changed) {
    this.kernel = kernel;
    this.host = host;
    this.changed = changed;
    this.choice = html("div");
    this.status = html("h3");
    this.note = html("p");
    this.element = html(
      "div",
      { class: "cv-sheet cv-step-scene" },
      html(
        "div",
        { class: "cv-headline" },
        stepButtons(this, html("span", { hidden: true })),
        this.status,
        this.choice,
      ),
      this.note,
    );
  }

  get singletons() {
    return String(this.host.stepper?.replay.settings.singletons ?? "keep");
  }

  load() {
    const replay = this.host.stepper?.replay;
    if (!replay) return void fill(this.choice);
    /** @type {[string, string][]} */
    const options = replay.systems.map(({ letter, short }) => [letter, `${letter} ${short}`]);
    if (replay.trace.gold) options.unshift([AGAINST_GOLD, "Gold"]);
    if (!options.some(([value]) => value === this.against)) this.against = options[0][0];
    const field = selectField("Against", options, this.against, (against) => {
      this.against = against;
      this.changed();
    });
    fill(this.choice, field);
  }

  /** @param {number} stride */
  step(stride) {
    this.host.stepper?.step(stride);
    this.changed();
  }

  togglePlay() {}

  /** @param {number} stride */
  keys(stride) {
    return stepKeys(this, stride);
  }

  /** @returns {Scene | null} */
  scene() {
    if (!this.host.stepper) {
      fill(this.status, "The Merge tab has no step to explain");
      fill(this.note, "It says why.");
      return null;
    }
    const { replay, position } = this.host.stepper;
    const { trace, systems } = replay;
    const frame = replay.frame(position);
    const voter = systems.findIndex(({ letter }) => letter === this.against);
    const merge = trace.merges[frame.index];
    const removed = [...frame.removed.keys()].filter((mention) => inFocus(frame, mention));
    fill(this.status, stepTitle(replay, frame));
    fill(
      this.note,
      voter < 0
        ? `The ensemble so far is the response${MATCHED[replay.settings.match] ?? ""}. ` +
            "Against a system, you see the scores that it votes by."
        : "As in the paper's votes, the system is the key, and each mention has a dummy twin (◦), " +
            "which gives MUC one more link. A cached vote may date from an earlier step.",
    );
    const [now, before] = [frame, replay.frame(Math.max(0, position - 1))].map((each) =>
      ensembleGroups(replay, each),
    );
    const focus = merge ? [merge.left, merge.right] : removed.slice(0, 2);
    let key = trace.groups[voter];
    let unmatched = /** @type {Record<number, string>} */ ({});
    return {
      explain: async (singletons) => {
        if (voter >= 0) {
          const sides = { now: { key, response: now }, before: { key, response: before } };
          const { mentions } = trace;
          return this.kernel.ask("explain", { mentions, ...sides, twins: true, focus, singletons });
        }
        const step = await this.kernel.ask("explainStep", { now, before, focus, singletons });
        if (step) ({ key, unmatched } = step);
        return step?.explained;
      },
      since: "by this step",
      twins: voter >= 0,
      focus,
      titles: { key: voter < 0 ? "Gold" : `System ${this.against}`, response: "Ensemble" },
      text: (mention) => unmatched[mention] ?? replay.text(mention),
      direction: (mention) => (mention in unmatched ? "auto" : replay.direction(mention)),
      look: (side, mention) => {
        const number = side === "key" ? key[mention] + 1 : frame.number[mention];
        if (!number) return { label: "·", colour: "var(--cv-faint)" };
        if (side === "response") return { label: String(number), colour: replay.colour(number) };
        return { label: (voter < 0 ? "g" : this.against) + number, colour: "var(--cv-muted)" };
      },
    };
  }
}

/**
 * @param {Replay} replay
 * @param {Frame} frame
 */
function ensembleGroups(replay, frame) {
  const firsts = replay.firstMentions(frame.made);
  return replay.trace.mentions.map((_, mention) =>
    frame.removed.has(mention) ? -1 : (firsts[mention] ?? -1),
  );
}

/**
 * @param {Replay} replay
 * @param {Frame} frame
 */
function stepTitle(replay, { phase, position, index }) {
  const { cut, stages, trace } = replay;
  if (phase === "start") return "The start: every mention is alone";
  if (phase === "stop") return `The search stops after ${cut}`;
  if (phase === "clean-up") return `Clean-up ${position - cut - 1} of ${stages.length}`;
  const { left, right } = trace.merges[index];
  return `Merge ${position} of ${cut}: ${replay.quote(left)} + ${replay.quote(right)}`;
}

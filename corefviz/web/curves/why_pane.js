// The round under the cursor in one run: what it asked first, why, and what it has been told.

import { selectField } from "../controls.js";
import { fill, html } from "../dom.js";
import { counted, points } from "../wording.js";
import { Arcs } from "./arcs.js";
import { ballotTable } from "./ballots.js";
import { seriesKey } from "./playback.js";

/** @import { ShownCurve } from "./messages.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Round, RoundQuestion } from "./messages.js" */

/** @typedef {{identity: string, name: string, learner: string, run: number, skip: number}} Wanted */
/** @typedef {(wanted: Wanted) => Promise<Round[] | undefined>} AskRounds */

/** While the curves play, rounds pass faster than anyone reads. */
const SHORTEST_SHOWING_MS = 500;
const LONGEST_QUOTE = 40;

export class WhyPane {
  /**
   * @param {Playback} playback
   * @param {AskRounds} askRounds
   */
  constructor(playback, askRounds) {
    this.playback = playback;
    this.askRounds = askRounds;
    this.log = /** @type {RunLog | null} */ (null);
    this.arcs = /** @type {Arcs | null} */ (null);
    this.shown = /** @type {{round?: Round, run: string, at: number}} */ ({ run: "", at: 0 });
    this.run = 1;
    this.title = html("h3");
    this.subtitle = html("span", { class: "cv-aside" });
    this.runChoice = selectField("Run", [], "", (run) => {
      this.run = Number(run);
      this.follow();
    });
    this.body = html("div", {
      class: "cv-why-body",
      pointerover: (/** @type {Event} */ event) => this.light(event.target),
      pointerleave: () => this.light(this.body),
    });
    this.element = html(
      "div",
      { class: "cv-why", role: "region", "aria-label": "Why" },
      html("div", { class: "cv-headline" }, this.title, this.subtitle, this.runChoice),
      this.body,
    );
  }

  redraw() {
    const { experiment, picked } = this.playback;
    if (experiment && experiment.identity !== this.log?.identity) {
      this.log = new RunLog(this.askRounds, experiment.identity, () => this.follow());
      this.shown = { run: "", at: 0 };
      for (const part of [this.title, this.subtitle, this.body]) fill(part);
    }
    const runs = Object.keys(picked?.lengths ?? {});
    const select = /** @type {HTMLSelectElement} */ (this.runChoice.lastElementChild);
    if (picked && !runs.includes(String(this.run))) this.run = Number(runs[0]);
    if (String([...select.options].map(({ value }) => value)) !== String(runs)) {
      fill(select, ...runs.map((run) => html("option", {}, run)));
    }
    select.value = String(this.run);
    this.runChoice.hidden = !picked;
  }

  follow() {
    const { picked, links, isPlaying } = this.playback;
    if (!picked || !this.log) return;
    const rounds = this.log.rounds(picked, this.run);
    const place = Math.max(
      0,
      rounds.findLastIndex((round) => round.links <= links),
    );
    const [round, run, at] = [rounds[place], `${this.run} ${picked.label}`, performance.now()];
    const isBeingRead = run === this.shown.run && at - this.shown.at < SHORTEST_SHOWING_MS;
    if (!round || round === this.shown.round || (isPlaying && isBeingRead)) return;
    this.shown = { round, run, at };
    this.show(picked, round, rounds[place - 1]);
  }

  /**
   * @param {ShownCurve} curve
   * @param {Round} round
   * @param {Round | undefined} previous
   */
  show(curve, round, previous) {
    const before = previous ? `${previous.links.toLocaleString("en")} → ` : "";
    const score = (previous ? `${points(previous.mean)} → ` : "") + points(round.mean);
    this.element.style.setProperty("--cv-series", curve.colour);
    this.element.dataset.links = String(round.links);
    this.arcs = null;
    fill(this.title, curve.label);
    fill(this.subtitle, `${before}${counted(round.links, "link")}, MELA ${score}`);
    fill(this.body, ...(round.question ? this.explain(curve, round, round.question) : [noText()]));
    if (round.coreferent !== null) this.body.append(classBalance(round.coreferent, round.links));
    this.drawArcs();
  }

  drawArcs() {
    this.arcs?.draw();
  }

  /**
   * @param {ShownCurve} curve
   * @param {Round} round
   * @param {RoundQuestion} question
   */
  explain(curve, round, question) {
    this.arcs = new Arcs(question);
    const words = this.arcs.quote(question.anaphor);
    const quote = words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words;
    const [asks, reason] = reasonFor(curve, round, question, `“${quote}”`);
    const where = `First question, in ${question.document}: `;
    return [
      html("p", { class: "cv-question" }, where, html("b", {}, asks), " ", reason),
      this.arcs.element,
      ballotTable(this.arcs),
    ];
  }

  /** @param {EventTarget | null} target */
  light(target) {
    const link = /** @type {Element} */ (target).closest("[data-link]")?.getAttribute("data-link");
    for (const part of this.body.querySelectorAll("[data-link]")) {
      part.classList.toggle("cv-pointed", part.getAttribute("data-link") === link);
    }
  }
}

function noText() {
  return html(
    "p",
    { class: "cv-question cv-textless" },
    "Saved curves hold scores but no text. Start a run to see what each round asks, and why.",
  );
}

/**
 * @param {number} yes
 * @param {number} all
 */
function classBalance(yes, all) {
  const share = `${points(yes / all)}%`;
  return html(
    "div",
    { class: "cv-balance" },
    `Of ${counted(all, "label")} so far`,
    html("b", {}, `${yes.toLocaleString("en")} yes (${share})`),
    html("span", { style: `--cv-share: ${share}` }),
    `${(all - yes).toLocaleString("en")} no`,
  );
}

/** The rounds of single runs. They hold text, so the kernel sends only the runs that are looked at. */
class RunLog {
  /**
   * @param {AskRounds} askRounds
   * @param {string} identity The experiment's.
   * @param {() => void} arrived
   */
  constructor(askRounds, identity, arrived) {
    this.askRounds = askRounds;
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
      this.askRounds(wanted).then((more = []) => {
        log.rounds = log.rounds.concat(more);
        // None come if another experiment has taken this one's place.
        log.isAwaited = more.length === 0;
        this.arrived();
      });
    }
    return log.rounds;
  }
}

/**
 * @param {ShownCurve} curve
 * @param {Round} round
 * @param {RoundQuestion} question
 * @param {string} anaphor Its words, in quotes.
 */
function reasonFor({ reason, tie_reason }, { chosen_by }, { links, utility }, anaphor) {
  const [{ votes, probability }] = links;
  const asks =
    links.length === 1
      ? `Does ${anaphor} refer back to the marked mention?`
      : `Which of the ${counted(links.length, "mention")} before ${anaphor} does it refer back to?`;
  if (chosen_by === "seed") {
    return [asks, "Nothing has been learned yet, so a run starts from a random seed set."];
  }
  if (chosen_by === "fallback" && utility === null) {
    return [
      asks,
      "The strategy had nothing to offer, so it fell back on a random mention's links.",
    ];
  }
  const blanks = /** @type {Record<string, string>} */ ({
    bits: `${utility?.toFixed(2)} bits`,
    chance: `${Math.round(100 * (probability ?? 0))}%`,
    committee: `a committee of ${votes.length} classifiers`,
  });
  const wording = (utility === 0 && tie_reason) || reason;
  return [asks, wording.replace(/\{(\w+)\}/g, (_, name) => blanks[name])];
}

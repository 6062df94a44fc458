// Predict, then reveal: the student picks the next merge, and sees its votes beside the real one's.

import { fill, html } from "../dom.js";
import { quoted, voteChip, voteReason, voterName, wordsReason } from "./quotes.js";
import { namedBy } from "./step_words.js";

/** @import { Ballot, MergeMessage } from "./messages.js" */
/** @import { Frame, Replay } from "./replay.js" */

/** @typedef {(step: number, one: number, other: number) => Promise<Ballot | null>} AskVotes */

const SAME_TOTAL = 1e-9;
const LONGEST_OPTION = 50;
/** With more mentions than this, the drop-downs list only the entities near the view. */
const MOST_OPTIONS = 1000;

export class Prediction {
  picks = /** @type {number[]} */ ([]);
  made = -1;
  /** The mention last clicked or chosen. */
  latest = -1;
  near = /** @type {number[]} */ ([]);
  revealed = /** @type {Ballot | null} */ (null);
  /** By step, whether the first guess was as good as the real merge. */
  guesses = /** @type {Map<number, boolean>} */ (new Map());

  /**
   * @param {Replay} replay
   * @param {AskVotes} askVotes
   * @param {(position: number) => void} show
   * @param {() => number[]} mentionsNearView
   */
  constructor(replay, askVotes, show, mentionsNearView) {
    this.listsAll = replay.trace.foundCount <= MOST_OPTIONS;
    const listNear = () => {
      if (this.listsAll) return;
      this.near = mentionsNearView();
      this.list(this.near);
    };
    this.replay = replay;
    this.askVotes = askVotes;
    this.show = show;
    this.selects = ["First entity", "Second entity"].map((label) =>
      html("select", {
        "aria-label": label,
        change: (/** @type {Event} */ event) => this.choose(event),
        focus: listNear,
        pointerdown: listNear,
      }),
    );
    this.button = html("button", {
      class: "cv-main",
      title: "Key: Enter",
      click: () => this.proceed(),
    });
    this.title = html("h3");
    this.tally = html("span", { class: "cv-total" });
    this.body = html("div", { "aria-live": "polite" });
    this.form = html("div", { class: "cv-guess" }, this.selects[0], "+", this.selects[1]);
    this.element = html(
      "div",
      { class: "cv-vote cv-prediction", role: "region", "aria-label": "Prediction", tabindex: 0 },
      html("div", { class: "cv-headline" }, this.title, this.tally, this.button),
      this.form,
      this.body,
    );
  }

  /**
   * The frame to show at a position. Any move but the revealing one asks a new question.
   * @param {number} position
   * @returns {Frame}
   */
  frame(position) {
    const { replay } = this;
    if (this.revealed && position === this.made + 1) return replay.frame(position);
    const made = Math.min(position, replay.cut);
    if (made !== this.made || this.revealed) this.ask(made);
    this.fillIn();
    const side = replay.sides(made, this.picks);
    const anchor = side[this.latest] ? this.latest : side.findIndex(Boolean);
    return { ...replay.frame(made), index: -1, side, witness: [], anchor };
  }

  /** @param {number} made */
  ask(made) {
    Object.assign(this, { made, picks: [], revealed: null });
    if (this.listsAll) this.list([...Array(this.replay.trace.foundCount).keys()]);
  }

  /** @param {number[]} mentions The drop-downs offer their entities, and those picked. */
  list(mentions) {
    const { replay, made } = this;
    const firsts = replay.firstMentions(made);
    const sizes = new Int32Array(firsts.length);
    for (const first of firsts) sizes[first]++;
    const offered = new Set(
      [...mentions, ...this.picks].flatMap((mention) => firsts[mention] ?? []),
    );
    const { number, nameOf } = replay.frame(made);
    const hint = `Click a mention, or choose ${this.listsAll ? "here" : "one in view"}`;
    this.selects.forEach((select, place) => {
      fill(select, html("option", { value: -1 }, hint));
      for (const first of [...offered].sort((a, b) => a - b)) {
        const text = replay.text(first).slice(0, LONGEST_OPTION);
        const size = sizes[first];
        const called = `entity ${number[first]}${nameOf(first) && `, ${nameOf(first)}`}`;
        const more = size > 1 ? ` and ${size - 1} more (${called})` : "";
        select.append(html("option", { value: first }, text + more));
      }
      select.value = String(this.picks[place] ?? -1);
    });
  }

  fillIn() {
    const isOver = this.made >= this.replay.cut;
    fill(this.title, isOver ? "No merge is left to predict" : "Which two entities merge next?");
    this.form.hidden = isOver;
    if (!this.listsAll) this.list(this.near);
    this.selects.forEach((select, place) => {
      select.value = String(this.picks[place] ?? -1);
    });
    fill(this.button, isOver ? "Start again" : "Reveal");
    this.button.disabled = !isOver && this.picks.filter((pick) => pick >= 0).length < 2;
    const hint = "The table shows what each system thinks. Look for a pair that most of them link.";
    fill(this.body, !isOver && html("p", { class: "cv-aside" }, hint));
    this.count();
  }

  count() {
    const good = [...this.guesses.values()].filter(Boolean).length;
    this.tally.style.visibility = this.guesses.size ? "" : "hidden";
    fill(this.tally, `${good} of ${this.guesses.size} right`);
  }

  /** @param {number} mention A click picks its entity, or puts it back. */
  pick(mention) {
    const first = this.replay.firstMentions(this.made)[mention];
    if (this.revealed || first === undefined || this.made >= this.replay.cut) return;
    this.latest = mention;
    const others = this.picks.filter((pick) => pick !== first && pick >= 0);
    this.picks = this.picks.includes(first) ? others : [...others.slice(-1), first];
    this.show(this.made);
  }

  /** @param {Event} event */
  choose({ target }) {
    const chosen = Number(/** @type {HTMLSelectElement} */ (target).value);
    const firsts = this.replay.firstMentions(this.made);
    this.latest = this.near.find((mention) => firsts[mention] === chosen) ?? chosen;
    const [one, other] = this.selects.map(({ value }) => Number(value));
    this.picks = [one, one === other ? -1 : other];
    this.show(this.made);
  }

  async proceed() {
    if (this.revealed) {
      this.ask(this.made + 1);
      return this.show(this.made);
    }
    if (this.made >= this.replay.cut) {
      this.guesses.clear();
      return this.show(0);
    }
    const { made, picks } = this;
    if (this.button.disabled) return;
    if (!this.listsAll) fill(this.body, html("p", { class: "cv-aside" }, "Counting the votes…"));
    const ballot = await this.askVotes(made, picks[0], picks[1]);
    if (ballot && picks === this.picks && this.element.isConnected) this.reveal(ballot);
  }

  /** @param {Ballot} ballot */
  reveal(ballot) {
    const { replay } = this;
    const real = replay.trace.merges[this.made];
    const isSame = ballot.merge.left === real.left && ballot.merge.right === real.right;
    const ties = ballot.isCandidate && ballot.merge.total >= real.total - SAME_TOTAL;
    if (!this.guesses.has(this.made)) this.guesses.set(this.made, isSame || ties);
    this.revealed = ballot;
    this.form.hidden = true;
    const { noCandidate } = replay.method;
    const lower = real.answered ? "A person's answers come first" : "Your pair has a lower total";
    fill(
      this.title,
      isSame
        ? "✓ Right: that is the next merge"
        : ties
          ? "✓ As good: it only loses the tie-break"
          : `✗ ${ballot.isCandidate ? lower : `Not a candidate: ${noCandidate}`}`,
    );
    fill(this.button, "Next");
    fill(this.body, twoBallots(replay, ballot, real));
    this.count();
    this.show(this.made + 1);
  }
}

/**
 * @param {Replay} replay
 * @param {Ballot} ballot
 * @param {MergeMessage} real
 */
function twoBallots(replay, ballot, real) {
  const pick = ballot.merge;
  const isVoted = (/** @type {MergeMessage} */ merge) =>
    !merge.answered && (merge === real || ballot.isScored);
  /** @type {(name: Node | string, value: (merge: MergeMessage) => number, why: (merge: MergeMessage) => import("../dom.js").Child[]) => HTMLElement} */
  const row = (name, value, why) =>
    html(
      "div",
      { class: "cv-voter" },
      html("span", { class: "cv-name" }, name),
      ...[pick, real].flatMap((merge) => [
        isVoted(merge) ? voteChip(replay, value(merge)) : html("span"),
        html("span", { class: "cv-reason" }, ...why(merge)),
      ]),
    );
  const pair = (/** @type {MergeMessage} */ merge) => {
    const [left, right] = namedBy(merge);
    const whose = html("b", {}, merge === real ? "Real" : "Yours");
    return html(
      "span",
      { class: "cv-ballot-head" },
      whose,
      quoted(replay, left),
      "+",
      quoted(replay, right),
    );
  };
  const totals = row(
    html("b", {}, "Total"),
    ({ total }) => total,
    ({ answered }) => (answered ? ["a person's answer"] : []),
  );
  // Long reasons would push the totals out of sight.
  const totalsFirst = Boolean(replay.trace.trust);
  return html(
    "div",
    { class: "cv-ballot cv-two-ballots" },
    html("span"),
    pair(pick),
    pair(real),
    totalsFirst && totals,
    ...replay.systems.map((system, k) =>
      row(
        voterName(system),
        ({ votes }) => votes[k][0],
        (merge) =>
          voteReason(replay, merge, k, merge === real ? replay.trace.reasons : ballot.reasons),
      ),
    ),
    [pick, real].some(({ terms }) => terms.length > 0) &&
      row(
        "The words",
        ({ prior }) => prior,
        (merge) => wordsReason(replay, merge),
      ),
    !totalsFirst && totals,
  );
}

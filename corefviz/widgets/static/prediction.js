// Predict, then reveal: the student picks the next merge, and sees its votes beside the real one's.

import { fill, html } from "./dom.js";
import { quoted, voterName } from "./mention_quotes.js";
import { voteChip, voteReason } from "./vote_reasons.js";

/** @import { Frame, Replay } from "./replay.js" */
/** @import { Merge } from "./types.js" */

/**
 * @typedef {Merge & {isCandidate: boolean}} Ballot
 * @typedef {(step: number, one: number, other: number) => Promise<Ballot | null>} AskVotes
 */

const SAME_TOTAL = 1e-9;
const LONGEST_OPTION = 50;

export class Prediction {
  picks = /** @type {number[]} */ ([]);
  made = -1;
  revealed = /** @type {Ballot | null} */ (null);
  /** By step, whether the first guess was as good as the real merge. */
  guesses = /** @type {Map<number, boolean>} */ (new Map());

  /**
   * @param {Replay} replay
   * @param {AskVotes} askVotes
   * @param {(position: number) => void} show
   */
  constructor(replay, askVotes, show) {
    this.replay = replay;
    this.askVotes = askVotes;
    this.show = show;
    this.selects = ["First entity", "Second entity"].map((label) =>
      html("select", { "aria-label": label, change: () => this.choose() }),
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
    return { ...replay.frame(made), index: -1, side: replay.sides(made, this.picks) };
  }

  /** @param {number} made */
  ask(made) {
    Object.assign(this, { made, picks: [], revealed: null });
    const sizes = new Map();
    for (const first of this.replay.firstMentions(made))
      sizes.set(first, (sizes.get(first) ?? 0) + 1);
    const { number } = this.replay.frame(made);
    for (const select of this.selects) {
      fill(select, html("option", { value: -1 }, "Click a mention, or choose here"));
      for (const [first, size] of sizes) {
        const text = this.replay.text(first).slice(0, LONGEST_OPTION);
        const more = size > 1 ? ` and ${size - 1} more (entity ${number[first]})` : "";
        select.append(html("option", { value: first }, text + more));
      }
    }
  }

  fillIn() {
    const isOver = this.made >= this.replay.cut;
    fill(this.title, isOver ? "No merge is left to predict" : "Which two entities merge next?");
    this.form.hidden = isOver;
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
    const others = this.picks.filter((pick) => pick !== first && pick >= 0);
    this.picks = this.picks.includes(first) ? others : [...others.slice(-1), first];
    this.show(this.made);
  }

  choose() {
    const [one, other] = this.selects.map(({ value }) => Number(value));
    this.picks = [one, one === other ? -1 : other];
    this.show(this.made);
  }

  async proceed() {
    if (this.revealed) {
      this.ask(this.made + 1);
      return this.show(this.made);
    }
    if (this.made >= this.replay.cut) return this.show(0);
    const { made, picks } = this;
    if (this.button.disabled) return;
    const ballot = await this.askVotes(made, picks[0], picks[1]);
    if (ballot && picks === this.picks && this.element.isConnected) this.reveal(ballot);
  }

  /** @param {Ballot} ballot */
  reveal(ballot) {
    const { replay } = this;
    const real = replay.story.merges[this.made];
    const isSame = ballot.left === real.left && ballot.right === real.right;
    const ties = ballot.isCandidate && ballot.total >= real.total - SAME_TOTAL;
    if (!this.guesses.has(this.made)) this.guesses.set(this.made, isSame || ties);
    this.revealed = ballot;
    this.form.hidden = true;
    const noCandidate = replay.story.trust
      ? "neither is the other's likeliest link"
      : "no system links them";
    fill(
      this.title,
      isSame
        ? "✓ Right: that is the next merge"
        : ties
          ? "✓ As good: it only loses the tie-break"
          : `✗ ${ballot.isCandidate ? "Your pair has a lower total" : `Not a candidate: ${noCandidate}`}`,
    );
    fill(this.button, "Next");
    fill(this.body, twoBallots(replay, ballot, real));
    this.count();
    this.show(this.made + 1);
  }
}

/**
 * @param {Replay} replay
 * @param {Ballot} pick
 * @param {Merge} real
 */
function twoBallots(replay, pick, real) {
  const isScored = (/** @type {Merge} */ merge) =>
    merge === real || pick.isCandidate || !replay.story.trust;
  /** @type {(name: Node | string, value: (merge: Merge) => number, why: (merge: Merge) => import("./dom.js").Child[]) => HTMLElement} */
  const row = (name, value, why) =>
    html(
      "div",
      { class: "cv-voter" },
      html("span", { class: "cv-name" }, name),
      ...[pick, real].flatMap((merge) => [
        isScored(merge) ? voteChip(replay, value(merge)) : html("span"),
        html("span", { class: "cv-reason" }, ...why(merge)),
      ]),
    );
  const pair = (/** @type {Merge} */ merge) => {
    const [left, right] = merge.witness ?? [merge.left, merge.right];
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
  return html(
    "div",
    { class: "cv-ballot cv-two-ballots" },
    html("span"),
    pair(pick),
    pair(real),
    ...replay.systems.map((system, k) =>
      row(
        voterName(system),
        ({ votes }) => votes[k][0],
        (merge) => voteReason(replay, merge, k),
      ),
    ),
    replay.story.trust &&
      row(
        "The rest",
        ({ prior }) => prior,
        () => [],
      ),
    row(
      html("b", {}, "Total"),
      ({ total }) => total,
      () => [],
    ),
  );
}

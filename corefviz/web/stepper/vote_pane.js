// The merge or the rule of the clean-up that is on show, in plain words.

import { fill, html } from "../dom.js";
import { plain, pointsChange } from "../wording.js";
import { LineWindow } from "./line_window.js";
import { startNotes, weightBar, whyLeftOut } from "./method_notes.js";
import {
  passages,
  quoted,
  quotedPair,
  voteChip,
  voteReason,
  voterName,
  withQuotes,
  wordsReason,
} from "./quotes.js";
import { namedBy, removalWords } from "./step_words.js";

/** @import { MergeMessage, Stage } from "./messages.js" */
/** @import { Frame, Replay } from "./replay.js" */

/** @typedef {(earlier: number, later: number) => void} MarkWrong */

const MOST_VOTES_IN_VIEW = 5;

export class VotePane {
  /**
   * @param {Replay} replay
   * @param {MarkWrong} [markWrong]
   */
  constructor(replay, markWrong) {
    this.markWrong = markWrong;
    this.replay = replay;
    this.scrolled = false;
    this.element = html("div", {
      class: replay.trace.trust ? "cv-vote cv-long-reasons" : "cv-vote",
      role: "region",
      "aria-label": "This step",
      tabindex: 0,
      scroll: () => {
        this.scrolled = true;
      },
    });
    this.element.classList.toggle("cv-many-votes", replay.systems.length > 3);
  }

  /** @param {Frame} frame */
  show(frame) {
    const parts = frame.stage
      ? cleanUpNotes(this.replay, frame.stage)
      : frame.index >= 0
        ? this.ballot(frame)
        : frame.phase === "start"
          ? startNotes(this.replay)
          : this.exhausted();
    if (this.scrolled) this.element.scrollTop = 0;
    this.scrolled = false;
    fill(this.element, ...parts);
  }

  exhausted() {
    return [
      html("h3", {}, "The search stops: no candidate is left"),
      html("p", {}, this.replay.method.exhausted),
    ];
  }

  /** @param {Frame} frame */
  ballot(frame) {
    const { replay } = this;
    const merge = replay.trace.merges[frame.index];
    const refused = frame.phase === "stop";
    const stale = (merge.scoredAfter ?? frame.index) < frame.index && !merge.withinBlock;
    const when = merge.scoredAfter ? `after merge ${merge.scoredAfter}` : "at the start";
    const votes = html(
      "div",
      { class: "cv-ballot" },
      ...merge.votes.map((_, k) => this.vote(merge, k)),
      merge.terms.length > 0 && this.words(merge),
    );
    const remarks = html(
      "p",
      { class: "cv-remarks" },
      this.verdict(frame.index, refused),
      merge.withinBlock &&
        !replay.method.isContinuous &&
        (replay.trace.trust
          ? "Every system links them, so the words have no say. "
          : "The systems treat all these mentions alike, which wins a tie. "),
      merge.witness &&
        !merge.answered &&
        replay.sizes[frame.index].some((size) => size > 1) &&
        "The votes are on the ▶ pair. ",
      stale && `A pair is voted on once: this one ${when}.`,
    );
    // Many votes, or long reasons, would push the verdict out of sight.
    const { trust, gold } = replay.trace;
    const isCrowded = merge.votes.length > MOST_VOTES_IN_VIEW || (trust && gold);
    return [
      html(
        "div",
        { class: "cv-headline" },
        ...quotedPair(replay, frame.side, namedBy(merge)),
        html(
          "span",
          {
            class: `cv-total ${refused ? "cv-against" : merge.answered ? "cv-answered" : "cv-for"}`,
          },
          replay.decision(merge.total, !refused, merge.answered),
        ),
      ),
      passages(replay, namedBy(merge)),
      ...(isCrowded ? [remarks, votes] : [votes, remarks]),
      this.runnersUp(merge, refused),
    ];
  }

  /**
   * @param {MergeMessage} merge
   * @param {number} k
   */
  vote(merge, k) {
    const { replay } = this;
    const { weight } = replay.systems[k];
    return html(
      "div",
      { class: "cv-voter" },
      voterName(replay.systems[k]),
      merge.answered ? html("span") : voteChip(replay, merge.votes[k][0]),
      html(
        "span",
        { class: "cv-reason" },
        ...voteReason(replay, merge, k, replay.trace.reasons),
        weight !== 1 && replay.method.usesWeights && ` (weight ${plain(weight)})`,
      ),
      this.basis(merge, k),
    );
  }

  /**
   * What a vote rests on: the weight of the system's links, or the change in the metric.
   * @param {MergeMessage} merge
   * @param {number} k
   */
  basis(merge, k) {
    const { systems, trace, method } = this.replay;
    const [value, change] = merge.votes[k];
    const leftOut = whyLeftOut(this.replay, k);
    if (leftOut) return html("span", { class: "cv-change", title: leftOut }, "left out");
    if (trace.trust) {
      // A vote against has a weight of its own, which this one would seem to contradict.
      if (value <= 0) return null;
      const title = `The most that ${systems[k].name} can add to a merge, in log-odds`;
      const bar = weightBar(
        trace.trust[k][0],
        trace.trust.map(([link]) => link),
      );
      bar.prepend("weight ");
      return html("span", { class: "cv-change", title }, bar);
    }
    if (change === null) return html("span", { class: "cv-change" });
    const title = `The change in ${method.metric} against ${systems[k].name}, in points`;
    return html("span", { class: "cv-change", title }, `${method.metric} ${pointsChange(change)}`);
  }

  /** @param {MergeMessage} merge */
  words(merge) {
    return html(
      "div",
      { class: "cv-voter" },
      html("span", { class: "cv-name" }, "The words"),
      voteChip(this.replay, merge.prior),
      html("span", { class: "cv-reason" }, ...wordsReason(this.replay, merge)),
    );
  }

  /**
   * @param {number} index
   * @param {boolean} refused
   */
  verdict(index, refused) {
    const { gold } = this.replay.trace;
    if (!gold) return null;
    const [label, rightLinks, links] = gold.verdicts[index];
    const why =
      links === 0
        ? "one side has no mention of the key"
        : rightLinks === 0
          ? "these are different entities"
          : rightLinks === links
            ? "these are one entity"
            : `it confirms ${rightLinks} of the ${links} new links`;
    const judgement = `${refused ? "would be " : ""}${label === "partly" ? "partly right" : label}`;
    return html(
      "span",
      { class: `cv-verdict cv-${label}-merge` },
      html(
        "b",
        {},
        `${label === "wrong" ? "✗" : "✓"} By gold, this merge ${refused ? "" : "is "}${judgement}:`,
      ),
      ` ${why}. `,
    );
  }

  /**
   * @param {MergeMessage} merge
   * @param {boolean} refused
   */
  runnersUp(merge, refused) {
    const [earlier, later] = namedBy(merge);
    const arePlain = this.replay.span(earlier) && this.replay.span(later);
    const wrong = {
      class: "cv-mark-wrong",
      "data-once": true,
      disabled: !arePlain,
      title: arePlain
        ? `Answer that “${this.replay.text(later)}” is not “${this.replay.text(earlier)}”`
        : "An answer cannot be about a zero, or a mention with a gap",
      click: () => this.markWrong?.(earlier, later),
    };
    const items = merge.runnersUp.map(([left, right, total]) =>
      html(
        "span",
        { class: "cv-runner" },
        quoted(this.replay, left),
        "+",
        quoted(this.replay, right),
        html("b", {}, this.replay.total(total)),
      ),
    );
    const isUnanimous = merge.withinBlock && this.replay.trace.trust;
    const none = isUnanimous ? "Such merges come first, in text order" : "No runner-up";
    const runners = items.length ? "Runners-up" : none;
    return html(
      "div",
      { class: "cv-runners" },
      html("span", {}, merge.answered ? "No vote was taken" : runners),
      html("div", { class: "cv-runner-list" }, ...items),
      this.markWrong && !refused && html("button", wrong, "Mark wrong"),
    );
  }
}

const FIRST_REMOVALS = 8;
const LONG_LIST_REMOVALS = 500;
const REMOVAL_HEIGHT = 20;

/**
 * @param {Replay} replay
 * @param {Stage} stage
 */
function cleanUpNotes(replay, stage) {
  const { rule, removals } = stage;
  const item = (/** @type {Stage["removals"][number]} */ removal) =>
    html(
      "li",
      {},
      quoted(replay, removal[0]),
      " ",
      ...withQuotes(replay, removalWords(replay, stage, removal)),
    );
  const list = html("ul", { class: "cv-removals" }, ...removals.slice(0, FIRST_REMOVALS).map(item));
  const showAll = () => {
    const pane = /** @type {HTMLElement} */ (more.parentElement);
    pane.focus();
    more.remove();
    if (removals.length <= LONG_LIST_REMOVALS) {
      return list.append(...removals.slice(FIRST_REMOVALS).map(item));
    }
    const lines = new LineWindow(pane, list, (line) => item(removals[line]));
    const draw = () => (list.isConnected ? lines.draw() : pane.removeEventListener("scroll", draw));
    pane.addEventListener("scroll", draw);
    lines.estimate(removals.map(() => REMOVAL_HEIGHT));
    lines.draw();
  };
  const more = html("button", { class: "cv-more", click: showAll }, `Show all ${removals.length}`);
  return [
    html(
      "div",
      { class: "cv-headline" },
      html("h3", {}, `Clean-up: ${rule.title}`),
      html(
        "span",
        { class: `cv-total ${removals.length ? "cv-against" : ""}` },
        `${removals.length || "none"} removed`,
      ),
    ),
    html("p", {}, rule.explanation),
    list,
    removals.length > FIRST_REMOVALS && more,
  ];
}

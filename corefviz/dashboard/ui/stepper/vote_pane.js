// The step on show, in plain words.

import { fill, html } from "../dom.js";
import { plain, pointsChange } from "../wording.js";
import { cleanUpNotes } from "./clean_up_notes.js";
import { quoted, quotedPair, voterName } from "./mention_quotes.js";
import { startNotes, weightBar } from "./method_notes.js";
import { voteChip, voteReason } from "./vote_reasons.js";

/** @import { Frame, Replay } from "./replay.js" */
/** @import { Merge } from "./types.js" */

const MOST_VOTES_IN_VIEW = 5;

export class VotePane {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.scrolled = false;
    this.element = html("div", {
      class: "cv-vote",
      role: "region",
      "aria-label": "This step",
      tabindex: 0,
      scroll: () => {
        this.scrolled = true;
      },
    });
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
      html(
        "p",
        {},
        this.replay.trace.trust
          ? "Each mention's likeliest link has been made."
          : "No system links any two of the remaining entities.",
      ),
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
      replay.trace.trust && this.prior(merge),
    );
    const remarks = html(
      "p",
      { class: "cv-remarks" },
      this.verdict(frame.index, refused),
      merge.withinBlock &&
        !replay.continuous &&
        "The systems treat all these mentions alike, which wins a tie.",
      stale && `A pair is voted on once: this one ${when}.`,
    );
    return [
      html(
        "div",
        { class: "cv-headline" },
        ...quotedPair(replay, frame.side, merge.witness ?? [merge.left, merge.right]),
        html(
          "span",
          { class: `cv-total ${refused ? "cv-against" : "cv-for"}` },
          `total ${replay.comparison(merge.total, !refused)}: ` +
            (refused ? "the search stops" : "merged"),
        ),
      ),
      // Many votes would push the verdict out of sight.
      ...(merge.votes.length > MOST_VOTES_IN_VIEW ? [remarks, votes] : [votes, remarks]),
      this.runnersUp(merge),
    ];
  }

  /**
   * @param {Merge} merge
   * @param {number} k
   */
  vote(merge, k) {
    const { replay } = this;
    const { weight } = replay.systems[k];
    return html(
      "div",
      { class: "cv-voter" },
      voterName(replay.systems[k]),
      voteChip(replay, merge.votes[k][0]),
      html(
        "span",
        { class: "cv-reason" },
        ...voteReason(replay, merge, k),
        weight !== 1 && !replay.trace.trust && ` (weight ${plain(weight)})`,
      ),
      this.basis(merge, k),
    );
  }

  /**
   * What a vote rests on: the system's learned weight, or the change in the metric.
   * @param {Merge} merge
   * @param {number} k
   */
  basis(merge, k) {
    const { systems, continuous, trace, method } = this.replay;
    const [, change, , hasLeft, hasRight] = merge.votes[k];
    if (trace.trust) {
      const title = `The learned weight on the links of ${systems[k].name}, in log-odds`;
      const bar = weightBar(
        trace.trust[k][0],
        trace.trust.map(([link]) => link),
      );
      return html("span", { class: "cv-change", title }, "weight ", bar);
    }
    const title = `The change in ${trace.metric} against ${systems[k].name}, in points`;
    const counts = method === "paper" && (continuous || (hasLeft && hasRight));
    return html(
      "span",
      { class: "cv-change", title: counts && title },
      counts && `${trace.metric} ${pointsChange(change)}`,
    );
  }

  /** @param {Merge} merge */
  prior({ prior }) {
    return html(
      "div",
      { class: "cv-voter" },
      html("span", { class: "cv-name cv-aside" }, "The rest"),
      voteChip(this.replay, prior),
      html(
        "span",
        { class: "cv-reason cv-aside" },
        "the words, the distance, other antecedents and the cut-off",
      ),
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

  /** @param {Merge} merge */
  runnersUp(merge) {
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
    return html(
      "div",
      { class: "cv-runners" },
      html("span", {}, items.length ? "Runners-up" : "No runner-up"),
      ...items,
    );
  }
}

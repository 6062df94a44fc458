// The step on show, in plain words.

import { fill, html } from "./dom.js";
import { counted, plain, pointsChange, signed } from "./wording.js";

/** @import { Child } from "./dom.js" */
/** @import { Frame, Replay } from "./replay.js" */
/** @import { Merge, Stage, Vote } from "./types.js" */

const MOST_VOTES_IN_VIEW = 5;
const FIRST_REMOVALS = 8;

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
      ? this.cleanUp(frame.stage)
      : frame.index >= 0
        ? this.ballot(frame)
        : frame.phase === "start"
          ? this.start()
          : this.exhausted();
    if (this.scrolled) this.element.scrollTop = 0;
    this.scrolled = false;
    fill(this.element, ...parts);
  }

  start() {
    const { story, systems, continuous, settings } = this.replay;
    const rule = continuous
      ? `Its vote is the change in ${story.metric} against its own output.`
      : `It votes ${signed(Number(settings.up))} if the merge raises ${story.metric} against its own ` +
        `output and ${signed(Number(settings.down))} if that falls, and abstains if it lacks one of the two.`;
    return [
      html("h3", {}, "Every mention starts alone"),
      html(
        "p",
        {},
        `The ${systems.length} systems found ${counted(story.foundCount, "mention")} between them. ` +
          `Each system votes on every merge of two entities that some system links. ${rule}`,
      ),
      html(
        "p",
        {},
        "The merge with the highest total is made, for as long as that total is above the threshold.",
      ),
      html("p", { class: "cv-aside" }, "Press Play, or step with the ← and → keys."),
    ];
  }

  exhausted() {
    return [
      html("h3", {}, "The search stops: no candidate is left"),
      html("p", {}, "No system links any two of the remaining entities."),
    ];
  }

  /** @param {Frame} frame */
  ballot(frame) {
    const { replay } = this;
    const merge = replay.story.merges[frame.index];
    const refused = frame.phase === "stop";
    const sizes = [1, 2].map((side) =>
      frame.side.reduce((sum, own) => sum + Number(own === side), 0),
    );
    const stale = merge.scoredAfter < frame.index && !merge.withinBlock;
    const when = merge.scoredAfter ? `after merge ${merge.scoredAfter}` : "at the start";
    const votes = html(
      "div",
      { class: "cv-ballot" },
      ...merge.votes.map((vote, k) => this.vote(vote, k, merge)),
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
        this.entity(merge.left, sizes[0], "cv-left"),
        "+",
        this.entity(merge.right, sizes[1], "cv-right"),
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
   * @param {number} first
   * @param {number} size
   * @param {string} side
   */
  entity(first, size, side) {
    return html(
      "span",
      { class: `cv-side ${side}` },
      this.mention(first),
      size > 1 && html("small", {}, `and ${size - 1} more`),
    );
  }

  /** @param {number} mention */
  mention(mention) {
    const text = this.replay.text(mention);
    return html("q", { "data-mention": mention, title: text }, text);
  }

  /**
   * @param {Vote} vote
   * @param {number} k
   * @param {Merge} merge
   */
  vote(vote, k, merge) {
    const { systems, continuous, story } = this.replay;
    const [value, change, , hasLeft, hasRight] = vote;
    const { letter, name, short, weight } = systems[k];
    const counts = continuous || (hasLeft && hasRight);
    return html(
      "div",
      { class: "cv-voter" },
      html(
        "span",
        { class: "cv-name", title: name },
        html("b", { class: "cv-letter" }, letter),
        short,
      ),
      html(
        "b",
        { class: `cv-value ${value > 0 ? "cv-for" : value < 0 ? "cv-against" : ""}` },
        continuous ? pointsChange(value) : signed(value),
      ),
      html(
        "span",
        { class: "cv-reason" },
        ...this.reason(vote, merge),
        weight !== 1 && ` (weight ${plain(weight)})`,
      ),
      html(
        "span",
        { class: "cv-change", title: `The change in ${story.metric} against ${name}, in points` },
        counts && `${story.metric} ${pointsChange(change)}`,
      ),
    );
  }

  /**
   * A vote follows the metric, which can go against what the system itself says of the pair.
   * @param {Vote} vote
   * @param {Merge} merge
   * @returns {Child[]}
   */
  reason([, change, links, hasLeft, hasRight], merge) {
    if (!hasLeft || !hasRight) {
      const lacks =
        hasLeft || hasRight
          ? ["did not find ", this.mention(hasLeft ? merge.right : merge.left)]
          : ["found neither"];
      return [
        ...lacks,
        this.replay.continuous ? ", but the score counts all the same" : ", so it abstains",
      ];
    }
    if (change === 0)
      return [
        `${links ? "links them" : "keeps them apart"}, but the merge leaves the score as it is`,
      ];
    if (links) {
      return [
        change > 0
          ? "links them, so the merge agrees with it"
          : "links some of their mentions, but on balance the merge departs from it",
      ];
    }
    return [
      change < 0
        ? "keeps them apart, so the merge departs from it"
        : "keeps them apart, yet CEAF-e rewards having one entity fewer",
    ];
  }

  /**
   * @param {number} index
   * @param {boolean} refused
   */
  verdict(index, refused) {
    const { gold } = this.replay.story;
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
        this.mention(left),
        "+",
        this.mention(right),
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

  /** @param {Stage} stage */
  cleanUp({ rule, removals }) {
    const [title, explanation] = {
      lone: [
        "mentions that only one system found",
        this.replay.settings.lone === "paper"
          ? "Such a mention stays only if its own system links it to exactly one mention that several systems found."
          : "Only mentions that several systems found stay.",
      ],
      nested: [
        "nested mentions in one entity",
        "The one that most systems found stays, or the shorter on a tie.",
      ],
      singleton: [
        "singletons",
        "Entities of one mention are dropped, as the singleton setting asks.",
      ],
    }[rule];
    const item = (/** @type {[number, number]} */ [mention, detail]) =>
      html("li", {}, this.mention(mention), ...this.removalReason(rule, mention, detail));
    const list = html(
      "ul",
      { class: "cv-removals" },
      ...removals.slice(0, FIRST_REMOVALS).map(item),
    );
    const showAll = () => {
      this.element.focus();
      more.remove();
      for (const removal of removals.slice(FIRST_REMOVALS)) list.append(item(removal));
    };
    const more = html(
      "button",
      { class: "cv-more", click: showAll },
      `Show all ${removals.length}`,
    );
    return [
      html(
        "div",
        { class: "cv-headline" },
        html("h3", {}, `Clean-up: ${title}`),
        html(
          "span",
          { class: `cv-total ${removals.length ? "cv-against" : ""}` },
          `${removals.length || "none"} removed`,
        ),
      ),
      html("p", {}, explanation),
      list,
      removals.length > FIRST_REMOVALS && more,
    ];
  }

  /**
   * @param {Stage["rule"]} rule
   * @param {number} mention
   * @param {number} detail
   * @returns {Child[]}
   */
  removalReason(rule, mention, detail) {
    const { systems, story, settings } = this.replay;
    if (rule === "singleton") return [];
    if (rule === "nested") return [" gives way to ", this.mention(detail)];
    const finder = systems[story.groups.findIndex((groups) => groups[mention] >= 0)];
    const partners = detail ? counted(detail, "mention") : "no mention";
    return [
      ` only in ${finder.letter}`,
      settings.lone === "paper" && `, which links it to ${partners} that others found`,
    ];
  }
}

// Why a strategy asked what it asked, in words for someone who has not read the paper.

import { counted } from "../ui/wording.js";

/** @import { Question, Round } from "../ui/curves/types.js" */

/**
 * @param {Round} round
 * @param {Question} question
 * @param {string} anaphor Its words, in quotes.
 */
export function reasonFor({ strategy, chosen_by }, { links, utility }, anaphor) {
  const [{ votes, probability }] = links;
  const asks =
    links.length === 1
      ? `Does ${anaphor} refer back to the marked mention?`
      : `Which of the ${counted(links.length, "mention")} before ${anaphor} does it refer back to?`;
  const [kind] = strategy.split(":");
  const bits = `${utility?.toFixed(2)} bits`;
  const chance = `${Math.round(100 * (probability ?? 0))}%`;
  const committee = `a committee of ${votes.length} classifiers`;
  if (chosen_by === "seed") {
    return [asks, "Nothing has been learned yet, so a run starts from a random seed set."];
  }
  if (chosen_by === "fallback" && utility === null) {
    return [
      asks,
      "The strategy had nothing to offer, so it fell back on a random mention's links.",
    ];
  }
  if (utility === 0 && ["link", "neighborhood"].includes(kind)) {
    return [asks, `Nothing on offer splits ${committee}, so this is a random pick among ties.`];
  }
  const reasons = /** @type {Record<string, string>} */ ({
    random: "Drawn at random from all pairs of mentions. Most of those are an easy no.",
    "random-npool":
      "Drawn at random from the links between each mention and its nearest true antecedent. " +
      "Only a simulation knows those.",
    link: `Of the links on offer, this one splits ${committee} the most: ${bits} of entropy.`,
    neighborhood:
      `Its neighbourhood, back to the antecedent that ${committee} predicts, ` +
      `splits their votes the most: ${bits} of entropy on average.`,
    uncertainty: `The learner is least sure of this link, to which it gives a chance of ${chance}.`,
    antecedent:
      `It is the learner's best guess for this mention, with a chance of ${chance}. ` +
      "Guesses that are doubtful, and unlike earlier questions, are the likeliest to be asked.",
  });
  return [asks, reasons[kind] ?? ""];
}

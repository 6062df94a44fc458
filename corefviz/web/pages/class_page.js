// The entry of a class page: it puts each live part into its place in the prose.

import { html } from "../dom.js";
import { breakingPart, learningPart, metricsPart } from "./class_parts.js";
import { VotingStage } from "./class_voting.js";
import { giveKeysBack, pageData, press, titleBar } from "./page.js";

/** @import { Keys } from "./page.js" */

/** @type {Record<string, (data: any, stage: HTMLElement) => Keys>} */
const PARTS = {
  metrics: metricsPart,
  voting: (data, stage) => new VotingStage(data, stage).keys,
  breaking: breakingPart,
  learning: learningPart,
};

function showClass() {
  const { signature, ...data } = pageData();
  document.querySelector(".cv-class")?.prepend(titleBar({ name: "", caption: "", signature }));
  for (const [name, own] of Object.entries(data)) {
    const place = document.querySelector(`#${name} .cv-live`);
    const stage = html("div", { class: "cv-panel", tabindex: -1 });
    place?.append(stage);
    const keys = PARTS[name](own, stage);
    giveKeysBack(stage);
    document.addEventListener("keydown", (event) => {
      // With nothing in focus, the keys that scroll the page are left to it.
      const isFree =
        event.target === document.body && /^Arrow|^.$/.test(event.key) && event.key !== " ";
      if (stage.matches(":focus-within") || (isFree && isInMiddle(stage))) press(event, keys);
    });
  }
}

/** @param {HTMLElement} stage */
function isInMiddle(stage) {
  const { top, bottom } = stage.getBoundingClientRect();
  return top < innerHeight / 2 && innerHeight / 2 < bottom;
}

showClass();

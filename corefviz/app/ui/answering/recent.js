// The latest answers, each of which can be retracted.

import { fill, html } from "../../../web/dom.js";
import { answerInBrief } from "./words.js";

/** @import { QuotedAnswer } from "./messages.js" */

export class RecentAnswers {
  drawn = "";
  element = html("ol", { class: "cv-lb-recent", "aria-label": "Latest answers" });

  /** @param {(number: number) => void} retract */
  constructor(retract) {
    this.retract = retract;
  }

  /** @param {{store: string, recent: QuotedAnswer[]}} session */
  show({ store, recent }) {
    const drawn = `${store} ${recent.map(({ number }) => number)}`;
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const rows = recent.map((answer) => {
      const click = () => this.retract(answer.number);
      const name = `Retract answer ${answer.number}`;
      const button = html(
        "button",
        { click, "data-once": true, "aria-label": name, title: "Retract" },
        "×",
      );
      return html("li", {}, ...answerInBrief(answer), button);
    });
    fill(this.element, ...rows);
  }
}

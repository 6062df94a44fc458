// What a person has denied is no merge, and so no step. This goes through those answers.

import { crossButton } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { phraseOf } from "../ui/answering/quotes.js";

/** @import { QuotedAnswer } from "../ui/answering/messages.js" */
/** @import { Host } from "../ui/host.js" */

export class Denials {
  answers = /** @type {QuotedAnswer[]} */ ([]);
  place = -1;
  button = html("button", {
    class: "cv-jump cv-to-denied",
    title: "Mentions that an answer keeps apart",
    hidden: true,
    click: () => this.next(),
  });

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {QuotedAnswer[]} answers */
  show(answers) {
    this.answers = answers;
    this.place = -1;
    this.button.hidden = !answers.length;
    fill(this.button, "Next denied", html("small", {}, answers.length));
  }

  next() {
    const { note, stepper } = this.host;
    this.place = (this.place + 1) % this.answers.length;
    const { mention, others } = this.answers[this.place];
    const quotes = [mention, ...others];
    const [own, ...rest] = quotes.map((quote) =>
      html("bdi", {}, `“${phraseOf(quote, quote.span)}”`),
    );
    const lead = html("b", {}, `Denied, ${this.place + 1} of ${this.answers.length}: `);
    const claims = rest.flatMap((other, k) => [k ? ", nor " : " is not ", other]);
    fill(
      note,
      html("p", { role: "status" }, lead, own, ...claims, "."),
      crossButton("Dismiss the note", () => fill(note)),
    );
    stepper?.mark(
      quotes.map(({ span }) => span),
      null,
      note.firstChild?.textContent ?? "",
    );
  }
}

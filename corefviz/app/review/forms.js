// Choosing where to keep the answers, and the bar that names the systems and the store.

import { selectField } from "../../web/controls.js";
import { html, retext } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { Draft } from "../ui/drafts.js";

/** @import { ReviewChoice, ReviewScreen, ReviewSessionScreen } from "./messages.js" */

const REMEMBERED_STORE = "corefviz-review-store";
const TYPED_STORE = new Draft("review-store");
const START = "Start reviewing";

/**
 * @param {ReviewScreen} screen
 * @param {(choice: ReviewChoice) => Promise<void>} choose
 * @param {(() => void) | null} cancel
 */
export function reviewSetup({ strategies, refusal, choice, carried }, choose, cancel) {
  let { strategy } = choice;
  const value = choice.store || (sessionStorage.getItem(REMEMBERED_STORE) ?? "review.sqlite");
  const store = html("input", { type: "text", value, placeholder: "a temporary store" });
  TYPED_STORE.follow(store);
  const start = html("button", { class: "cv-lb-start" }, START);
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (start.textContent !== START) return;
    sessionStorage.setItem(REMEMBERED_STORE, store.value);
    TYPED_STORE.forget();
    retext(problem, "");
    retext(start, "Weighing the systems…");
    await choose({ store: store.value, strategy });
    retext(start, START);
  };
  const giveUp = () => {
    TYPED_STORE.forget();
    cancel?.();
  };
  const problem = html("p", { class: "cv-lb-refusal", role: "alert" }, refusal);
  const awaiting = html(
    "p",
    { class: "cv-rv-awaiting", hidden: true },
    "The merge that you marked wrong is not saved yet. It will be once you start.",
  );
  const options = strategies.map((name) => /** @type {[string, string]} */ ([name, name]));
  const element = html(
    "form",
    { class: "cv-lb-setup", submit },
    html("h3", {}, "Review where the systems disagree"),
    html(
      "p",
      {},
      "Each answer holds in the result, and also teaches the ensemble whom to trust. You need no " +
        "key. The systems are those that are ticked in the Merge tab.",
    ),
    html("label", { class: "cv-field" }, "Keep the answers in", store),
    html(
      "p",
      {},
      "A file on the computer that runs corefviz. One that exists is resumed.",
      carried > 0 && ` A new one begins with your ${counted(carried, "answer")}.`,
    ),
    selectField("Ask by", options, strategy, (picked) => {
      strategy = picked;
    }),
    awaiting,
    problem,
    html(
      "div",
      { class: "cv-buttons" },
      start,
      cancel && html("button", { type: "button", click: giveUp }, "Cancel"),
    ),
  );
  return { element, problem, awaiting };
}

/**
 * @param {ReviewSessionScreen} session
 * @param {() => void} change
 */
export function reviewFacts({ systems, documents, strategy }, change) {
  return [
    html("b", {}, `${counted(systems.length, "system")}, ${counted(documents, "document")}`),
    html("span", {}, `Asking by ${strategy}`),
    html("button", { click: change }, "Change…"),
  ];
}

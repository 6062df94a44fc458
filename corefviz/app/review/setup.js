// The form that opens a review or an adjudication.

import { selectField } from "../../web/controls.js";
import { html, retext } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { StoreForm } from "../ui/answering/store_form.js";

/** @import { ReviewChoice, ReviewScreen } from "./messages.js" */

const TASKS = {
  review: {
    option: "Review the outputs of systems",
    title: "Review where the systems disagree",
    about:
      "Each answer holds in the result, and also teaches the ensemble whom to trust. You need no " +
      "key. The systems are those that are ticked in the Merge tab.",
  },
  adjudicate: {
    option: "Adjudicate the work of annotators",
    title: "Settle what the annotators dispute",
    about:
      "What they all agree on stands, and each dispute is asked in text order. The annotators " +
      "are those that are ticked in the Merge tab.",
  },
};

/**
 * @param {ReviewScreen} screen
 * @param {boolean} adjudicate
 * @param {(choice: ReviewChoice) => Promise<void>} choose
 * @param {(() => void) | null} cancel
 */
export function reviewSetup({ strategies, refusal, choice, carried }, adjudicate, choose, cancel) {
  let { strategy } = choice;
  const form = new StoreForm("review", (last) => choice.store || (last ?? "review.sqlite"));
  form.store.placeholder = "a temporary store";
  const awaiting = html(
    "p",
    { class: "cv-rv-awaiting", hidden: true },
    "The merge that you marked wrong is not saved yet. It will be once you start.",
  );
  const [title, about] = [html("h3"), html("p")];
  const carrying = html("span", {}, ` A new one begins with your ${counted(carried, "answer")}.`);
  const author = html("input", { type: "text", value: choice.author, placeholder: "your login" });
  const authorField = html("label", { class: "cv-field" }, "Your name", author);
  const options = strategies.map((name) => /** @type {[string, string]} */ ([name, name]));
  const strategyField = selectField("Ask by", options, strategy, (picked) => {
    strategy = picked;
  });
  const pickTask = (/** @type {string} */ task) => {
    adjudicate = task === "adjudicate";
    const words = adjudicate ? TASKS.adjudicate : TASKS.review;
    retext(title, words.title);
    retext(about, words.about);
    [strategyField.hidden, authorField.hidden] = [adjudicate, !adjudicate];
    carrying.hidden = !carried || (choice.adjudicate && !adjudicate);
  };
  const task = adjudicate ? "adjudicate" : "review";
  pickTask(task);
  /** @type {[string, string][]} */
  const tasks = Object.entries(TASKS).map(([name, { option }]) => [name, option]);
  const parts = [
    title,
    about,
    selectField("Task", tasks, task, pickTask),
    form.storeField,
    html(
      "p",
      {},
      "A file on the computer that runs corefviz. One that exists is resumed.",
      carrying,
    ),
    strategyField,
    authorField,
    awaiting,
  ];
  const words = { refusal, start: "Start reviewing", starting: "Weighing the systems…" };
  const start = (/** @type {string} */ store) =>
    choose({ store, strategy, adjudicate, author: author.value.trim() });
  form.build(parts, words, start, cancel);
  return { element: form.element, problem: form.problem, awaiting };
}

// Choosing what to label and where to keep it, and the bar that names both and exports.

import { selectField } from "../../web/controls.js";
import { html } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { Draft } from "../ui/drafts.js";

/** @import { Answering } from "../ui/answering/answering.js" */
/** @import { LabelChoice, LabelScreen, LabelView, LabelSessionScreen } from "./messages.js" */

const REMEMBERED_STORE = "corefviz-label-store";
const TYPED_STORE = new Draft("label-store");

/**
 * @param {LabelScreen} screen
 * @param {(choice: LabelChoice) => void} choose
 * @param {(() => void) | null} cancel
 */
export function labelSetup({ loaded, strategies, refusal, choice: last }, choose, cancel) {
  const inputs = Object.entries(loaded);
  const isKept = last.texts in loaded;
  const choice = {
    texts: isKept ? last.texts : (inputs[0]?.[0] ?? "demo"),
    key: isKept && last.key in loaded ? last.key : "",
    strategy: last.strategy,
  };
  const value = last.store || sessionStorage.getItem(REMEMBERED_STORE) || "labels.sqlite";
  const store = TYPED_STORE.follow(html("input", { type: "text", value }));
  const field = (
    /** @type {string} */ title,
    /** @type {keyof choice} */ name,
    /** @type {[string, string][]} */ options,
  ) =>
    selectField(title, options, choice[name], (picked) => {
      choice[name] = picked;
      own.hidden = choice.texts === "demo";
    });
  const own = html(
    "div",
    { hidden: choice.texts === "demo" },
    field("Score on", "key", [["", "No test key"], ...inputs]),
    html("label", { class: "cv-field" }, "Keep the answers in", store),
    html("p", {}, "A file on the computer that runs corefviz. One that exists is resumed."),
  );
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    sessionStorage.setItem(REMEMBERED_STORE, store.value);
    TYPED_STORE.forget();
    choose({ ...choice, store: store.value });
  };
  const giveUp = () => {
    TYPED_STORE.forget();
    cancel?.();
  };
  const problem = html("p", { class: "cv-lb-refusal", role: "alert" }, refusal);
  const element = html(
    "form",
    { class: "cv-lb-setup", submit },
    html("h3", {}, "What would you like to label?"),
    html(
      "p",
      {},
      "Load files in the Data tab. Their mentions are used, and their entities are not.",
    ),
    field("Mentions of", "texts", [...inputs, ["demo", "The demo, in a temporary store"]]),
    own,
    field("Ask by", "strategy", Object.entries(strategies)),
    problem,
    html(
      "div",
      { class: "cv-buttons" },
      html("button", { class: "cv-lb-start" }, "Start labelling"),
      cancel && html("button", { type: "button", click: giveUp }, "Cancel"),
    ),
  );
  return { element, problem };
}

/**
 * @param {LabelScreen} screen
 * @param {LabelSessionScreen} session
 * @param {{view: LabelView, answering: Answering, change: () => void}} tab
 */
export function labelBar({ loaded, strategies, formats }, session, { view, answering, change }) {
  const { isTemporary, texts } = session;
  const hasOwn = isTemporary && Object.keys(loaded).length > 0;
  const what = isTemporary ? "Demo texts" : texts.replace(/.*[/\\]/, "");
  return [
    html("b", { title: texts }, what),
    html("span", {}, `${counted(session.documents, "document")} · ${strategies[session.strategy]}`),
    html(
      "button",
      { class: hasOwn && "cv-lb-start", click: change },
      hasOwn ? "Label your own files…" : "Change…",
    ),
    ...answering.storeControls(session, formats, view),
    html("button", { click: () => answering.download("csv") }, "Export links"),
  ];
}

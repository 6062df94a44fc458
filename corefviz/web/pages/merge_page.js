// The entry of a standalone page that steps through one document's merges.

import { html } from "../dom.js";
import { Replay } from "../stepper/replay.js";
import { Stepper } from "../stepper/stepper.js";
import { pageData, showPage } from "./page.js";

function showMerges() {
  const { menu, trace, threshold, step, word, method, signature } = pageData();
  const replay = new Replay(trace, menu);
  replay.stop = replay.stopFor(threshold);
  const stepper = new Stepper(replay, html("div", { hidden: true }), () => {});
  const systems = replay.systems.map(({ letter, name, short, weight }) =>
    html(
      "span",
      { class: "cv-member", title: name },
      html("b", { class: "cv-letter" }, letter),
      weight === 1 ? short : `${short} × ${weight}`,
    ),
  );
  const facts = html(
    "div",
    { class: "cv-choices" },
    html("div", { class: "cv-field cv-systems" }, "Systems", ...systems),
    html("div", { class: "cv-field" }, method),
  );
  const panel = html("div", { class: "cv-panel cv-merges" }, facts, stepper.element);
  const caption = "← and → step, and Space plays";
  showPage({ name: menu.document, caption, signature }, panel, (stride) => stepper.keys(stride));
  stepper.show(step ?? replay.opening);
  if (word !== null)
    stepper.scrollTo({ first: word, last: word, table: stepper.table.pane.scrollTop });
}

showMerges();

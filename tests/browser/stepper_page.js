// A standalone page whose stepper a test can call, as the dashboard's tabs do.

import { pageData, showPage } from "../../corefviz/web/pages/page.js";
import { html } from "../../corefviz/web/dom.js";
import { Replay } from "../../corefviz/web/stepper/replay.js";
import { Stepper } from "../../corefviz/web/stepper/stepper.js";

const { menu, trace, threshold } = pageData();
const replay = new Replay(trace, menu);
replay.stop = replay.stopFor(threshold);
const realMerge = async (step) => ({
  merge: trace.merges[step],
  reasons: trace.reasons,
  isCandidate: true,
  isScored: true,
});
const stepper = new Stepper(replay, html("div", { hidden: true }), () => {}, realMerge);
const panel = html("div", { class: "cv-panel cv-merges" }, stepper.element);
showPage({ name: menu.document, caption: "", signature: "" }, panel, (by) => stepper.keys(by));
stepper.show(0);
window.stepper = stepper;

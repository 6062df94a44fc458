// The entry of a standalone page that replays learning curves.

import { Playback, seriesKey } from "../curves/playback.js";
import { html } from "../dom.js";
import { stepKeys } from "../player.js";
import { curveViews } from "./curve_views.js";
import { pageData, showPage } from "./page.js";

function showLearning() {
  const { experiment, scores, bandOpacity, signature, hide, pick } = pageData();
  const playback = new Playback();
  for (const curve of experiment.curves) {
    if (hide.includes(curve.name)) playback.chartView.hidden.push(seriesKey(curve));
    if (curve.name === pick) playback.pickedKey = seriesKey(curve);
  }
  const panel = html(
    "div",
    { class: "cv-panel cv-learn cv-replayed", style: `--cv-band: ${bandOpacity}` },
    ...curveViews(playback, scores, "Click a strategy to step through its rounds."),
  );
  panel.style.setProperty("--cv-series-count", experiment.curves.length);
  const heading = { name: "Learning curves", caption: experiment.caption, signature };
  showPage(heading, panel, (stride) => stepKeys(playback, stride));
  playback.update(experiment);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) playback.seek(playback.reach);
}

showLearning();

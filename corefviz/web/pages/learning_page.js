// The entry of a standalone page that replays learning curves.

import { CurveTransport, Playback, seriesKey } from "../curves/playback.js";
import { ScorePanel } from "../curves/score_panel.js";
import { Scoreboard } from "../curves/scoreboard.js";
import { html } from "../dom.js";
import { stepKeys } from "../player.js";
import { pageData, showPage } from "./page.js";

function showLearning() {
  const { experiment, scores, bandOpacity, signature, hide, pick } = pageData();
  const playback = new Playback();
  for (const curve of experiment.curves) {
    if (hide.includes(curve.name)) playback.chartView.hidden.push(seriesKey(curve));
    if (curve.name === pick) playback.pickedKey = seriesKey(curve);
  }
  const transport = new CurveTransport(playback);
  const panels = Object.keys(scores).map((score) => new ScorePanel(playback, score, scores[score]));
  const board = new Scoreboard(playback, scores, "Click a strategy to step through its rounds.");
  const charts = html("div", { class: "cv-scores" }, ...panels.map(({ element }) => element));
  const panel = html(
    "div",
    { class: "cv-panel cv-learn cv-replayed", style: `--cv-band: ${bandOpacity}` },
    transport.element,
    html("div", { class: "cv-learn-panes" }, charts, board.element),
  );
  panel.style.setProperty("--cv-series-count", experiment.curves.length);
  const heading = { name: "Learning curves", caption: experiment.caption, signature };
  showPage(heading, panel, (stride) => stepKeys(playback, stride));
  const follow = () => {
    for (const view of [transport, board, ...panels]) view.follow();
  };
  const redraw = () => {
    board.redraw();
    for (const each of panels) each.draw();
    follow();
  };
  playback.observers.push({ redraw, follow });
  playback.update(experiment);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) playback.seek(playback.reach);
}

showLearning();

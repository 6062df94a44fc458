// What both kinds of page show of learning curves.

import { CurveTransport } from "../curves/playback.js";
import { ScorePanel } from "../curves/score_panel.js";
import { Scoreboard } from "../curves/scoreboard.js";
import { html } from "../dom.js";

/** @import { Playback } from "../curves/playback.js" */
/** @import { WhyPane } from "../curves/why_pane.js" */

/**
 * The controls, and the panes under them. All follow the playback.
 * @param {Playback} playback
 * @param {Record<string, string>} scores
 * @param {string} hint What a click on a strategy does.
 * @param {WhyPane} [why]
 */
export function curveViews(playback, scores, hint, why) {
  const transport = new CurveTransport(playback);
  const panels = Object.keys(scores).map((score) => new ScorePanel(playback, score, scores[score]));
  const board = new Scoreboard(playback, scores, hint);
  const follow = () => {
    for (const view of [why, transport, board, ...panels]) view?.follow();
  };
  const redraw = () => {
    board.redraw();
    why?.redraw();
    for (const panel of panels) panel.draw();
    follow();
  };
  playback.observers.push({ redraw, follow });
  const charts = html("div", { class: "cv-scores" }, ...panels.map(({ element }) => element));
  const panes = html("div", { class: "cv-learn-panes" }, charts, board.element, why?.element);
  return [transport.element, panes];
}

// The class page's parts on the metrics, on breaking the ensemble and on active learning.

import { selectField, singletonsField } from "../controls.js";
import { Playback } from "../curves/playback.js";
import { WhyPane } from "../curves/why_pane.js";
import { fill, html, retext } from "../dom.js";
import { stepKeys } from "../player.js";
import { methodRows } from "../teach/break_scores.js";
import { BreakSweep } from "../teach/break_sweep.js";
import { explainChange } from "../teach/explanation.js";
import { MetricBoard } from "../teach/metric_board.js";
import { Sandbox } from "../teach/sandbox.js";
import { curveViews } from "./curve_views.js";
import { unpack } from "./page.js";

/** @import { ExplainedExperiment } from "../curves/messages.js" */
/** @import { Presets } from "../teach/messages.js" */
/** @import { BreakingPart } from "./messages.js" */

/** @type {(texts: string[]) => [string, string][]} */
const numbered = (texts) => texts.map((text, place) => [String(place), text]);

/**
 * @param {Presets} presets
 * @param {HTMLElement} stage
 */
export function metricsPart(presets, stage) {
  let singletons = /** @type {"keep" | "drop"} */ ("keep");
  const show = async () => {
    const scene = sandbox.scene(singletons);
    const explained = await scene.explain(singletons);
    if (explained) board.show(scene, explained, singletons);
    board.element.ariaBusy = "false";
  };
  const sandbox = new Sandbox(presets, async (groupings) => explainChange(groupings), show);
  const board = new MetricBoard((side, mention) => sandbox.pick(side, mention));
  const load = (/** @type {string} */ example) => {
    sandbox.load(Number(example), []);
    show();
  };
  const controls = html(
    "div",
    { class: "cv-choices" },
    selectField("Example", numbered(presets.presets.map(({ title }) => title)), "0", load),
    singletonsField("Singletons", singletons, (chosen) => {
      singletons = chosen;
      show();
    }),
  );
  stage.classList.add("cv-teach");
  fill(board.stage, sandbox.element);
  fill(stage, controls, board.element);
  load("0");
  return () => sandbox.keys();
}

/**
 * @param {BreakingPart} part
 * @param {HTMLElement} stage
 */
export function breakingPart({ names, screens, material }, stage) {
  let [original, count] = [0, 0];
  const sentence = html("p", { class: "cv-moral", role: "status" });
  const scores = html("div", { class: "cv-sheet cv-methods-after" });
  const sweep = new BreakSweep(() => {
    if (sweep.screen) fill(scores, ...methodRows(sweep.screen, sweep.threshold));
  });
  /** @type {(system: number, clones: number) => Promise<void>} */
  const choose = async (system, clones) => {
    [original, count] = [system, clones];
    for (const [n, button] of buttons.entries()) button.ariaPressed = String(n === count);
    const screen = await unpack(screens[system][clones]);
    if (original !== system || count !== clones) return;
    retext(sentence, screen.sentence);
    sweep.show(screen);
  };
  const buttons = screens[0].map((_, n) =>
    html("button", { class: "cv-toggle", click: () => choose(original, n) }, n),
  );
  stage.classList.add("cv-teach");
  fill(
    stage,
    html(
      "div",
      { class: "cv-choices" },
      html(
        "div",
        { class: "cv-field", role: "group", "aria-label": "Clones" },
        "Clones",
        ...buttons,
      ),
      selectField("Copy of", numbered(names), "0", (system) => choose(Number(system), count)),
      html("span", { class: "cv-field" }, material),
    ),
    html("div", { class: "cv-breaking" }, sentence, sweep.element, scores),
  );
  choose(0, 0);
  return () => ({ arrowleft: () => sweep.nudge(-1), arrowright: () => sweep.nudge(1) });
}

/**
 * @param {string} packed
 * @param {HTMLElement} stage
 */
export function learningPart(packed, stage) {
  const playback = new Playback();
  unpack(packed).then((explained) => showCurves(explained, playback, stage));
  return (/** @type {number} */ stride) => stepKeys(playback, stride);
}

/**
 * @param {ExplainedExperiment} explained
 * @param {Playback} playback
 * @param {HTMLElement} stage
 */
function showCurves({ experiment, rounds, scores, bandOpacity }, playback, stage) {
  const why = new WhyPane(playback, async ({ name }) => rounds.filter((r) => r.strategy === name));
  const [transport, panes] = curveViews(
    playback,
    scores,
    "Click a strategy to see its questions.",
    why,
  );
  stage.classList.add("cv-learn");
  stage.style.setProperty("--cv-band", String(bandOpacity));
  stage
    .closest("figure")
    ?.append(
      html(
        "figcaption",
        {},
        `${experiment.caption}. The questions, and the score beside them, are of the first run alone.`,
      ),
    );
  fill(stage, transport, panes);
  playback.update(experiment);
  playback.seek(playback.reach);
  new ResizeObserver(() => why.drawArcs()).observe(stage);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  // The curves grow when the student first comes to them.
  const arrival = new IntersectionObserver(([{ isIntersecting }]) => {
    if (!isIntersecting) return;
    arrival.disconnect();
    playback.rewind();
  });
  arrival.observe(panes);
}

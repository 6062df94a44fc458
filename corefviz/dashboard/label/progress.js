// Beside the question: the counts, the two charts and the latest answers.

import { label, roundTicks, spread } from "../ui/chart/plot.js";
import { fill, html, retext, svg } from "../ui/dom.js";
import { points } from "../ui/wording.js";
import { answerInBrief } from "./words.js";

/** @import { SimulatedLine, SessionScreen } from "./messages.js" */

const LABEL_CHART = { width: 330, left: 30, right: 96, top: 12, bottom: 20 };

export class LabelProgress {
  /**
   * @param {(number: number) => void} retract
   * @param {() => void} openLearn
   */
  constructor(retract, openLearn) {
    this.retract = retract;
    this.openLearn = openLearn;
    this.drawn = { charts: "", recent: "" };
    this.counts = ["given", "inferred", "skipped"].map((name) => html("b", { "data-count": name }));
    const names = ["answers", "links inferred", "skipped"];
    this.charts = html("div", { class: "cv-lb-charts" });
    this.recent = html("ol", { class: "cv-lb-recent", "aria-label": "Latest answers" });
    this.element = html(
      "div",
      { class: "cv-lb-side" },
      html(
        "div",
        { class: "cv-lb-counts" },
        ...this.counts.map((count, place) => html("div", {}, count, names[place])),
      ),
      this.charts,
      html("h3", {}, "Latest answers"),
      this.recent,
    );
  }

  /** @param {SessionScreen} session */
  show(session) {
    [session.given, session.inferred, session.skipped].forEach((count, place) => {
      retext(this.counts[place], count.toLocaleString("en"));
    });
    const drawn = {
      charts: JSON.stringify([session.key, session.points, session.simulated]),
      recent: `${session.store} ${session.recent.map(({ number }) => number)}`,
    };
    if (drawn.charts !== this.drawn.charts) {
      fill(this.charts, ...changeChart(session), ...this.scoreChart(session));
    }
    if (drawn.recent !== this.drawn.recent) this.list(session);
    this.drawn = drawn;
  }

  /** @param {SessionScreen} session */
  list({ recent }) {
    const rows = recent.map((answer) => {
      const click = () => this.retract(answer.number);
      const name = `Retract answer ${answer.number}`;
      const button = html(
        "button",
        { click, "data-once": true, "aria-label": name, title: "Retract" },
        "×",
      );
      return html("li", {}, ...answerInBrief(answer), button);
    });
    fill(this.recent, ...rows);
  }

  /** @param {SessionScreen} session */
  scoreChart({ key, isDemo, points: milestones, simulated }) {
    if (!key) return [html("p", {}, "With a test key, your learning curve would be drawn here.")];
    const scores = milestones.map(({ score }) => score ?? 0);
    const own = ownLine(
      "You",
      milestones.map(({ links }) => links),
      scores,
    );
    const learn = html("button", { class: "cv-lb-link", click: this.openLearn }, "Learn");
    const corpus = isDemo ? "the demo texts" : `“Other files…”, and test on ${key}`;
    const advice = simulated.length
      ? ["The others are the simulated runs of ", learn, "."]
      : ["To compare, start a run in ", learn, ` on ${corpus}.`];
    return [
      chartTitle("Score on the test key", scores.length ? points(scores[scores.length - 1]) : ""),
      lineChart("Score by labelled links", [...simulated, own], 150, "links", []),
      html(
        "p",
        { title: key },
        "Mean of MUC, B³ and CEAF-e, singletons kept.",
        html("br"),
        ...advice,
      ),
    ];
  }
}

/** @param {SessionScreen} session */
function changeChart({ points: milestones }) {
  const changed = milestones.filter(({ change }) => change !== null);
  const [before, last] = changed.length ? milestones.slice(-2) : [];
  const shares = changed.map(({ change }) => change ?? 0);
  const line = ownLine(
    "",
    changed.map(({ answers }) => answers),
    shares,
  );
  const meaning = last
    ? `Mentions resolved otherwise after answers ${before.answers + 1}–${last.answers}.`
    : "A rule of thumb predicts until there is enough to learn.";
  return [
    chartTitle("Predictions still changing", last ? `${points(last.change ?? 0)}%` : ""),
    lineChart("Change by answers", [line], 76, "answers", [0, 1]),
    html("p", {}, meaning),
  ];
}

/**
 * @param {string} title
 * @param {string} value
 */
function chartTitle(title, value) {
  return html("h3", {}, title, html("output", {}, value));
}

/**
 * @param {string} short
 * @param {number[]} links
 * @param {number[]} scores
 * @returns {SimulatedLine}
 */
function ownLine(short, links, scores) {
  return { short, links, scores, colour: "var(--cv-ink)", dashes: "" };
}

/**
 * The last line is the person's, and the others show what may lie ahead of it.
 * @param {string} title
 * @param {SimulatedLine[]} lines
 * @param {number} height
 * @param {string} unit
 * @param {number[]} alwaysShown Heights, out of 100.
 */
function lineChart(title, lines, height, unit, alwaysShown) {
  const { width, left, top } = LABEL_CHART;
  const [right, bottom] = [width - LABEL_CHART.right, height - LABEL_CHART.bottom];
  const own = lines[lines.length - 1];
  const done = own.links.at(-1) ?? 0;
  const ahead = lines.slice(0, -1).map(({ links }) => {
    return Math.min(links[links.length - 1], Math.max(1.5 * done, links[3] ?? Infinity));
  });
  const across = roundTicks(0, Math.max(50, done, ...ahead), 3);
  const reach = across[across.length - 1];
  const shown = lines
    .map((line) => ({ ...line, scores: line.scores.filter((_, at) => line.links[at] <= reach) }))
    .filter(({ scores }) => scores.length);
  const values = [...shown.flatMap(({ scores }) => scores.map((s) => 100 * s)), ...alwaysShown];
  const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 100];
  const up = roundTicks(low, high, height / 45);
  const x = (/** @type {number} */ at) => left + (at / reach) * (right - left);
  const y = (/** @type {number} */ value) =>
    bottom - ((value - up[0]) / (up[up.length - 1] - up[0])) * (bottom - top);
  const end = (/** @type {SimulatedLine} */ { scores }) => y(100 * scores[scores.length - 1]);
  const named = shown.filter(({ colour }) => colour !== own.colour).sort((a, b) => end(a) - end(b));
  const heights = spread(named.map(end), bottom);
  const tip = own.links.length > 0 && { cx: x(own.links[own.links.length - 1]), cy: end(own) };
  return svg(
    "svg",
    { class: "cv-sketch", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
    ...up.flatMap((tick) => [
      svg("path", { class: "cv-grid", d: `M${left} ${y(tick)}H${right}` }),
      label("cv-y", left - 5, y(tick), `${tick}`),
    ]),
    ...across.map((at) => label("cv-x", x(at), bottom + 12, at.toLocaleString("en"))),
    label("", right + 22, bottom + 12, unit),
    ...shown.map(({ links, scores, colour, dashes }) => {
      const outline = scores.map((score, at) => `${x(links[at])},${y(100 * score)}`).join(" ");
      return svg("polyline", { points: outline, stroke: colour, "stroke-dasharray": dashes });
    }),
    tip && svg("circle", { ...tip, r: 3.5 }),
    tip &&
      label("cv-lb-you", Math.min(Math.max(tip.cx, left + 12), right - 8), tip.cy - 12, own.short),
    ...named.map(({ short, colour }, place) =>
      svg("text", { x: right + 7, y: heights[place], style: `fill: ${colour}` }, short),
    ),
  );
}

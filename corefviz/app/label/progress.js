// Beside the question: the counts, the two charts and the latest answers.

import { Chart, countAxis, SCORE_AXIS } from "../../web/chart/chart.js";
import { fill, html, retext } from "../../web/dom.js";
import { points } from "../../web/wording.js";
import { RecentAnswers } from "../ui/answering/quotes.js";

/** @import { Line } from "../../web/chart/chart.js" */
/** @import { Point } from "../../web/chart/geometry.js" */
/** @import { LabelSessionScreen } from "./messages.js" */

export class LabelProgress {
  changes = new Chart();
  scores = new Chart();

  /**
   * @param {(number: number) => void} retract
   * @param {() => void} openLearn
   */
  constructor(retract, openLearn) {
    this.openLearn = openLearn;
    this.drawn = "";
    this.counts = ["given", "inferred", "skipped"].map((name) => html("b", { "data-count": name }));
    const names = ["answers", "links inferred", "skipped"];
    this.changes.element.classList.add("cv-lb-change");
    // The charts stay in place while the words around them change, and so keep the focus.
    this.words = [html("div"), html("div"), html("div")];
    const [above, between, below] = this.words;
    this.charts = html(
      "div",
      { class: "cv-lb-charts" },
      above,
      this.changes.element,
      between,
      this.scores.element,
      below,
    );
    this.recent = new RecentAnswers(retract);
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
      this.recent.element,
    );
  }

  /** @param {LabelSessionScreen} session */
  show(session) {
    [session.given, session.inferred, session.skipped].forEach((count, place) => {
      retext(this.counts[place], count.toLocaleString("en"));
    });
    const drawn = JSON.stringify([session.key, session.points, session.simulated]);
    if (drawn !== this.drawn) {
      const [changeTitle, meaning] = this.drawChanges(session);
      const [scoreTitle, advice] = this.drawScores(session);
      fill(this.words[0], changeTitle);
      fill(this.words[1], meaning, scoreTitle);
      fill(this.words[2], advice);
    }
    this.recent.show(session);
    this.drawn = drawn;
  }

  /** @param {LabelSessionScreen} session */
  drawScores({ key, isTemporary, points: milestones, simulated }) {
    this.scores.element.hidden = !key;
    if (!key) return [html("p", {}, "With a test key, your learning curve would be drawn here.")];
    const own = ownLine(
      "You",
      milestones.map(({ links, score }) => [links, score ?? 0]),
    );
    /** @type {Line[]} */
    const others = simulated.map(({ short, colour, dashes, links, scores }) => ({
      name: short,
      colour,
      dashes,
      points: links.map((at, place) => [at, scores[place]]),
    }));
    // The simulated runs show what may lie a little ahead of the person.
    const done = own.mark?.[0] ?? 0;
    const ahead = simulated.map(({ links }) =>
      Math.min(links[links.length - 1], Math.max(1.5 * done, links[3] ?? Infinity)),
    );
    this.scores.draw({
      title: "Score by labelled links",
      x: countAxis("link", Math.max(done, ...ahead)),
      y: SCORE_AXIS,
      lines: [own, ...others],
    });
    const learn = html("button", { class: "cv-lb-link", click: this.openLearn }, "Learn");
    const corpus = isTemporary ? "the demo texts" : `“Other files…”, and test on ${key}`;
    const advice = simulated.length
      ? ["The others are the simulated runs of ", learn, "."]
      : ["To compare, start a run in ", learn, ` on ${corpus}.`];
    return [
      chartTitle("Score on the test key", own.mark ? points(own.mark[1]) : ""),
      html("p", { title: key }, "MELA, singletons kept.", html("br"), ...advice),
    ];
  }

  /** @param {LabelSessionScreen} session */
  drawChanges({ points: milestones }) {
    const changed = milestones.filter(({ change }) => change !== null);
    const [before, last] = changed.length ? milestones.slice(-2) : [];
    const format = (/** @type {number} */ share) => `${points(share)}%`;
    const line = ownLine(
      "Changed",
      changed.map(({ answers, change }) => [answers, change ?? 0]),
    );
    this.changes.draw({
      title: "Change by answers",
      x: countAxis("answer", line.mark?.[0] ?? 0),
      y: { format, factor: 100, include: [0, 0.01] },
      lines: changed.length ? [line] : [],
    });
    const meaning = last
      ? `Mentions resolved otherwise after answers ${before.answers + 1}–${last.answers}.`
      : "A rule of thumb predicts until there is enough to learn.";
    const title = chartTitle("Predictions still changing", last ? format(last.change ?? 0) : "");
    return [title, html("p", {}, meaning)];
  }
}

/**
 * @param {string} title
 * @param {string} value
 */
function chartTitle(title, value) {
  return html("h3", {}, title, html("output", {}, value));
}

/**
 * @param {string} name
 * @param {Point[]} course
 * @returns {Line}
 */
function ownLine(name, course) {
  return { name, colour: "var(--cv-ink)", points: course, mark: course.at(-1) };
}

// The review's curves: beside the question, and growing in the Merge tab's dock.

import { Chart, countAxis, freshView, SCORE_AXIS } from "../../web/chart/chart.js";
import { html, retext } from "../../web/dom.js";
import { counted, points } from "../../web/wording.js";
import { DockPane } from "../ui/dock.js";

/** @import { Figure } from "../../web/chart/chart.js" */
/** @import { CurvesScreen } from "./messages.js" */

const PERSON = "person";
const SWEEP_MS = 8000;
const FRAME_MS = 50;
const SETTLED = "Little changes now: more answers are unlikely to help.";
const FINISHED = "No questions are left.";

export class ReviewCurves {
  screen = /** @type {CurvesScreen | null} */ (null);
  drawn = "";
  /** The dock's cursor, in answers. */
  cursor = 0;
  timer = 0;
  view = freshView();
  title = html("span");
  now = html("output");
  notice = html("p", { class: "cv-notice" });
  caption = html("p", { class: "cv-aside" });

  /** @param {() => void} openTab */
  constructor(openTab) {
    const shared = { view: this.view, changed: () => this.draw() };
    this.chart = new Chart(shared);
    this.docked = new Chart({ ...shared, seek: (answers) => this.seek(answers) });
    const link = html("button", { class: "cv-link", click: openTab }, "Answer");
    this.pane = new DockPane("Review", this.docked.element, () => this.togglePlay(), link);
    this.element = html(
      "div",
      { class: "cv-rv-curve", role: "region", "aria-label": "The review's curve" },
      html("h3", {}, this.title, this.now),
      this.chart.element,
      this.notice,
      this.caption,
    );
  }

  get reach() {
    return Math.max(0, ...(this.screen?.lines ?? []).map((line) => line.points.at(-1)?.[0] ?? 0));
  }

  /** @param {CurvesScreen | null} screen */
  show(screen) {
    const drawn = JSON.stringify(screen);
    if (drawn === this.drawn) return;
    const isNew = screen?.identity !== this.screen?.identity;
    const wasAtEnd = this.cursor >= this.reach;
    this.drawn = drawn;
    this.screen = screen;
    if (isNew) this.play(0);
    else if (wasAtEnd && !this.timer) this.cursor = this.reach;
    this.draw();
  }

  draw() {
    const { screen } = this;
    const figure = screen?.lines.length ? figureOf(screen, this.reach) : null;
    this.chart.draw(figure);
    this.docked.draw(figure && { ...figure, reveals: true });
    const own = screen?.lines.find(({ name }) => name === PERSON)?.points.at(-1);
    retext(this.title, screen && !screen.isScored ? "Still changing" : "Score by answers");
    retext(this.now, own && screen?.isScored ? points(own[1]) : "");
    for (const notice of [this.notice, this.pane.notice]) retext(notice, noticeOf(screen));
    for (const caption of [this.caption, this.pane.caption]) {
      retext(caption, captionOf(screen));
      caption.classList.toggle("cv-rv-settled", [SETTLED, FINISHED].includes(captionOf(screen)));
    }
    this.pane.play.disabled = !figure;
    this.follow();
  }

  follow() {
    const answers = Math.min(this.cursor, this.reach);
    this.docked.moveCursor(answers);
    const count = this.reach ? counted(Math.floor(answers), "answer") : "";
    this.pane.follow(this.timer !== 0, count);
  }

  /** @param {number} from */
  play(from) {
    this.pause();
    this.cursor = from;
    this.timer = window.setInterval(() => {
      const { budget = 0, isRunning = false } = this.screen ?? {};
      const stride = (Math.max(budget, this.reach) * FRAME_MS) / SWEEP_MS;
      this.cursor = Math.min(this.reach, this.cursor + stride);
      if (this.cursor === this.reach && !isRunning) this.pause();
      this.follow();
    }, FRAME_MS);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
  }

  togglePlay() {
    if (this.timer) this.pause();
    else this.play(this.cursor < this.reach ? this.cursor : 0);
    this.follow();
  }

  /** @param {number} answers */
  seek(answers) {
    this.pause();
    this.cursor = Math.max(0, Math.round(answers));
    this.follow();
  }
}

/**
 * @param {CurvesScreen} screen
 * @param {number} reach
 * @returns {Figure}
 */
function figureOf({ lines, levels, isScored, isRunning, budget }, reach) {
  const curves = lines.map(({ name, label, colour, dashes, points: course }) => ({
    key: name,
    name: label,
    colour: name === PERSON ? "var(--cv-ink)" : colour,
    dashes,
    points: course,
    mark: course.at(-1),
  }));
  const flat = levels.map(([{ name, letter }, level]) => ({
    key: name,
    name: letter,
    colour: "var(--cv-muted)",
    level,
  }));
  return {
    title: isScored ? "MELA by answers" : "Net change per answer, by round",
    x: countAxis("answer", isRunning ? Math.max(budget, reach) : reach),
    y: isScored ? SCORE_AXIS : { format: (changes) => changes.toFixed(1), include: [0, 1] },
    lines: [...curves, ...flat],
  };
}

/** @param {CurvesScreen | null} screen */
function noticeOf(screen) {
  if (screen?.failure || screen?.lines.length) return screen.failure;
  if (!screen || screen.isRunning) return "Weighing the systems…";
  if (screen.isFinished) return FINISHED;
  return "Answer where these systems disagree. After ten answers, this shows how much still changes.";
}

/**
 * Spelt out, since Changed elsewhere counts the last step only, and not the spans asked about.
 * @param {[answers: number, rate: number][]} course
 */
function lastRound(course) {
  const [[before], [answers, rate]] = [[0], ...course].slice(-2);
  const net = counted(Math.round(rate * (answers - before)), "mention");
  const each = `${rate.toFixed(1)} an answer`;
  return `Net effect of answers ${before + 1}–${answers}: ${net} with those asked about, or ${each}. Go on.`;
}

/** @param {CurvesScreen | null} screen */
function captionOf(screen) {
  if (!screen?.lines.length) return "";
  if (screen.isFinished) return FINISHED;
  if (screen.hasSettled && !screen.isScored) return SETTLED;
  if (!screen.isScored) return lastRound(screen.lines[0].points);
  const rules = [
    `singletons ${screen.singletons === "keep" ? "kept" : "dropped"}`,
    screen.match !== "exact" && `${screen.match} match`,
    screen.zeros !== "dependent" && `${screen.zeros} zeros`,
  ];
  const isSimulated = screen.lines.every(({ name }) => name !== PERSON);
  return `MELA ${isSimulated ? "if the key answers" : "against the key"}, ${rules.filter(Boolean).join(", ")}.`;
}

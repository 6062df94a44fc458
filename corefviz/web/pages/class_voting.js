// The class page's stepper: the student's choices, a link to each step, and the tally of Predict.

import { selectField, systemField } from "../controls.js";
import { fill, html, retext } from "../dom.js";
import { Replay } from "../stepper/replay.js";
import { Stepper } from "../stepper/stepper.js";
import { ballot } from "./ballots.js";
import { unpack } from "./page.js";

/** @import { VotingPart } from "./messages.js" */

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 300;
const COPIED_MS = 2000;

export class VotingStage {
  stepper = /** @type {Stepper | null} */ (null);
  bar = html("div", { class: "cv-choices" });
  systems = html("div", { class: "cv-field cv-systems", role: "group", "aria-label": "Systems" });
  link = html("button", { click: () => this.copyLink() }, "Copy link to step");
  timer = 0;
  turn = 0;
  /** Until then the address is left alone, so that a reload starts at the top. */
  isTouched = false;

  /**
   * @param {VotingPart} part
   * @param {HTMLElement} stage
   */
  constructor(part, stage) {
    this.part = part;
    this.stage = stage;
    this.document = part.documents[0];
    this.team = Object.keys(this.document.traces)[0];
    this.metric = String(part.settings.metric);
    this.threshold = Number(part.settings.threshold);
    stage.classList.add("cv-merges");
    stage.append(this.bar);
    for (const kind of ["click", "input", "keydown"])
      stage.addEventListener(kind, () => this.touch());
    addEventListener("hashchange", () => location.hash.includes("=") && this.follow());
    this.follow();
  }

  keys = (/** @type {number} */ stride) => this.stepper?.keys(stride) ?? {};

  touch() {
    this.isTouched = true;
  }

  /** Go where the address points. What this page lacks of it stays as it is. */
  async follow() {
    const { documents, metrics } = this.part;
    const given = new URLSearchParams(location.hash.slice(1));
    /** @type {(name: string, offered: object) => string | undefined} */
    const among = (name, offered) => Object.keys(offered).find((each) => each === given.get(name));
    const number = (/** @type {string} */ name) => {
      const value = Number.parseFloat(given.get(name) ?? "");
      return Number.isFinite(value) ? value : undefined;
    };
    this.open(documents.find(({ label }) => label === given.get("document")) ?? this.document);
    this.team = among("systems", this.document.traces) ?? this.team;
    this.metric = among("metric", metrics) ?? this.metric;
    this.threshold = number("threshold") ?? this.threshold;
    this.showChoices();
    await this.load(number("step"), given.has("predict"));
    if (!location.hash.includes("=")) return;
    this.touch();
    this.stage.scrollIntoView();
  }

  /** @param {VotingPart["documents"][0]} document The same systems keep their ticks. */
  open(document) {
    if (document.group !== this.document.group) this.team = Object.keys(document.traces)[0];
    this.document = document;
  }

  showChoices() {
    const { documents, metrics } = this.part;
    /** @type {[string, string][]} */
    const labels = documents.map(({ label }, place) => [String(place), label]);
    const documentField = selectField(
      "Document",
      labels,
      String(documents.indexOf(this.document)),
      (place) => {
        this.open(documents[Number(place)]);
        this.showSystems();
        this.load();
      },
    );
    const metricField = selectField("Metric", Object.entries(metrics), this.metric, (metric) => {
      this.metric = metric;
      this.load(this.stepper?.position);
    });
    fill(this.bar, documentField, this.systems, metricField, this.link);
    this.showSystems();
  }

  showSystems() {
    const { systems, traces } = this.document;
    const toggled = (/** @type {string} */ letter) => {
      const team = this.team.split(",");
      return String(
        systems.map((s) => s.letter).filter((each) => team.includes(each) !== (each === letter)),
      );
    };
    const offer = () => {
      for (const [k, box] of boxes.entries()) box.disabled = !traces[toggled(systems[k].letter)];
    };
    const boxes = systems.map(({ letter }) => {
      const change = () => {
        this.team = toggled(letter);
        offer();
        this.load(this.stepper?.position);
      };
      return html("input", {
        type: "checkbox",
        checked: this.team.split(",").includes(letter),
        change,
      });
    });
    fill(this.systems, ...systems.map((system, k) => systemField(system, boxes[k])));
    offer();
  }

  /**
   * @param {number} [step]
   * @param {boolean} [isPredicting]
   */
  async load(step, isPredicting = this.stepper?.isPredicting) {
    const { document, team, metric, part } = this;
    const turn = ++this.turn;
    const trace = await unpack(document.traces[team][metric]);
    if (turn !== this.turn) return;
    const systems = document.systems.filter(({ letter }) => team.split(",").includes(letter));
    const replay = new Replay(trace, { systems, settings: { ...part.settings, metric } });
    replay.stop = replay.stopFor(this.threshold);
    const stepper = new Stepper(
      replay,
      html("div", { hidden: true }),
      (threshold) => (this.threshold = threshold),
      async (made, one, other) => ballot(replay, part.votes, made, [one, other]),
    );
    const place = `corefviz ${part.identity} ${part.documents.indexOf(document)} ${team} ${metric}`;
    const keepTally = restoreTally(place, stepper.prediction?.guesses ?? new Map());
    stepper.drawn = () => {
      keepTally();
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.isTouched && this.pointHere(), ADDRESS_DELAY_MS);
    };
    this.stepper?.close();
    this.stepper?.element.remove();
    this.stepper = stepper;
    this.stage.append(stepper.element);
    if (isPredicting) stepper.togglePredict();
    stepper.show(Math.round(step ?? replay.opening));
  }

  pointHere() {
    const { document, team, metric, stepper } = this;
    const choices = { document: document.label, systems: team, metric };
    const place = { threshold: String(stepper?.replay.threshold), step: String(stepper?.position) };
    const hash = `#${new URLSearchParams({ ...choices, ...place })}${stepper?.isPredicting ? "&predict" : ""}`;
    // A frame without an address of its own, such as a preview, refuses this.
    unlessRefused(() => history.replaceState(null, "", hash));
  }

  async copyLink() {
    this.pointHere();
    const label = this.link.textContent ?? "";
    const copying = navigator.clipboard?.writeText(location.href) ?? Promise.reject();
    retext(
      this.link,
      await copying.then(
        () => "Copied",
        () => "It is in the address bar",
      ),
    );
    if (label.startsWith("Copy ")) setTimeout(() => retext(this.link, label), COPIED_MS);
  }
}

/**
 * Fills `guesses` from the browser's storage, and gives the way to keep them there.
 * @param {string} place
 * @param {Map<number, boolean>} guesses
 */
function restoreTally(place, guesses) {
  unlessRefused(() => {
    for (const [step, isRight] of JSON.parse(localStorage.getItem(place) ?? "[]"))
      guesses.set(step, isRight);
  });
  let kept = guesses.size;
  return () => {
    if (kept !== guesses.size)
      unlessRefused(() => localStorage.setItem(place, JSON.stringify([...guesses])));
    kept = guesses.size;
  };
}

/** @param {() => void} act A mail reader or a course site may deny a page its storage. */
function unlessRefused(act) {
  try {
    act();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

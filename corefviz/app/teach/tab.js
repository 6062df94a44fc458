// The Teach tab: one lesson at a time.

import { html } from "../../web/dom.js";
import { BreakLesson } from "./break_lesson.js";
import { MetricLesson } from "./metric_lesson.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { TeachScreen, TeachTabRequests, TeachView } from "./messages.js" */
/** @typedef {Kernel<TeachTabRequests, TeachScreen>} TeachKernel */

export default class TeachTab {
  isOpen = false;

  /**
   * @param {TeachKernel} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.metrics = new MetricLesson(kernel, host);
    this.breaking = new BreakLesson(kernel);
    this.lessons = [this.metrics, this.breaking];
    this.current = this.lessons[0];
    this.buttons = this.lessons.map((lesson) =>
      html("button", { click: () => this.choose(lesson) }, lesson.name),
    );
    this.caption = html("span");
    this.heading = html("div", { class: "cv-heading" }, this.caption);
    this.element = html(
      "div",
      { class: "cv-panel cv-teach" },
      html(
        "div",
        { class: "cv-teach-bar" },
        html(
          "div",
          { class: "cv-lessons", role: "group", "aria-label": "Lesson" },
          ...this.buttons,
        ),
        ...this.lessons.map(({ controls }) => controls),
      ),
      ...this.lessons.map(({ element }) => element),
    );
  }

  connect() {
    for (const lesson of this.lessons) lesson.connect();
  }

  /** @returns {TeachView} */
  view() {
    return {
      lesson: this.current.name,
      threshold: this.breaking.sweep.threshold,
      sweep: this.breaking.sweep.chart.view,
      ...this.metrics.view(),
    };
  }

  /** @param {TeachView} view */
  restore(view) {
    this.current = this.lessons.find(({ name }) => name === view.lesson) ?? this.metrics;
    this.metrics.restore(view);
    this.breaking.sweep.move(view.threshold);
    this.breaking.sweep.chart.change(view.sweep);
  }

  /** @param {TeachTab["current"]} chosen */
  choose(chosen) {
    this.current = chosen;
    this.caption.textContent = chosen.caption;
    this.lessons.forEach((lesson, place) => {
      lesson.element.hidden = lesson.controls.hidden = lesson !== chosen;
      this.buttons[place].ariaPressed = String(lesson === chosen);
      lesson.setOpen(this.isOpen && lesson === chosen);
    });
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    this.choose(this.current);
  }

  /** @param {number} stride */
  keys(stride) {
    return this.current.keys(stride);
  }
}

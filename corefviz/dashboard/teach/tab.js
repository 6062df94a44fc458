// The Teach tab: one lesson at a time.

import { html } from "../ui/dom.js";
import { BreakLesson } from "./break_lesson.js";
import { MetricLesson } from "./metric_lesson.js";

/** @import { Explorer } from "../merge/tab.js" */
/** @import { Kernel } from "../ui/kernel.js" */

export class TeachTab {
  name = "Teach";
  isOpen = false;

  /**
   * @param {Kernel} kernel
   * @param {Explorer} explorer
   */
  constructor(kernel, explorer) {
    this.lessons = [new MetricLesson(kernel, explorer), new BreakLesson(kernel)];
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

  close() {
    for (const lesson of this.lessons) lesson.close();
  }
}

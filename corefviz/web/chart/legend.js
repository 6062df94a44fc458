// The labels at the lines' ends. Each is a button that switches its line off and on.

import { html, retext, svg, syncChildren } from "../dom.js";
import { look } from "./drawing.js";
import { spread } from "./geometry.js";

/** @import { Line } from "./chart.js" */

const PITCH = 14;
const FONT_SIZE = 11.5;
/** The swatch and the gaps, in pixels. */
const TRIMMINGS = 38;
/** @type {CanvasRenderingContext2D | null | undefined} */
let ruler;

/** @param {Line} line */
export function keyOf({ key, name }) {
  return key ?? name;
}

/** @param {Line} line */
export function swatch(line) {
  const stroke = svg("path", { d: "M0 4H16", ...look(line) });
  return svg("svg", { class: "cv-swatch", width: 16, height: 8, "aria-hidden": "true" }, stroke);
}

export class Legend {
  element = html("div", { class: "cv-ends", role: "group", "aria-label": "Lines shown" });
  lines = /** @type {Line[]} */ ([]);
  /** They outlive a redrawing, which could come in the middle of a click. */
  buttons = /** @type {Map<string, HTMLElement>} */ (new Map());

  /** @param {(key: string) => void} toggle */
  constructor(toggle) {
    this.toggle = toggle;
  }

  /**
   * @param {Line[]} lines Of those that share a key, the first is labelled.
   * @param {string[]} hidden
   */
  list(lines, hidden) {
    const keys = lines.map(keyOf);
    this.lines = lines.filter((_, place) => keys.indexOf(keys[place]) === place);
    this.buttons = new Map(this.lines.map((line) => [keyOf(line), this.button(line, hidden)]));
    syncChildren(this.element, [...this.buttons.values()]);
  }

  /**
   * @param {Line} line
   * @param {string[]} hidden
   */
  button(line, hidden) {
    const key = keyOf(line);
    const button =
      this.buttons.get(key) ??
      html("button", { click: () => this.toggle(key) }, swatch(line), html("span"), " ", html("b"));
    button.children[0].replaceWith(swatch(line));
    retext(button.children[1], line.name);
    button.ariaPressed = String(!hidden.includes(key));
    button.title = `${hidden.includes(key) ? "Show" : "Hide"} ${line.name}`;
    return button;
  }

  /** @param {string[]} values The widest that each will show. */
  width(values) {
    ruler ??= html("canvas").getContext("2d");
    if (!ruler || !this.lines.length) return 0;
    ruler.font = `600 ${FONT_SIZE}px ${getComputedStyle(this.element).fontFamily}`;
    // The page gives all digits one width, and the ruler does not.
    const texts = this.lines.map(({ name }, k) => `${name}${values[k]}`.replace(/\d/g, "0"));
    return TRIMMINGS + Math.max(...texts.map((text) => ruler?.measureText(text).width ?? 0));
  }

  /**
   * @param {{height: number, value: string}[]} ends
   * @param {number} room In height. Labels that it cannot hold are scrolled to.
   */
  place(ends, room) {
    const wanted = ends.map(({ height }) => height);
    const heights = spread(wanted, PITCH, [PITCH / 2, room - PITCH / 2]);
    [...this.buttons.values()].forEach((button, place) => {
      retext(button.children[2], ends[place].value);
      button.style.top = `${Math.floor(heights[place] - PITCH / 2)}px`;
    });
  }
}

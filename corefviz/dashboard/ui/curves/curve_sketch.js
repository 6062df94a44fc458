// Learning curves in plain SVG, for where nobody should wait for plotly's 5 MB script.

import { label } from "../chart/plot.js";
import { svg } from "../dom.js";

/** @import { CurveCursor } from "./curve_cursor.js" */
/** @import { Curve } from "./types.js" */

/**
 * The drawing, and the part of it that the cursor reveals.
 * @param {CurveCursor} cursor Already measured.
 * @param {Curve} [picked] The one that stands out.
 */
export function sketchCurves(cursor, picked) {
  const { margin, size, score, playback } = cursor;
  const [right, bottom] = [margin.left + size.width, margin.top + size.height];
  const pixels = (/** @type {number[]} */ links, /** @type {number[]} */ scores) =>
    links.map((at, place) => `${cursor.x(at)},${cursor.y(scores[place])}`);
  const bands = playback.curves.map(({ links, scores, colour }) => {
    const { low, high } = scores[score];
    const outline = [...pixels(links, high), ...pixels(links, low).reverse()];
    return svg("polygon", { points: outline.join(" "), fill: colour });
  });
  const means = playback.curves.toReversed().map((curve) => {
    const { links, scores, colour, dashes } = curve;
    const outline = pixels(links, scores[score].mean).join(" ");
    const style = curve === picked && "stroke-width: 3";
    return svg("polyline", { points: outline, stroke: colour, "stroke-dasharray": dashes, style });
  });
  const lines = svg("g", {}, ...bands, ...means);
  const drawing = svg(
    "svg",
    { class: "cv-sketch", width: "100%", height: "100%", hidden: !means.length },
    ...cursor.scoreTicks.flatMap((tick) => [
      svg("path", { class: "cv-grid", d: `M${margin.left} ${cursor.y(tick / 100)}H${right}` }),
      label("cv-y", margin.left - 5, cursor.y(tick / 100), `${tick}`),
    ]),
    ...cursor.linkTicks.map(([at, text]) => label("cv-x", cursor.x(at), bottom + 12, text)),
    lines,
  );
  return { drawing, lines };
}

// The buttons and keys of anything that plays and steps.

import { fill, html, icon } from "./dom.js";

export const SHAPES = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
  forward: "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
};

/**
 * @param {{step: (stride: number) => void}} player
 * @param {HTMLElement} play
 */
export function stepButtons(player, play) {
  /** @type {(label: string, shape: string, stride: number) => HTMLElement} */
  const button = (label, shape, stride) =>
    html(
      "button",
      { "aria-label": label, title: label, click: () => player.step(stride) },
      icon(shape),
    );
  return html(
    "div",
    { class: "cv-buttons" },
    button("To the start", SHAPES.first, -Infinity),
    button("Step back", SHAPES.back, -1),
    play,
    button("Step forward", SHAPES.forward, 1),
    button("To the end", SHAPES.last, Infinity),
  );
}

/**
 * @param {{step: (stride: number) => void, togglePlay: () => void}} player
 * @param {number} stride
 */
export function stepKeys(player, stride) {
  return {
    arrowleft: () => player.step(-stride),
    arrowright: () => player.step(stride),
    home: () => player.step(-Infinity),
    end: () => player.step(Infinity),
    " ": () => player.togglePlay(),
  };
}

/**
 * @param {HTMLElement} button
 * @param {boolean} playing
 */
export function labelPlay(button, playing) {
  fill(button, icon(playing ? SHAPES.pause : SHAPES.play), playing ? "Pause" : "Play");
}

// The frame of a standalone page: its data, the title bar, light or dark, and the keys.

import { html, retext } from "../dom.js";

/** @typedef {(stride: number) => Record<string, (() => void) | undefined>} Keys */
/** @typedef {{name: string, caption: string, signature: string}} Heading */

export function pageData() {
  return JSON.parse(document.getElementById("cv-data")?.textContent ?? "null");
}

/** @param {string} packed JSON, compressed and in base 64. */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

/**
 * @param {Heading} heading
 * @param {HTMLElement} panel
 * @param {Keys} keys
 */
export function showPage(heading, panel, keys) {
  const app = html("main", { class: "cv-app", tabindex: -1 }, titleBar(heading), panel);
  document.body.append(app);
  giveKeysBack(app);
  document.addEventListener("keydown", (event) => press(event, keys));
}

/** @param {Heading} heading */
export function titleBar({ name, caption, signature }) {
  return html(
    "header",
    { class: "cv-title" },
    html("b", { class: "cv-brand", title: signature }, "coref", html("span", {}, "viz")),
    name && html("h1", { title: name }, name),
    html("div", { class: "cv-heading" }, html("span", {}, caption)),
    themeButton(),
  );
}

/**
 * A control worked with the mouse gives the keys back, so that they go on stepping.
 * @param {HTMLElement} panel
 */
export function giveKeysBack(panel) {
  panel.addEventListener("pointerup", ({ target }) => {
    if (/** @type {Element} */ (target).closest("button, input"))
      panel.focus({ preventScroll: true });
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Keys} keys
 */
export function press(event, keys) {
  const action = keys(event.shiftKey ? 10 : 1)[event.key.toLowerCase()];
  const isPress = event.key === " " || event.key === "Enter";
  const keeps = `select, ${isPress ? 'button, summary, [type="checkbox"]' : ".cv-threshold input"}`;
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (!action || isChord || /** @type {Element} */ (event.target).matches(keeps)) return;
  event.preventDefault();
  action();
}

/** The page follows the reader's system until the button is pressed. */
function themeButton() {
  const { dataset } = document.body;
  const setDark = (/** @type {boolean} */ isDark) => {
    dataset.jpThemeLight = String(!isDark);
    retext(button, isDark ? "Light theme" : "Dark theme");
  };
  const click = () => setDark(dataset.jpThemeLight === "true");
  const button = html("button", { class: "cv-theme", click });
  const preference = matchMedia("(prefers-color-scheme: dark)");
  preference.addEventListener("change", () => setDark(preference.matches));
  setDark(preference.matches);
  return button;
}

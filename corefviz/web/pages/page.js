// The frame of a standalone page: its data, the title bar, light or dark, and the keys.

import { html, retext } from "../dom.js";

/** @typedef {(stride: number) => Record<string, (() => void) | undefined>} Keys */

export function pageData() {
  return JSON.parse(document.getElementById("cv-data")?.textContent ?? "null");
}

/**
 * @param {{name: string, caption: string, signature: string}} heading
 * @param {HTMLElement} panel
 * @param {Keys} keys
 */
export function showPage({ name, caption, signature }, panel, keys) {
  const title = html(
    "header",
    { class: "cv-title" },
    html("b", { class: "cv-brand", title: signature }, "coref", html("span", {}, "viz")),
    html("h1", { title: name }, name),
    html("div", { class: "cv-heading" }, html("span", {}, caption)),
    themeButton(),
  );
  const app = html("main", { class: "cv-app", tabindex: -1 }, title, panel);
  document.body.append(app);
  // A control worked with the mouse gives the keys back, so that they go on stepping.
  document.addEventListener("pointerup", ({ target }) => {
    if (/** @type {Element} */ (target).closest("button, input")) app.focus();
  });
  document.addEventListener("keydown", (event) => {
    const action = keys(event.shiftKey ? 10 : 1)[event.key.toLowerCase()];
    const keeps = event.key === " " ? "button, summary" : ".cv-threshold input";
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isChord || /** @type {Element} */ (event.target).matches(keeps)) return;
    event.preventDefault();
    action();
  });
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

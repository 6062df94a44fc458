// A button that acts on one thing must not pass a double click or a held key on to the next.

/**
 * Guards each button that has `data-once`, or is inside an element that has. One that is meant to
 * be clicked in quick succession opts out with `data-repeats`.
 * @param {HTMLElement} root
 */
export function actOncePerGesture(root) {
  /**
   * @param {Event} event
   * @param {boolean} isRepeated
   */
  const guard = (event, isRepeated) => {
    const button = /** @type {Element} */ (event.target).closest("button:not([data-repeats])");
    if (!isRepeated || !button?.closest("[data-once]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", (event) => guard(event, event.detail > 1), true);
  root.addEventListener("keydown", (e) => guard(e, e.repeat && e.key === "Enter"), true);
}

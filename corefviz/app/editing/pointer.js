// The mouse in a text that can be edited: it selects mentions, marks words and drags boundaries.

import { html } from "../../web/dom.js";

/** @import { Span } from "../../web/wording.js" */
/** @import { Gestures } from "./gestures.js" */

export class TextPointer {
  /** Until then, new lines would take away the words that are being marked. */
  released = Promise.resolve();
  isPressed = false;
  grips = [0, 1].map((end) =>
    html("i", {
      class: "cv-ed-grip",
      "data-end": end ? "last" : "first",
      title: "Drag to move the boundary",
      pointerdown: (/** @type {PointerEvent} */ event) => this.drag(event, end),
    }),
  );

  /**
   * @param {Gestures} gestures
   * @param {HTMLElement} around It holds the text pane, which may be replaced.
   * @param {() => boolean} takesClicks Otherwise a plain click is left to the tab.
   */
  constructor(gestures, around, takesClicks) {
    this.gestures = gestures;
    this.takesClicks = takesClicks;
    const inText = (/** @type {Event} */ { target }) =>
      gestures.owner.surface()?.pane.block.contains(/** @type {Node} */ (target));
    around.addEventListener("pointerdown", (event) => {
      if (!inText(event) || event.button) return;
      this.isPressed = true;
      this.released = new Promise((resolve) => {
        const pressed = new AbortController();
        const end = (/** @type {PointerEvent} */ up) => {
          pressed.abort();
          this.isPressed = false;
          this.release(up);
          // After the click, which needs the same elements.
          setTimeout(resolve);
        };
        addEventListener("pointerup", end, pressed);
        addEventListener("pointercancel", end, pressed);
      });
    });
    // Shift would stretch the browser's own selection.
    around.addEventListener(
      "mousedown",
      (e) => inText(e) && (e.shiftKey || e.button) && e.preventDefault(),
    );
    around.addEventListener("click", (e) => inText(e) && this.click(e), true);
    around.addEventListener("contextmenu", (e) => inText(e) && this.offerMenu(e));
    around.addEventListener("scroll", () => this.draw(), true);
  }

  /** @param {Event} event */
  mentionUnder({ target }) {
    const { mentionAt, numberOf } = this.gestures.surface;
    const box = /** @type {Element} */ (target).closest("[data-mention]");
    const mention = box && mentionAt(Number(box.getAttribute("data-mention")));
    return mention && numberOf(mention) >= 0 ? mention : null;
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { gestures } = this;
    const [words, selection] = [this.selectedWords(), getSelection()];
    if (words && selection && !event.shiftKey) {
      gestures.mark(words);
      gestures.popups.menu(this.menuMoves());
    }
  }

  /** @returns {Span | null} */
  selectedWords() {
    const [selection, pane] = [getSelection(), this.gestures.owner.surface()?.pane];
    if (!pane || !selection || selection.isCollapsed) return null;
    const range = selection.getRangeAt(0);
    const first = pane.tokenAt(range.startContainer, range.startOffset);
    const last = pane.tokenAt(range.endContainer, range.endOffset, true);
    return first !== null && last !== null && first <= last ? [first, last] : null;
  }

  /** @param {MouseEvent} event */
  click(event) {
    const { gestures } = this;
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    if (!(adds || this.takesClicks()) || (!adds && this.selectedWords())) return;
    // The owner's own use of a click gives way.
    event.preventDefault();
    const mention = this.mentionUnder(event);
    if (mention && gestures.popups.offer(gestures.surface.entityOf(mention))) return;
    if (!mention || !adds) return gestures.select(mention);
    if (!gestures.ticked.size && gestures.cursor && `${gestures.cursor}` !== `${mention}`)
      gestures.tick(gestures.cursor);
    gestures.tick(mention);
  }

  /** @param {MouseEvent} event */
  offerMenu(event) {
    const [{ gestures }, mention] = [this, this.mentionUnder(event)];
    if (!mention || this.selectedWords()) return;
    event.preventDefault();
    gestures.select(mention, gestures.ticked.has(`${mention}`) ? gestures.ticked.values() : []);
    gestures.popups.menu(this.menuMoves());
  }

  menuMoves() {
    return this.gestures
      .moves()
      .filter(({ keys: [key], button }) => button && !/arrow|escape|^w$/.test(key));
  }

  /**
   * @param {PointerEvent} event
   * @param {number} end 0 for the first token, and 1 for the last.
   */
  drag(event, end) {
    const [{ gestures }, grip] = [this, this.grips[end]];
    const start = gestures.words ?? gestures.tokens(gestures.cursor);
    if (!start) return;
    event.preventDefault();
    const dragging = new AbortController();
    grip.setPointerCapture(event.pointerId);
    // The grips would hide the words from the search for the one under the pointer.
    for (const each of this.grips) each.classList.add("cv-ed-dragged");
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const place = document.caretPositionFromPoint(clientX, clientY);
      const token = place && gestures.surface.pane.tokenAt(place.offsetNode, place.offset, end > 0);
      if (token === null) return;
      gestures.mark(
        end ? [start[0], Math.max(start[0], token)] : [Math.min(start[1], token), start[1]],
        true,
      );
    };
    const drop = () => {
      dragging.abort();
      for (const each of this.grips) each.classList.remove("cv-ed-dragged");
      const { words } = gestures;
      if (words) gestures.edits.line.enqueue(() => gestures.setBoundary(words));
    };
    grip.addEventListener("pointermove", follow, dragging);
    grip.addEventListener("lostpointercapture", drop, dragging);
  }

  /** The marked words, and a grip at each end of the selected mention. */
  draw() {
    const { gestures, grips } = this;
    const pane = gestures.owner.surface()?.pane;
    gestures.drawWords();
    const isOne = gestures.cursor && !gestures.cursor[2] && !gestures.ticked.size;
    const span =
      pane &&
      isOne &&
      (gestures.words ? gestures.isBoundary && gestures.words : gestures.tokens(gestures.cursor));
    grips.forEach((grip, end) => {
      const box = span && pane.rangeOf([span[end], span[end]])?.getBoundingClientRect();
      grip.hidden = !box;
      if (!box) return;
      const { element, scene } = pane;
      if (grip.parentNode !== element) element.append(grip);
      const view = element.getBoundingClientRect();
      const x = Boolean(end) === scene.trace.shapes.isRightToLeft ? box.left : box.right;
      grip.style.left = `${x - view.left - element.clientLeft}px`;
      grip.style.top = `${box.top - view.top - element.clientTop + element.scrollTop}px`;
      grip.style.height = `${box.height}px`;
    });
  }
}

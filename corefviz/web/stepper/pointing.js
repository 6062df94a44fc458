// A mention that is pointed at lights up in every pane and, if the pointer rests, they scroll to it.

/** @import { TablePane } from "./table_pane.js" */
/** @import { TextPane } from "./text_pane.js" */

const DWELL_MS = 400;

/**
 * @param {HTMLElement} panes
 * @param {() => {text: TextPane, table: TablePane} | null} shown
 */
export function followPointer(panes, shown) {
  let timer = 0;
  const pointAt = (/** @type {Element | null} */ target) => {
    const [own, source] = [shown(), target?.closest("[data-mention]")];
    const mention = Number(source?.getAttribute("data-mention") ?? -1);
    if (!own || mention === own.table.lit) return;
    own.table.lit = own.text.lit = mention;
    for (const lit of panes.querySelectorAll(".cv-lit")) lit.classList.remove("cv-lit");
    for (const same of panes.querySelectorAll(`[data-mention="${mention}"]`))
      same.classList.add("cv-lit");
    own.text.draw();
    clearTimeout(timer);
    if (!source) return;
    const others = [own.text, own.table].filter((pane) => !pane.element.contains(source));
    timer = window.setTimeout(() => {
      for (const pane of others) if (pane.element.isConnected) pane.reveal(mention);
    }, DWELL_MS);
  };
  panes.addEventListener("pointermove", ({ target }) => pointAt(/** @type {Element} */ (target)));
  panes.addEventListener("pointerleave", () => pointAt(null));
  return panes;
}

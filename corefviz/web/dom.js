// Building elements. Strings only ever become text nodes, so a user's words cannot be markup.

/**
 * @typedef {Node | string | number | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Functions are listeners, such as `click`.
 * @param {Child[]} children
 */
function equip(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const shown = children.filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return equip(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return equip(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * For text that is set on every frame, and seldom differs.
 * @param {Element} element
 * @param {string} text
 */
export function retext(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Like `fill`, but the children that stay are not moved, and so keep the focus.
 * @param {Element} parent
 * @param {Element[]} children In their present order, with any new ones last.
 */
export function syncChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  parent.append(...children.filter((child) => child.parentNode !== parent));
}

/** @param {string} path A filled shape in a 16 by 16 box. */
export function icon(path) {
  return svg(
    "svg",
    { class: "cv-icon", viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: path }),
  );
}

/**
 * Centre a range of a pane's content unless it is in view, or `focus` if the range cannot fit.
 * @param {HTMLElement} pane
 * @param {number} top
 * @param {number} bottom
 * @param {number} focus
 */
export function scrollToShow(pane, top, bottom, focus) {
  const margin = 12;
  const height = pane.clientHeight;
  if (bottom - top + 2 * margin > height) pane.scrollTop = focus - height / 2;
  else if (top - margin < pane.scrollTop || bottom + margin > pane.scrollTop + height) {
    pane.scrollTop = (top + bottom - height) / 2;
  }
}

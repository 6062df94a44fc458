// Files into and out of the page.

import { html } from "../../web/dom.js";

/** A server drops a message over 10 MiB without a word. */
export const CHUNK_BYTES = 2_000_000;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function downloadFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

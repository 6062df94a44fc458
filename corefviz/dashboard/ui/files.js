// Files out of the page, and a saved state into the kernel.

import { html } from "./dom.js";
import { CHUNK_BYTES } from "./upload.js";

/** @import { Kernel } from "./kernel.js" */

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

/**
 * @param {Kernel} kernel
 * @param {File} file
 * @returns {Promise<{error?: string}>}
 */
export async function sendState(kernel, file) {
  const { name, size } = file;
  try {
    for (let start = 0; ; start += CHUNK_BYTES) {
      const chunk = await file.slice(start, start + CHUNK_BYTES).arrayBuffer();
      const answer = await kernel.ask("state_chunk", { start, size, name }, size ? [chunk] : []);
      if (answer) return answer;
    }
  } catch {
    return { error: `${name}: it was moved or changed after it was picked; choose it again` };
  }
}

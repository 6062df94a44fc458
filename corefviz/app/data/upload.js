// Gathers what was picked, dropped or pasted, and sends it to the kernel in chunks.

import { CHUNK_BYTES } from "../ui/files.js";

/** @import { UploadItem, TaskLine } from "./messages.js" */
/** @import { DataKernel } from "./tab.js" */
/** @typedef {Omit<UploadItem, "files"> & {files: [path: string, content: Blob][]}} Picked */

const ORPHAN_MS = 5000;
/** The topics of the uploads that this page is sending. */
const sending = new Set();

/**
 * @param {string} text
 * @returns {Picked}
 */
export function textItem(text) {
  return { ...fileItem("pasted", new Blob([text])), kind: "text" };
}

/**
 * @param {string} name
 * @param {Blob} content
 * @returns {Picked}
 */
export function fileItem(name, content) {
  return { name, kind: "file", files: [[name, content]] };
}

const HIDDEN = /\/(\.|(thumbs\.db|desktop\.ini|Icon\r)$)/i;

/**
 * @param {File[]} files All of a picked folder, the hidden ones too.
 * @returns {Picked}
 */
export function folderItem(files) {
  const shown = files.filter((file) => !HIDDEN.test(file.webkitRelativePath));
  return {
    name: files[0].webkitRelativePath.split("/")[0],
    kind: "folder",
    files: shown.map((file) => [file.webkitRelativePath, file]),
  };
}

/**
 * Call this during the event: the browser empties the transfer afterwards.
 * @param {DataTransfer} transfer
 * @returns {Promise<Picked[]>}
 */
export function droppedItems(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  return Promise.all(
    items.map(async (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
      if (!entry?.isDirectory) return fileItem(file.name, file);
      return {
        name: entry.name,
        kind: /** @type {const} */ ("folder"),
        files: await filesUnder(entry),
      };
    }),
  );
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Picked["files"]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((done, fail) => leaf.file(done, fail))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  // A reader gives a folder's entries a hundred at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!some.length) return files;
    const shown = some.filter(({ name }) => !HIDDEN.test(`/${name}`));
    files.push(...(await Promise.all(shown.map(filesUnder))).flat());
  }
}

/**
 * The kernel sees the sizes first, and reports progress and any refusal itself.
 * @param {DataKernel} kernel
 * @param {Picked[]} items
 */
export async function sendItems(kernel, items) {
  if (!items.length) return;
  /** @type {UploadItem[]} */
  const sizes = items.map((item) => ({
    ...item,
    files: item.files.map(([path, { size }]) => [path, size]),
  }));
  const topic = await kernel.ask("beginUpload", { items: sizes });
  if (!topic) return;
  sending.add(topic);
  const whole = new Blob(items.flatMap(({ files }) => files.map(([, content]) => content)));
  try {
    let isWanted = true;
    for (let start = 0; isWanted && start < whole.size; start += CHUNK_BYTES) {
      const chunk = await whole.slice(start, start + CHUNK_BYTES).arrayBuffer();
      isWanted = Boolean(await kernel.ask("receive", { topic, chunk }));
    }
  } catch {
    // A file was moved or changed after it was picked.
    breakOff(kernel, topic);
  } finally {
    sending.delete(topic);
  }
}

/**
 * @param {DataKernel} kernel
 * @param {string} topic
 */
function breakOff(kernel, topic) {
  kernel.ask("receive", { topic, chunk: new ArrayBuffer(0) });
}

/**
 * The kernel cannot tell a page that has gone from one whose line is down, and so waits long.
 * Another page, such as the same one after a reload, ends an upload that stands still.
 */
export class OrphanedUploads {
  timers = /** @type {Map<string, number>} */ (new Map());

  /** @param {DataKernel} kernel */
  constructor(kernel) {
    this.kernel = kernel;
  }

  /** @param {TaskLine[]} tasks */
  watch(tasks) {
    const before = this.timers;
    this.timers = new Map();
    for (const { topic, progress } of tasks.filter(({ awaitsChunks }) => awaitsChunks)) {
      const stage = `${topic} ${progress}`;
      const end = () => sending.has(topic) || breakOff(this.kernel, topic);
      this.timers.set(stage, before.get(stage) ?? window.setTimeout(end, ORPHAN_MS));
    }
    for (const [stage, timer] of before) if (!this.timers.has(stage)) clearTimeout(timer);
  }
}

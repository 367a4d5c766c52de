// Files on their way in, by a drop or a picker, and on their way out.

/** As for a zip. */
const MAX_BYTES = 256 * 2 ** 20;
const MAX_FILES = 10_000;
const TOO_LARGE = "That is past the limit of 256 MiB or 10,000 files, so none of it was opened.";
/** The browser may take its time to begin a download. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** @typedef {[string, File | undefined][]} Found Paths, each with its file unless it is a folder. */

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/**
 * @param {string[]} extensions With none, a folder is picked.
 * @param {Tell} tell
 */
export function pick(extensions, tell) {
  const input = document.createElement("input");
  const accept = extensions.map((extension) => `.${extension}`).join();
  Object.assign(input, { type: "file", multiple: true, accept, webkitdirectory: extensions.length === 0 });
  input.onchange = () =>
    bringIn(async () => [...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]), tell);
  input.click();
}

/** @param {Tell} tell */
export function takeDrops(tell) {
  // eframe would take files, but no folders.
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    /** @param {DragEvent} event */
    const take = (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (type !== "drop") return;
      // They can be had only during the event.
      const items = [...(event.dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
      bringIn(() => foundIn(items), tell);
    };
    addEventListener(type, take, true);
  }
}

/**
 * It stops once there are too many.
 * @param {(FileSystemEntry | File | null)[]} due
 */
async function foundIn(due) {
  /** @type {Found} */
  const found = [];
  for (const item of due) {
    if (due.length > MAX_FILES) throw new RangeError(TOO_LARGE);
    if (item instanceof File) {
      found.push([item.name, item]);
    } else if (item?.isFile) {
      const entry = /** @type {FileSystemFileEntry} */ (item);
      found.push([item.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))]);
    } else if (item) {
      found.push([item.fullPath.slice(1), undefined]);
      const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
      /** @returns {Promise<FileSystemEntry[]>} */
      const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let some = await next(); some.length > 0 && due.length <= MAX_FILES; some = await next()) due.push(...some);
    }
  }
  return found;
}

/**
 * @param {() => Promise<Found>} find
 * @param {Tell} tell
 */
async function bringIn(find, tell) {
  /** @type {Entries} */
  const dropped = [];
  try {
    const found = await find();
    const bytes = found.reduce((sum, [, file]) => sum + (file?.size ?? 0), 0);
    if (found.length > MAX_FILES || bytes > MAX_BYTES) throw new RangeError(TOO_LARGE);
    for (const [path, file] of found) {
      dropped.push([path, file ? { file: new Uint8Array(await file.arrayBuffer()) } : "folder"]);
    }
  } catch (error) {
    const unread = `The browser could not read all of that, so none of it was opened (${error}).`;
    return tell({ failed: error instanceof RangeError ? TOO_LARGE : unread });
  }
  if (dropped.length > 0) tell({ dropped });
}

// Fetches the editor's own files.

import { fetchAndKeep } from "./offline.js";

const RETRY_MILLISECONDS = 10_000;

/**
 * @param {string} name
 * @param {(bytes: number) => void} onProgress
 */
async function unpacked(name, onProgress = () => {}) {
  const counter = new TransformStream({
    transform(chunk, output) {
      onProgress(chunk.length);
      output.enqueue(chunk);
    },
  });
  return (await fetchAndKeep(name)).body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
}

/** @param {(bytes: number) => void} onProgress */
export async function compileEditor(onProgress) {
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(await unpacked("editor.bin", onProgress), { headers }));
}

/** As a URL in memory, so that workers can still be started when the host has moved on to a new version. */
export async function workerScript() {
  const text = await (await fetchAndKeep("worker.js")).text();
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

/**
 * The manual and the web game's player. It tries until it has them.
 * @param {(path: string, bytes: Uint8Array) => void} add
 * @returns {Promise<void>}
 */
export async function fetchLateFiles(add) {
  const fetched = unpacked("late.bin").then((stream) => new Response(stream).arrayBuffer());
  const buffer = await fetched.catch(() => undefined);
  if (!buffer) return new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS)).then(() => fetchLateFiles(add));
  const bytes = new Uint8Array(buffer);
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [path, length] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    add(path, bytes.subarray(start, start + length));
    start += length;
  }
}

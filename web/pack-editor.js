// The last step of `web/build-editor`: node web/pack-editor.js BOUND OUT. With --check for BOUND, it only checks OUT.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const [bound, out] = process.argv.slice(2);

/** @param {string} name */
const isOfABuild = (name) => /^(index\.html|service-worker\.js|topple-[0-9a-f]{16})$/.test(name);

/**
 * @param {string} folder
 * @param {RegExp} pattern
 */
const namesIn = (folder, pattern) =>
  readdirSync(folder)
    .filter((name) => pattern.test(name))
    .sort();

/**
 * A plain host may not compress, and one that does would unpack a `.gz` on the way.
 * @param {Buffer} bytes
 */
const packed = (bytes) => gzipSync(bytes, { level: 9 });

/** A line of JSON with each path and its length, and then the files. */
function lateFiles() {
  const paths = [
    ...namesIn("docs", /\.md$/).map((name) => `docs/${name}`),
    ...namesIn("docs/images", /^[^.]/).map((name) => `docs/images/${name}`),
    "web/player/player.js",
    "web/player/player.wasm.gz",
  ];
  const files = paths.map((path) => readFileSync(path));
  const index = JSON.stringify(paths.map((path, place) => [path, files[place].length]));
  return Buffer.concat([Buffer.from(`${index}\n`), ...files]);
}

function pack() {
  const bindings = readFileSync(join(bound, "editor.js"));
  /** @type {Map<string, Buffer>} */
  const files = new Map([
    ["editor.bin", packed(readFileSync(join(bound, "editor_bg.wasm")))],
    ["late.bin", packed(lateFiles())],
    ["bindings.js", bindings],
    ["worker.js", Buffer.concat([bindings, readFileSync("web/editor/workers/worker.js")])],
    ["sound.js", readFileSync("web/page/sound.js")],
    ["icon.svg", readFileSync("assets/icon.svg")],
  ]);
  for (const name of namesIn("web/editor", /\.js$/)) files.set(name, readFileSync(join("web/editor", name)));
  const [page, keeper] = ["index.html", "workers/service-worker.js"].map((name) =>
    readFileSync(`web/editor/${name}`, "utf8"),
  );

  // Each version has a folder of its own, so no cache can mix the files of two.
  const hash = createHash("sha256").update(page).update(keeper);
  for (const bytes of files.values()) hash.update(bytes);
  const version = `topple-${hash.digest("hex").slice(0, 16)}`;
  /** @param {string} text */
  const filled = (text) =>
    text
      .replaceAll("{{version}}", version)
      .replaceAll("{{files}}", [...files.keys()].join(" "))
      .replaceAll("{{bytes}}", `${files.get("editor.bin")?.length}`);

  mkdirSync(out, { recursive: true });
  for (const name of readdirSync(out).filter(isOfABuild)) rmSync(join(out, name), { recursive: true });
  mkdirSync(join(out, version));
  for (const [name, bytes] of files) writeFileSync(join(out, version, name), bytes);
  writeFileSync(join(out, "index.html"), filled(page));
  writeFileSync(join(out, "service-worker.js"), filled(keeper));
  const megabytes = [...files.values()].reduce((sum, bytes) => sum + bytes.length / 1e6, 0);
  console.log(`Wrote the editor to ${out} (${megabytes.toFixed(1)} MB). Serve that folder, and open it in a browser.`);
}

const existing = existsSync(out) ? readdirSync(out).filter(isOfABuild) : [];
if (existing.length > 0 && !existing.some((name) => name.startsWith("topple-"))) {
  console.error(`${join(out, existing[0])} is not of an earlier build, and would be lost. Name another folder.`);
  process.exit(2);
}
if (bound !== "--check") pack();

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const targetFolder = process.env.CARGO_TARGET_DIR ?? join(repository, "target");
const program = join(targetFolder, "debug", "topple");

const scratch = mkdtempSync(join(tmpdir(), "topple-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function topple(...args) {
  return execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** A folder that holds `files`, until the process ends. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(scratch, "folder-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

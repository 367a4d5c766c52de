// Loads what `web/build` made, with no browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { gunzipSync } from "node:zlib";

/**
 * @param {string} folder
 * @returns {Promise<Bindings>}
 */
export async function loadPlayer(folder) {
  const source = readFileSync(join(folder, "player.js"), "utf8");
  /** @type {Bindings} */
  const player = runInThisContext(`(() => { ${source}; return wasm_bindgen; })()`);
  await player({ module_or_path: gunzipSync(readFileSync(join(folder, "player.wasm.gz"))) });
  return player;
}

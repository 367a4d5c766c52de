// Loads and starts the editor, and carries out its orders.

import { copy, paste, takeKeys } from "./input.js";
import { compileEditor, fetchLateFiles, workerScript } from "./loading.js";
import { keepOffline, update, VERSION } from "./offline.js";
import { Pool } from "./pool.js";
import { Store } from "./store.js";
import { download, pick, takeDrops } from "./transfers.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("editor"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const reload = /** @type {HTMLElement} */ (document.getElementById("reload"));
/** The page says this until its script runs, which in a very old browser it never does. */
const NEEDS = message.textContent;

/** @type {PageEvent[] | undefined} Those that come before the editor has started. */
let early = [];
let hasStopped = false;

/** @type {Tell} */
function tell(event) {
  if (early) early.push(event);
  else if (!hasStopped) wasm_bindgen.tell(event);
}

const store = new Store(tell);

/** @param {Order} order */
function obey(order) {
  if ("load" in order) store.load(order.load);
  else if ("store" in order) store.store(order.store);
  else if ("storeSettings" in order) store.storeSettings(order.storeSettings.entries);
  else if ("delete" in order) store.delete(order.delete.id);
  else if ("resume" in order) resume(order.resume.id);
  else if ("download" in order) download(order.download.name, order.download.bytes);
  else if ("pick" in order) pick(order.pick.extensions, tell);
  else if ("copy" in order) copy(order.copy.text, tell);
  else if ("paste" in order) paste(tell);
  else if ("title" in order) document.title = order.title.text;
  else update();
}

/**
 * The tab's history remembers its project, which works also where storage is refused.
 * @param {string | undefined} project
 */
function resume(project) {
  // Back then returns to a shared level.
  history[location.hash ? "pushState" : "replaceState"]({ project }, "", location.pathname + location.search);
}

/** @param {string} why */
function stop(why) {
  if (hasStopped) return;
  [message.textContent, hasStopped] = [why, true];
  [cover.hidden, progress.hidden, reload.hidden] = [false, true, false];
  reload.onclick = () => location.reload();
}

async function start() {
  const [module, script, stored] = await Promise.all([
    compileEditor((bytes) => (progress.value += bytes)),
    workerScript(),
    store.visit(),
  ]);
  progress.removeAttribute("value");
  await wasm_bindgen({ module_or_path: module });
  const address = location.href.split("#")[0];
  const visit = {
    ...stored,
    address,
    fragment: location.hash.slice(1),
    build: VERSION,
    resumed: history.state?.project,
  };
  await wasm_bindgen.edit(canvas, visit, obey, new Pool(module, script)).catch((error) => {
    stop(`Topple cannot start. It needs WebGL, which may be turned off in this browser. (${error})`);
  });
  if (hasStopped) return;
  const KEPT = "Load the page again to go on from your last edit.";
  canvas.addEventListener("webglcontextlost", () => {
    wasm_bindgen.canLeave();
    stop(`The browser has stopped Topple's graphics. ${KEPT}`);
  });
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop(`Topple has stopped on a fault of its own. ${KEPT}`);
  });
  addEventListener("beforeunload", (event) => hasStopped || wasm_bindgen.canLeave() || event.preventDefault());
  addEventListener("hashchange", () => location.reload());
  takeKeys(() => !hasStopped && wasm_bindgen.isEditing());
  takeDrops(tell);
  startSoundAtFirstPress(() => !hasStopped);

  const waiting = early ?? [];
  early = undefined;
  for (const event of waiting) tell(event);
  cover.hidden = true;
  canvas.focus();
  requestAnimationFrame(() => fetchLateFiles(wasm_bindgen.addLateFile).then(() => keepOffline(tell)));
}

message.textContent = "Loading…";
start().catch((error) => stop(`Topple could not be loaded (${error}). ${NEEDS}`));

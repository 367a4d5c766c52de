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
const rescue = /** @type {HTMLElement} */ (document.getElementById("rescue"));
/** The page says this until its script runs, which in a very old browser it never does. */
const NEEDS = message.textContent;

/** @type {FromPage[] | undefined} Those that come before the editor has started. */
let early = [];
let hasStopped = false;

/** @type {Tell} */
function tell(event) {
  if (early) early.push(event);
  else if (!hasStopped) wasm_bindgen.tell(event);
}

const store = new Store(tell);

/** @param {ToPage} order */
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
function showCover(why) {
  message.textContent = why;
  [cover.hidden, progress.hidden, reload.hidden, canvas.inert] = [false, true, false, true];
  reload.onclick = () => location.reload();
}

/** @param {string} why */
function stop(why) {
  if (!hasStopped) showCover(why);
  hasStopped = true;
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
  // The editor goes on storing its work, unseen.
  canvas.addEventListener("webglcontextlost", () => {
    wasm_bindgen.canLeave();
    showCover("The browser has stopped Topple's graphics. Load the page again to go on from what is stored.");
    Object.assign(rescue, { hidden: false, onclick: wasm_bindgen.downloadProject });
  });
  addEventListener("error", ({ error }) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    // A project that stops it at once must not open again by itself.
    history.replaceState({}, "");
    stop("Topple has stopped on a fault of its own. Load the page again, and open your project as it was last stored.");
  });
  addEventListener("beforeunload", (event) => hasStopped || wasm_bindgen.canLeave() || event.preventDefault());
  addEventListener("hashchange", () => location.reload());
  takeKeys(() => Boolean(cover.hidden) && wasm_bindgen.isEditing());
  takeDrops(tell);
  startSoundAtFirstPress(() => Boolean(cover.hidden));

  const waiting = early ?? [];
  early = undefined;
  for (const event of waiting) tell(event);
  cover.hidden = true;
  canvas.focus();
  requestAnimationFrame(() => fetchLateFiles(wasm_bindgen.addLateFile).then(() => keepOffline(tell)));
}

message.textContent = "Loading…";
start().catch((error) => stop(`Topple could not be loaded (${error}). ${NEEDS}`));

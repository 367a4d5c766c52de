// Unpacks the player and the game, starts them, and gives them storage and downloads.

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const saving = /** @type {HTMLElement} */ (document.getElementById("saving"));
const savingNote = /** @type {HTMLElement} */ (document.getElementById("saving-note"));
const results = /** @type {HTMLTextAreaElement} */ (document.getElementById("results"));
/** @type {Record<string, Uint8Array<ArrayBuffer>[]>} */
const parts = { player: [], game: [] };

const reload = /** @type {HTMLElement} */ (document.getElementById("reload"));
/** The page says this until its script runs, which in a very old browser it never does. */
const NEEDS = message.textContent;

/** @type {Host} */
const host = {
  load: (name) => localStorage.getItem(`topple/${name}`),
  store: (name, text) => localStorage.setItem(`topple/${name}`, text),
  download(name, text, contents) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    // A page is not told whether a download happened, and a frame may forbid it.
    savingNote.textContent = `Your browser was asked to save ${contents} as ${name}. Send that file to the designer.`;
    [results.value, results.hidden, saving.hidden] = [text, true, false];
  },
  randomId: () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0"),
};

/**
 * Each part of the page calls this as it arrives.
 * @param {string} name
 * @param {string} base64
 */
// biome-ignore lint/correctness/noUnusedVariables: the parts of the page call it
function receive(name, base64) {
  parts[name].push(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  progress.value += 1;
}

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
function unpacked(name) {
  return new Response(
    new Blob(parts[name].splice(0)).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
}

/** @param {string} text */
function fail(text) {
  if (!progress.hidden) message.textContent = text;
  [cover.hidden, progress.hidden] = [false, true];
}

/**
 * Nothing may be played or recorded unseen.
 * @param {string} why
 */
function stopGame(why) {
  fail(`${why} Load the page again to go on.`);
  reload.hidden = false;
  reload.onclick = () => location.reload();
}

function offerResultsToCopy() {
  document.getElementById("copy")?.addEventListener("click", () => {
    results.hidden = false;
    results.focus();
    results.select();
    // Unlike the Clipboard API, this works in a frame from another origin, and from disk.
    const first = document.execCommand("copy") ? "Copied. Paste it" : "Copy all of this text, and paste it";
    savingNote.textContent = `${first} into a message to the designer.`;
  });
  const close = () => {
    saving.hidden = true;
    canvas.focus();
  };
  document.getElementById("close")?.addEventListener("click", close);
  saving.addEventListener("keydown", (event) => event.key === "Escape" && close());
  // Playing on puts it away.
  for (const press of ["pointerdown", "keydown"]) {
    canvas.addEventListener(press, (event) => {
      saving.hidden ||= !(event instanceof KeyboardEvent && event.key === "Tab");
    });
  }
}

/** @returns {Promise<void>} */
async function start() {
  if (progress.value < progress.max) return fail("This file is cut short. Download it again.");
  progress.removeAttribute("value");
  /** @type {Uint8Array} */
  let game;
  try {
    await wasm_bindgen({ module_or_path: await unpacked("player") });
    game = new Uint8Array(await unpacked("game"));
  } catch (error) {
    return fail(`This browser cannot run the game. ${NEEDS} (${error})`);
  }
  canvas.addEventListener("webglcontextlost", () => {
    stopGame("The browser has stopped the game's graphics.");
    wasm_bindgen.stop();
  });
  // In a frame it must not take the keys from the page around it, and what is inert cannot be given them.
  const isFramed = window.top !== window;
  document.body.inert = isFramed;
  try {
    await wasm_bindgen.play(canvas, game, host);
  } catch (error) {
    return fail(`The game cannot start. It needs WebGL, which may be turned off in this browser. (${error})`);
  } finally {
    document.body.inert = false;
  }
  cover.hidden = reload.hidden;
  if (!isFramed) canvas.focus();
  offerResultsToCopy();
  addEventListener("error", () => stopGame("The game has stopped."));
  startSoundAtFirstPress(() => Boolean(cover.hidden));
}

message.textContent = "Loading…";
addEventListener("DOMContentLoaded", start);

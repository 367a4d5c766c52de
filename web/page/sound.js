// Plays what the game mixes, in a bundle and in the editor.
"use strict";

/** In seconds: how much sound is ready ahead, which a slow frame must not use up. */
const SOUND_AHEAD = 0.1;
const SOUND_FRAMES = 1024;

/**
 * Browsers allow sound only after a press.
 * @param {() => boolean} isRunning
 */
// biome-ignore lint/correctness/noUnusedVariables: the script that follows calls it
function startSoundAtFirstPress(isRunning) {
  if (!("AudioContext" in window)) return;
  /** @type {AudioContext | undefined} */
  let context;
  let end = 0;
  const fill = () => {
    if (context?.state !== "running" || !isRunning()) return;
    for (end = Math.max(end, context.currentTime + 0.02); end < context.currentTime + SOUND_AHEAD; ) {
      const samples = wasm_bindgen.mix(context.sampleRate, SOUND_FRAMES);
      if (samples.length === 0) return;
      const buffer = context.createBuffer(2, SOUND_FRAMES, context.sampleRate);
      for (const side of [0, 1]) buffer.getChannelData(side).set(samples.filter((_, index) => index % 2 === side));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      // A start between two samples would click.
      source.start(Math.round(end * context.sampleRate) / context.sampleRate);
      end += buffer.duration;
    }
  };
  const wake = () => {
    // Otherwise an iPhone's silent switch mutes it. The game has its own Mute.
    if ("audioSession" in navigator)
      Object.assign(/** @type {object} */ (navigator.audioSession), { type: "playback" });
    context ??= new AudioContext();
    context.resume().catch(() => {});
  };
  for (const press of ["pointerdown", "pointerup", "touchend", "keydown"]) addEventListener(press, wake, true);
  document.addEventListener("visibilitychange", () =>
    context?.[document.hidden ? "suspend" : "resume"]().catch(() => {}),
  );
  setInterval(fill, 20);
}

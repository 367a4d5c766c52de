// What a level has that this loader does not play.

/** @import { Level, Spec } from "./level.js" */

/** @type {Record<string, (spec: Spec) => unknown>} */
const OF_BODIES = {
  "`on_tap`": (spec) => spec.behaviours.tap,
  "`passes`": (spec) => spec.passes?.length,
  "`one_way`": (spec) => spec.one_way,
  "`stopped`": (spec) => spec.stopped,
};

/**
 * Each with the lines or the prefabs that have it. Only stars can be left out with no change to how the level goes.
 * @param {Level} level
 * @returns {{ words: string, changesPlay: boolean }[]}
 */
export function omissionsOf({ settings, objects, spawned, joints, tray = [], goals = [], switches = [] }) {
  const lines = (/** @type {{ line: number }[]} */ entries) => entries.map(({ line }) => `line ${line}`);
  const prefabs = (/** @type {(spec: Spec) => unknown} */ has) =>
    Object.keys(spawned).filter((name) => has(spawned[name]));
  const places = {
    goals: lines(goals.filter(({ kind }) => kind !== "star")),
    stars: lines(goals.filter(({ kind }) => kind === "star")),
    switches: lines(switches),
    "the tray": lines(tray),
    cuts: lines(joints.filter(({ cut }) => cut)),
    "`stopped` motors": lines(joints.filter(({ stopped }) => stopped)),
    ...Object.fromEntries(
      Object.entries(OF_BODIES).map(([key, has]) => [key, [...lines(objects.filter(has)), ...prefabs(has)]]),
    ),
    settings: [
      settings.rules !== "slingshot" && `rules=${settings.rules}`,
      settings.start === "after-moves" && "start",
      typeof settings.max_moves === "number" && "max_moves",
      typeof settings.time_limit === "number" && "time_limit",
    ].filter(Boolean),
  };
  return Object.entries(places)
    .filter(([, found]) => found.length > 0)
    .map(([what, found]) => ({ words: `${what} (${found.join(", ")})`, changesPlay: what !== "stars" }));
}

/** @type {WeakSet<Level>} */
const told = new WeakSet();

/** @param {Level} level Only the first time that it is loaded. */
export function warnOfOmissions(level) {
  const words = told.has(level) ? [] : omissionsOf(level).map(({ words }) => words);
  told.add(level);
  if (words.length > 0) console.warn(`${JSON.stringify(level.settings.title)} loads without ${words.join(", ")}`);
}

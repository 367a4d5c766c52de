// Loads an export in Box2D, and says which levels stand and which solutions win: `node check.js EXPORT [LEVEL…]`.
// It fails if a shape is refused, a slingshot level falls, or a solution loses. The levels that are named are known to
// lose, for reasons that docs/your-game.md gives. A level that has more than this loader plays is only loaded.

/** @import { Level, Point, Shot } from "./level.js" */
/** @import { Body } from "./physics.js" */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { omissionsOf } from "./omissions.js";
import { Slingshot } from "./slingshot.js";
import { length, minus, plus, turned } from "./vectors.js";
import { World } from "./world.js";

/** In degrees, for telling a near miss from a solution that cannot work. */
const NUDGES = [-0.2, -0.15, -0.1, -0.05, 0.05, 0.1, 0.15, 0.2];

const read = (/** @type {string} */ file) => JSON.parse(readFileSync(join(process.argv[2], file), "utf8"));

/**
 * Its corners, or for a circle its centre.
 * @param {Body} body
 * @returns {Point[]}
 */
function marksOf({ spec, position, rotation }) {
  return spec.shape.type === "circle"
    ? [position]
    : spec.convex_parts.flat().map((corner) => plus(position, turned(corner, rotation)));
}

/** @param {World} world */
function stands(world) {
  const { stand_steps, stand_drift } = world.level.constants;
  const watched = [...world.bodies]
    .filter(({ spec }) => spec.body === "dynamic" && !spec.moves)
    .map((body) => ({ body, marks: marksOf(body) }));
  while (world.steps < stand_steps) {
    world.step();
    for (const { body, marks } of watched) {
      if (
        !world.bodies.has(body) ||
        marksOf(body).some((mark, index) => length(minus(mark, marks[index])) > stand_drift)
      )
        return false;
    }
  }
  return true;
}

/**
 * @param {Level} level
 * @param {Shot[]} shots
 */
function wins(level, shots, nudge = 0) {
  const game = new Slingshot(level);
  game.play(shots.map((shot) => ({ ...shot, velocity: turned(shot.velocity, nudge) })));
  game.world.physics.destroy();
  return game.outcome === "won";
}

const total = { refused: 0, levels: 0, standing: 0, solutions: 0, won: 0, surprises: 0 };
for (const { name, file } of read("project.json").levels) {
  /** @type {Level} */
  const level = read(file);
  const [world, shots] = [new World(level), level.solution_shots];
  const isPlayed = !omissionsOf(level).some(({ changesPlay }) => changesPlay);
  const words = [`${world.physics.refused} shapes refused`];
  total.refused += world.physics.refused;
  if (isPlayed) {
    const isStanding = stands(world);
    words.push(isStanding ? "stands" : "FALLS");
    total.levels += 1;
    total.standing += Number(isStanding);
  } else {
    words.push("not played");
  }
  world.physics.destroy();
  if (isPlayed && shots) {
    const isWon = wins(level, shots);
    words.push(
      isWon
        ? "wins"
        : `LOSES, though ${NUDGES.filter((nudge) => wins(level, shots, nudge)).length} of ${NUDGES.length} aims within 0.2° win`,
    );
    total.solutions += 1;
    total.won += Number(isWon);
    total.surprises += Number(!isWon && !process.argv.slice(3).includes(name));
  }
  console.log(`${JSON.stringify(name)}: ${words.join(", ")}`);
}
console.log(
  `${total.refused} shapes refused; ${total.standing} of ${total.levels} stand; ${total.won} of ${total.solutions} solutions win`,
);
if (total.won < 0.9 * total.solutions) console.log("That misses the target of nine in ten.");
process.exitCode = Number(total.refused > 0 || total.standing < total.levels || total.surprises > 0);

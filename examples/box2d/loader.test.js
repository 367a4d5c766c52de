// Plays each level of tests/data/box2d in both engines: `cargo build`, then `npm ci && node --test` here.

/** @import { Level } from "./level.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { length, minus } from "./vectors.js";
import { World } from "./world.js";

const STEPS = 400;
const root = fileURLToPath(new URL("../..", import.meta.url));
const [levels, out] = [join(root, "tests/data/box2d"), mkdtempSync(join(tmpdir(), "topple-box2d-"))];
const program = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug/topple");
const topple = (/** @type {string[]} */ ...words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe" });

after(() => rmSync(out, { recursive: true }));

for (const name of readdirSync(levels)) {
  test(`${name} ends as it does in Topple`, () => {
    const [file, json] = [join(levels, name), join(out, `${name}.json`)];
    topple("convert", file, json);
    /** @type {Level} */
    const level = JSON.parse(readFileSync(json, "utf8"));
    const world = new World(level);
    while (world.steps < STEPS) world.step();
    const placed = [...world.bodies].filter(({ spec }) => level.objects.some((object) => object === spec));
    const { bodies } = JSON.parse(topple("sim", file, "--steps", `${STEPS}`, "--json"));
    assert.equal(placed.length, bodies.length);
    for (const [index, { position, rotation }] of placed.entries()) {
      const { x, y, line, rotation: expected } = bodies[index];
      const turn = Math.abs(rotation - expected) % 360;
      assert.ok(length(minus(position, [x, y])) < 1, `line ${line} is at ${position}, not ${[x, y]}`);
      // Topple's motors lead by up to a step's turn.
      assert.ok(Math.min(turn, 360 - turn) < 2, `line ${line} is at ${rotation}°, not ${expected}°`);
    }
    world.physics.destroy();
  });
}

test("a puzzle loads with no body for its tray, and says what is left out", (context) => {
  const json = join(out, "puzzle.json");
  topple("convert", join(root, "tests/data/frozen/4/project/levels/puzzle.txt"), json);
  const warn = context.mock.method(console, "warn", () => {});
  const world = new World(JSON.parse(readFileSync(json, "utf8")));
  assert.ok([...world.bodies].every(({ spec }) => spec.id !== "ramp"));
  const [message] = warn.mock.calls[0].arguments;
  for (const words of [
    "goals (line 4,",
    "the tray (line 17, line 18)",
    "cuts (line 20)",
    "`one_way` (line 27)",
    "time_limit",
  ]) {
    assert.ok(message.includes(words), `${words}: ${message}`);
  }
  world.physics.destroy();
});

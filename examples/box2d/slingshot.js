// The slingshot game: "Shooting" and "Winning and losing" in docs/game-rules.md.

/** @import { Level, Point, Shot } from "./level.js" */
/** @import { Body } from "./physics.js" */
import { useAbility } from "./behaviours.js";
import { World } from "./world.js";

export class Slingshot {
  /** @type {"playing" | "won" | "lost"} */
  outcome = "playing";
  score = 0;
  /** The steps since the next bird was ready. `null` while it is not. */
  waited = /** @type {number | null} */ (0);
  /** The steps since the last launch. `null` once that turn is over. */
  flown = /** @type {number | null} */ (null);
  /**
   * The last bird, and what it sent out.
   * @type {Body[]}
   */
  #projectiles = [];
  #canTap = false;

  /** @param {Level} level */
  constructor(level) {
    this.world = new World(level);
    this.birds = [...level.birds];
  }

  /**
   * Only while `waited` is a number.
   * @param {Point} start
   * @param {Point} velocity
   */
  launch(start, velocity) {
    for (const body of this.#projectiles) this.world.remove(body);
    const bird = this.world.level.spawned[/** @type {string} */ (this.birds.shift())];
    [this.#projectiles, this.#canTap, this.waited, this.flown] = [
      [this.world.add(bird, start, velocity)],
      true,
      null,
      0,
    ];
  }

  tap() {
    const [bird] = this.#projectiles;
    if (this.#canTap && this.waited === null && this.world.bodies.has(bird))
      this.#projectiles.push(...useAbility(this.world, bird));
    this.#canTap = false;
  }

  step() {
    const [world, { settings, constants }] = [this.world, this.world.level];
    world.step();
    if (this.outcome !== "playing") return;
    if (this.waited !== null) this.waited += 1;
    if (this.flown !== null) {
      this.flown += 1;
      const isOver =
        this.flown > world.stepsIn(settings.turn_limit) || (this.flown > constants.min_turn_steps && world.isSettled);
      const hasActed =
        this.#projectiles.length > 1 || world.hits.some((hit) => hit.pair.includes(this.#projectiles[0]));
      if (isOver) this.flown = null;
      if (isOver || (settings.next_bird === "at-hit" && hasActed && this.birds.length && world.pigs.length))
        this.waited ??= 0;
    }
    if (this.waited !== null && world.pigs.length === 0) this.outcome = "won";
    else if (this.waited !== null && this.birds.length === 0) this.outcome = "lost";
    this.score = world.points + (this.outcome === "won" ? this.birds.length * constants.unused_bird_bonus : 0);
  }

  /**
   * Fires each when it is due, and runs until the last is over.
   * @param {Shot[]} shots
   */
  play(shots) {
    for (const { start, velocity, wait, timed, tap } of shots) {
      const isReady = (/** @type {number} */ waited) =>
        this.flown === null &&
        !this.world.isInGrace &&
        (this.world.isSettled || waited >= this.world.level.constants.max_aim_steps);
      const isDue = () =>
        this.waited !== null &&
        (wait === null ? isReady(this.waited) : this.waited >= wait && (timed || isReady(this.waited)));
      while (this.outcome === "playing" && !isDue()) this.step();
      if (this.outcome !== "playing") return;
      this.launch(start, velocity);
      while (this.waited === null) {
        if (this.flown === tap) this.tap();
        this.step();
      }
    }
    while (this.outcome === "playing" && this.flown !== null) this.step();
  }
}

// A level's bodies, and what a step does to them: "A step", "Damage" and "Blasts" in docs/game-rules.md.

/** @import { Level, Point, Spec } from "./level.js" */
/** @import { Body, Touch } from "./physics.js" */
import { afterPhysics, beforePhysics } from "./behaviours.js";
import { warnOfOmissions } from "./omissions.js";
import { Physics } from "./physics.js";
import { dot, length, minus, plus, times, unit } from "./vectors.js";

/** @typedef {Touch & { before: [Point, Point], spins: [number, number] }} Hit */

/**
 * The ground, or a mass of tiles.
 * @param {Level} level
 * @param {string} material
 * @param {Point[][]} convex_parts
 * @returns {Spec}
 */
function terrain(level, material, convex_parts) {
  const { friction, restitution } = level.materials[material];
  const flags = { asleep: false, upright: false, faces: false, continuous: false, sensor: false, moves: false };
  const rest = {
    density: 1,
    mass: 0,
    toughness: 1,
    defence: 0,
    points: 0,
    spin: 0,
    damping: 0,
    spin_damping: 0,
    gravity_scale: 1,
  };
  const none = { health: null, speed_limit: null, multipliers: [], behaviours: {} };
  return {
    role: "block",
    body: "static",
    shape: { type: "polygon" },
    velocity: [0, 0],
    material,
    convex_parts,
    friction,
    restitution,
    ...flags,
    ...rest,
    ...none,
  };
}

export class World {
  steps = 0;
  points = 0;
  /** @type {Set<Body>} */
  bodies = new Set();
  /**
   * Of the last step.
   * @type {Hit[]}
   */
  hits = [];
  /**
   * What is to be destroyed, and the hit that did it.
   * @type {Map<Body, Hit | undefined>}
   */
  marked = new Map();
  /**
   * The step in which each runs out.
   * @type {Map<Body, number>}
   */
  fuses = new Map();
  /**
   * Each homing bird, and its pig.
   * @type {Map<Body, Body | undefined>}
   */
  homing = new Map();

  /** @param {Level} level */
  constructor(level) {
    warnOfOmissions(level);
    this.level = level;
    /** @type {Physics} */
    this.physics = new Physics(level);
    if (level.ground) {
      const { x, y, width, height, material } = level.ground;
      /** @type {Point[]} */
      const corners = [
        [-width, -height],
        [width, -height],
        [width, height],
        [-width, height],
      ];
      this.add(terrain(level, material, [corners.map((corner) => times(corner, 0.5))]), [x, y]);
    }
    for (const layer of level.tiles ? [level.tiles, ...level.tile_layers] : level.tile_layers) {
      for (const solid of layer.solids) this.add(terrain(level, layer.material, solid), [0, 0]);
    }
    // The pieces of `level.tray` are not among the objects, and get no body until a player places them.
    const placed = level.objects.map((object) =>
      object.behaviours.decoration
        ? undefined
        : this.add(object, [object.x, object.y], object.velocity, object.rotation),
    );
    for (const joint of level.joints) {
      this.physics.join(joint, /** @type {Body} */ (placed[joint.a]), joint.b === null ? undefined : placed[joint.b]);
    }
  }

  /**
   * @param {Spec} spec
   * @param {Point} position
   * @param {Point} velocity
   */
  add(spec, position, velocity = [0, 0], rotation = 0) {
    const body = this.physics.add(spec, position, rotation, velocity);
    this.bodies.add(body);
    return body;
  }

  /** @param {Body} body With no score and no blast. */
  remove(body) {
    if (this.bodies.delete(body)) this.physics.remove(body);
    this.fuses.delete(body);
    this.homing.delete(body);
  }

  /** @param {number} seconds */
  stepsIn(seconds) {
    return Math.round(seconds * this.level.units.steps_per_second);
  }

  get pigs() {
    return [...this.bodies].filter((body) => body.spec.role === "pig");
  }

  get isInGrace() {
    return this.steps < this.stepsIn(this.level.settings.grace);
  }

  get isSettled() {
    return (
      !this.isInGrace && this.fuses.size + this.marked.size === 0 && ![...this.bodies].some((body) => body.isActive)
    );
  }

  step() {
    beforePhysics(this);
    const visitors = new Map(
      [...this.bodies].filter(({ spec }) => spec.behaviours.zone).map((zone) => [zone, zone.visitors()]),
    );
    this.hits = this.#stepPhysics();
    for (const hit of this.hits) {
      for (const side of [0, 1]) this.damage(hit.pair[side], this.#damageOf(hit, side), hit);
    }
    afterPhysics(this, visitors);
    const [left, top, right, bottom] = this.level.settings.bounds;
    for (const body of [...this.bodies].filter((body) => body.spec.body !== "static")) {
      const [x, y] = body.position;
      if (x < (left ?? x) || x > (right ?? x) || y < (top ?? y) || y > (bottom ?? y)) this.destroy(body);
    }
    // A map's iterator also visits what a blast adds on the way.
    for (const [body, hit] of this.marked) this.#end(body, hit);
    this.marked.clear();
    this.steps += 1;
  }

  /**
   * @param {Body} body
   * @param {Hit} [hit]
   */
  destroy(body, hit) {
    if (!this.marked.has(body)) this.marked.set(body, hit);
  }

  /**
   * @param {Body} body
   * @param {number} amount
   * @param {Hit} [hit]
   */
  damage(body, amount, hit) {
    if (body.health === null || this.isInGrace) return;
    body.health -= amount / body.spec.toughness;
    if (body.health <= 0) this.destroy(body, hit);
  }

  /** @returns {Hit[]} One for each pair. */
  #stepPhysics() {
    const motions = new Map([...this.bodies].map((body) => [body, { velocity: body.velocity, spin: body.spin }]));
    const motionOf = (/** @type {Body} */ body) => motions.get(body) ?? { velocity: body.velocity, spin: 0 };
    const { damage_by, hit_speed } = this.level.settings;
    const { hits, touches } = this.physics.step();
    const whole = touches.map((pair) => ({
      pair,
      speed: length(minus(motionOf(pair[0]).velocity, motionOf(pair[1]).velocity)),
    }));
    const fastestFirst = (damage_by === "normal-speed" ? hits : whole)
      .filter(({ speed }) => speed > hit_speed)
      .sort((a, b) => b.speed - a.speed);
    return fastestFirst
      .filter((hit) => fastestFirst.find((other) => other.pair.every((body) => hit.pair.includes(body))) === hit)
      .map((hit) => {
        const [a, b] = hit.pair.map(motionOf);
        return { ...hit, before: [a.velocity, b.velocity], spins: [a.spin, b.spin] };
      });
  }

  /**
   * @param {Hit} hit
   * @param {number} side
   */
  #damageOf({ pair, speed, before }, side) {
    const [own, other, { damage_by, damage_scale }] = [pair[side].spec, pair[1 - side].spec, this.level.settings];
    const multiplier = other.multipliers.findLast(([material]) => material === own.material)?.[1];
    const goesOn = dot(minus(pair[0].velocity, pair[1].velocity), minus(...before)) > 0;
    const takesOthers = other.body === "dynamic" && (multiplier !== undefined || own.body !== "dynamic" || goesOn);
    const mass = damage_by === "momentum" ? (takesOthers ? other : own).mass : 1;
    return Math.max(0, (speed / 100) * damage_scale * mass * (multiplier ?? 1) - own.defence);
  }

  /**
   * @param {Body} body
   * @param {Hit | undefined} hit
   */
  #end(body, hit) {
    if (!this.bodies.has(body)) return;
    const [centre, { blast, fracture }] = [body.position, body.spec.behaviours];
    this.remove(body);
    this.points += body.spec.points;
    const side = hit?.pair[0] === body ? 1 : 0;
    if (fracture && hit && this.bodies.has(hit.pair[side]) && hit.pair[side].spec.body === "dynamic") {
      const [breaker, own] = [hit.before[side], hit.before[1 - side]];
      hit.pair[side].velocity = plus(own, times(minus(breaker, own), this.level.constants.carry_through));
      hit.pair[side].spin = hit.spins[side];
    }
    if (blast?.blast) this.#explode(blast, centre);
  }

  /**
   * @param {NonNullable<Spec["behaviours"]["blast"]>} blast
   * @param {Point} centre
   */
  #explode({ blast, blast_push, blast_damage, blast_mass, blast_falloff, blast_spares }, centre) {
    for (const body of [...this.bodies].filter(({ spec }) => !spec.sensor && spec.role !== blast_spares)) {
      const [toSurface, toCentre] = [body.distanceTo(centre), length(minus(body.position, centre))];
      const inverse = this.level.units.pixels_per_metre / Math.max(toCentre, this.level.constants.blast_nearest);
      const k = { linear: 1 - toSurface / blast, "linear-to-centre": 1 - toCentre / blast, inverse, none: 1 }[
        blast_falloff ?? "none"
      ];
      if (toSurface >= blast || k <= 0) continue;
      if (body.spec.body === "dynamic") {
        const away = unit(minus(body.centreOfMass, centre), [0, -1]);
        body.velocity = plus(body.velocity, times(away, (blast_push * k) / Math.max(body.spec.mass, blast_mass)));
      }
      this.damage(body, blast_damage * k);
    }
  }
}

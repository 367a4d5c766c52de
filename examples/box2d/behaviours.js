// What objects do by themselves: "Behaviours" in docs/game-rules.md.

/** @import { Behaviours, Point } from "./level.js" */
/** @import { Body } from "./physics.js" */
/** @import { World } from "./world.js" */
import { capped, dot, length, minus, plus, radians, times, turned, unit } from "./vectors.js";

/** @param {World} world */
export function beforePhysics(world) {
  const [rate, { gravity }] = [world.level.units.steps_per_second, world.level.settings];
  for (const body of world.bodies) {
    const { path } = body.spec.behaviours;
    if (path?.path_speed && body.spec.body === "kinematic") {
      body.velocity = times(minus(placeOn(path, (world.steps + 1) / rate), body.position), rate);
    }
  }
  for (const [bird, pig] of world.homing) {
    const { ability } = bird.spec.behaviours;
    if (!pig || ability?.ability !== "home" || world.hits.some((hit) => hit.pair.includes(bird))) {
      world.homing.delete(bird);
    } else if (!world.bodies.has(pig)) {
      startHoming(world, bird);
    } else {
      const wanted = times(unit(minus(pig.position, bird.position)), ability.top_speed);
      bird.accelerate(
        capped(
          minus(times(minus(wanted, bird.velocity), rate), times(gravity, bird.spec.gravity_scale)),
          ability.top_force,
        ),
      );
    }
  }
}

/**
 * @param {World} world
 * @param {Map<Body, Set<Body>>} visitors Of each zone, as the step began.
 */
export function afterPhysics(world, visitors) {
  for (const body of world.hits.flatMap((hit) => hit.pair)) {
    const fuse = body.spec.behaviours.blast?.fuse ?? null;
    if (fuse !== null && !world.fuses.has(body)) world.fuses.set(body, world.steps + world.stepsIn(fuse));
  }
  for (const [body, step] of world.fuses) {
    if (step <= world.steps) world.destroy(body);
  }
  for (const body of world.bodies) {
    const { bumper, zone } = body.spec.behaviours;
    if (bumper) kick(body, bumper.kick);
    if (body.isActive) limitMotion(world, body);
    for (const visitor of visitors.get(body) ?? []) {
      if (zone && visitor.isActive && (zone.zone_for === null || hasName(visitor.spec, zone.zone_for)))
        act(world, zone, body, visitor);
    }
  }
}

/** A role's name finds only that role or such a tag, so that a `pig` with another role is a decoy. */
const ROLES = "block pig bird player rival puck goal enemy food nest start finish handle".split(" ");

/**
 * @param {Body["spec"]} spec
 * @param {string} name
 */
function hasName({ role, tags = [], id, prefab }, name) {
  return [role, ...tags, ...(ROLES.includes(name) ? [] : [id, prefab])].includes(name);
}

/**
 * Returns the bodies that it adds.
 * @param {World} world
 * @param {Body} bird
 * @returns {Body[]}
 */
export function useAbility(world, bird) {
  const [{ spec, position, velocity }, { ability }, clearance] = [
    bird,
    bird.spec.behaviours,
    world.level.constants.ability_clearance,
  ];
  const [ahead, down] = [unit(velocity, [1, 0]), unit(world.level.settings.gravity, [0, 1])];
  if (ability?.ability === "split") {
    bird.velocity = turned(velocity, ability.split_turn);
    return Array.from({ length: ability.split_count - 1 }, (_, index) => {
      const lane = Math.ceil((index + 1) / 2) * (index % 2 ? 1 : -1);
      const beside = plus(position, times(turned(ahead, 90), lane * (widthOf(spec) + clearance)));
      return world.add(spec, beside, turned(velocity, lane * ability.split_angle + ability.split_turn), bird.rotation);
    });
  }
  if (ability?.ability === "egg") {
    const egg = world.level.spawned[ability.egg];
    bird.velocity = minus(velocity, times(down, ability.egg_lift));
    return [
      world.add(
        egg,
        plus(position, times(down, (widthOf(spec) + widthOf(egg)) / 2 + clearance)),
        times(down, ability.egg_speed),
      ),
    ];
  }
  if (ability?.ability === "boost") bird.velocity = plus(velocity, times(ahead, ability.boost));
  if (ability?.ability === "explode") world.destroy(bird);
  if (ability?.ability === "home") startHoming(world, bird);
  return [];
}

/** @param {Body["spec"]} spec */
function widthOf({ shape, convex_parts }) {
  const along = [0, 1].map((axis) => convex_parts.flat().map((corner) => corner[axis]));
  return shape.type === "circle"
    ? 2 * shape.radius
    : Math.max(...along.map((values) => Math.max(...values) - Math.min(...values)));
}

/**
 * @param {World} world
 * @param {Body} bird
 */
function startHoming(world, bird) {
  const distance = (/** @type {Body} */ pig) => length(minus(pig.position, bird.position));
  world.homing.set(bird, world.pigs.sort((a, b) => distance(a) - distance(b))[0]);
}

/**
 * @param {NonNullable<Behaviours["path"]>} path
 * @param {number} seconds
 * @returns {Point}
 */
function placeOn({ round, path_speed, path_ramp, path_mode }, seconds) {
  const all = round
    .slice(1)
    .map((to, index) => ({ from: round[index], to, cruise: length(minus(to, round[index])) / path_speed }));
  const legs = all.filter(({ cruise }) => cruise > 0).map((leg) => ({ ...leg, ramp: Math.min(path_ramp, leg.cruise) }));
  const period = legs.reduce((sum, { cruise, ramp }) => sum + cruise + ramp, 0);
  let t = path_mode === "once" ? seconds : seconds % period;
  for (const { from, to, cruise, ramp } of legs) {
    if (t < cruise + ramp) {
      const covered =
        t < ramp ? t ** 2 / (2 * ramp) : t > cruise ? cruise - (cruise + ramp - t) ** 2 / (2 * ramp) : t - ramp / 2;
      return plus(from, times(minus(to, from), covered / cruise));
    }
    t -= cruise + ramp;
  }
  return round[round.length - 1];
}

/**
 * @param {Body} bumper
 * @param {number} speed
 */
function kick(bumper, speed) {
  for (const [body, away] of bumper.contacts().filter(([body]) => body.spec.body === "dynamic")) {
    body.velocity = plus(body.velocity, times(away, Math.max(0, speed - dot(body.velocity, away))));
  }
}

/**
 * @param {World} world
 * @param {Body} body
 */
function limitMotion({ level: { constants } }, body) {
  if (body.spec.speed_limit !== null) body.velocity = capped(body.velocity, body.spec.speed_limit);
  if (body.spec.faces) {
    const [x, y] = turned(body.velocity, -body.rotation);
    body.spin =
      Math.hypot(x, y) > constants.facing_min_speed ? (Math.atan2(y, x) / radians(1)) * constants.facing_rate : 0;
  }
}

/**
 * @param {World} world
 * @param {NonNullable<Behaviours["zone"]>} zone
 * @param {Body} area
 * @param {Body} visitor
 */
function act(world, zone, area, visitor) {
  const [rate, least, { velocity }] = [
    world.level.units.steps_per_second,
    world.level.constants.zone_min_speed,
    visitor,
  ];
  if (zone.zone === "wind") visitor.accelerate(turned(zone.wind, area.rotation));
  if (zone.zone === "pickup") world.destroy(area);
  if (zone.zone === "hazard") {
    if (zone.zone_damage === null) return world.destroy(visitor);
    world.damage(visitor, zone.zone_damage / rate);
    if (visitor.health !== null) visitor.wake();
  }
  if ((zone.zone !== "speed" && zone.zone !== "launch") || length(velocity) < least) return;
  let wanted;
  if (zone.zone === "speed") {
    wanted = times(unit(velocity), zone.zone_speed);
  } else {
    const way = minus(plus(area.position, turned(zone.zone_target, area.rotation)), visitor.position);
    const gravity = times(world.level.settings.gravity, visitor.spec.gravity_scale);
    const across = turned(unit(gravity), 90);
    const t = dot(way, across) / dot(velocity, across);
    const getsThere = Math.abs(dot(velocity, across)) > least && t > 2 / rate;
    wanted = getsThere ? minus(times(way, 1 / t), times(gravity, t / 2)) : times(unit(way), length(velocity));
  }
  visitor.accelerate(times(minus(wanted, velocity), Math.min(zone.zone_rate, rate)));
}

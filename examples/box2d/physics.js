// Box2D in a level's own units. It is given y down as it is, so its positive turns are clockwise on screen too.

/** @import { Joint, Level, Point, Spec } from "./level.js" */
import loadBox2D from "box2d3-wasm";
import { length, minus, plus, radians, times } from "./vectors.js";

const b2 = await loadBox2D();
const SUBSTEPS = 4;
/** In metres, for a slider's open end. */
const OPEN = 1e4;
/** In radians. Box2D's hinge limits stop short of half a turn. */
const WIDEST_LIMIT = 0.75 * Math.PI;
/** In m/s. What is driven sleeps only when it is this slow. */
const STILL = 1e-4;

/** @typedef {ReturnType<typeof b2.b2CreateBody>} BodyId */
/** @typedef {ReturnType<typeof b2.b2CreateCircleShape>} ShapeId */
/** @typedef {ReturnType<typeof b2.b2CreateWeldJoint>} JointId */
/** @typedef {{ pair: [Body, Body], speed: number }} Touch */

/**
 * Box2D's objects live in its own memory. These are freed at the next step.
 * @type {{ delete(): void }[]}
 */
const temporaries = [];
/** @type {<T extends { delete(): void }>(object: T) => T} */
const temporary = (object) => {
  temporaries.push(object);
  return object;
};

export class Body {
  /** @type {ShapeId[]} */
  shapes = [];
  /** @type {Set<Body>} */
  #visitors = new Set();

  /**
   * @param {Physics} physics
   * @param {Spec} spec
   * @param {BodyId} id
   */
  constructor(physics, spec, id) {
    this.physics = physics;
    this.spec = spec;
    this.id = id;
    this.health = spec.health;
    this.isMachine = spec.body === "kinematic";
    this.isJoined = false;
  }

  get position() {
    return this.physics.pixels(b2.b2Body_GetPosition(this.id));
  }

  get centreOfMass() {
    return this.physics.pixels(b2.b2Body_GetWorldCenterOfMass(this.id));
  }

  get rotation() {
    return b2.b2Rot_GetAngle(temporary(b2.b2Body_GetRotation(this.id))) / radians(1);
  }

  get velocity() {
    return this.physics.pixels(b2.b2Body_GetLinearVelocity(this.id));
  }

  set velocity(velocity) {
    b2.b2Body_SetLinearVelocity(this.id, this.physics.metres(velocity));
  }

  get spin() {
    return b2.b2Body_GetAngularVelocity(this.id) / radians(1);
  }

  set spin(spin) {
    b2.b2Body_SetAngularVelocity(this.id, radians(spin));
  }

  /** Whether it is dynamic, and not asleep. */
  get isActive() {
    return this.spec.body === "dynamic" && b2.b2Body_IsAwake(this.id);
  }

  /**
   * Keeps it awake, however slowly it moves, while a machine or a force drives it or it falls freely.
   * @param {boolean} isPushed
   * @param {boolean} hasGravity
   */
  guardSleep(isPushed, hasGravity) {
    const { sleepThreshold, units } = this.physics;
    const speed = length(this.velocity);
    if (!b2.b2Body_IsAwake(this.id) || speed > sleepThreshold * units.pixels_per_metre) return;
    const touched = this.contacts().map(([body]) => body);
    const isFalling = speed > 0 && hasGravity && this.spec.gravity_scale !== 0 && !touched.length && !this.isJoined;
    const isDriven = this.isMachine || isPushed || isFalling || touched.some(({ spec }) => spec.behaviours.belt);
    b2.b2Body_SetSleepThreshold(this.id, isDriven ? STILL : sleepThreshold);
  }

  /**
   * Topple damps once after each step, and Box2D's own damping before each substep.
   * @param {number} seconds
   */
  damp(seconds) {
    const { damping, spin_damping } = this.spec;
    if (!(damping || spin_damping) || !b2.b2Body_IsAwake(this.id)) return;
    this.velocity = times(this.velocity, 1 / (1 + damping * seconds));
    this.spin /= 1 + spin_damping * seconds;
  }

  wake() {
    b2.b2Body_SetAwake(this.id, true);
  }

  /** @param {Point} acceleration Throughout the next step. */
  accelerate(acceleration) {
    this.physics.forces.push([this, times(acceleration, this.spec.mass)]);
  }

  /** @param {Point} point */
  distanceTo(point) {
    const nearest = this.shapes.map((shape) =>
      this.physics.pixels(b2.b2Shape_GetClosestPoint(shape, this.physics.metres(point))),
    );
    return Math.min(...nearest.map((at) => length(minus(at, point))));
  }

  /** The bodies that overlap a sensor, or have just passed through it. Ask once in each step. */
  visitors() {
    /** @type {ShapeId[]} */
    const shapes = this.shapes.flatMap((shape) => [
      ...b2.b2Shape_GetSensorData(shape, b2.b2Shape_GetSensorCapacity(shape)),
    ]);
    const seen = shapes.filter((shape) => b2.b2Shape_IsValid(shape)).map((shape) => this.physics.ownerOf(shape));
    // Box2D counts a fast body for the step in which it leaves, too.
    const hasLeft = (/** @type {Body} */ body) =>
      this.#visitors.has(body) &&
      body.spec.shape.type === "circle" &&
      this.distanceTo(body.position) > body.spec.shape.radius;
    this.#visitors = new Set(seen.filter((body) => !hasLeft(body)));
    return this.#visitors;
  }

  /**
   * Those that pressed on it in the last step, each with the way that leads from it.
   * @returns {[Body, Point][]}
   */
  contacts() {
    const near = [...b2.b2Body_GetContactData(this.id, b2.b2Body_GetContactCapacity(this.id))];
    const presses = (/** @type {typeof near[0]} */ { manifold }) =>
      Array.from({ length: manifold.pointCount }, (_, index) => manifold.GetPoint(index).totalNormalImpulse).some(
        (impulse) => impulse > 0,
      );
    return near.filter(presses).map((contact) => {
      const [a, b] = [contact.shapeIdA, contact.shapeIdB].map((shape) => this.physics.ownerOf(shape));
      const { x, y } = contact.manifold.normal;
      return a === this ? [b, [x, y]] : [a, [-x, -y]];
    });
  }
}

export class Physics {
  /** @type {Map<number, Body>} */
  #owners = new Map();
  /** @type {{ id: JointId, joint: Joint }[]} */
  #breakable = [];
  /** @type {Set<Body>} */
  #moving = new Set();
  /**
   * The hinges whose limits are too wide for Box2D, with the radians that each has turned.
   * @type {{ id: JointId, limits: number[], angle: number }[]}
   */
  #wideHinges = [];
  /**
   * For the next step.
   * @type {[Body, Point][]}
   */
  forces = [];
  /** The polygons that Box2D would not take. */
  refused = 0;

  /** @param {Level} level */
  constructor({ units, settings }) {
    this.units = units;
    this.hasGravity = length(settings.gravity) > 0;
    const def = temporary(b2.b2DefaultWorldDef());
    def.gravity = this.metres(settings.gravity);
    def.hitEventThreshold = settings.hit_speed / units.pixels_per_metre;
    this.id = b2.b2CreateWorld(def);
    const plain = temporary(b2.b2DefaultBodyDef());
    this.fixed = b2.b2CreateBody(this.id, plain);
    this.sleepThreshold = plain.sleepThreshold;
  }

  destroy() {
    b2.b2DestroyWorld(this.id);
  }

  /** @param {Point} point */
  metres([x, y]) {
    return temporary(new b2.b2Vec2(x / this.units.pixels_per_metre, y / this.units.pixels_per_metre));
  }

  /**
   * @param {{ x: number, y: number, delete(): void }} vector
   * @returns {Point}
   */
  pixels(vector) {
    return [temporary(vector).x * this.units.pixels_per_metre, vector.y * this.units.pixels_per_metre];
  }

  /** @param {ShapeId} shape */
  ownerOf(shape) {
    return /** @type {Body} */ (this.#owners.get(shape.index1));
  }

  /**
   * @param {Spec} spec
   * @param {Point} position
   * @param {number} rotation
   * @param {Point} velocity
   */
  add(spec, position, rotation, velocity) {
    const def = Object.assign(temporary(b2.b2DefaultBodyDef()), {
      type: b2.b2BodyType[`b2_${spec.body}Body`],
      position: this.metres(position),
      rotation: rotationOf(rotation),
      linearVelocity: this.metres(velocity),
      angularVelocity: radians(spec.spin),
      gravityScale: spec.gravity_scale,
      isAwake: !spec.asleep,
      isBullet: spec.continuous,
    });
    const body = new Body(this, spec, b2.b2CreateBody(this.id, def));
    const shape = Object.assign(temporary(b2.b2DefaultShapeDef()), {
      density: spec.density,
      isSensor: spec.sensor,
      enableSensorEvents: true,
      enableContactEvents: true,
      enableHitEvents: true,
    });
    const tangentSpeed = -(spec.behaviours.belt?.belt ?? 0) / this.units.pixels_per_metre;
    shape.material = Object.assign(shape.material, {
      friction: spec.friction,
      restitution: spec.restitution,
      tangentSpeed,
    });
    if (spec.shape.type === "circle") {
      const circle = Object.assign(temporary(new b2.b2Circle()), {
        center: this.metres([0, 0]),
        radius: spec.shape.radius / this.units.pixels_per_metre,
      });
      body.shapes.push(b2.b2CreateCircleShape(body.id, shape, circle));
    }
    for (const part of spec.convex_parts) {
      const hull =
        part.length <= 8 ? temporary(b2.b2ComputeHull(part.map((corner) => this.metres(corner)))) : undefined;
      if (hull?.count) body.shapes.push(b2.b2CreatePolygonShape(body.id, shape, temporary(b2.b2MakePolygon(hull, 0))));
      else this.refused += 1;
    }
    for (const { index1 } of body.shapes) this.#owners.set(index1, body);
    if (spec.upright && spec.body === "dynamic") {
      // A motion lock would also stop the spin that it starts with.
      b2.b2Body_SetMassData(
        body.id,
        Object.assign(temporary(b2.b2Body_GetMassData(body.id)), { rotationalInertia: 0 }),
      );
    }
    // Adding a shape moves the centre of mass, and Box2D then changes the velocity of a body that spins.
    if (spec.spin) body.velocity = velocity;
    if (spec.body !== "static") this.#moving.add(body);
    return body;
  }

  /** @param {Body} body */
  remove(body) {
    this.#moving.delete(body);
    b2.b2DestroyBody(body.id);
  }

  /**
   * Box2D measures B against A, and a level `a` against `b`, so the two change places.
   * @param {Joint} joint
   * @param {Body} a
   * @param {Body | undefined} b
   */
  join(joint, a, b) {
    const axis = joint.kind === "slider" ? (joint.axis ?? 0) : 0;
    /** @type {(body: Body | undefined, anchor: Point) => InstanceType<typeof b2.b2Transform>} */
    const frame = (body, anchor) =>
      Object.assign(temporary(new b2.b2Transform()), {
        p: temporary(b2.b2Body_GetLocalPoint(body?.id ?? this.fixed, this.metres(anchor))),
        q: rotationOf(axis - (body?.rotation ?? 0)),
      });
    /** @type {<Def extends { base: object, delete(): void }>(def: Def, fields?: Partial<Def>) => Def} */
    const filled = (def, fields) => {
      const ends = {
        bodyIdA: b?.id ?? this.fixed,
        bodyIdB: a.id,
        localFrameA: frame(b, joint.anchor_b),
        localFrameB: frame(a, joint.anchor_a),
      };
      return Object.assign(temporary(def), fields, {
        base: Object.assign(def.base, ends, { collideConnected: joint.collide }),
      });
    };
    const inMetres = (/** @type {number} */ pixels) => pixels / this.units.pixels_per_metre;
    let id;
    if (joint.kind === "weld") {
      id = b2.b2CreateWeldJoint(this.id, filled(b2.b2DefaultWeldJointDef()));
    } else if (joint.kind === "rope" || joint.kind === "spring") {
      const give =
        joint.kind === "rope"
          ? { hertz: 0, enableLimit: true, maxLength: inMetres(joint.length) }
          : { hertz: joint.frequency, dampingRatio: joint.damping };
      id = b2.b2CreateDistanceJoint(
        this.id,
        filled(b2.b2DefaultDistanceJointDef(), { length: inMetres(joint.length), enableSpring: true, ...give }),
      );
    } else {
      const [converted, widest] = joint.kind === "hinge" ? [radians, WIDEST_LIMIT] : [inMetres, OPEN];
      const limits = [converted(joint.limits[0] ?? -Infinity), converted(joint.limits[1] ?? Infinity)];
      const [lower, upper] = limits.map((limit) => clamped(limit, widest));
      const travel = {
        enableLimit: joint.limits.some((limit) => limit !== null),
        enableMotor: joint.motor !== null,
        motorSpeed: converted(joint.motor ?? 0),
      };
      id =
        joint.kind === "hinge"
          ? b2.b2CreateRevoluteJoint(
              this.id,
              filled(b2.b2DefaultRevoluteJointDef(), {
                ...travel,
                lowerAngle: lower,
                upperAngle: upper,
                maxMotorTorque: joint.motor_force,
              }),
            )
          : b2.b2CreatePrismaticJoint(
              this.id,
              filled(b2.b2DefaultPrismaticJointDef(), {
                ...travel,
                lowerTranslation: lower,
                upperTranslation: upper,
                maxMotorForce: joint.motor_force,
              }),
            );
      if (joint.kind === "hinge" && travel.enableLimit && limits.some((limit) => Math.abs(limit) > widest))
        this.#wideHinges.push({ id, limits, angle: 0 });
    }
    for (const body of b ? [a, b] : [a]) {
      body.isJoined = true;
      body.isMachine ||= "motor" in joint && Boolean(joint.motor);
    }
    if (joint.break !== null || joint.break_torque !== null) this.#breakable.push({ id, joint });
  }

  /**
   * Returns the pairs that closed faster than `hit_speed`, and those that began to touch.
   * @returns {{ hits: Touch[], touches: [Body, Body][] }}
   */
  step() {
    for (const object of temporaries.splice(0)) object.delete();
    this.#followHinges();
    const pushed = new Set(this.forces.map(([body]) => body));
    for (const body of this.#moving) body.guardSleep(pushed.has(body), this.hasGravity);
    const loads = this.#breakable
      .filter(({ id }) => b2.b2Joint_IsValid(id))
      .map((held) => ({ ...held, force: /** @type {Point} */ ([0, 0]), torque: 0 }));
    // Box2D tells a joint's load in the last substep only, which a blow can miss. So each is then a step of its own.
    const [parts, forces] = [
      loads.length ? SUBSTEPS : 1,
      this.forces.splice(0).filter(([body]) => b2.b2Body_IsValid(body.id)),
    ];
    const contacts = Array.from({ length: parts }, () => {
      for (const [body, force] of forces) b2.b2Body_ApplyForceToCenter(body.id, this.metres(force), true);
      b2.b2World_Step(this.id, 1 / this.units.steps_per_second / parts, SUBSTEPS / parts);
      for (const body of this.#moving) body.damp(1 / this.units.steps_per_second / parts);
      for (const load of loads) {
        const { x, y } = temporary(b2.b2Joint_GetConstraintForce(load.id));
        load.force = plus(load.force, times([x, y], 1 / parts));
        load.torque += b2.b2Joint_GetConstraintTorque(load.id) / parts;
      }
      return this.#contacts();
    });
    for (const { id, joint, force, torque } of loads) {
      if (length(force) > (joint.break ?? Infinity) || Math.abs(torque) > (joint.break_torque ?? Infinity))
        b2.b2DestroyJoint(id, true);
    }
    return { hits: contacts.flatMap(({ hits }) => hits), touches: contacts.flatMap(({ touches }) => touches) };
  }

  /** Turns each wide hinge's frame to where the hinge is, and gives it what is left of its limits from there. */
  #followHinges() {
    for (const hinge of this.#wideHinges.filter(({ id }) => b2.b2Joint_IsValid(id))) {
      const [turn, frame] = [b2.b2RevoluteJoint_GetAngle(hinge.id), temporary(b2.b2Joint_GetLocalFrameA(hinge.id))];
      hinge.angle += turn;
      frame.q = rotationOf((Math.atan2(frame.q.s, frame.q.c) + turn) / radians(1));
      b2.b2Joint_SetLocalFrameA(hinge.id, frame);
      const [lower, upper] = hinge.limits.map((limit) => clamped(limit - hinge.angle, WIDEST_LIMIT));
      b2.b2RevoluteJoint_SetLimits(hinge.id, lower, upper);
    }
  }

  /** @returns {{ hits: Touch[], touches: [Body, Body][] }} */
  #contacts() {
    const events = temporary(b2.b2World_GetContactEvents(this.id));
    /** @type {(event: { shapeIdA: ShapeId, shapeIdB: ShapeId }) => [Body, Body]} */
    const pairOf = (event) => [this.ownerOf(event.shapeIdA), this.ownerOf(event.shapeIdB)];
    const hits = Array.from({ length: events.hitCount }, (_, index) => events.GetHitEvent(index));
    return {
      hits: hits.map((hit) => ({ pair: pairOf(hit), speed: hit.approachSpeed * this.units.pixels_per_metre })),
      touches: Array.from({ length: events.beginCount }, (_, index) => pairOf(events.GetBeginEvent(index))),
    };
  }
}

/**
 * @param {number} value
 * @param {number} most Either way.
 */
function clamped(value, most) {
  return Math.max(-most, Math.min(value, most));
}

/**
 * `b2MakeRot` is only accurate to a tenth of a degree.
 * @param {number} degrees
 */
function rotationOf(degrees) {
  return Object.assign(temporary(b2.b2MakeRot(0)), { c: Math.cos(radians(degrees)), s: Math.sin(radians(degrees)) });
}

/** The keys of docs/level.schema.json that the loader reads. */

export type Point = [number, number];

export interface Surface {
  friction: number;
  restitution: number;
}

export interface Behaviours {
  path?: { round: Point[]; path_speed: number; path_ramp: number; path_mode: string };
  tap?: object;
  belt?: { belt: number };
  bumper?: { kick: number };
  blast?: {
    blast: number;
    blast_push: number;
    blast_damage: number;
    blast_mass: number;
    blast_falloff: "linear" | "linear-to-centre" | "inverse" | null;
    blast_spares: string | null;
    fuse: number | null;
  };
  fracture?: { fracture: number };
  zone?: { zone_for: string | null } & (
    | { zone: "wind"; wind: Point }
    | { zone: "speed"; zone_speed: number; zone_rate: number }
    | { zone: "launch"; zone_target: Point; zone_rate: number }
    | { zone: "hazard"; zone_damage: number | null }
    | { zone: "pickup" | "grab" | "keep-out" }
  );
  ability?:
    | { ability: "split"; split_count: number; split_angle: number; split_turn: number }
    | { ability: "boost"; boost: number }
    | { ability: "explode" }
    | { ability: "egg"; egg: string; egg_speed: number; egg_lift: number }
    | { ability: "home"; top_speed: number; top_force: number };
  decoration?: object;
}

export interface Spec extends Surface {
  prefab?: string;
  id?: string | null;
  tags?: string[];
  role: string;
  material: string;
  body: "dynamic" | "static" | "kinematic";
  shape: { type: "circle"; radius: number } | { type: "box" | "polygon" };
  convex_parts: Point[][];
  density: number;
  mass: number;
  health: number | null;
  toughness: number;
  defence: number;
  multipliers: [string, number][];
  points: number;
  velocity: Point;
  spin: number;
  damping: number;
  spin_damping: number;
  gravity_scale: number;
  speed_limit: number | null;
  asleep: boolean;
  upright: boolean;
  faces: boolean;
  continuous: boolean;
  sensor: boolean;
  moves: boolean;
  passes?: string[];
  one_way?: boolean;
  stopped?: boolean;
  behaviours: Behaviours;
}

export type Joint = {
  line: number;
  cut?: boolean;
  stopped?: boolean;
  a: number;
  b: number | null;
  anchor_a: Point;
  anchor_b: Point;
  collide: boolean;
  break: number | null;
  break_torque: number | null;
} & (
  | {
      kind: "hinge" | "slider";
      limits: [number | null, number | null];
      motor: number | null;
      motor_force: number;
      axis?: number;
    }
  | { kind: "weld" }
  | { kind: "rope"; length: number }
  | { kind: "spring"; length: number; frequency: number; damping: number }
);

export interface Shot {
  start: Point;
  velocity: Point;
  wait: number | null;
  timed: boolean;
  tap: number | null;
  tolerance: number | null;
}

export interface Tiles {
  material: string;
  solids: Point[][][];
}

export interface Level {
  units: { pixels_per_metre: number; steps_per_second: number };
  constants: Record<string, number>;
  settings: {
    title: string;
    rules: string;
    start?: "at-once" | "after-moves";
    max_moves?: number | null;
    time_limit?: number | null;
    gravity: Point;
    bounds: (number | null)[];
    damage_by: "normal-speed" | "relative-speed" | "momentum";
    damage_scale: number;
    hit_speed: number;
    grace: number;
    next_bird: "at-rest" | "at-hit";
    turn_limit: number;
  };
  ground: { x: number; y: number; width: number; height: number; material: string } | null;
  tiles: Tiles | null;
  tile_layers: Tiles[];
  materials: Record<string, Surface>;
  objects: (Spec & { line: number; x: number; y: number; rotation: number })[];
  joints: Joint[];
  tray?: { line: number }[];
  goals?: { line: number; kind: "win" | "lose" | "star" }[];
  switches?: { line: number }[];
  birds: string[];
  spawned: Record<string, Spec>;
  solution_shots: Shot[] | null;
}

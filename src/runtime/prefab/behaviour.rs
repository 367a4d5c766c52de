//! What an object does beyond falling and breaking.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use super::role::{ANY_ROLE, Role};
use super::{Selector, Spec};
use crate::runtime::geometry::{Point, point};
use crate::runtime::syntax::{Choice, Field, Kind, Name, Quantity, choice, field};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathMode {
    BackAndForth,
    Loop,
    Once,
}

/// What the player's tap does to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnTap {
    Off,
    Remove,
    Signal,
}

/// What a zone does to the bodies in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Off,
    Wind,
    Speed,
    Launch,
    Hazard,
    Pickup,
    Grab,
    KeepOut,
}

/// What a bird does on a tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Off,
    Split,
    Boost,
    Explode,
    Egg,
    Home,
}

/// How a blast weakens with distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Falloff {
    Linear,
    LinearToCentre,
    Inverse,
    Off,
}

choice!(Falloff { Linear "linear", LinearToCentre "linear-to-centre", Inverse "inverse", Off "none" });
choice!(PathMode { BackAndForth "back-and-forth", Loop "loop", Once "once" });
choice!(OnTap { Off "none", Remove "remove", Signal "signal" });
choice!(Zone { Off "none", Wind "wind", Speed "speed", Launch "launch", Hazard "hazard", Pickup "pickup", Grab "grab", KeepOut "keep-out" });
choice!(Ability { Off "none", Split "split", Boost "boost", Explode "explode", Egg "egg", Home "home" });

/// Each member is described in [`BEHAVIOUR_FIELDS`].
#[derive(Clone, Debug, PartialEq)]
pub struct Behaviours {
    pub blast: f64,
    pub blast_push: f64,
    pub blast_damage: f64,
    pub blast_falloff: Falloff,
    pub blast_mass: f64,
    pub blast_spares: Option<Role>,
    pub multipliers: Vec<(Name, f64)>,
    pub fuse: Option<f64>,
    pub fracture: u32,
    pub path: Vec<Point>,
    pub path_speed: f64,
    pub path_mode: PathMode,
    pub path_ramp: f64,
    pub belt: f64,
    pub kick: f64,
    pub zone: Zone,
    pub zone_for: Option<Selector>,
    pub wind: Point,
    pub zone_speed: f64,
    pub zone_target: Point,
    pub zone_rate: f64,
    pub zone_damage: Option<f64>,
    pub ability: Ability,
    pub split_count: u32,
    pub split_angle: f64,
    pub split_turn: f64,
    pub boost: f64,
    pub egg: Name,
    pub egg_speed: f64,
    pub egg_lift: f64,
    pub top_speed: f64,
    pub top_force: f64,
    pub steers: bool,
    pub quarry: Option<Selector>,
    pub seek: f64,
    pub pursue: f64,
    pub separate: f64,
    pub spacing: f64,
    pub wander: f64,
    pub alarm: f64,
    pub faces: bool,
    pub speed_limit: Option<f64>,
    pub run_speed: f64,
    pub run_force: f64,
    pub jump_speed: f64,
    pub spawns: Option<Name>,
    pub energy: f64,
    pub frames: Vec<Name>,
    pub frame_rate: f64,
    pub jump_sprite: Option<Name>,
    pub asleep: bool,
    pub damping: f64,
    pub spin_damping: f64,
    pub gravity_scale: f64,
    pub upright: bool,
    pub decor: bool,
    pub parallax: f64,
    pub tray: bool,
    pub turnable: bool,
    pub on_tap: OnTap,
    pub stopped: bool,
    pub passes: Vec<Name>,
    pub one_way: bool,
}

static PLAIN: LazyLock<Arc<Behaviours>> = LazyLock::new(|| {
    Arc::new(Behaviours {
        blast: 0.0,
        blast_push: 600.0,
        blast_damage: 5.0,
        blast_falloff: Falloff::Linear,
        blast_mass: 1.0,
        blast_spares: None,
        multipliers: Vec::new(),
        fuse: None,
        fracture: 0,
        path: Vec::new(),
        path_speed: 80.0,
        path_mode: PathMode::BackAndForth,
        path_ramp: 0.4,
        belt: 0.0,
        kick: 0.0,
        zone: Zone::Off,
        zone_for: None,
        wind: point(300.0, 0.0),
        zone_speed: 400.0,
        zone_target: point(300.0, 0.0),
        zone_rate: 6.0,
        zone_damage: None,
        ability: Ability::Off,
        split_count: 3,
        split_angle: 10.0,
        split_turn: 0.0,
        boost: 500.0,
        egg: "egg".into(),
        egg_speed: 400.0,
        egg_lift: 400.0,
        top_speed: 600.0,
        top_force: 1800.0,
        steers: false,
        quarry: None,
        seek: 0.0,
        pursue: 0.0,
        separate: 0.0,
        spacing: 60.0,
        wander: 0.0,
        alarm: 0.0,
        faces: false,
        speed_limit: None,
        run_speed: 0.0,
        run_force: 1400.0,
        jump_speed: 600.0,
        spawns: None,
        energy: 0.0,
        frames: Vec::new(),
        frame_rate: 10.0,
        jump_sprite: None,
        asleep: false,
        damping: 0.0,
        spin_damping: 0.0,
        gravity_scale: 1.0,
        upright: false,
        decor: false,
        parallax: 1.0,
        tray: false,
        turnable: false,
        on_tap: OnTap::Off,
        stopped: false,
        passes: Vec::new(),
        one_way: false,
    })
});

/// Few objects change any of these, so they share one copy until they do.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedBehaviours(Arc<Behaviours>);

impl SharedBehaviours {
    pub fn are_plain(&self) -> bool {
        Arc::ptr_eq(&self.0, &PLAIN) || self.0 == *PLAIN
    }
}

impl Default for SharedBehaviours {
    fn default() -> Self {
        Self(PLAIN.clone())
    }
}

impl Deref for SharedBehaviours {
    type Target = Behaviours;

    fn deref(&self) -> &Behaviours {
        &self.0
    }
}

impl DerefMut for SharedBehaviours {
    fn deref_mut(&mut self) -> &mut Behaviours {
        Arc::make_mut(&mut self.0)
    }
}

const fn amount(unit: &'static str) -> Kind {
    Kind::Number(Quantity::new(0.0, 1e6, unit))
}

const ACCELERATION: Quantity = Quantity::new(-1e6, 1e6, "px/s²");
const RATE: Kind = Kind::Number(Quantity::new(0.0, 1000.0, "/s"));
const SECONDS: Quantity = Quantity::new(0.0, 3600.0, "s");
const WEIGHT: Kind = Kind::Number(Quantity::new(0.0, 100.0, "×"));

#[rustfmt::skip]
pub static BEHAVIOUR_FIELDS: &[Field<Spec>] = &[
    field!(Play in Behaviour, behaviours.blast, "Reach", amount("px"), "How far its explosion reaches when it is destroyed; 0 for none"),
    field!(Play in Behaviour, behaviours.blast_push, "Push", amount("px/s"), "The speed that the explosion gives a body of 1 kg at its centre"),
    field!(Play in Behaviour, behaviours.blast_damage, "Damage", Kind::Number(Quantity::new(0.0, 1e12, "")),
        "The health that the explosion takes at its centre"),
    field!(Play in Behaviour, behaviours.blast_falloff, "Falls off", Falloff::KIND,
        "Evenly by the distance to a body's surface or to its centre, as 50 px over that distance, or not at all"),
    field!(Play in Behaviour, behaviours.blast_mass, "Least mass", amount("kg"), "A lighter body is thrown no faster than one of this mass"),
    field!(Play in Behaviour, behaviours.blast_spares, "Spares", ANY_ROLE, "The role that the explosion leaves alone"),
    field!(Play in Rules, behaviours.multipliers, "Multipliers", Kind::Multipliers, "What its hits on each material are multiplied by"),
    field!(Play in Behaviour, behaviours.fuse, "Fuse", Kind::Number(SECONDS.or_none()), "It is destroyed this long after its first hit"),
    field!(Play in Behaviour, behaviours.fracture, "Pieces", Kind::Number(Quantity::whole(0.0, 256.0)),
        "The number of pieces that it breaks into; 0 to vanish"),

    field!(Play in Behaviour, behaviours.path, "Points", Kind::Points, "Where it travels, relative to its own position. A path makes it kinematic"),
    field!(Play in Behaviour, behaviours.path_speed, "Speed", amount("px/s"), "Between two points of its path"),
    field!(Play in Behaviour, behaviours.path_mode, "At the end", PathMode::KIND, "Whether it turns round at the last point, goes on to its start, or stops there"),
    field!(Play in Behaviour, behaviours.path_ramp, "Ramp", Kind::Number(SECONDS), "How long it takes to start and to stop at each point"),
    field!(Play in Behaviour, behaviours.belt, "Speed", Kind::Number(Quantity::new(-1e6, 1e6, "px/s")),
        "Its surface runs clockwise, so a positive speed carries things on top to the right"),
    field!(Play in Behaviour, behaviours.kick, "Kick", amount("px/s"), "What touches it leaves at least this fast"),

    field!(Play in Behaviour, behaviours.zone, "Kind", Zone::KIND, "Makes it an area that acts on the bodies in it"),
    field!(Play in Behaviour, behaviours.zone_for, "Acts on", Kind::Filter, "The name of what it acts on; none for every body"),
    field!(Play in Behaviour, behaviours.wind, "Wind", Kind::Numbers(&[("X", ACCELERATION), ("Y", ACCELERATION)]),
        "The push of a wind zone, along its own axes"),
    field!(Play in Behaviour, behaviours.zone_speed, "Speed", amount("px/s"), "The speed that a speed zone eases a body towards"),
    field!(Play in Behaviour, behaviours.zone_target, "Target", Kind::POINT, "Where a launch zone sends a body, relative to the zone"),
    field!(Play in Behaviour, behaviours.zone_rate, "Rate", RATE, "How quickly a speed or launch zone acts; from 60, at once"),
    field!(Play in Behaviour, behaviours.zone_damage, "Damage", Kind::Number(Quantity::new(0.0, 1e12, "/s").or_none()),
        "The health that a hazard takes in a second; none destroys anything at once"),

    field!(Play in Behaviour, behaviours.ability, "On a tap", Ability::KIND, "What a bird does when the player taps in flight"),
    field!(Play in Behaviour, behaviours.split_count, "Birds", Kind::Number(Quantity::whole(2.0, 12.0)), "How many birds it splits into"),
    field!(Play in Behaviour, behaviours.split_angle, "Apart", Kind::Number(Quantity::new(0.0, 180.0, "°")), "The angle between two split birds"),
    field!(Play in Behaviour, behaviours.split_turn, "Turn", Kind::Number(Quantity::new(-180.0, 180.0, "°")), "How far the split birds all turn clockwise"),
    field!(Play in Behaviour, behaviours.boost, "Boost", amount("px/s"), "The speed that a boost adds along its path"),
    field!(Play in Behaviour, behaviours.egg, "Egg", Kind::Prefab, "The prefab that it drops"),
    field!(Play in Behaviour, behaviours.egg_speed, "Throw", amount("px/s"), "How fast the egg starts downwards"),
    field!(Play in Behaviour, behaviours.egg_lift, "Lift", amount("px/s"), "The speed that the bird gains upwards"),
    field!(Play in Behaviour, behaviours.top_speed, "Top speed", amount("px/s"), "The fastest that it steers itself"),
    field!(Play in Behaviour, behaviours.top_force, "Top force", amount("px/s²"), "The hardest that it steers, for each kilogram"),

    field!(Play in Behaviour, behaviours.steers, "Steers", Kind::Flag, "It moves itself, by the sum of its weighted urges"),
    field!(Play in Behaviour, behaviours.quarry, "Quarry", Kind::Selector, "It seeks and pursues the nearest object of this name"),
    field!(Play in Behaviour, behaviours.seek, "Seek", WEIGHT, "The weight of heading for where its quarry is; 1 asks for top speed"),
    field!(Play in Behaviour, behaviours.pursue, "Pursue", WEIGHT, "The weight of heading for where its quarry is going to be"),
    field!(Play in Behaviour, behaviours.separate, "Separate", WEIGHT, "The weight of keeping away from others of its role that steer"),
    field!(Play in Behaviour, behaviours.spacing, "Spacing", Kind::Number(Quantity::new(1.0, 1000.0, "px")), "How far apart it wants their centres"),
    field!(Play in Behaviour, behaviours.wander, "Wander", WEIGHT, "The weight of roaming about the place where it began"),
    field!(Looks in Behaviour, behaviours.alarm, "Reddens", amount("px"), "It turns red as it comes nearer than this to its quarry; 0 for never"),
    field!(Play in Behaviour, behaviours.run_speed, "Speed", amount("px/s"), "It runs over whatever it stands on; 0 for no legs"),
    field!(Play in Behaviour, behaviours.run_force, "Force", amount("px/s²"), "How hard it speeds up and stops"),
    field!(Play in Behaviour, behaviours.jump_speed, "Jump", amount("px/s"), "How fast it leaves the ground"),
    field!(Play in Behaviour, behaviours.spawns, "Prefab", Kind::Prefab, "What a `spawn` switch brings out of it; also a pusher's missile, a nest's enemy or a start's runner"),
    field!(Play in Behaviour, behaviours.energy, "Energy", Kind::Number(Quantity::new(0.0, 100.0, "%")), "A pickup gives a runner this much; any other sensor fills it up to this"),
    field!(Looks in Behaviour, behaviours.frames, "Frames", Kind::Pictures, "Pictures shown in turn in place of the sprite, while the game runs"),
    field!(Looks in Behaviour, behaviours.frame_rate, "Rate", Kind::Number(Quantity::new(0.0, 60.0, "/s")), "The frames shown in a second"),
    field!(Looks in Behaviour, behaviours.jump_sprite, "In the air", Kind::Picture, "The picture of a runner that is off the ground"),
    field!(Play in Motion, behaviours.asleep, "Asleep", Kind::Flag, "Stays where it is, in mid-air too, until something touches it"),
    field!(Play in Motion, behaviours.stopped, "Stopped", Kind::Flag, "Its path, motion, belt or zone waits for a `start` switch"),
    field!(Play in Motion, behaviours.upright, "Upright", Kind::Flag, "Nothing that it meets can turn it"),
    field!(Play in Motion, behaviours.faces, "Faces ahead", Kind::Flag, "It turns its right side the way that it moves"),
    field!(Play in Motion, behaviours.speed_limit, "Speed limit", Kind::Number(Quantity::new(0.0, 1e6, "px/s").or_none()), "It is slowed to this after every step"),
    field!(Play in Motion, behaviours.damping, "Drag", RATE, "How quickly its speed dies away"),
    field!(Play in Motion, behaviours.spin_damping, "Spin drag", RATE, "How quickly its spin dies away"),
    field!(Play in Motion, behaviours.gravity_scale, "Gravity", Kind::Number(Quantity::new(-100.0, 100.0, "×")), "Its share of the level's gravity"),
    field!(Play in Physics, behaviours.passes, "Passes through", Kind::Selectors, "The names of what it does not collide with"),
    field!(Play in Physics, behaviours.one_way, "One way", Kind::Flag, "Things pass through it from below, and land on top. It turns with the object"),
    field!(Play in Behaviour, behaviours.tray, "In the tray", Kind::Flag, "It is not in the world until the player places it"),
    field!(Play in Behaviour, behaviours.turnable, "Turnable", Kind::Flag, "The player can turn it while placing it"),
    field!(Play in Behaviour, behaviours.on_tap, "When tapped", OnTap::KIND, "A tap removes it, or only signals to a `tapped` condition"),
    field!(Play in Behaviour, behaviours.decor, "Decoration", Kind::Flag, "It is only drawn, and has no body"),
    field!(Looks in Behaviour, behaviours.parallax, "Parallax", Kind::Number(Quantity::new(0.0, 10.0, "×")),
        "How fast decoration passes as the camera moves: under 1 is far, over 1 is near"),
];

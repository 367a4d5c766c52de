use crate::runtime::geometry::{Point, Pose};
use crate::runtime::syntax::{Field, Kind, Name, Properties, Quantity, choice, field};

/// The name that stands for the fixed world at either end of a joint.
pub const WORLD: &str = "world";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    Hinge,
    Weld,
    Rope,
    Spring,
    Slider,
}

choice!(JointKind { Hinge "hinge", Weld "weld", Rope "rope", Spring "spring", Slider "slider" });

impl JointKind {
    pub fn has_pivot(self) -> bool {
        matches!(self, Self::Hinge | Self::Slider)
    }

    /// The keys that it takes.
    pub fn fields(self) -> &'static [Field<JointOptions>] {
        match self {
            Self::Hinge => HINGE_FIELDS,
            Self::Weld => &[ANCHOR_A, BREAK, BREAK_TORQUE, COLLIDE, CUT, ID, TAGS],
            Self::Rope => &[ANCHOR_A, ANCHOR_B, LENGTH, BREAK, COLLIDE, CUT, ID, TAGS],
            Self::Spring => SPRING_FIELDS,
            Self::Slider => SLIDER_FIELDS,
        }
    }
}

/// An `@joint` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub kind: JointKind,
    /// The ids of the two objects, or [`WORLD`].
    pub ends: [Name; 2],
    /// In level pixels.
    pub pivot: Option<Point>,
    pub properties: Properties,
}

impl Joint {
    /// The id of the object that the pivot goes along with.
    pub fn pivot_owner(&self) -> &Name {
        &self.ends[usize::from(&*self.ends[0] == WORLD)]
    }

    /// With a default in place of each key that is missing or invalid.
    pub fn options(&self) -> JointOptions {
        let mut options = JointOptions {
            collide: matches!(self.kind, JointKind::Rope | JointKind::Spring),
            ..JointOptions::PLAIN
        };
        for field in self.kind.fields() {
            field.apply_if_valid(&mut options, self.properties.get(field.key));
        }
        options
    }

    /// What each end's anchor is relative to: its object, and for the world the other end's.
    /// `None` if an object is missing.
    pub fn frames(&self, pose_of: impl Fn(&Name) -> Option<Pose>) -> Option<[Pose; 2]> {
        let frame = |end: &Name| pose_of(if &**end == WORLD { self.pivot_owner() } else { end });
        Some([frame(&self.ends[0])?, frame(&self.ends[1])?])
    }

    /// Where it holds its two ends, in the level.
    pub fn anchors(&self, frames: [Pose; 2]) -> [Point; 2] {
        let options = self.options();
        let [a, b] =
            [frames[0].world_from_local(options.anchor_a), frames[1].world_from_local(options.anchor_b)];
        match self.kind {
            JointKind::Hinge | JointKind::Slider => [self.pivot.unwrap_or(a); 2],
            JointKind::Weld if self.properties.get(ANCHOR_A.key).is_some() => [a; 2],
            JointKind::Weld => [a.midpoint(b); 2],
            JointKind::Rope | JointKind::Spring => [a, b],
        }
    }

    /// The ids that it names.
    pub fn objects(&self) -> impl Iterator<Item = &Name> {
        self.ends.iter().filter(|end| &***end != WORLD)
    }
}

/// A joint's keys. Limits and motors describe the pivot's owner against the other end.
#[derive(Clone, Debug, PartialEq)]
pub struct JointOptions {
    pub anchor_a: Point,
    pub anchor_b: Point,
    pub length: Option<f64>,
    pub frequency: f64,
    pub damping: f64,
    pub axis: f64,
    pub limits: [Option<f64>; 2],
    pub motor: Option<f64>,
    pub motor_force: f64,
    pub breaks_at: Option<f64>,
    pub break_torque: Option<f64>,
    pub collide: bool,
    pub cut: bool,
    pub stopped: bool,
    pub id: Option<Name>,
    pub tags: Vec<Name>,
}

impl JointOptions {
    const PLAIN: Self = Self {
        anchor_a: Point::ZERO,
        anchor_b: Point::ZERO,
        length: None,
        frequency: 2.0,
        damping: 0.3,
        axis: 0.0,
        limits: [None; 2],
        motor: None,
        motor_force: 1000.0,
        breaks_at: None,
        break_torque: None,
        collide: false,
        cut: false,
        stopped: false,
        id: None,
        tags: Vec::new(),
    };

    /// Its id and its tags.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.id.iter().chain(&self.tags).map(|name| &**name)
    }
}

type JointField = Field<JointOptions>;

const fn optional(min: f64, max: f64, unit: &'static str) -> Quantity {
    Quantity::new(min, max, unit).or_none()
}

const TURN: Quantity = Quantity::hundredths(-180.0, 180.0, "°").or_none();
const SHIFT: Quantity = Quantity::COORDINATE.or_none();

const ANCHOR_A: JointField =
    field!(Play, anchor_a, "Anchor A", Kind::POINT, "Where it holds the first object, relative to that");
const ANCHOR_B: JointField =
    field!(Play, anchor_b, "Anchor B", Kind::POINT, "Where it holds the second object, relative to that");
const LENGTH: JointField = field!(
    Play,
    length,
    "Length",
    Kind::Number(Quantity::LENGTH.or_none()),
    "How long it is; with none, as far as the anchors start apart"
);
const BREAK: JointField = field!(
    Play,
    break = breaks_at,
    "Breaks at",
    Kind::Number(optional(0.0, 1e12, "N")),
    "The force that breaks it; a kilogram weighs 10 N"
);
const BREAK_TORQUE: JointField = field!(
    Play,
    break_torque,
    "Snaps at",
    Kind::Number(optional(0.0, 1e12, "N·m")),
    "The leverage that breaks it; a kilogram on an arm of 50 px is 10 N·m"
);
const COLLIDE: JointField =
    field!(Play, collide, "Collide", Kind::Flag, "The two objects still run into each other");
const CUT: JointField =
    field!(Play, cut, "Can be cut", Kind::Flag, "The player can cut it with a swipe or a tap");
const STOPPED: JointField =
    field!(Play, stopped, "Stopped", Kind::Flag, "Its motor holds still until a `start` switch");
const ID: JointField = field!(
    Editor,
    id,
    "Id",
    Kind::Name,
    "A name, unique in the level, by which rules and moves find the joint"
);
const TAGS: JointField = field!(Play, tags, "Tags", Kind::Tags, "More names, which it can share with others");

#[rustfmt::skip]
static HINGE_FIELDS: &[JointField] = &[
    field!(Play, limits, "Limits", Kind::Numbers(&[("Min", TURN), ("Max", TURN)]), "How far it may turn, clockwise from where it is"),
    field!(Play, motor, "Motor", Kind::Number(optional(-1e6, 1e6, "°/s")), "The speed that it turns itself at; 0 is a brake"),
    field!(Play, motor_force, "Torque", Kind::Number(Quantity::new(0.0, 1e12, "N·m")), "The most that the motor can do"),
    STOPPED,
    BREAK,
    BREAK_TORQUE,
    COLLIDE,
    CUT,
    ID,
    TAGS,
];

#[rustfmt::skip]
static SLIDER_FIELDS: &[JointField] = &[
    field!(Play, axis, "Axis", Kind::Number(Quantity::ANGLE), "The way that it slides, clockwise from the object's own x axis"),
    field!(Play, limits, "Limits", Kind::Numbers(&[("Min", SHIFT), ("Max", SHIFT)]), "How far it may slide from where it is"),
    field!(Play, motor, "Motor", Kind::Number(optional(-1e6, 1e6, "px/s")), "The speed that it drives itself at; 0 is a brake"),
    field!(Play, motor_force, "Force", Kind::Number(Quantity::new(0.0, 1e12, "N")), "The most that the motor can do"),
    STOPPED,
    BREAK,
    BREAK_TORQUE,
    COLLIDE,
    CUT,
    ID,
    TAGS,
];

#[rustfmt::skip]
static SPRING_FIELDS: &[JointField] = &[
    ANCHOR_A,
    ANCHOR_B,
    LENGTH,
    field!(Play, frequency, "Frequency", Kind::Number(Quantity::new(0.01, 30.0, "Hz")), "How often it bounces; higher is stiffer"),
    field!(Play, damping, "Damping", Kind::Number(Quantity::new(0.0, 10.0, "")), "At 0 it bounces for ever, and at 1 not at all"),
    BREAK,
    COLLIDE,
    CUT,
    ID,
    TAGS,
];

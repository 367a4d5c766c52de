use super::{DamageBy, Mechanics, NextBird, RuleSetName, Start};
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::syntax::{Choice, Field, FieldType, Kind, Name, Properties, Quantity, Value, field};

/// In seconds. A chain of events takes longer than a shot.
const PUZZLE_TURN_LIMIT: f64 = 30.0;
const GROUND_THICKNESS: f64 = 80.0;
/// How far the ground reaches past the bounds. With the default bounds it is 3,000 px wide.
const GROUND_OVERHANG: f64 = 760.0;
/// How far the ground reaches on an open side. Beyond, positions are too coarse to stack on.
const OPEN_GROUND_REACH: f64 = 100_000.0;

/// The area that bodies may be in, as a rectangle whose open sides are infinitely far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds(pub Rect);

impl FieldType for Bounds {
    fn to_value(&self) -> Value {
        let Rect { min, max } = self.0;
        Value::Tuple(
            [min.x, min.y, max.x, max.y].map(|side| side.is_finite().then_some(side).to_value()).into(),
        )
    }

    fn from_value(value: &Value) -> Option<Self> {
        let [left, top, right, bottom] = value.items() else { return None };
        let corner = |x: &Value, y: &Value, open: f64| {
            point(x.as_number().unwrap_or(open), y.as_number().unwrap_or(open))
        };
        Some(Self(Rect {
            min: corner(left, top, f64::NEG_INFINITY),
            max: corner(right, bottom, f64::INFINITY),
        }))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stars(pub [u64; 3]);

impl Stars {
    /// `None` for a level with no stars.
    pub fn earned_by(self, score: u64) -> Option<usize> {
        (self != Self::default()).then(|| self.0.iter().filter(|needed| score >= **needed).count())
    }
}

impl FieldType for Stars {
    fn to_value(&self) -> Value {
        Value::numbers(self.0.map(|score| score as f64))
    }

    fn from_value(value: &Value) -> Option<Self> {
        let scores: Vec<u64> =
            value.items().iter().filter_map(|score| Some(score.as_number()? as u64)).collect();
        scores.try_into().ok().map(Self)
    }
}

/// What `@level` says, with the defaults filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub title: Name,
    pub rules: RuleSetName,
    pub max_moves: Option<u32>,
    pub start: Start,
    pub time_limit: Option<f64>,
    pub gravity: Point,
    pub sling: Point,
    pub sling_pull: f64,
    pub view: Rect,
    pub bounds: Bounds,
    /// The y of the ground's top.
    pub ground: Option<f64>,
    pub ground_material: Name,
    pub mechanics: Mechanics,
    pub backdrop: Name,
    pub backdrop_height: Option<f64>,
    pub tileset: Name,
    pub tile_columns: u32,
    pub caption: Name,
    pub active_range: Option<f64>,
    /// The scores for one, two and three stars; all 0 for a level with none.
    pub stars: Stars,
    pub target_score: u32,
    pub skill: u32,
    pub enemy_every: u32,
    pub energy_drain: f64,
    /// Where the rival is at each of its samples.
    pub rival: Vec<Point>,
    /// The keys that are not built in, as they were written.
    pub custom: Properties,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: "".into(),
            rules: RuleSetName::Slingshot,
            max_moves: None,
            start: Start::AtOnce,
            time_limit: None,
            gravity: point(0.0, 500.0),
            sling: point(220.0, 520.0),
            sling_pull: 90.0,
            view: Rect::between(Point::ZERO, point(1280.0, 720.0)),
            bounds: Bounds(Rect { min: point(-100.0, f64::NEG_INFINITY), max: point(1380.0, 820.0) }),
            ground: Some(640.0),
            ground_material: "ground".into(),
            mechanics: Mechanics::default(),
            backdrop: "meadow".into(),
            backdrop_height: None,
            tileset: "meadow".into(),
            tile_columns: 0,
            caption: "".into(),
            active_range: None,
            stars: Stars::default(),
            target_score: 5,
            skill: 5,
            enemy_every: 4,
            energy_drain: 5.0,
            rival: Vec::new(),
            custom: Properties::default(),
        }
    }
}

impl Settings {
    /// What a level under `rules` has where it says nothing. The rule set itself is left at its default.
    pub fn defaults_under(rules: RuleSetName) -> Self {
        let mut defaults = Self::default();
        if rules == RuleSetName::Puzzle {
            defaults.mechanics.turn_limit = PUZZLE_TURN_LIMIT;
        }
        defaults
    }

    /// The ground as a box, which grows with the bounds and never shrinks.
    pub fn ground_box(&self) -> Option<Rect> {
        let top = self.ground?;
        let (usual, bounds) = (Self::default().bounds.0, self.bounds.0);
        let side = |x: f64| if x.is_finite() { x } else { OPEN_GROUND_REACH.copysign(x) };
        let left = side(bounds.min.x).min(usual.min.x) - GROUND_OVERHANG;
        let right = side(bounds.max.x).max(usual.max.x) + GROUND_OVERHANG;
        Some(Rect::between(point(left, top), point(right, top + GROUND_THICKNESS)))
    }
}

const ACCELERATION: Quantity = Quantity::new(-1e6, 1e6, "px/s²");
const SCORE: Quantity = Quantity::whole(0.0, 1e12);
const SIDE: Quantity = Quantity::COORDINATE.or_none();
const VIEW: Kind = Kind::Numbers(&[
    ("X", Quantity::COORDINATE),
    ("Y", Quantity::COORDINATE),
    ("W", Quantity::LENGTH),
    ("H", Quantity::LENGTH),
]);
const BOUNDS: Kind = Kind::Numbers(&[("Left", SIDE), ("Top", SIDE), ("Right", SIDE), ("Bottom", SIDE)]);

/// A tileset affects play through its masks, and the view only where the rule set says so.
pub static SETTING_FIELDS: &[Field<Settings>] = &[
    field!(Looks, title, "Title", Kind::Text, "What the player sees the level called"),
    field!(Looks, caption, "Caption", Kind::Text, "A sentence or two, shown while the level is played"),
    field!(Play, rules, "Rules", RuleSetName::KIND, "The game that the level is for"),
    field!(
        Play,
        max_moves,
        "Moves",
        Kind::Number(Quantity::whole(0.0, 1e6).or_none()),
        "How many moves other than shots the player has; none for no limit"
    ),
    field!(
        Play,
        start,
        "Start",
        Start::KIND,
        "Whether the world runs at once, or stands still until the player has placed the pieces"
    ),
    field!(
        Play,
        time_limit,
        "Time limit",
        Kind::Number(Quantity::new(0.1, 3600.0, "s").or_none()),
        "The level is lost after this long of running"
    ),
    field!(
        Play,
        target_score,
        "Score to win",
        Kind::Number(Quantity::whole(1.0, 1e9)),
        "The goals that win air hockey, or the points that win a chase"
    ),
    field!(
        Play,
        skill,
        "Rival's skill",
        Kind::Number(Quantity::whole(1.0, 10.0).of("of 10")),
        "How fast and how exactly the computer plays air hockey"
    ),
    field!(
        Play,
        enemy_every,
        "Enemy every",
        Kind::Number(Quantity::whole(1.0, 1e9).of("points")),
        "In a chase, the points that bring one more enemy out of a nest"
    ),
    field!(
        Play,
        energy_drain,
        "Energy drain",
        Kind::Number(Quantity::new(0.0, 1000.0, "%/s")),
        "The energy that the runner uses"
    ),
    field!(Play, rival, "Rival's run", Kind::Points, "Where the runner's rival is, every tenth of a second"),
    field!(
        Play,
        gravity,
        "Gravity",
        Kind::Numbers(&[("X", ACCELERATION), ("Y", ACCELERATION)]),
        "Positive y pulls down"
    ),
    field!(Looks, backdrop, "Backdrop", Kind::Backdrop, "A picture in assets/backdrops/, without its ending"),
    field!(
        Looks,
        backdrop_height,
        "Backdrop height",
        Kind::Number(Quantity::hundredths(16.0, 1e5, "px").or_none()),
        "How tall the backdrop is drawn; none for its own height"
    ),
    field!(Editor in Elsewhere, tile_columns, "Columns", super::tiles::COLUMNS, "The columns that the tileset had when the main layer was painted"),
    field!(
        Looks,
        tileset,
        "Tileset",
        Kind::Tileset,
        "What the main tile layer is drawn with, and what is solid in it"
    ),
    field!(
        Looks,
        stars,
        "Stars",
        Kind::Numbers(&[("One", SCORE), ("Two", SCORE), ("Three", SCORE)]),
        "The scores that earn one, two and three stars; all 0 for a level with none"
    ),
    field!(Play in Stage, active_range,
        "Active range",
        Kind::Number(Quantity::LENGTH.or_none()),
        "Objects further than this from the action are switched off; none leaves all on"
    ),
    field!(Play in Stage, sling, "Slingshot", Kind::POINT, "Where the bird rests"),
    field!(Play in Stage, sling_pull,
        "Full pull",
        Kind::Number(Quantity::hundredths(10.0, 1000.0, "px")),
        "How far the slingshot draws; a bird leaves at ten times that in px/s"
    ),
    field!(Play in Stage, ground, "Ground", Kind::Number(SIDE), "The y of the ground's top; none for no ground"),
    field!(Looks in Stage, view, "View", VIEW, "What the player sees at the start"),
    field!(Play in Stage, bounds, "Bounds", BOUNDS, "A body whose centre passes a side is destroyed; none leaves it open"),
    field!(Play in Rules, mechanics.damage_by, "Damage by", DamageBy::KIND, "What a hit's damage grows with: the speed along the normal, the whole relative speed, or that times a mass"),
    field!(Play in Rules, mechanics.damage_scale, "Damage", Kind::Number(Quantity::new(0.0, 1e6, "×")), "The health that a hit takes for each 100 px/s, and by momentum for each kilogram"),
    field!(Play in Rules, mechanics.hit_speed, "Hit speed", Kind::Number(Quantity::new(0.0, 1e6, "px/s")), "A slower contact is no hit"),
    field!(Play in Rules, mechanics.grace, "Grace", Kind::Number(Quantity::new(0.0, 60.0, "s")), "For this long from the start, nothing loses health"),
    field!(Play in Rules, mechanics.next_bird, "Next bird", NextBird::KIND, "Whether it is ready once all is at rest, or as soon as the last one has hit something"),
    field!(Play in Rules, mechanics.turn_limit, "Turn limit", Kind::Number(Quantity::new(1.0, 120.0, "s")), "A turn ends this long after its move, even if something still moves; 30 in a puzzle"),
    field!(Verdicts in Rules, mechanics.aim_preview, "Aiming dots", Kind::Number(Quantity::new(0.0, 20.0, "s")), "How much of the flight the dots show"),
    field!(Play in Rules, mechanics.resting_gap, "Resting gap", Kind::Number(Quantity::new(0.0, 1.0, "px")), "How far apart bodies rest, as in an engine that gives each shape a skin"),
    field!(Play in Rules, ground_material, "Ground material", Kind::Material, "The material of the ground"),
];

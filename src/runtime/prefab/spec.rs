use std::sync::{Arc, LazyLock};

use super::behaviour::{BEHAVIOUR_FIELDS, SharedBehaviours, Zone};
use super::material::{DEFENCE, DENSITY, FRICTION, Material, RESTITUTION, TOUGHNESS};
use super::{AUTO, Ability, Particles, Role, SpriteLayout};
use crate::runtime::geometry::{Outline, Point, Shape, spline};
use crate::runtime::physics::{BodyKind, BodyOptions, Surface, mass_in_kg};
use crate::runtime::syntax::{
    Choice, Effect, Field, FieldType, Heading, Kind, Name, Properties, Quantity, Value, choice, field,
};

choice!(BodyKind { Dynamic "dynamic", Static "static", Kinematic "kinematic" });

/// A prefab with everything that it inherits and everything that an object overrides: the one
/// plain description that the game, the canvas and the inspector read.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub prefab: Name,
    pub id: Option<Name>,
    pub tags: Vec<Name>,
    pub category: Name,
    pub role: Role,
    pub shape: Shape,
    /// The points that the shape is a smooth curve through, if it is one.
    pub spline: Option<Outline>,
    pub material: Arc<Material>,
    density: Option<f64>,
    friction: Option<f64>,
    restitution: Option<f64>,
    toughness: Option<f64>,
    defence: Option<f64>,
    body: Option<BodyKind>,
    /// `None` is indestructible.
    pub health: Option<f64>,
    pub points: u32,
    pub velocity: Point,
    pub spin: f64,
    pub continuous: bool,
    pub sensor: bool,
    pub behaviours: SharedBehaviours,
    pub label: Option<Name>,
    pub sprite: Option<Name>,
    pub layout: SpriteLayout,
    pub(super) effect: Particles,
    pub(super) sound: Name,
    pub z: f64,
    pub moves: bool,
    pub mirror: bool,
    pub layer: Option<Name>,
    pub group: Option<Name>,
    pub locked: bool,
    pub hidden: bool,
    /// Values for the fields that the project declares.
    pub custom: Properties,
}

impl Spec {
    /// The defaults, before a definition is applied.
    pub fn plain(prefab: Name, material: Arc<Material>) -> Self {
        Self {
            prefab,
            id: None,
            tags: Vec::new(),
            category: "Other".into(),
            role: Role::Block,
            shape: Shape::Box { size: Point::splat(50.0) },
            spline: None,
            material,
            density: None,
            friction: None,
            restitution: None,
            toughness: None,
            defence: None,
            body: None,
            health: None,
            points: 0,
            velocity: Point::ZERO,
            spin: 0.0,
            continuous: false,
            sensor: false,
            behaviours: SharedBehaviours::default(),
            label: None,
            sprite: None,
            layout: SpriteLayout::PLAIN,
            effect: Particles::Auto,
            sound: AUTO.into(),
            z: 0.0,
            moves: false,
            mirror: false,
            layer: None,
            group: None,
            locked: false,
            hidden: false,
            custom: Properties::default(),
        }
    }

    pub fn surface(&self) -> Surface {
        Surface {
            density: self.density.unwrap_or(self.material.density),
            friction: self.friction.unwrap_or(self.material.friction),
            restitution: self.restitution.unwrap_or(self.material.restitution),
        }
    }

    pub fn toughness(&self) -> f64 {
        self.toughness.unwrap_or(self.material.toughness)
    }

    pub fn defence(&self) -> f64 {
        self.defence.unwrap_or(self.material.defence)
    }

    /// What its hits on `target` are multiplied by, if it names that one's material.
    pub fn multiplier_against(&self, target: &Self) -> Option<f64> {
        self.behaviours
            .multipliers
            .iter()
            .rfind(|(material, _)| *material == target.material.name)
            .map(|(_, factor)| *factor)
    }

    pub fn body(&self) -> BodyKind {
        match self.body {
            _ if self.behaviours.decor => BodyKind::Static,
            // A path moves a body whatever it says, since nothing else could follow one.
            _ if !self.behaviours.path.is_empty() => BodyKind::Kinematic,
            Some(body) => body,
            None if self.material.fixed || self.is_sensor() => BodyKind::Static,
            None => BodyKind::Dynamic,
        }
    }

    pub fn options(&self) -> BodyOptions {
        let behaviours = &*self.behaviours;
        BodyOptions {
            asleep: behaviours.asleep,
            belt: behaviours.belt,
            damping: behaviours.damping,
            spin_damping: behaviours.spin_damping,
            gravity_scale: behaviours.gravity_scale,
            upright: behaviours.upright,
            ..BodyOptions::default()
        }
    }

    pub fn is_sensor(&self) -> bool {
        self.sensor || self.behaviours.zone != Zone::Off
    }

    /// Whether other bodies collide with it.
    pub fn is_solid(&self) -> bool {
        !self.is_sensor() && !self.behaviours.decor
    }

    /// Whether it has a body when the level starts.
    pub fn starts_in_world(&self) -> bool {
        !self.behaviours.decor && !self.behaviours.tray
    }

    /// Whether it travels or turns by its own power.
    pub fn is_mover(&self) -> bool {
        self.body() == BodyKind::Kinematic
            && (!self.behaviours.path.is_empty() || self.velocity != Point::ZERO || self.spin != 0.0)
    }

    /// An area with no sprite shows only in the editor and the debug view.
    pub fn is_invisible(&self) -> bool {
        self.behaviours.zone != Zone::Off && self.sprite.is_none()
    }

    /// The files that it is drawn with.
    pub fn pictures(&self) -> impl Iterator<Item = &Name> {
        [&self.sprite, &self.material.appearance.texture, &self.material.appearance.trim]
            .into_iter()
            .chain([&self.behaviours.jump_sprite])
            .flatten()
            .chain(&self.behaviours.frames)
    }

    pub fn reshape(&mut self, shape: Shape) {
        (self.shape, self.spline) = (shape, None);
    }

    /// Which of [`SHAPE_KEYS`] gives its shape.
    pub fn shape_key(&self) -> &'static str {
        match self.shape {
            Shape::Box { .. } => "size",
            Shape::Circle { .. } => "radius",
            Shape::Polygon(_) if self.spline.is_none() => "polygon",
            Shape::Polygon(_) => "spline",
        }
    }

    pub fn is_meant_to_move(&self) -> bool {
        self.moves
            || self.body() == BodyKind::Kinematic
            || self.behaviours.steers
            || self.behaviours.run_speed > 0.0
    }

    /// The prefabs that it may bring into the game.
    pub fn spawned(&self) -> impl Iterator<Item = &Name> {
        (self.behaviours.ability == Ability::Egg)
            .then_some(&self.behaviours.egg)
            .into_iter()
            .chain(&self.behaviours.spawns)
    }

    /// The radius of the largest circle that fits in its bounds.
    pub fn reach(&self) -> f64 {
        self.shape.local_bounds().size().min_element() / 2.0
    }

    pub fn mass_in_kg(&self) -> f64 {
        mass_in_kg(self.shape.area(), self.surface().density)
    }
}

/// The keys that each replace the whole shape.
pub const SHAPE_KEYS: [&str; 4] = ["size", "radius", "polygon", "spline"];

const EXTENT: Quantity = Quantity::hundredths(0.0, 1e6, "px");
const SPEED: Quantity = Quantity::new(-1e6, 1e6, "px/s");
const HEALTH: Kind = Kind::Number(Quantity::new(0.000_001, 1e12, "").or_none());

pub static SPEC_FIELDS: LazyLock<Vec<Field<Spec>>> =
    LazyLock::new(|| [BODY_FIELDS, BEHAVIOUR_FIELDS].concat());

#[rustfmt::skip]
static BODY_FIELDS: &[Field<Spec>] = &[
    Field {
        key: "size",
        effect: Effect::Play,
        heading: Heading::Shape,
        label: "Size",
        kind: Kind::Numbers(&[("W", Quantity::LENGTH), ("H", Quantity::LENGTH)]),
        help: "Makes the shape a box of this width and height",
        get: |spec| if let Shape::Box { size } = spec.shape { size.to_value() } else { Value::None },
        set: |spec, value| spec.reshape(Shape::Box { size: Point::from_value(value).unwrap_or(Point::ONE) }),
    },
    Field {
        key: "radius",
        effect: Effect::Play,
        heading: Heading::Shape,
        label: "Radius",
        kind: Kind::Number(Quantity::LENGTH),
        help: "Makes the shape a circle",
        get: |spec| if let Shape::Circle { radius } = spec.shape { radius.to_value() } else { Value::None },
        set: |spec, value| spec.reshape(Shape::Circle { radius: value.as_number().unwrap_or(1.0) }),
    },
    Field {
        key: "polygon",
        effect: Effect::Play,
        heading: Heading::Shape,
        label: "Polygon",
        kind: Kind::Polygon,
        help: "Makes the shape a polygon, with points relative to the object's position",
        get: |spec| match &spec.shape {
            Shape::Polygon(points) if spec.spline.is_none() => points.to_vec().to_value(),
            _ => Value::None,
        },
        set: |spec, value| {
            spec.reshape(Shape::Polygon(value.items().iter().filter_map(Point::from_value).collect()))
        },
    },
    Field {
        key: "spline",
        effect: Effect::Play,
        heading: Heading::Shape,
        label: "Spline",
        kind: Kind::Spline,
        help: "Makes the shape a smooth curve through these points; a point given twice is a corner",
        get: |spec| spec.spline.as_deref().map(<[Point]>::to_vec).to_value(),
        set: |spec, value| {
            let points: Outline = value.items().iter().filter_map(Point::from_value).collect();
            (spec.shape, spec.spline) =
                (Shape::Polygon(spline::flatten(&points).into_iter().collect()), Some(points));
        },
    },
    Field {
        key: "material",
        effect: Effect::Play,
        heading: Heading::Main,
        label: "Material",
        kind: Kind::Material,
        help: "Sets physics and looks, and leaves health alone",
        get: |spec| spec.material.name.to_value(),
        // Only the catalog can look a material up, so it sets this one.
        set: |_, _| {},
    },
    field!(Play, health, "Health", HEALTH, "By the usual rules a hit takes 1 for each 100 px/s of speed; none is indestructible"),
    field!(Play, points, "Points", Kind::Number(Quantity::whole(0.0, 1e9)), "The score for destroying it"),
    field!(Play in Physics, body, "Body type", BodyKind::KIND, "Dynamic falls, static stays, kinematic keeps its velocity", via |spec| spec.body()),
    field!(Play in Physics, density, "Density", DENSITY, "Replaces the material's density", via |spec| spec.surface().density),
    field!(Play in Physics, friction, "Friction", FRICTION, "Replaces the material's friction", via |spec| spec.surface().friction),
    field!(Play in Physics, restitution, "Restitution", RESTITUTION, "Replaces the material's bounce", via |spec| spec.surface().restitution),
    field!(Play in Physics, continuous, "Continuous", Kind::Flag, "It meets moving bodies at their surface, however fast, and does not sink in first"),
    field!(Play in Physics, sensor, "Sensor", Kind::Flag, "Marks an area: nothing collides with it, and it is static unless it says otherwise"),
    field!(Play in Rules, toughness, "Toughness", TOUGHNESS, "Replaces the material's toughness, which divides all damage", via |spec| spec.toughness()),
    field!(Play in Rules, defence, "Defence", DEFENCE, "Replaces the damage that the material shrugs off in each hit", via |spec| spec.defence()),
    field!(Play in Motion, velocity, "Velocity", Kind::Numbers(&[("X", SPEED), ("Y", SPEED)]), "At the start; constant for a kinematic body"),
    field!(Play in Motion, spin, "Spin", Kind::Number(Quantity::new(-1e6, 1e6, "°/s")), "Clockwise, at the start; constant for a kinematic body"),
    field!(Verdicts in Motion, moves, "Moves", Kind::Flag, "It is meant to move with no shot, so the checks of stability and of its place ignore it"),
    field!(Looks in Look, sprite, "Sprite", Kind::Picture, "A picture in assets/, drawn in place of the material"),
    field!(Looks in Look, layout.sprite_size, "Sprite size", Kind::Numbers(&[("W", EXTENT), ("H", EXTENT)]), "How large the sprite is drawn; 0 to fill the shape"),
    field!(Looks in Look, layout.sprite_offset, "Sprite offset", Kind::POINT, "How far the sprite is moved from the object's position"),
    field!(Looks in Look, layout.sprite_region, "Sprite region", Kind::Numbers(&[("X", EXTENT), ("Y", EXTENT), ("W", EXTENT), ("H", EXTENT)]),
        "The part of a sheet that is drawn, in its pixels; a size of 0 for all of it"),
    field!(Looks in Look, layout.pixelated, "Pixelated", Kind::Flag, "Keeps pixel art sharp"),
    // It also sets which way a body with legs runs.
    field!(Play in Look, mirror, "Mirror", Kind::Flag, "Draws the sprite facing the other way"),
    field!(Looks in Look, z, "Order", Kind::Number(Quantity::new(-1e6, 1e6, "")), "Higher draws on top; among equals, later lines do. Below 0 is behind the tiles"),
    field!(Looks in Look, label, "Label", Kind::Text, "A few words shown above it, in the editor and in Play"),
    field!(Looks in Look, effect, "Effect", Particles::KIND, "What flies off at a hit and a break; auto leaves it to the material"),
    field!(Looks in Look, sound, "Sound", Kind::Sound, "What its hits and breaks sound like; auto leaves it to the material"),
    field!(Editor in Naming, id, "Id", Kind::Name, "A name, unique in the level, by which joints, rules and games find the object"),
    field!(Play in Naming, tags, "Tags", Kind::Tags, "More names, which it can share with others, for rules to find it by"),
    field!(Play in Naming, role, "Role", Role::KIND, "Its part in the game, such as a pig to destroy, a puck or a finish"),
    field!(Editor in Naming, layer, "Layer", Kind::Name, "The layer that the outline lists it under"),
    field!(Editor in Naming, group, "Group", Kind::Name, "Objects of one group are selected together; `a/b` is a group within `a`"),
    field!(Editor in Elsewhere, locked, "Locked", Kind::Flag, "The canvas does not select it"),
    field!(Editor in Elsewhere, hidden, "Hidden", Kind::Flag, "The canvas does not show it; the game still does"),
    field!(Editor in Elsewhere, category, "Category", Kind::Text, "The heading that a prefab stands under in the palette"),
];

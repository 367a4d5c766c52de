use std::sync::Arc;

use super::material::{DENSITY, FRICTION, Material, RESTITUTION};
use crate::geometry::{Point, Shape};
use crate::notation::{Choice, Field, FieldType, Kind, Name, Properties, Quantity, Value, choice, field};
use crate::physics::{BodyKind, Surface, mass_in_kg};

/// What an object means to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Block,
    Pig,
    Bird,
}

choice!(Role { Block "block", Pig "pig", Bird "bird" });
choice!(BodyKind { Dynamic "dynamic", Static "static", Kinematic "kinematic" });

/// A prefab with everything that it inherits and everything that an object overrides: the one
/// plain description that the game, the canvas and the inspector read.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub prefab: Name,
    pub id: Option<Name>,
    pub category: Name,
    pub role: Role,
    pub shape: Shape,
    pub material: Arc<Material>,
    density: Option<f64>,
    friction: Option<f64>,
    restitution: Option<f64>,
    body: Option<BodyKind>,
    /// `None` is indestructible.
    pub health: Option<f64>,
    pub points: u32,
    pub velocity: Point,
    pub spin: f64,
    pub continuous: bool,
    pub sensor: bool,
    pub blast: f64,
    pub blast_push: f64,
    pub blast_damage: f64,
    pub fracture: u32,
    pub sprite: Option<Name>,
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
    /// What a prefab is before its file says more.
    pub fn plain(prefab: Name, material: Arc<Material>) -> Self {
        Self {
            prefab,
            id: None,
            category: "Other".into(),
            role: Role::Block,
            shape: Shape::Box { size: Point::splat(50.0) },
            material,
            density: None,
            friction: None,
            restitution: None,
            body: None,
            health: None,
            points: 0,
            velocity: Point::ZERO,
            spin: 0.0,
            continuous: false,
            sensor: false,
            blast: 0.0,
            blast_push: 600.0,
            blast_damage: 5.0,
            fracture: 0,
            sprite: None,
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

    pub fn body(&self) -> BodyKind {
        self.body.unwrap_or(if self.material.fixed || self.sensor {
            BodyKind::Static
        } else {
            BodyKind::Dynamic
        })
    }

    pub fn is_meant_to_move(&self) -> bool {
        self.moves || self.body() == BodyKind::Kinematic
    }

    pub fn mass_in_kg(&self) -> f64 {
        mass_in_kg(self.shape.area(), self.surface().density)
    }
}

/// The keys that each replace the whole shape.
pub const SHAPE_KEYS: [&str; 3] = ["size", "radius", "polygon"];

const SPEED: Quantity = Quantity::new(-1e6, 1e6, "px/s");
const HEALTH: Kind = Kind::Number(Quantity::new(0.000_001, 1e12, "").or_none());

pub static SPEC_FIELDS: &[Field<Spec>] = &[
    field!(id, "Id", Kind::Name, "A name, unique in the level, by which joints and games find the object"),
    Field {
        key: "size",
        label: "Size",
        kind: Kind::Numbers(&[("W", Quantity::LENGTH), ("H", Quantity::LENGTH)]),
        help: "Makes the shape a box of this width and height",
        get: |spec| if let Shape::Box { size } = spec.shape { size.to_value() } else { Value::None },
        set: |spec, value| spec.shape = Shape::Box { size: Point::from_value(value).unwrap_or(Point::ONE) },
    },
    Field {
        key: "radius",
        label: "Radius",
        kind: Kind::Number(Quantity::LENGTH),
        help: "Makes the shape a circle",
        get: |spec| if let Shape::Circle { radius } = spec.shape { radius.to_value() } else { Value::None },
        set: |spec, value| spec.shape = Shape::Circle { radius: value.as_number().unwrap_or(1.0) },
    },
    Field {
        key: "polygon",
        label: "Polygon",
        kind: Kind::Polygon,
        help: "Makes the shape a polygon, with points relative to the object's position",
        get: |spec| match &spec.shape {
            Shape::Polygon(points) => Value::List(points.iter().map(Point::to_value).collect()),
            _ => Value::None,
        },
        set: |spec, value| {
            spec.shape = Shape::Polygon(value.items().iter().filter_map(Point::from_value).collect())
        },
    },
    Field {
        key: "material",
        label: "Material",
        kind: Kind::Material,
        help: "Sets physics and looks, and leaves health alone",
        get: |spec| spec.material.name.to_value(),
        // Only the catalog can look a material up, so it sets this one.
        set: |_, _| {},
    },
    field!(health, "Health", HEALTH, "A hit takes 1 for each 100 px/s of speed; none is indestructible"),
    field!(points, "Points", Kind::Number(Quantity::whole(0.0, 1e9)), "The score for destroying it"),
    field!(
        body,
        "Body type",
        BodyKind::KIND,
        "Dynamic falls, static stays, kinematic keeps its velocity",
        via | spec | spec.body()
    ),
    field!(
        density,
        "Density",
        DENSITY,
        "Replaces the material's density",
        via | spec | spec.surface().density
    ),
    field!(
        friction,
        "Friction",
        FRICTION,
        "Replaces the material's friction",
        via | spec | spec.surface().friction
    ),
    field!(
        restitution,
        "Restitution",
        RESTITUTION,
        "Replaces the material's bounce",
        via | spec | spec.surface().restitution
    ),
    field!(continuous, "Continuous", Kind::Flag, "Never passes through thin moving bodies, however fast"),
    field!(
        sensor,
        "Sensor",
        Kind::Flag,
        "Marks an area: nothing collides with it, and it is static unless it says otherwise"
    ),
    field!(
        velocity,
        "Velocity",
        Kind::Numbers(&[("X", SPEED), ("Y", SPEED)]),
        "At the start; constant for a kinematic body"
    ),
    field!(
        spin,
        "Spin",
        Kind::Number(Quantity::new(-1e6, 1e6, "°/s")),
        "Clockwise, at the start; constant for a kinematic body"
    ),
    field!(
        moves,
        "Moves",
        Kind::Flag,
        "It is meant to move with no shot, and does not count against stability"
    ),
    field!(
        fracture,
        "Fracture",
        Kind::Number(Quantity::whole(0.0, 256.0)),
        "The number of pieces that it breaks into"
    ),
    field!(
        blast,
        "Reach",
        Kind::Number(Quantity::new(0.0, 1e6, "px")),
        "How far its explosion reaches when it is destroyed; 0 for none"
    ),
    field!(
        blast_push,
        "Push",
        Kind::Number(Quantity::new(0.0, 1e6, "px/s")),
        "The speed that the explosion gives a body of 1 kg at its centre"
    ),
    field!(
        blast_damage,
        "Damage",
        Kind::Number(Quantity::new(0.0, 1e12, "")),
        "The health that the explosion takes at its centre"
    ),
    field!(sprite, "Sprite", Kind::Picture, "A PNG or SVG in assets/, drawn in place of the material"),
    field!(
        z,
        "Order",
        Kind::Number(Quantity::new(-1e6, 1e6, "")),
        "Higher draws on top; among equals, later lines do"
    ),
    field!(mirror, "Mirror", Kind::Flag, "Draws the sprite facing the other way"),
    field!(layer, "Layer", Kind::Name, "The layer that the outline lists it under"),
    field!(
        group,
        "Group",
        Kind::Name,
        "Objects of one group are selected together; `a/b` is a group within `a`"
    ),
    field!(locked, "Locked", Kind::Flag, "The canvas does not select it"),
    field!(hidden, "Hidden", Kind::Flag, "The canvas does not show it; the game still does"),
    field!(role, "Role", Role::KIND, "A pig must be destroyed to win; a bird is offered for the slingshot"),
    field!(category, "Category", Kind::Text, "The heading that a prefab stands under in the palette"),
];

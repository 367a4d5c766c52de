use crate::runtime::syntax::{Choice, Color, Field, Kind, Name, Quantity, choice, field};

/// The value of `effect` and `sound` that leaves the choice to the material, and then to Topple.
pub const AUTO: &str = "auto";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Particles {
    Auto,
    Splinters,
    Chips,
    Glints,
    Sparks,
    Dust,
    Puff,
    Feathers,
    Off,
}

choice!(Particles {
    Auto "auto", Splinters "splinters", Chips "chips", Glints "glints", Sparks "sparks", Dust "dust", Puff "puff",
    Feathers "feathers", Off "none",
});

pub(super) const DENSITY: Kind = Kind::Number(Quantity::new(0.000_001, 1e6, "kg/m²"));
pub(super) const FRICTION: Kind = Kind::Number(Quantity::new(0.0, 1000.0, ""));
pub(super) const RESTITUTION: Kind = Kind::Number(Quantity::new(0.0, 2.0, ""));

pub(super) const TOUGHNESS: Kind = Kind::Number(Quantity::new(0.000_001, 1e6, "×"));
pub(super) const DEFENCE: Kind = Kind::Number(Quantity::new(0.0, 1e12, ""));

/// What an object is made of.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: Name,
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
    pub toughness: f64,
    pub defence: f64,
    pub fixed: bool,
    pub appearance: Appearance,
    pub effect: Particles,
    pub sound: Name,
}

/// How a material looks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Appearance {
    pub color: Color,
    pub light: Option<Color>,
    pub shade: Option<Color>,
    pub texture: Option<Name>,
    pub trim: Option<Name>,
    pub pegs: bool,
}

impl Appearance {
    /// The single colour that an object is drawn in when it is very small on screen.
    pub fn speck(&self) -> Color {
        self.shade.unwrap_or(self.color)
    }
}

impl Material {
    /// The defaults, before a definition is applied.
    pub fn plain(name: Name) -> Self {
        let color = Color::rgb(0xC9C2B8);
        let appearance =
            Appearance { color, light: None, shade: None, texture: None, trim: None, pegs: false };
        Self {
            name,
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            toughness: 1.0,
            defence: 0.0,
            fixed: false,
            appearance,
            effect: Particles::Auto,
            sound: AUTO.into(),
        }
    }
}

pub static MATERIAL_FIELDS: &[Field<Material>] = &[
    field!(Play, density, "Density", DENSITY, "Mass for each square metre, which is 50 × 50 px"),
    field!(Play, friction, "Friction", FRICTION, "Two surfaces grip by the root of their product"),
    field!(
        Play,
        restitution,
        "Restitution",
        RESTITUTION,
        "Bounce, where 1 loses no speed; the larger of two counts"
    ),
    field!(Play, toughness, "Toughness", TOUGHNESS, "All damage to it is divided by this"),
    field!(Play, defence, "Defence", DEFENCE, "The damage that it shrugs off in each hit"),
    field!(Play, fixed, "Fixed", Kind::Flag, "Objects of this material are static unless they say otherwise"),
    field!(Looks, appearance.color, "Colour", Kind::Color, "The base tone"),
    field!(Looks, appearance.light, "Light", Kind::Color, "The band along the top"),
    field!(Looks, appearance.shade, "Shade", Kind::Color, "The band along the bottom"),
    field!(Looks, appearance.texture, "Texture", Kind::Picture, "A picture repeated over the base tone"),
    field!(
        Looks,
        appearance.trim,
        "Trim",
        Kind::Picture,
        "A picture repeated along the upper edge, such as turf"
    ),
    field!(Looks, appearance.pegs, "Pegs", Kind::Flag, "Draws a peg at each end"),
    field!(
        Looks,
        effect,
        "Effect",
        Particles::KIND,
        "What flies off at a hit and a break; auto picks one that fits"
    ),
    field!(
        Looks,
        sound,
        "Sound",
        Kind::Sound,
        "What its hits and breaks sound like; auto picks one that fits"
    ),
];

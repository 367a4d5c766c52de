//! The inspector's sections that appear once a behaviour is added.

use crate::geometry::point;
use crate::notation::{FieldType as _, Value};
use crate::prefab::{Ability, Behaviours, Zone};

pub struct Section {
    pub title: &'static str,
    /// The field that turns it on and off.
    pub switch: &'static str,
    pub first_value: fn() -> Value,
    /// The fields to show after the switch.
    pub keys: fn(&Behaviours) -> &'static [&'static str],
}

#[rustfmt::skip]
pub const SECTIONS: &[Section] = &[
    Section { title: "Path", switch: "path", first_value: || vec![point(0.0, -150.0)].to_value(),
        keys: |_| &["path_speed", "path_mode", "path_ramp"] },
    Section { title: "Belt", switch: "belt", first_value: || Value::Number(120.0), keys: |_| &[] },
    Section { title: "Bumper", switch: "kick", first_value: || Value::Number(550.0), keys: |_| &[] },
    Section { title: "Blast", switch: "blast", first_value: || Value::Number(150.0),
        keys: |_| &["blast_push", "blast_damage", "fuse"] },
    Section { title: "Fracture", switch: "fracture", first_value: || Value::Number(10.0), keys: |_| &[] },
    Section { title: "Zone", switch: "zone", first_value: || Zone::Wind.to_value(), keys: zone_keys },
    Section { title: "Ability", switch: "ability", first_value: || Ability::Boost.to_value(), keys: ability_keys },
    Section { title: "Decoration", switch: "decor", first_value: || Value::Flag(true), keys: |_| &["parallax"] },
];

fn zone_keys(does: &Behaviours) -> &'static [&'static str] {
    match does.zone {
        Zone::Off => &[],
        Zone::Wind => &["wind", "zone_for"],
        Zone::Speed => &["zone_speed", "zone_rate", "zone_for"],
        Zone::Launch => &["zone_target", "zone_rate", "zone_for"],
        Zone::Hazard => &["zone_damage", "zone_for"],
        Zone::Pickup => &["zone_for"],
    }
}

fn ability_keys(does: &Behaviours) -> &'static [&'static str] {
    match does.ability {
        Ability::Off | Ability::Explode => &[],
        Ability::Split => &["split_count", "split_angle"],
        Ability::Boost => &["boost"],
        Ability::Egg => &["egg", "egg_speed", "egg_lift"],
        Ability::Home => &["top_speed", "top_force"],
    }
}

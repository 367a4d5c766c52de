//! Which fields make up each behaviour. The inspector and the JSON show only those that an object has.

use super::{Ability, BEHAVIOUR_FIELDS, Behaviours, Catalog, OnTap, Spec, Zone};
use crate::runtime::geometry::point;
use crate::runtime::syntax::{FieldType as _, Value, find_field};

pub struct BehaviourGroup {
    pub title: &'static str,
    /// What the JSON calls it.
    pub key: &'static str,
    /// The field that turns it on and off.
    pub switch: &'static str,
    /// What the switch is set to when the behaviour is added.
    pub first_value: fn(&Catalog) -> Value,
    /// The fields to show after the switch.
    pub keys: fn(&Behaviours) -> &'static [&'static str],
}

#[rustfmt::skip]
pub const BEHAVIOUR_GROUPS: &[BehaviourGroup] = &[
    BehaviourGroup { title: "Tray piece", key: "tray", switch: "tray", first_value: |_| Value::Flag(true), keys: |_| &["turnable"] },
    BehaviourGroup { title: "Tap", key: "tap", switch: "on_tap", first_value: |_| OnTap::Remove.to_value(), keys: |_| &[] },
    BehaviourGroup { title: "Path", key: "path", switch: "path", first_value: |_| vec![point(0.0, -150.0)].to_value(),
        keys: |_| &["path_speed", "path_mode", "path_ramp"] },
    BehaviourGroup { title: "Belt", key: "belt", switch: "belt", first_value: |_| Value::Number(120.0), keys: |_| &[] },
    BehaviourGroup { title: "Bumper", key: "bumper", switch: "kick", first_value: |_| Value::Number(550.0), keys: |_| &[] },
    BehaviourGroup { title: "Blast", key: "blast", switch: "blast", first_value: |_| Value::Number(150.0),
        keys: |_| &["blast_push", "blast_damage", "blast_falloff", "blast_mass", "blast_spares", "fuse"] },
    BehaviourGroup { title: "Fracture", key: "fracture", switch: "fracture", first_value: |_| Value::Number(10.0), keys: |_| &[] },
    BehaviourGroup { title: "Zone", key: "zone", switch: "zone", first_value: |_| Zone::Wind.to_value(), keys: zone_keys },
    BehaviourGroup { title: "Ability", key: "ability", switch: "ability", first_value: |_| Ability::Boost.to_value(), keys: ability_keys },
    BehaviourGroup { title: "Steering", key: "steering", switch: "steers", first_value: |_| Value::Flag(true), keys: |_| &["quarry", "seek", "pursue", "separate", "spacing", "wander", "top_speed", "top_force", "alarm"] },
    BehaviourGroup { title: "Running", key: "running", switch: "run_speed", first_value: |_| Value::Number(300.0), keys: |_| &["run_force", "jump_speed", "jump_sprite"] },
    BehaviourGroup { title: "Spawning", key: "spawning", switch: "spawns", first_value: |_| Value::text("spider"), keys: |_| &[] },
    BehaviourGroup { title: "Energy", key: "energy", switch: "energy", first_value: |_| Value::Number(30.0), keys: |_| &[] },
    BehaviourGroup { title: "Animation", key: "animation", switch: "frames", first_value: |catalog| catalog.prefab("bug").map_or(Value::None, |bug| bug.behaviours.frames.to_value()), keys: |_| &["frame_rate"] },
    BehaviourGroup { title: "Decoration", key: "decoration", switch: "decor", first_value: |_| Value::Flag(true), keys: |_| &["parallax"] },
];

impl BehaviourGroup {
    /// The value of its switch that turns it off.
    pub fn off(&self, spec: &Spec) -> Value {
        self.switch_of(&Spec::plain(spec.prefab.clone(), spec.material.clone()))
    }

    pub fn is_on(&self, spec: &Spec) -> bool {
        !spec.behaviours.are_plain() && self.switch_of(spec) != self.off(spec)
    }

    fn switch_of(&self, spec: &Spec) -> Value {
        find_field(BEHAVIOUR_FIELDS, self.switch).map_or(Value::None, |field| (field.get)(spec))
    }
}

fn zone_keys(behaviours: &Behaviours) -> &'static [&'static str] {
    match behaviours.zone {
        Zone::Off => &[],
        Zone::Wind => &["wind", "zone_for"],
        Zone::Speed => &["zone_speed", "zone_rate", "zone_for"],
        Zone::Launch => &["zone_target", "zone_rate", "zone_for"],
        Zone::Hazard => &["zone_damage", "zone_for"],
        Zone::Pickup | Zone::Grab | Zone::KeepOut => &["zone_for"],
    }
}

fn ability_keys(behaviours: &Behaviours) -> &'static [&'static str] {
    match behaviours.ability {
        Ability::Off | Ability::Explode => &[],
        Ability::Split => &["split_count", "split_angle", "split_turn"],
        Ability::Boost => &["boost"],
        Ability::Egg => &["egg", "egg_speed", "egg_lift"],
        Ability::Home => &["top_speed", "top_force"],
    }
}

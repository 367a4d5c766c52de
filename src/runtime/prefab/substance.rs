//! What an object gives off and sounds like when it is hit or breaks.

use super::{AUTO, Particles, Role, Spec};
use crate::runtime::syntax::Name;

/// The built-in values of `sound`, each with its effect and with words that suggest it in a material's name.
const SUBSTANCES: [(&str, Particles, &str); 8] = [
    ("wood", Particles::Splinters, "wood oak pine bamboo timber plank crate cardboard"),
    ("stone", Particles::Chips, "stone rock brick concrete marble granite clay"),
    ("glass", Particles::Glints, "glass ice crystal"),
    ("metal", Particles::Sparks, "metal iron steel gold silver copper bronze tin lead"),
    ("rubber", Particles::Dust, "rubber jelly foam sponge"),
    ("earth", Particles::Dust, "earth ground sand snow mud soil dirt grass hay straw"),
    ("pig", Particles::Puff, "pig"),
    ("bird", Particles::Feathers, "bird"),
];

pub fn built_in_sounds() -> impl Iterator<Item = &'static str> {
    SUBSTANCES.iter().map(|(sound, ..)| *sound)
}

impl Spec {
    /// Never `Auto`.
    pub fn effect(&self) -> Particles {
        self.named_effect().unwrap_or_else(|| self.fitting_substance().1)
    }

    /// Its own, or else its material's.
    pub fn named_effect(&self) -> Option<Particles> {
        [self.effect, self.material.effect].into_iter().find(|effect| *effect != Particles::Auto)
    }

    /// Never `auto`.
    pub fn sound(&self) -> &str {
        self.named_sound().map_or_else(|| self.fitting_substance().0, AsRef::as_ref)
    }

    /// Its own, or else its material's.
    pub fn named_sound(&self) -> Option<&Name> {
        [&self.sound, &self.material.sound].into_iter().find(|sound| &***sound != AUTO)
    }

    /// By its role, or else by its material's name, or else by that material's values.
    fn fitting_substance(&self) -> (&'static str, Particles) {
        let material = &*self.material;
        let suggested_by = |name: &str| {
            let suggests =
                |words: &str| name.split(['-', '_']).any(|part| words.split(' ').any(|word| word == part));
            SUBSTANCES.iter().find(|(.., words)| suggests(words)).map(|(sound, effect, _)| (*sound, *effect))
        };
        let by_role = match self.role {
            Role::Pig => "pig",
            Role::Bird => "bird",
            _ => "",
        };
        let by_values = match material.density {
            _ if material.appearance.color.0[3] < u8::MAX => "glass",
            _ if material.restitution >= 0.5 => "rubber",
            6.0.. => "metal",
            2.0.. => "stone",
            _ => "wood",
        };
        [by_role, &material.name, by_values]
            .into_iter()
            .find_map(suggested_by)
            .unwrap_or(("none", Particles::Off))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_designers_material_gets_a_fitting_effect_and_sound_unless_it_names_its_own() {
        let file = r##"(materials: {
            "blue-ice": (), "amber": (color: "#FFAA0088"), "slab": (density: 3), "ingot": (density: 9),
            "old": (extends: "stone", density: 1), "gong": (effect: "glints", sound: "metal"),
        })"##;
        let project = crate::Project::in_memory([("prefabs/own.ron", file)]);
        for (keys, expected) in [
            ("material=blue-ice", (Particles::Glints, "glass")),
            ("material=amber", (Particles::Glints, "glass")),
            ("material=slab", (Particles::Chips, "stone")),
            ("material=ingot", (Particles::Sparks, "metal")),
            ("material=old", (Particles::Chips, "stone")),
            ("material=slab role=pig", (Particles::Puff, "pig")),
            ("material=gong", (Particles::Glints, "metal")),
            ("material=gong effect=none sound=none", (Particles::Off, "none")),
        ] {
            let level = crate::testing::level(&format!("wood-box 0 0 0 {keys}"));
            let object = level.objects().next().unwrap().1;
            let spec = project.catalog().resolve(&object.prefab, &object.overrides).unwrap();
            assert_eq!((spec.effect(), spec.sound()), expected, "{keys}");
        }
    }
}

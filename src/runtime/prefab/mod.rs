//! Materials, prefabs, and the catalog that resolves a name plus overrides into a [`Spec`].

mod behaviour;
mod behaviour_groups;
mod catalog;
mod custom;
mod file;
mod loader;
mod material;
mod rewrite;
mod role;
mod spec;
mod sprite;
mod substance;
mod terrain;
#[cfg(test)]
mod tests;
mod tileset;

pub use behaviour::{Ability, BEHAVIOUR_FIELDS, Behaviours, Falloff, PathMode, SharedBehaviours, Zone};
pub use behaviour_groups::BEHAVIOUR_GROUPS;
#[cfg(feature = "editor")]
pub use behaviour_groups::BehaviourGroup;
pub use catalog::Catalog;
pub use custom::{CustomField, FieldTarget};
pub use file::{PrefabFile, Section};
#[cfg(feature = "editor")]
pub use loader::EXTENDS;
pub use loader::slug;
pub use material::{Appearance, MATERIAL_FIELDS, Material};
pub use role::Role;
pub use spec::{SHAPE_KEYS, SPEC_FIELDS, Spec};
pub use sprite::SpriteLayout;
pub use substance::{AUTO, Particles, built_in_sounds};
pub use terrain::Sides;
pub use tileset::{MAX_MASK_POINTS, MAX_TILE_KINDS, Tileset, read_mask};
#[cfg(feature = "editor")]
pub use {
    terrain::{NEIGHBOURS, terrain_value},
    tileset::TILESET_FIELDS,
};

#[cfg(any(feature = "editor", test, fuzzing))]
pub use loader::is_valid_name;

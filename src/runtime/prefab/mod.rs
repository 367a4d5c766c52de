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
#[cfg(test)]
mod round_trip_tests;
mod selector;
mod spec;
mod sprite;
mod substance;
mod terrain;
#[cfg(test)]
mod tests;
mod tileset;

pub use behaviour::{
    Ability, BEHAVIOUR_FIELDS, Behaviours, Falloff, OnTap, PathMode, SharedBehaviours, Zone,
};
pub use behaviour_groups::{BEHAVIOUR_GROUPS, BehaviourGroup};
pub use catalog::Catalog;
#[cfg(test)]
pub use custom::DECLARATION_FIELDS;
pub use custom::{CustomField, FieldTarget};
pub use file::{PrefabFile, Section};
pub use loader::{EXTENDS, is_valid_name, slug};
pub use material::{AUTO, Appearance, MATERIAL_FIELDS, Material, Particles};
pub use role::Role;
pub use selector::Selector;
pub use spec::{SHAPE_KEYS, SPEC_FIELDS, Spec};
pub use sprite::SpriteLayout;
pub use substance::built_in_sounds;
pub use terrain::{NEIGHBOURS, Sides, terrain_value};
pub use tileset::{MAX_MASK_POINTS, MAX_TILE_KINDS, TILESET_FIELDS, Tileset, read_mask};

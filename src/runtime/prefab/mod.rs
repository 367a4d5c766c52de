//! Materials, prefabs, and the catalog that resolves a name plus overrides into a [`Spec`].

mod behaviour;
mod behaviour_groups;
mod catalog;
mod custom;
mod file;
mod loader;
mod material;
#[cfg(feature = "editor")]
mod rewrite;
mod role;
mod spec;
mod substance;
#[cfg(test)]
mod tests;
mod tileset;

pub use behaviour::{Ability, BEHAVIOUR_FIELDS, Behaviours, Falloff, PathMode, SharedBehaviours, Zone};
pub use behaviour_groups::BEHAVIOUR_GROUPS;
#[cfg(feature = "editor")]
pub use behaviour_groups::BehaviourGroup;
pub use catalog::Catalog;
pub use custom::{CustomField, FieldTarget};
pub use file::PrefabFile;
#[cfg(feature = "editor")]
pub use loader::EXTENDS;
pub use material::{Appearance, MATERIAL_FIELDS, Material};
pub use role::Role;
pub use spec::{SHAPE_KEYS, SPEC_FIELDS, Spec};
pub use substance::{AUTO, Particles, built_in_sounds};
pub use tileset::Tileset;

#[cfg(any(feature = "editor", test, fuzzing))]
pub use self::{file::Section, loader::is_valid_name};

//! Materials, prefabs, and the catalog that resolves a name plus overrides into a [`Spec`].

mod behaviour;
mod catalog;
mod custom;
mod features;
mod file;
mod loader;
mod material;
mod rewrite;
mod role;
mod spec;
#[cfg(test)]
mod tests;
mod tileset;

pub use behaviour::{Ability, BEHAVIOUR_FIELDS, Behaviours, PathMode, Zone};
pub use catalog::Catalog;
pub use custom::{CustomField, Holder};
pub use features::{FEATURES, Feature};
pub use file::{PrefabFile, Section};
pub use loader::{EXTENDS, is_valid_name};
pub use material::{Finish, MATERIAL_FIELDS, Material};
pub use role::Role;
pub use spec::{SHAPE_KEYS, SPEC_FIELDS, Spec};
pub use tileset::Tileset;

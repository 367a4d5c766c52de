//! Materials, prefabs, and the catalog that resolves a name plus overrides into a [`Spec`].

mod catalog;
mod file;
mod loader;
mod material;
mod spec;
#[cfg(test)]
mod tests;

pub use catalog::Catalog;
pub use file::PrefabFile;
pub use material::{Finish, MATERIAL_FIELDS, Material};
pub use spec::{Role, SHAPE_KEYS, SPEC_FIELDS, Spec};

//! The public API. Everything here is kept for good, so it stays small.

mod analysis;
mod game;
mod level;
mod project;

pub use game::{BodyView, Input};

pub use crate::project::Project;
pub use crate::runtime::game::{Game, LevelErrors, Outcome};
pub use crate::runtime::level::{Level, ReadError, Shot, ShotError};
pub use crate::runtime::prefab::Catalog;
pub use crate::runtime::syntax::{Problem, Severity};

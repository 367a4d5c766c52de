//! The public API. Everything here is kept for good, so it stays small.

mod analysis;
mod building;
mod events;
mod game;
mod level;
mod project;
mod scene;
mod value;
mod verdicts;

pub use building::{ObjectId, ObjectView};
pub use events::Event;
pub use game::{BodyView, Input, Shape};
pub use project::LevelEntry;
pub use scene::{Camera, Frame, Hud, Scene, Sound};
pub use value::Value;
pub use verdicts::{Analysis, AnalysisError, Difficulty, Fall, Progress, Solution, Suggestion};

pub use crate::project::Project;
pub use crate::runtime::game::{Cause, Game, LevelErrors, Outcome};
pub use crate::runtime::level::{Level, ReadError, Shot, ShotError};
pub use crate::runtime::prefab::Catalog;
pub use crate::runtime::syntax::{Problem, Severity};
pub use crate::scene::{Mesh, Texture, Vertex};

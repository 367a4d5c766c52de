//! The public API. Everything here is kept for good, so it stays small.

mod analysis;
mod building;
mod events;
mod game;
mod level;
mod moves;
mod project;
mod scene;
mod value;
mod verdicts;

pub use building::{ObjectId, ObjectView};
pub use events::Event;
pub use game::{BodyView, Input, Shape};
pub use moves::{Ending, Goal, GoalKind, Piece};
pub use project::LevelEntry;
pub use scene::{Camera, Frame, GoalLine, Hud, Scene, Sound};
pub use value::Value;
pub use verdicts::{Analysis, AnalysisError, Difficulty, Fall, Progress, Solution, Suggestion};

pub use crate::playback::RefusedMove;
pub use crate::project::Project;
pub use crate::runtime::game::{Cause, Game, LevelErrors, Outcome, Refusal};
pub use crate::runtime::level::{Level, Move, MoveError, ReadError, Shot, ShotError};
pub use crate::runtime::prefab::Catalog;
pub use crate::runtime::syntax::{Problem, Severity};
pub use crate::scene::{Mesh, Texture, Vertex};

//! The level as data, and its text form.

mod check;
mod diagnostic;
mod joint;
mod model;
mod placement;
mod rule_set;
mod settings;
mod shot;
mod statement;
mod text;
mod tiles;
mod tuning;

pub use diagnostic::{Diagnostic, QuickFix};
#[cfg(feature = "editor")]
pub use joint::WORLD;
pub use joint::{Joint, JointKind};
pub use model::{Import, Level, LineNumbers, Slot};
pub use placement::{Placed, Placement};
pub use rule_set::RuleSetName;
pub use settings::{Bounds, SETTING_FIELDS, Settings, Stars};
pub use shot::{Shot, ShotError};
pub use statement::{Birds, Content, Layer, MAX_BIRDS, Object, Statement, StatementId};
pub use text::{MAX_FILE_BYTES, ReadError};
#[cfg(feature = "editor")]
pub use tiles::Cells;
pub use tiles::{Cell, MAX_TILES, Row, Tile, TileLayer};
pub use tuning::{DamageBy, NextBird, Tuning};

//! The level as data, and its text form.

mod check;
mod diagnostic;
mod joint;
mod mechanics;
mod model;
mod placement;
mod rule_set;
mod settings;
mod shot;
mod statement;
mod text;
mod tiles;

pub use diagnostic::{Diagnostic, QuickFix};
pub use joint::{Joint, JointKind, WORLD};
pub use mechanics::{DamageBy, Mechanics, NextBird};
pub use model::{Dependencies, Import, Level, LineNumbers, Slot};
pub use placement::{Placed, Placement};
pub use rule_set::RuleSetName;
pub use settings::{Bounds, SETTING_FIELDS, Settings, Stars};
pub use shot::{Shot, ShotError};
pub use statement::{Birds, Content, Layer, MAX_BIRDS, Object, Statement, StatementId};
pub use text::{MAX_FILE_BYTES, NEWEST_FORMAT, ReadError, content_of};
pub use tiles::{
    Cell, Cells, MAX_TILE_LAYERS, MAX_TILES, Row, TILE_LAYER_FIELDS, Tile, TileLayer, TileLayerSettings,
    TileMap,
};

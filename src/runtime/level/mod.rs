//! The level as data, and its text form.

mod check;
mod diagnostic;
mod joint;
mod mechanics;
mod model;
mod moves;
mod names;
mod placement;
mod range;
mod rule;
mod rule_set;
mod settings;
mod shot;
mod statement;
mod text;
mod tiles;

pub use diagnostic::{Diagnostic, QuickFix};
pub use joint::{Joint, JointKind, JointOptions, WORLD};
pub use mechanics::{DamageBy, Mechanics, NextBird, Start, steps_in};
pub use model::{Dependencies, Import, Level, LineNumbers, Slot};
pub use moves::{Move, MoveError, StoredSolution, is_target, line_in_target};
pub use names::{NameIndex, Named};
pub use placement::{Placed, Placement};
pub use range::{Key, LEVEL, MAX_RANGES, Number, Owner, Range, word_for};
pub use rule::{
    Condition, Count, GROUND, IT, MAX_RULES, Predicate, RULE_COUNT, RULE_MOVES, RULE_SCORE, Rule, RuleKind,
    RuleOptions, SECONDS, SwitchAction, Test, Verb, is_expected_to_move,
};
pub use rule_set::{RuleSetName, SANDBOX_BOX, sandbox_toys};
pub use settings::{Bounds, SETTING_FIELDS, Settings, Stars};
pub use shot::{Shot, ShotError};
pub use statement::{Birds, Content, Layer, MAX_BIRDS, Object, Statement, StatementId};
pub use text::{MAX_FILE_BYTES, NEWEST_FORMAT, ReadError, content_of, with_ids};
pub use tiles::{
    Cell, Cells, MAX_TILE_LAYERS, MAX_TILES, Row, TILE_LAYER_FIELDS, Tile, TileLayer, TileLayerSettings,
    TileMap,
};

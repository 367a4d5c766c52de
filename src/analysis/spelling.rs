//! Moves as a level writes them, for `#[serde(with)]` too.

use serde::de::Error as _;
use serde::{Deserialize as _, Deserializer, Serializer};

use crate::runtime::level::Move;
use crate::runtime::syntax::counted;

pub fn spelled(moves: &[Move]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}

/// "2 birds" if all are shots, or else "2 moves".
pub fn counted_moves(moves: &[Move]) -> String {
    let are_shots = !moves.is_empty() && moves.iter().all(|made| made.shot().is_some());
    counted(moves.len(), if are_shots { "bird" } else { "move" })
}

pub(super) fn serialize<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(spelled(moves))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
    Vec::<String>::deserialize(deserializer)?
        .iter()
        .map(|text| text.parse().map_err(D::Error::custom))
        .collect()
}

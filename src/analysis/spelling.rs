//! Moves as a level writes them.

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

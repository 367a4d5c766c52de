//! Ways in for this package's own benchmarks. They are no part of the API, and may change freely.

use crate::game::{Game, Script, Timeline};
use crate::level::Shot;

/// Plays `steps`, and returns what moves the cursor.
pub fn scrubber(game: Game, shots: &[Shot], steps: u32) -> impl FnMut(u32) + use<> {
    let mut timeline = Timeline::new(game, Some(Script::new(shots)));
    (0..steps).for_each(|_| timeline.advance());
    move |step| timeline.seek(step)
}

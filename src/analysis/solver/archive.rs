//! The plans that the search builds on: for each way that a run can end, the most promising that ends so.
//!
//! Keeping what is different, and not only what is best, lets a win begin with a move that gains nothing.

use std::collections::BTreeMap;

use crate::analysis::Trial;
use crate::runtime::level::Move;

/// Of each length. More would never get their turn.
const MAX_PLANS: usize = 400;
/// The plan of rank N is built on in proportion to 1 / (N + this).
const RANK_OFFSET: f64 = 2.0;

#[derive(Clone)]
pub struct Entry {
    pub moves: Vec<Move>,
    pub promise: f64,
    pub can_go_on: bool,
    signature: u64,
    visits: f64,
}

/// By the number of moves, the most promising first.
#[derive(Default)]
pub struct Archive(BTreeMap<usize, Vec<Entry>>);

/// How near a run comes to winning; higher is better. The goal counts most, and then whatever clears the way.
pub fn promise_of(trial: &Trial) -> f64 {
    10.0 * trial.progress
        + trial.nearness
        + trial.switched
        + 0.15 * trial.damage.min(8.0)
        + 0.03 * trial.changes.min(4) as f64
        - if trial.is_spoiled() { 0.1 } else { 0.0 }
}

impl Archive {
    pub fn offer(&mut self, moves: &[Move], trial: &Trial, promise: f64) {
        let (entries, signature) = (self.0.entry(moves.len()).or_default(), trial.signature);
        let can_go_on = trial.has_move_left && !trial.is_won;
        let mut entry = Entry { moves: moves.to_vec(), promise, can_go_on, signature, visits: 0.0 };
        if let Some(alike) = entries.iter().position(|known| known.signature == signature) {
            if entries[alike].promise >= promise {
                return;
            }
            // What still gets better deserves another turn soon.
            entry.visits = entries.remove(alike).visits * 0.7;
        }
        entries.insert(entries.partition_point(|known| known.promise >= promise), entry);
        entries.truncate(MAX_PLANS);
    }

    /// The `count` that are most due to be built on, among those of at most `max_moves`.
    pub fn visit(&mut self, count: usize, max_moves: usize) -> Vec<Entry> {
        let ranked = self.0.range_mut(..=max_moves).flat_map(|(_, entries)| entries.iter_mut().enumerate());
        let mut due: Vec<_> =
            ranked.map(|(rank, entry)| ((rank as f64 + RANK_OFFSET) * (1.0 + entry.visits), entry)).collect();
        due.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.promise.total_cmp(&a.1.promise)));
        let visit = |(_, entry): (f64, &mut Entry)| {
            entry.visits += 1.0;
            entry.clone()
        };
        due.into_iter().take(count).map(visit).collect()
    }

    pub fn best(&self) -> Option<&Entry> {
        self.0
            .values()
            .rev()
            .filter_map(|entries| entries.first())
            .max_by(|a, b| a.promise.total_cmp(&b.promise))
    }
}

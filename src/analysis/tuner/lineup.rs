//! Chooses among the finished variations: one for each target, rising, and with neighbours that are won differently.

use std::collections::HashMap;
use std::sync::Arc;

use super::model::squared;
use super::{TOLERANCE, Variant};
use crate::analysis::{Cancellation, Trials};
use crate::runtime::game::Game;
use crate::runtime::level::Move;
use crate::runtime::prefab::Catalog;

// What is weighed, beside the square of each miss, in tolerances.
const TOO_FAR: f64 = 8.0;
const SHARED_WIN: f64 = 3.0;
/// For a target that is left with no variation: while the search may yet find one, and when it is over.
pub(super) const GAP_FOR_NOW: f64 = 8.0;
pub(super) const GAP_FOR_GOOD: f64 = 1000.0;

pub(super) fn is_end(slot: usize, count: usize) -> bool {
    slot == 0 || slot + 1 == count
}

/// Whether a variation that is so far off its target is still in its place. The ends say what the span is.
pub(super) fn is_near_enough(miss: f64, slot: usize, count: usize) -> bool {
    miss.abs() <= TOLERANCE * if is_end(slot, count) { 1.0 } else { 2.0 } + 1e-9
}

pub(super) struct Pool<'a> {
    catalog: &'a Catalog,
    cancellation: &'a Cancellation,
    /// In the order that they were found.
    pub all: Vec<Arc<Variant>>,
    /// Whether the solution of the first wins the second.
    wins: HashMap<[usize; 2], bool>,
}

/// The best way so far to fill the first targets.
#[derive(Clone)]
struct Choice {
    cost: f64,
    slots: Vec<Option<usize>>,
}

impl<'a> Pool<'a> {
    pub fn new(catalog: &'a Catalog, cancellation: &'a Cancellation) -> Self {
        Self { catalog, cancellation, all: Vec::new(), wins: HashMap::new() }
    }

    /// Whether the solution of either wins the other.
    pub fn share_a_win(&mut self, a: usize, b: usize) -> bool {
        [[a, b], [b, a]].into_iter().any(|pair| {
            let known = self.wins.get(&pair).copied();
            let wins = known.unwrap_or_else(|| self.is_won_by(pair[1], &self.all[pair[0]].solution.moves));
            self.wins.insert(pair, wins);
            wins
        })
    }

    pub fn is_won_by(&self, index: usize, moves: &[Move]) -> bool {
        Trials::new(&Game::despite_errors(&self.all[index].level, self.catalog))
            .wins(moves, self.cancellation)
    }

    /// For each of the rising `targets`, the index of its variation. A target with none costs `gap`.
    pub fn line_up(&mut self, targets: &[f64], gap: f64) -> Vec<Option<usize>> {
        let mut rising: Vec<_> = (0..self.all.len()).collect();
        rising.sort_by(|a, b| self.all[*a].losing.total_cmp(&self.all[*b].losing));
        // Each with how many of `rising` it has used or passed over.
        let mut choices = vec![(0, Choice { cost: 0.0, slots: Vec::new() })];
        for (slot, target) in targets.iter().enumerate() {
            choices.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
            let mut next = Vec::new();
            for (rank, &index) in rising.iter().enumerate() {
                let miss = self.all[index].losing - target;
                let cost = squared(miss / TOLERANCE)
                    + if is_near_enough(miss, slot, targets.len()) { 0.0 } else { TOO_FAR };
                if cost < gap {
                    let before = choices.iter().filter(|(used, _)| *used <= rank).map(|(_, choice)| choice);
                    next.extend(
                        self.best_before(index, before)
                            .map(|choice| (rank + 1, choice.with(Some(index), cost))),
                    );
                }
            }
            // Of those that end in a gap, only the cheapest for each count of used ones can matter.
            let mut fewest_used = usize::MAX;
            for (used, choice) in choices {
                if used < fewest_used {
                    fewest_used = used;
                    next.push((used, choice.with(None, gap)));
                }
            }
            choices = next;
        }
        choices
            .into_iter()
            .map(|(_, choice)| choice)
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
            .map(|best| best.slots)
            .unwrap_or_default()
    }

    /// `choices` rise in cost. Each pair takes two games to compare, so it stops once none can be better.
    fn best_before<'c>(&mut self, index: usize, choices: impl Iterator<Item = &'c Choice>) -> Option<Choice> {
        let mut best = None::<Choice>;
        for choice in choices {
            if best.as_ref().is_some_and(|best| best.cost <= choice.cost) {
                break;
            }
            let is_shared =
                choice.slots.last().copied().flatten().is_some_and(|last| self.share_a_win(last, index));
            let cost = choice.cost + if is_shared { SHARED_WIN } else { 0.0 };
            if best.as_ref().is_none_or(|best| cost < best.cost) {
                best = Some(Choice { cost, slots: choice.slots.clone() });
            }
        }
        best
    }
}

impl Choice {
    fn with(mut self, slot: Option<usize>, cost: f64) -> Self {
        self.slots.push(slot);
        Self { cost: self.cost + cost, ..self }
    }
}

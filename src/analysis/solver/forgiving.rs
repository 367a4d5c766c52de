//! The search for a win with several birds that survives a slip in any one of them.
//!
//! It keeps, beside the game as planned, each game in which one earlier shot was a little off, and wants the last
//! shot to win them all.

use super::node::Node;
use super::{FORGIVING, NUDGE_DEGREES, Solver};
use crate::analysis::Turn;
use crate::analysis::trial::take_turn;
use crate::runtime::game::Outcome;
use crate::runtime::level::Shot;

const SLIPS: [f64; 4] = [-FORGIVING, FORGIVING, -NUDGE_DEGREES, NUDGE_DEGREES];
const WINNERS_TRIED: usize = 24;
const OPENINGS_COMPARED: usize = 6;

fn slipped(shot: Shot) -> [Shot; 4] {
    SLIPS.map(|slip| Shot { angle: shot.angle + slip, ..shot })
}

impl Solver<'_> {
    /// Each pass follows other shots.
    pub(super) fn forgiving_win(
        &mut self,
        node: &mut Node,
        slips: &[Turn],
        pass: usize,
    ) -> Option<Vec<Shot>> {
        if node.depth() > 0 {
            for batch in [Node::guesses, Node::refinements] {
                let shots = batch(node);
                node.learn(self.try_all(&node.turn, &shots));
            }
            for shot in node.winning_shots().take(WINNERS_TRIED) {
                let mut wins = |turn: &Turn, shots: &[Shot]| {
                    self.try_all(turn, shots).iter().filter(|trial| trial.pigs_left == 0).count()
                        == shots.len()
                };
                if slips.iter().all(|turn| wins(turn, &[shot]))
                    && slipped(shot).chunks(2).all(|pair| wins(&node.turn, pair))
                {
                    return Some(node.path_with(shot));
                }
            }
        }
        if node.birds_left() < 2 || self.is_spent() {
            return None;
        }

        // The shot whose worst slip does best leaves the games most alike.
        let mut worst = |shot: &Shot| {
            self.try_all(&node.turn, &slipped(*shot))
                .iter()
                .map(|trial| trial.heuristic)
                .fold(f64::INFINITY, f64::min)
        };
        let openings = node.near_misses(OPENINGS_COMPARED + if node.depth() == 0 { pass } else { 0 });
        let mut openings: Vec<_> = openings.into_iter().map(|shot| (worst(&shot), shot)).collect();
        openings.sort_by(|a, b| b.0.total_cmp(&a.0));
        let shot = openings.get(if node.depth() == 0 { pass / 2 } else { pass % 2 })?.1;
        let after = |turn: &Turn, shot: Shot| {
            let mut game = turn.ready.clone();
            take_turn(&mut game, shot, self.cancellation);
            Turn::new(game)
        };
        let slips = slips
            .iter()
            .map(|turn| after(turn, shot))
            .chain(slipped(shot).map(|shot| after(&node.turn, shot)));
        let slips: Vec<_> = slips.filter(|turn| turn.ready.outcome() != Outcome::Won).collect();
        self.tried = self.budget.min(self.tried + slips.len());
        let next = node.successor(shot, &mut self.steps, self.cancellation);
        (next.turn.ready.outcome() == Outcome::Playing).then(|| self.forgiving_win(next, &slips, pass))?
    }
}

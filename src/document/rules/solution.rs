//! Storing a win as the level's `@solution`.

use std::collections::BTreeMap;

use super::following::retargeted;
use crate::document::Document;
use crate::playback::play_moves;
use crate::runtime::game::{Game, Outcome};
use crate::runtime::level::{Move, StatementId, line_in_target};

/// Each wait that is tried alone costs a whole run, while the designer waits.
const MAX_WAITS_TRIED: usize = 8;

impl Document {
    /// Stores `moves` as one step, if they win the level as it is now. Returns whether they do.
    pub fn store_win(&mut self, moves: &[Move]) -> bool {
        let start = Game::new(self.level(), self.catalog());
        let Some(moves) = start.ok().and_then(|start| with_fewest_waits(&start, moves)) else { return false };
        self.edit("Store solution", |document| {
            // An edit above it would change a line's number.
            let by_line = |made: &Move| {
                let target = made.target().filter(|target| target.starts_with('L'))?;
                document.statement_on(line_in_target(target)?)
            };
            let ids: Vec<_> = moves.iter().map(by_line).collect();
            let named = moves
                .iter()
                .zip(ids)
                .map(|(made, id)| retargeted(made, id.map(|id| document.own_id(id).to_string())));
            let named: Vec<_> = named.collect();
            document.set_solution(named);
        });
        true
    }

    /// Each target of `@solution` that is a line, with the statement there.
    pub(in crate::document) fn line_targets(&self) -> Vec<(String, StatementId)> {
        let moves = self.level().solution().into_iter().flat_map(|(_, solution)| solution.moves());
        let targets = moves.filter_map(Move::target).filter(|target| target.starts_with('L'));
        targets
            .filter_map(|target| Some((target.to_owned(), self.statement_on(line_in_target(target)?)?)))
            .collect()
    }

    /// Makes those targets name the lines that their statements have moved to. One that is deleted gets line 0, so that
    /// the move is refused, and not made on a neighbour.
    pub(in crate::document) fn follow_lines(&mut self, targets: &[(String, StatementId)]) {
        if targets.is_empty() {
            return;
        }
        let lines = self.level().line_numbers();
        let line_of = |id: StatementId| self.level().statement(id).map_or(0, |_| lines.of(id));
        let moved: BTreeMap<_, _> =
            targets.iter().map(|(old, id)| (&**old, format!("L{}", line_of(*id)))).collect();
        self.retarget_solution(|target| moved.get(target).cloned());
    }

    fn statement_on(&self, line: u32) -> Option<StatementId> {
        let lines = self.level().line_numbers();
        self.level().statements().map(|(id, _)| id).find(|id| lines.of(*id) == line)
    }

    /// The object or the joint that a move is aimed at.
    pub fn target_of_move(&self, made: &Move) -> Option<StatementId> {
        let target = made.target()?;
        let is_named = |id: &StatementId| {
            self.joint(*id).is_some_and(|joint| joint.options().id.as_deref() == Some(target))
        };
        self.placement()
            .named(&target.into())
            .map(|placed| placed.id)
            .or_else(|| self.level().joints().map(|(id, _)| id).find(is_named))
            .or_else(|| self.statement_on(line_in_target(target)?))
    }
}

/// `moves` without the waits that a win with as many stars does not need. `None` if they do not win.
fn with_fewest_waits(start: &Game, moves: &[Move]) -> Option<Vec<Move>> {
    let stars_won = |moves: &[Move]| {
        let mut game = start.clone();
        let is_won = play_moves(&mut game, moves).is_none() && game.outcome() == Outcome::Won;
        is_won.then(|| game.stars())
    };
    let stars = Some(stars_won(moves).filter(|_| !moves.is_empty())?);
    let mut best: Vec<_> = moves.iter().map(|made| made.clone().with_wait(None)).collect();
    if best == moves || stars_won(&best) >= stars {
        return Some(best);
    }
    best = moves.to_vec();
    for index in (0..moves.len()).filter(|index| moves[*index].wait().is_some()).take(MAX_WAITS_TRIED) {
        best[index] = moves[index].clone().with_wait(None);
        if stars_won(&best) < stars {
            best[index] = moves[index].clone();
        }
    }
    Some(best)
}

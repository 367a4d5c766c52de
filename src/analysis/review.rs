//! Everything that is wrong with a level, short of searching for a win.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::collapse::Falls;
use super::layout::{Layout, joint_warnings, sum_up_like_warnings};
use super::solver::shortfall;
use super::{
    Cancellation, MoveKind, Solution, Stability, can_be_analysed, counted_moves, spelled, untouched,
};
use crate::playback::Script;
use crate::runtime::game::{CheckedLevel, Game, Outcome};
use crate::runtime::level::{Diagnostic, Level, Placement, QuickFix};
use crate::runtime::prefab::{Catalog, Role};
use crate::runtime::syntax::Code;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Review {
    /// Errors first, then in line order.
    pub diagnostics: Vec<Diagnostic>,
    /// `None` where the level has errors.
    pub stability: Option<Stability>,
    pub pigs: usize,
    /// The kinds of move that the solver and the simulated players can play it with. Empty if they cannot.
    pub moves: Vec<MoveKind>,
}

impl Review {
    /// `diagnostics` are the problems from reading the level.
    pub fn of(
        level: &Level,
        catalog: &Catalog,
        diagnostics: Vec<Diagnostic>,
        cancellation: &Cancellation,
    ) -> Self {
        let (settings, placement, lines) =
            (level.settings_in(catalog), Placement::new(level, catalog), level.line_numbers());
        let has_errors = diagnostics.iter().any(|diagnostic| diagnostic.problem.is_error());
        let is_unusable = |diagnostic: &Diagnostic| {
            // Deleting only the markers of a conflict would keep both its sides.
            diagnostic.problem.is_error()
                && diagnostic.problem.code != Code::MergeConflict
                && diagnostic.subject.is_some_and(|id| level.object(id).is_none())
        };
        let read = diagnostics.into_iter().map(|diagnostic| Diagnostic {
            fix: is_unusable(&diagnostic).then_some(QuickFix::Delete).or(diagnostic.fix),
            ..diagnostic
        });
        let pigs = placement.all().filter(|placed| placed.spec.role == Role::Pig).count();
        let mut review = Self { diagnostics: read.collect(), stability: None, pigs, ..Self::default() };
        // Warnings about the design of a level with errors would mostly be wrong.
        if !has_errors && !cancellation.is_cancelled() {
            let start = Game::despite_errors(level, catalog);
            review.moves = if can_be_analysed(&start) { MoveKind::all_in(&start) } else { Vec::new() };
            let checked =
                CheckedLevel { level, catalog, settings: &settings, placement: &placement, lines: &lines };
            let layout = Layout::new(&checked, start.world().tile_layers());
            review.diagnostics.extend(
                placement
                    .all()
                    .take_while(|_| !cancellation.is_cancelled())
                    .flat_map(|placed| layout.diagnostics_of(placed)),
            );
            review.diagnostics.extend(layout.overload_warnings());
            review.diagnostics.extend(joint_warnings(&checked));
            review.diagnostics.extend(checked.against_its_rules());
            review.run(&checked, &start, cancellation);
            sum_up_like_warnings(&mut review.diagnostics);
        }
        review
            .diagnostics
            .sort_by_key(|diagnostic| (!diagnostic.problem.is_error(), diagnostic.problem.line));
        review
    }

    fn run(&mut self, checked: &CheckedLevel<'_>, start: &Game, cancellation: &Cancellation) {
        let CheckedLevel { level, placement, .. } = *checked;
        if cancellation.is_cancelled() {
            return;
        }
        let mut game = start.clone();
        let stability = Stability::of(&mut game, cancellation);
        let has_machines = placement
            .all()
            .any(|placed| !placed.spec.behaviours.are_plain() || placed.spec.is_meant_to_move())
            || level.joints().next().is_some();
        let fall_anyway: Option<BTreeSet<_>> = (has_machines && !stability.is_stable()).then(|| {
            let mut unpowered = start.clone();
            unpowered.stop_machines();
            Stability::of(&mut unpowered, cancellation).fallen.iter().map(|fall| fall.entity).collect()
        });
        Falls::new(checked, game.world(), &stability).report(&mut self.diagnostics, fall_anyway.as_ref());
        self.stability = Some(stability);
        if start.puzzle().is_some() {
            // The watch of a plain slingshot's stability was a run with no move already.
            let untouched = if start.is_plain_slingshot() { game } else { start.clone() };
            self.diagnostics.extend(untouched::warning(checked, untouched, cancellation));
            self.diagnostics.extend(stale_solution(checked, start, cancellation));
        }
    }
}

fn stale_solution(
    checked: &CheckedLevel<'_>,
    start: &Game,
    cancellation: &Cancellation,
) -> Option<Diagnostic> {
    let ((id, solution), mut game) = (checked.level.solution()?, start.clone());
    let unmade = Script::new(solution.moves()).run_while(&mut game, None, |_| !cancellation.is_cancelled());
    let why = match unmade.refused {
        Some(refused) => refused.to_string(),
        None if game.outcome() == Outcome::Won => return None,
        None => format!("it {}", shortfall(&game)),
    };
    let message = format!("`@solution` no longer wins: {why}");
    Some(Diagnostic::of_statement(id, checked.lines, Code::StaleSolution, message).fixed_by(QuickFix::Delete))
}

/// The warning that `solution` is a forgiving win with fewer moves than the level's `@solution`.
pub fn shortcut_warning(level: &Level, solution: &Solution) -> Option<Diagnostic> {
    let (id, stored) = level.solution().map(|(id, stored)| (id, stored.moves()))?;
    let is_shorter = (1..stored.len()).contains(&solution.moves.len());
    (solution.solved && is_shorter && !solution.is_narrow).then(|| {
        let message = format!(
            "a shortcut: `{}` wins with {}, where `@solution` takes {}",
            spelled(&solution.moves).join(" "),
            counted_moves(&solution.moves),
            stored.len()
        );
        Diagnostic::of_statement(id, &level.line_numbers(), Code::Shortcut, message)
    })
}

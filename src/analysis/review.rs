//! Everything that is wrong with a level, short of searching for a win.

use std::collections::BTreeSet;

use super::collapse::Falls;
use super::layout::{Layout, joint_warnings, sum_up_like_warnings};
use super::trial::play;
use super::{Cancellation, FORGIVING, Solution, Stability};
use crate::runtime::game::{CheckedLevel, Game, Outcome};
use crate::runtime::level::{Diagnostic, Level, Placement, QuickFix};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::{Catalog, Role};
use crate::runtime::syntax::{Code, counted};

/// How long a level that keeps moving is watched for winning itself.
const MAX_IDLE_STEPS: u32 = 120 * STEPS_PER_SECOND;
/// In steps times awake bodies, so that a large one is watched for less.
const MAX_IDLE_WORK: usize = 200_000;

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// Errors first, then in line order.
    pub diagnostics: Vec<Diagnostic>,
    /// `None` where the level has errors.
    pub stability: Option<Stability>,
    pub pigs: usize,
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
        let mut review = Self { diagnostics: read.collect(), stability: None, pigs };
        // Warnings about the design of a level with errors would mostly be wrong.
        if !has_errors && !cancellation.is_cancelled() {
            let start = Game::despite_errors(level, catalog);
            let checked = CheckedLevel { level, settings: &settings, placement: &placement, lines: &lines };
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
        let CheckedLevel { level, settings, placement, lines } = *checked;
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
        let (mut work, watched) = (0, game.steps());
        while settings.rules.takes_shots()
            && self.pigs > 0
            && game.outcome() == Outcome::Playing
            && !game.world().is_still()
            && game.steps() < MAX_IDLE_STEPS
            && work < MAX_IDLE_WORK
            && !cancellation.is_cancelled()
        {
            game.step();
            work += game.world().physics().awake_count();
        }
        if game.outcome() == Outcome::Won {
            let when = if game.steps() > watched {
                format!(", after {} s", game.steps() / STEPS_PER_SECOND)
            } else {
                String::new()
            };
            self.diagnostics.push(Diagnostic::of_level(
                Code::WinsItself,
                format!("the level wins itself with no shot{when}"),
            ));
        }
        if let Some((id, shots)) = level.solution().filter(|_| settings.rules.takes_shots()) {
            let mut game = start.clone();
            play(&mut game, shots, cancellation);
            if game.outcome() != Outcome::Won {
                let message = format!(
                    "`@solution` no longer wins: it leaves {}",
                    counted(game.world().pigs_left() as usize, "pig")
                );
                self.diagnostics.push(
                    Diagnostic::of_statement(id, lines, Code::StaleSolution, message)
                        .fixed_by(QuickFix::Delete),
                );
            }
        }
    }
}

/// The warning that `solution` is a forgiving win with fewer birds than the level's `@solution`.
pub fn shortcut_warning(level: &Level, solution: &Solution) -> Option<Diagnostic> {
    let (id, stored) = level.solution()?;
    (solution.solved && solution.shots.len() < stored.len() && solution.tolerance_deg >= FORGIVING).then(
        || {
            let shots: Vec<_> = solution.shots.iter().map(ToString::to_string).collect();
            let message = format!(
                "a shortcut: `{}` wins with {}, where `@solution` takes {}",
                shots.join(" "),
                counted(shots.len(), "bird"),
                stored.len()
            );
            Diagnostic::of_statement(id, &level.line_numbers(), Code::Shortcut, message)
        },
    )
}

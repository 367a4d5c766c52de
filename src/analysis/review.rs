//! Everything that is wrong with a level, short of searching for a win.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Layout, idle_joints};
use super::{Control, Solution, Stability, requirements};
use crate::runtime::game::{Game, Outcome};
use crate::runtime::geometry::{Point, Pose};
use crate::runtime::level::{Finding, Level, LineNumbers, Placed, Placement, StatementId};
use crate::runtime::prefab::{Catalog, Role};
use crate::runtime::syntax::{Code, Fault, Problem, counted};

/// In degrees. A shorter win that needs more precision than this is luck, and no shortcut.
const FORGIVING: f64 = 0.5;

/// An object with one of these is not also said to fall.
const CAUSES_OF_FALLS: [Code; 4] = [Code::Floating, Code::Overlap, Code::Underground, Code::OutOfBounds];

/// The obvious thing to do about an issue's subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mend {
    Delete,
    Drop,
    Lift(f64),
    Separate(Point),
    GiveHealth,
    AddBirds,
    Settle,
    MarkMoving,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Issue {
    pub subject: Option<StatementId>,
    pub problem: Problem,
    pub mend: Option<Mend>,
    /// Where the subject ends up, or is destroyed, with no shot.
    pub ghost: Option<Pose>,
    /// What it shares with another object.
    pub area: Vec<Point>,
}

impl Issue {
    pub(super) fn new(subject: Option<StatementId>, problem: Problem, mend: Option<Mend>) -> Self {
        Self { subject, problem, mend, ghost: None, area: Vec::new() }
    }

    pub(super) fn about(placed: &Placed, lines: &LineNumbers, code: Code, what: &str) -> Self {
        Self::new(
            Some(placed.id),
            Fault::new(code, format!("`{}` {what}", placed.spec.prefab)).at(lines.of(placed.id), 1),
            None,
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// Errors first, then in line order.
    pub issues: Vec<Issue>,
    /// `None` where the level has errors.
    pub stability: Option<Stability>,
    pub pigs: usize,
}

impl Review {
    /// `findings` are what the reader found.
    pub fn of(level: &Level, catalog: &Catalog, findings: Vec<Finding>, control: &Control) -> Self {
        let (settings, placement, lines) =
            (level.settings(), Placement::new(level, catalog), level.line_numbers());
        let has_errors = findings.iter().any(|finding| finding.problem.is_error());
        let is_junk = |finding: &Finding| {
            finding.problem.is_error() && finding.subject.is_some_and(|id| level.object(id).is_none())
        };
        let read = findings.into_iter().map(|finding| {
            Issue::new(finding.subject, finding.problem.clone(), is_junk(&finding).then_some(Mend::Delete))
        });
        let pigs = placement.all().filter(|placed| placed.spec.role == Role::Pig).count();
        let mut review = Self { issues: read.collect(), stability: None, pigs };
        // Doubts about a level that is only partly understood would mostly be wrong.
        if !has_errors && !control.is_cancelled() {
            let start = Game::despite_errors(level, catalog);
            let layout = Layout::new(level, &settings, &placement, start.world().tiles(), &lines);
            review.issues.extend(
                placement
                    .all()
                    .take_while(|_| !control.is_cancelled())
                    .flat_map(|placed| layout.issues_of(placed)),
            );
            review.issues.extend(idle_joints(level, &placement, &lines));
            review.issues.extend(requirements::issues(&settings, &placement, &lines));
            review.run(level, &start, &placement, &lines, control);
        }
        review.issues.sort_by_key(|issue| (!issue.problem.is_error(), issue.problem.line));
        review
    }

    fn run(
        &mut self,
        level: &Level,
        start: &Game,
        placement: &Placement,
        lines: &LineNumbers,
        control: &Control,
    ) {
        if control.is_cancelled() {
            return;
        }
        let mut game = start.clone();
        let stability = Stability::of(&mut game, control);
        let explained: BTreeMap<_, _> = self
            .issues
            .iter()
            .enumerate()
            .filter(|(_, issue)| CAUSES_OF_FALLS.contains(&issue.problem.code))
            .map(|(index, issue)| (issue.subject, index))
            .collect();
        let joined: BTreeSet<_> = level.joints().flat_map(|(_, joint)| joint.objects()).collect();
        let mut told_groups = BTreeSet::new();

        let has_machines =
            placement.all().any(|placed| !placed.spec.does.are_plain() || placed.spec.is_meant_to_move())
                || !joined.is_empty();
        let fall_anyway: Option<BTreeSet<_>> = (has_machines && !stability.is_stable()).then(|| {
            let mut unpowered = start.clone();
            unpowered.stop_machines();
            Stability::of(&mut unpowered, control).fallen.iter().map(|fall| fall.entity).collect()
        });
        for fall in &stability.fallen {
            let Some(placed) =
                game.world().entity(fall.entity).origin.and_then(|origin| placement.get(origin.statement))
            else {
                continue;
            };
            let (code, what, mend) = if fall.is_destroyed {
                (Code::Breaks, "is destroyed with no shot", Mend::Settle)
            } else if fall_anyway.as_ref().is_some_and(|fallen| !fallen.contains(&fall.entity)) {
                (Code::Falls, "is moved by a machine, and is not marked `moves`", Mend::MarkMoving)
            } else if placed.spec.id.as_ref().is_some_and(|id| joined.contains(id)) {
                (Code::Falls, "moves on its joint with no shot", Mend::MarkMoving)
            } else {
                (Code::Falls, "falls with no shot", Mend::Settle)
            };
            // One warning serves for a whole chain, as one mend does.
            if mend == Mend::MarkMoving
                && placed.spec.group.as_ref().is_some_and(|group| !told_groups.insert(group))
            {
                continue;
            }
            match explained.get(&Some(placed.id)) {
                Some(&index) => self.issues[index].ghost = Some(fall.end),
                None => self.issues.push(Issue {
                    ghost: Some(fall.end),
                    mend: Some(mend),
                    ..Issue::about(placed, lines, code, what)
                }),
            }
        }
        self.stability = Some(stability);
        if !start.settings().rules.has_slingshot() {
            return;
        }
        let whole = [
            (self.pigs == 0, Code::NoPigs, "the level has no pigs, so any shot wins it", None),
            (start.rules().shots_left() == 0, Code::NoBirds, "the level has no birds", Some(Mend::AddBirds)),
            (game.outcome() == Outcome::Won, Code::WinsItself, "the level wins itself with no shot", None),
        ];
        let found = whole.into_iter().filter(|(is_so, ..)| *is_so);
        self.issues.extend(
            found.map(|(_, code, message, mend)| Issue::new(None, Fault::new(code, message).nowhere(), mend)),
        );
        if let Some((id, shots)) = level.solution() {
            let mut game = start.clone();
            game.play(shots);
            if game.outcome() != Outcome::Won {
                let message = format!(
                    "`@solution` no longer wins: it leaves {}",
                    counted(game.world().pigs_left() as usize, "pig")
                );
                self.issues.push(Issue::new(
                    Some(id),
                    Fault::new(Code::StaleSolution, message).at(lines.of(id), 1),
                    Some(Mend::Delete),
                ));
            }
        }
    }
}

/// The warning that `solution` is a forgiving win with fewer birds than the level's `@solution`.
pub fn shortcut_issue(level: &Level, solution: &Solution) -> Option<Issue> {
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
            Issue::new(Some(id), Fault::new(Code::Shortcut, message).at(level.line_numbers().of(id), 1), None)
        },
    )
}

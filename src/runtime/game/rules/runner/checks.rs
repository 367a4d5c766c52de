//! What can be wrong with a runner level in particular.

use crate::runtime::game::CheckedLevel;
use crate::runtime::level::Diagnostic;
use crate::runtime::prefab::Role;
use crate::runtime::syntax::Code;

pub(super) fn check(level: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let what = "does not race: the runner comes out of the start, and the rival is a stored run";
    let placed_runners = level.with_role(Role::Player).chain(level.with_role(Role::Rival));
    let mut diagnostics: Vec<_> =
        placed_runners.map(|placed| Diagnostic::of_object(placed, level.lines, Code::Idle, what)).collect();

    let x_of = |role: Role| level.with_role(role).next().map(|placed| placed.pose.position.x);
    if let (Some(start), Some(finish), Some(last)) =
        (x_of(Role::Start), x_of(Role::Finish), level.settings.rival.last())
        && (last.x - finish) * (finish - start) < 0.0
    {
        let message = "the rival's run ends before the finish, so it cannot win; store a new run";
        diagnostics.push(Diagnostic::of_level(Code::Idle, message));
    }
    diagnostics
}

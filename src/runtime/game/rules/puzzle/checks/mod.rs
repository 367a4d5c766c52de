//! Whether a level has a goal, and a move to meet it with.

mod slingshot;

use std::sync::Arc;

use crate::runtime::game::CheckedLevel;
use crate::runtime::game::rules::rule_checks::is_tap_heard;
use crate::runtime::level::{Diagnostic, QuickFix, RuleKind, RuleSetName, Start};
use crate::runtime::prefab::{OnTap, Role, Selector, Spec};
use crate::runtime::syntax::Code;

pub(super) fn check(checked: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let CheckedLevel { level, settings, placement, .. } = *checked;
    let is_slingshot = settings.rules == RuleSetName::Slingshot;
    let has_birds = settings.rules.birds(level).is_some_and(|birds| !birds.0.is_empty());
    let mut diagnostics =
        if is_slingshot || has_birds { slingshot::check_sling(checked) } else { Vec::new() };
    if level.rules().all(|(_, rule)| rule.kind != RuleKind::Win) {
        let pigs: Vec<_> =
            placement.all().filter(|placed| Selector::Role(Role::Pig).matches(&placed.spec)).collect();
        if !is_slingshot {
            let message =
                "the puzzle has no goal, so it cannot be won; add one, as in `@win any ball in basket`";
            diagnostics.push(of_setting(checked, "rules", Code::NoGoal, message));
        } else if pigs.is_empty() {
            diagnostics
                .push(Diagnostic::of_level(Code::NoPigs, "the level has no pigs, so any shot wins it"));
        } else {
            diagnostics.extend(slingshot::check_pigs(checked, &pigs));
        }
    }
    let in_game = || placement.all().map(|placed| &placed.spec).filter(|spec| !spec.behaviours.decor);
    let has_tray = in_game().any(|spec| spec.behaviours.tray);
    let can_be_tapped = |spec: &Arc<Spec>| match spec.behaviours.on_tap {
        OnTap::Signal => is_tap_heard(level, spec),
        on_tap => on_tap == OnTap::Remove,
    };
    let has_other_move = has_tray
        || in_game().chain(&checked.catalog.descendants(in_game())).any(can_be_tapped)
        || level.joints().any(|(_, joint)| joint.options().cut);
    diagnostics.extend(match (has_birds, has_other_move) {
        (false, false) if is_slingshot => {
            Some(Diagnostic::of_level(Code::NoBirds, "the level has no birds").fixed_by(QuickFix::AddBirds))
        }
        (false, false) => {
            let message =
                "the puzzle has no move; give something `tray=true`, `on_tap` or `cut=true`, or add `birds`";
            Some(of_setting(checked, "rules", Code::NoMove, message))
        }
        (false, true) if settings.max_moves == Some(0) => {
            Some(of_setting(checked, "max_moves", Code::NoMove, "`max_moves=0` leaves the player no move"))
        }
        _ if settings.start == Start::AfterMoves && !has_tray => {
            let message = "`start=after-moves` waits for pieces to be placed, and the tray is empty";
            Some(of_setting(checked, "start", Code::Idle, message))
        }
        _ => None,
    });
    diagnostics
}

/// At the line that sets `key`.
fn of_setting(checked: &CheckedLevel<'_>, key: &str, code: Code, message: &str) -> Diagnostic {
    match checked.level.setting_lines().rfind(|(_, line)| line.get(key).is_some()) {
        Some((id, _)) => Diagnostic::of_statement(id, checked.lines, code, message),
        None => Diagnostic::of_level(code, message),
    }
}

//! Whether a level has the pieces that its rule set needs.

use super::{CheckedLevel, Requirement};
use crate::runtime::level::{Diagnostic, Placed};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::Role;
use crate::runtime::syntax::{Choice, Code};

impl CheckedLevel<'_> {
    /// What the level's rule set finds wrong with it.
    pub fn against_its_rules(&self) -> Vec<Diagnostic> {
        [check(self), super::rule_checks::check(self), (self.settings.rules.definition().check)(self)]
            .concat()
    }
}

fn check(level: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let (rules, mut diagnostics) = (level.settings.rules, Vec::new());
    for &Requirement { role, min_count, takes_more, name } in rules.definition().requirements {
        let found: Vec<&Placed> = level.with_role(role).collect();
        if found.len() < min_count {
            let message = format!(
                "the `{}` rules need {name} (role `{}`), and the level has {}",
                rules.name(),
                role.name(),
                if found.is_empty() { "none" } else { "one" }
            );
            diagnostics.push(Diagnostic::of_level(Code::MissingPiece, message));
        }
        for (index, placed) in found.into_iter().enumerate() {
            let what = match why_unfit(placed) {
                _ if index >= min_count && !takes_more => format!("is one too many: the rules use {name}"),
                Some(flaw) => flaw.to_owned(),
                None => continue,
            };
            diagnostics.push(Diagnostic::of_object(placed, level.lines, Code::Idle, &what));
        }
    }
    diagnostics
}

/// Why an object cannot fill its role.
fn why_unfit(placed: &Placed) -> Option<&'static str> {
    let spec = &placed.spec;
    match spec.role {
        Role::Player | Role::Rival | Role::Puck if spec.body() != BodyKind::Dynamic => {
            Some("is not dynamic, so it cannot move")
        }
        Role::Player | Role::Rival if !spec.behaviours.steers => Some("does not steer, so it cannot be led"),
        Role::Nest | Role::Start if spec.behaviours.spawns.is_none() => Some("spawns nothing"),
        Role::Food if spec.points == 0 => Some("is food that gives no points"),
        _ => None,
    }
}

//! Whether a level has what its rule set needs.

use super::Issue;
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::level::{LineNumbers, Placed, Placement, Requirement, RuleSetName, Settings};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::Role;
use crate::runtime::syntax::{Choice, Code, Fault};

pub fn issues(settings: &Settings, placement: &Placement, lines: &LineNumbers) -> Vec<Issue> {
    let with_role = |role: Role| {
        placement.all().filter(move |placed| placed.spec.role == role && !placed.spec.does.decor)
    };
    let of_level = |code: Code, message: String| Issue::new(None, Fault::new(code, message).nowhere(), None);
    let mut issues = Vec::new();
    for &Requirement { role, least, takes_more, words } in settings.rules.requirements() {
        let found: Vec<&Placed> = with_role(role).collect();
        if found.len() < least {
            let message = format!(
                "the `{}` rules need {words} (role `{}`), and the level has {}",
                settings.rules.name(),
                role.name(),
                if found.is_empty() { "none" } else { "one" }
            );
            issues.push(of_level(Code::MissingPiece, message));
        }
        for (index, placed) in found.into_iter().enumerate() {
            let what = match flaw_of(placed) {
                _ if index >= least && !takes_more => format!("is one too many: the rules use {words}"),
                Some(flaw) => flaw.to_owned(),
                None => continue,
            };
            issues.push(Issue::about(placed, lines, Code::Idle, &what));
        }
    }
    if settings.rules == RuleSetName::Runner {
        let what = "does not race: the runner comes out of the start, and the rival is a stored run";
        issues.extend(
            with_role(Role::Player)
                .chain(with_role(Role::Rival))
                .map(|placed| Issue::about(placed, lines, Code::Idle, what)),
        );
    }
    if settings.rules == RuleSetName::Runner
        && let (Some(start), Some(finish)) = (with_role(Role::Start).next(), with_role(Role::Finish).next())
        && let Some(last) = settings.rival.last()
        && (last.x - finish.pose.position.x) * (finish.pose.position.x - start.pose.position.x) < 0.0
    {
        issues.push(of_level(
            Code::Idle,
            "the rival's run ends before the finish, so it cannot win; store a new run".into(),
        ));
    }
    if settings.rules == RuleSetName::Chase
        && let Some(bug) = with_role(Role::Player).next()
    {
        let blockers = in_the_way_at(settings.view.centre(), bug, placement);
        let what = "is at the centre of the view, where the bug starts each life";
        issues
            .extend(blockers.into_iter().map(|placed| Issue::about(placed, lines, Code::BlockedStart, what)));
    }
    issues
}

/// The solid objects that `comer` would be put inside, in line order.
fn in_the_way_at<'a>(at: Point, comer: &Placed, placement: &'a Placement) -> Vec<&'a Placed> {
    let reach = comer.spec.reach();
    let blocks = |placed: &&Placed| {
        placed.id != comer.id && placed.spec.is_solid() && placed.spec.shape.distance(placed.pose, at) < reach
    };
    let mut found: Vec<_> = placement.within(Rect::between(at, at).grown(reach)).filter(blocks).collect();
    found.sort_by_key(|placed| placed.id);
    found
}

/// Why an object cannot play its part.
fn flaw_of(placed: &Placed) -> Option<&'static str> {
    let spec = &placed.spec;
    match spec.role {
        Role::Player | Role::Rival | Role::Puck if spec.body() != BodyKind::Dynamic => {
            Some("is not dynamic, so it cannot move")
        }
        Role::Player | Role::Rival if !spec.does.steers => Some("does not steer, so it cannot be led"),
        Role::Nest | Role::Start if spec.does.spawns.is_none() => Some("spawns nothing"),
        Role::Food if spec.points == 0 => Some("is food that gives no points"),
        _ => None,
    }
}

//! Goals, switches and moves that make no sense, under any rule set.

use super::CheckedLevel;
use crate::runtime::level::{
    Count, Diagnostic, JointOptions, Level, NameIndex, Named, Predicate, QuickFix, Rule, RuleKind,
    SwitchAction, Test, Verb,
};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{OnTap, Spec, Zone};
use crate::runtime::syntax::{Choice as _, Code, excerpt};

pub(super) fn check(checked: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let CheckedLevel { level, catalog, settings, placement, lines } = *checked;
    let mut diagnostics = Vec::new();
    if !settings.rules.takes_moves() {
        let is_move = |spec: &Spec| spec.behaviours.tray || spec.behaviours.on_tap != OnTap::Off;
        let what = format!(
            "is for the player to place or tap, but the `{}` rules have no moves",
            settings.rules.name()
        );
        let pieces = placement.all().filter(|placed| is_move(&placed.spec));
        diagnostics.extend(pieces.map(|placed| Diagnostic::of_object(placed, lines, Code::Idle, &what)));
    }
    if level.rules().next().is_none() {
        return diagnostics;
    }
    let rules = RuleChecker { checked, index: NameIndex::new(level, catalog) };
    for (id, rule) in level.rules() {
        let problem = rules.why_idle(rule).map(|why| (Code::Idle, why));
        let problem = problem.or_else(|| Some((Code::BadSwitch, rules.why_powerless(rule)?)));
        diagnostics.extend(problem.map(|(code, message)| {
            Diagnostic::of_statement(id, lines, code, message).fixed_by(QuickFix::Delete)
        }));
    }
    diagnostics
}

struct RuleChecker<'a> {
    checked: &'a CheckedLevel<'a>,
    index: NameIndex,
}

impl RuleChecker<'_> {
    /// Why a rule's condition can never hold, or makes no difference.
    fn why_idle(&self, rule: &Rule) -> Option<String> {
        let settings = self.checked.settings;
        if rule.action().is_none() && !settings.rules.takes_moves() {
            return Some(format!(
                "the `{}` rules have their own goal, so this does nothing",
                settings.rules.name()
            ));
        }
        let (count, name, predicate) = match &rule.condition.test {
            Test::Time(seconds)
                if !rule.condition.is_negated
                    && settings.time_limit.is_some_and(|limit| limit < *seconds) =>
            {
                return Some("`time_limit` ends the level before this time comes".into());
            }
            Test::Things { count, name, predicate } if !rule.condition.is_negated => {
                (*count, name, predicate)
            }
            _ => return None,
        };
        let (named, shown) = (self.index.get(name)?, excerpt(name));
        let total = named.objects.len() + named.joints.len();
        let other = predicate.other().and_then(|other| self.index.get(other));
        let is_only_joints = |named: &Named| named.specs().next().is_none() && !named.is_terrain;
        match (count, predicate) {
            (Count::No, _) => None,
            (Count::AtLeast(least), _)
                if least as usize > total && named.made_in_play.is_empty() && !named.is_terrain =>
            {
                Some(format!("this needs {least} of {shown}, and the level has {total}"))
            }
            (_, Predicate::Tapped) if named.specs().all(|spec| spec.behaviours.on_tap == OnTap::Off) => {
                Some(format!("{shown} cannot be tapped; give it `on_tap=signal`"))
            }
            (_, Predicate::Tapped) if rule.options().hold > 0.0 => {
                Some("a tap is over at once, so it never lasts for `for`".into())
            }
            (_, Predicate::In(_)) if is_only_joints(named) || other.is_some_and(is_only_joints) => {
                Some("a joint is in nothing, and nothing is in a joint".into())
            }
            (_, Predicate::In(other) | Predicate::Touches(other))
                if other == name && total == 1 && named.made_in_play.is_empty() =>
            {
                Some(format!("there is only one {shown}, and nothing is in, or touches, itself"))
            }
            (_, Predicate::Out) if named.specs().all(|spec| spec.body() == BodyKind::Static) => {
                Some(format!("{shown} does not move, so it cannot leave the bounds"))
            }
            _ => None,
        }
    }

    /// Why a switch's action can do nothing.
    fn why_powerless(&self, rule: &Rule) -> Option<String> {
        let RuleKind::When(SwitchAction::Do(verb, _)) = rule.kind else { return None };
        let name = match (rule.target(), &rule.condition.test) {
            (Some(name), _) => name,
            (None, Test::Things { count, name, predicate })
                if *count != Count::No && !rule.condition.is_negated =>
            {
                let is_gone = matches!(predicate, Predicate::Gone | Predicate::Destroyed | Predicate::Out);
                if is_gone && verb != Verb::Spawn {
                    return Some(format!(
                        "`it` is gone by then, so this switch has nothing to {}",
                        verb.name()
                    ));
                }
                name
            }
            (None, _) => {
                return Some("`it` stands for those that met the condition, and this one has none".into());
            }
        };
        let named = self.index.get(name)?;
        let can_act = named.specs().any(|spec| acts_on_object(verb, spec))
            || joints_of(named, self.checked.level).any(|joint| acts_on_joint(verb, &joint));
        let lack = match verb {
            Verb::Destroy => "is the terrain",
            Verb::Start => "is not asleep, and has no path, belt, motor or zone",
            Verb::Stop => "has no path, belt, motor or zone",
            Verb::Reverse => "has no path, belt or motor",
            Verb::Spawn => "has no `spawns`",
        };
        (!can_act).then(|| format!("this switch cannot {} {}, which {lack}", verb.name(), excerpt(name)))
    }
}

fn joints_of(named: &Named, level: &Level) -> impl Iterator<Item = JointOptions> {
    level.joints().filter(|(id, _)| named.joints.binary_search(id).is_ok()).map(|(_, joint)| joint.options())
}

/// Whether a switch with this verb can do anything to such an object.
pub fn acts_on_object(verb: Verb, spec: &Spec) -> bool {
    let behaviours = &*spec.behaviours;
    let is_driven = spec.is_mover() || behaviours.belt != 0.0;
    match verb {
        Verb::Destroy => true,
        Verb::Start => {
            is_driven
                || behaviours.zone != Zone::Off
                || (behaviours.asleep && spec.body() == BodyKind::Dynamic)
        }
        Verb::Stop => is_driven || behaviours.zone != Zone::Off,
        Verb::Reverse => is_driven,
        Verb::Spawn => behaviours.spawns.is_some(),
    }
}

/// Whether a switch with this verb can do anything to such a joint.
pub fn acts_on_joint(verb: Verb, joint: &JointOptions) -> bool {
    match verb {
        Verb::Destroy => true,
        Verb::Start | Verb::Stop | Verb::Reverse => joint.motor.is_some_and(|speed| speed != 0.0),
        Verb::Spawn => false,
    }
}

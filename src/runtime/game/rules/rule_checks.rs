//! Goals, switches and moves that make no sense, under any rule set.

use super::CheckedLevel;
use crate::runtime::level::{
    Count, Diagnostic, JointOptions, Level, NameIndex, Named, Placed, Predicate, QuickFix, Rule, RuleKind,
    SwitchAction, Test, Verb,
};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{OnTap, Spec, Zone};
use crate::runtime::syntax::{Choice as _, Code, excerpt};

pub(super) fn check(checked: &CheckedLevel<'_>) -> Vec<Diagnostic> {
    let CheckedLevel { level, catalog, placement, lines, .. } = *checked;
    let idle_key = |placed: &Placed| {
        Some(Diagnostic::of_object(placed, lines, Code::Idle, &why_key_is_idle(checked, &placed.spec)?))
    };
    let mut diagnostics: Vec<_> = placement.all().filter_map(idle_key).collect();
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

/// Why a key of an object that is for moves or switches does nothing.
fn why_key_is_idle(checked: &CheckedLevel<'_>, spec: &Spec) -> Option<String> {
    let (behaviours, rules) = (&*spec.behaviours, checked.settings.rules);
    let is_started_by = |rule: &Rule| {
        matches!(rule.action(), Some(SwitchAction::Do(Verb::Start, _)))
            && rule.target().or(rule.condition.subject()).is_some_and(|name| spec.answers_to(name))
    };
    if !rules.takes_moves() && (behaviours.tray || behaviours.on_tap != OnTap::Off) {
        Some(format!("is for the player to place or tap, but the `{}` rules have no moves", rules.name()))
    } else if behaviours.on_tap == OnTap::Signal && !is_tap_heard(checked.level, spec) {
        Some("signals a tap, but no rule waits for it to be `tapped`".into())
    } else if behaviours.stopped && !checked.level.rules().any(|(_, rule)| is_started_by(rule)) {
        Some("is stopped, and no switch starts it".into())
    } else {
        None
    }
}

/// Whether a rule asks if such an object is `tapped`.
pub fn is_tap_heard(level: &Level, spec: &Spec) -> bool {
    let mut conditions = level.rules().map(|(_, rule)| &rule.condition);
    conditions.any(|condition| {
        condition.predicate() == Some(&Predicate::Tapped)
            && condition.subject().is_some_and(|name| spec.answers_to(name))
    })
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
        if let Some(why) = self.why_too_late(rule) {
            return Some(why);
        }
        let (count, name, predicate) = match &rule.condition.test {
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
            (Count::All | Count::AtLeast(2..), Predicate::Tapped) if total > 1 => Some(format!(
                "`tapped` holds only for a moment, so the player can never have tapped several of {shown}"
            )),
            (Count::Any | Count::AtLeast(_), Predicate::Gone | Predicate::Destroyed | Predicate::Out)
                if rule.options().repeat && !rule.acts_on_it() =>
            {
                Some(format!(
                    "this never repeats, since what is gone stays gone; wait for {shown} to touch something"
                ))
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

    /// Why the level may be over before a goal's or a switch's time has come.
    fn why_too_late(&self, rule: &Rule) -> Option<String> {
        let (settings, options) = (self.checked.settings, rule.options());
        let time = match rule.condition.test {
            Test::Time(seconds) if !rule.condition.is_negated => seconds,
            _ => 0.0,
        };
        let needed = time + options.hold + options.delay;
        match settings.time_limit {
            _ if !settings.rules.takes_moves() => None,
            Some(limit) => {
                (limit < needed).then(|| "`time_limit` ends the level before this can hold".into())
            }
            None => (rule.kind == RuleKind::Win && settings.mechanics.turn_limit < needed).then(|| {
                "`turn_limit` after the last move can end the level before this holds; set a `time_limit`"
                    .into()
            }),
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

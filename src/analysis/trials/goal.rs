//! What a level asks for, as the analysis reads it from the rules.

use std::collections::BTreeSet;

use crate::runtime::game::{EntityId, LiveRule, Progress, Thing, World};
use crate::runtime::geometry::{Point, polygon};
use crate::runtime::level::{Count, Predicate, RuleKind, SwitchAction, Test, Verb, steps_in};
use crate::runtime::prefab::{Role, Selector};

/// Of each name in a rule, so that a large level costs no more to watch than a small one.
pub(super) const MAX_FOLLOWED: usize = 8;
/// In pixels. A goal that starts nearer than this is measured as if it were this far off.
const LEAST_DISTANCE: f64 = 100.0;
/// How much of a condition with a `for` is met when its test passes. The rest comes with time.
const BEFORE_HOLD: f64 = 0.6;

/// A condition that is worth bringing about: a `@win`, or a switch that may open the way.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Among the world's conditions.
    pub rule: usize,
    pub is_switch: bool,
    /// In pixels: how far its subjects begin from what they must touch or be in.
    pub distance: f64,
}

pub struct Goal {
    pub aims: Vec<Aim>,
}

impl Goal {
    pub fn of(world: &World) -> Self {
        let rules = world.conditions().rules().iter().enumerate();
        let aims = rules.filter(|(_, rule)| rule.is(&RuleKind::Win) || may_help(world, rule));
        let aim = |(index, rule): (usize, &LiveRule)| {
            let gaps = subjects(world, rule).filter_map(|subject| gap_to_others(world, rule, subject));
            let distance = gaps.reduce(f64::min).unwrap_or(3.0 * LEAST_DISTANCE).max(LEAST_DISTANCE);
            Aim { rule: index, is_switch: rule.rule.action().is_some(), distance }
        };
        Self { aims: aims.map(aim).collect() }
    }

    /// The indices of the `@win` rules.
    pub fn wins(&self) -> impl Iterator<Item = usize> {
        self.aims.iter().filter(|aim| !aim.is_switch).map(|aim| aim.rule)
    }

    /// Those of them that physics must bring about, and not a tap.
    pub(super) fn about_objects(&self, world: &World) -> impl Iterator<Item = usize> {
        self.wins().filter(|rule| {
            world.conditions().rules()[*rule].rule.condition.predicate() != Some(&Predicate::Tapped)
        })
    }

    /// The objects that something must be done to.
    pub fn subjects(&self, world: &World) -> impl Iterator<Item = EntityId> {
        let subjects: BTreeSet<_> = self.about_objects(world).flat_map(|rule| unmet(world, rule)).collect();
        subjects.into_iter().filter_map(Thing::object)
    }

    /// How much of it is met now, from 0 to 1.
    pub fn progress(&self, world: &World) -> f64 {
        self.wins().map(|rule| share_met(world, rule)).sum::<f64>() / self.wins().count().max(1) as f64
    }

    /// What a player would look at: whatever an aim still needs something to happen to.
    pub fn focus(&self, world: &World) -> Vec<Thing> {
        let mut focus = Vec::new();
        for aim in self.aims.iter().filter(|aim| world.can_fire(aim.rule)) {
            let rule = &world.conditions().rules()[aim.rule];
            focus.extend(unmet(world, aim.rule).take(2 * MAX_FOLLOWED));
            // A bird or a piece is in the player's hand, so the eye goes to where it must get.
            if rule.subjects.is_some_and(|group| world.groups().get(group).waiting > 0) {
                focus.extend(others(world, rule));
            }
        }
        let is_spent_bird = |thing: &Thing| {
            let entity = thing.object().map(|id| world.entity(id));
            entity.is_some_and(|entity| entity.origin.is_none() && entity.spec.role == Role::Bird)
        };
        focus.retain(|thing| !is_spent_bird(thing));
        focus.sort_unstable();
        focus.dedup();
        focus
    }
}

/// Whether it is a switch that does something, other than destroy what must last.
fn may_help(world: &World, switch: &LiveRule) -> bool {
    let Some(SwitchAction::Do(verb, _)) = switch.rule.action() else { return false };
    let named = switch.rule.target().and_then(|name| world.groups().id_of(&Selector::Name(name.clone())));
    let Some(victims) = named.or(switch.subjects).filter(|_| *verb == Verb::Destroy) else { return true };
    let must_last = |rule: &&LiveRule| {
        rule.is(&RuleKind::Lose) || (rule.is(&RuleKind::Win) && rule.rule.condition.other().is_some())
    };
    let living = |group| &world.groups().get(group).living;
    let kept = world.conditions().rules().iter().filter(must_last).filter_map(|rule| rule.subjects);
    kept.into_iter().all(|group| group != victims && living(group).is_disjoint(living(victims)))
}

/// Whether the rule wants more of its subjects to be as it says, and not fewer.
pub fn wants_more(rule: &LiveRule) -> bool {
    let condition = &rule.rule.condition;
    matches!(condition.test, Test::Things { count, .. } if (count == Count::No) == condition.is_negated)
}

pub(super) fn subjects<'a>(world: &'a World, rule: &LiveRule) -> impl Iterator<Item = Thing> + use<'a> {
    rule.subjects.into_iter().flat_map(|group| &world.groups().get(group).living).copied()
}

fn others<'a>(world: &'a World, rule: &LiveRule) -> impl Iterator<Item = Thing> + use<'a> {
    let living = rule.others.into_iter().flat_map(|group| &world.groups().get(group).living);
    living.copied().take(MAX_FOLLOWED)
}

/// The living subjects that keep a rule's test from passing.
pub(super) fn unmet(world: &World, index: usize) -> impl Iterator<Item = Thing> {
    let rule = &world.conditions().rules()[index];
    let related = if rule.others.is_some() { world.meeting(index) } else { Vec::new() };
    let (fails, wants_more) = (!world.passes(index), wants_more(rule));
    subjects(world, rule)
        .take_while(move |_| fails)
        .filter(move |subject| related.binary_search(subject).is_ok() != wants_more)
}

/// From 0 to 1. Something that must go counts in part once it is hurt.
pub(super) fn share_met(world: &World, index: usize) -> f64 {
    let rule = &world.conditions().rules()[index];
    let at_once = if rule.hold_steps() > 1 { BEFORE_HOLD } else { 1.0 };
    if world.passes(index) {
        let held = f64::from(world.conditions().steps_held(index)) / f64::from(rule.hold_steps());
        return at_once + (1.0 - at_once) * held;
    }
    let share = match (&rule.rule.condition.test, world.progress(index)) {
        _ if rule.rule.condition.is_negated => 0.0,
        (Test::Things { count, predicate, .. }, Some(Progress { met, total })) => {
            let objects = subjects(world, rule).filter_map(Thing::object);
            let hurt = match predicate {
                Predicate::Gone | Predicate::Destroyed => {
                    objects.map(|id| 0.7 * (1.0 - world.entity(id).health_fraction())).sum()
                }
                _ => 0.0,
            };
            match *count {
                Count::No => 1.0 - met as f64 / total.max(1) as f64,
                Count::All => (met as f64 + hurt) / total.max(1) as f64,
                Count::Any => hurt,
                Count::AtLeast(least) => (met as f64 + hurt) / f64::from(least),
            }
        }
        (Test::Time(seconds), _) => f64::from(world.steps()) / f64::from(steps_in(*seconds).max(1)),
        _ => 0.0,
    };
    at_once * share.min(0.99)
}

/// The middle of an object or a joint. `None` once it is gone.
pub fn middle_of(world: &World, thing: Thing) -> Option<Point> {
    match thing {
        Thing::Object(id) => Some(world.body(id)?.position()),
        Thing::Joint(index) => world.joint(index).map(|joint| joint.anchors[0].midpoint(joint.anchors[1])),
    }
}

/// In pixels, from its outline.
fn distance_to(world: &World, thing: Thing, at: Point) -> Option<f64> {
    Some(match thing {
        // The ground and the tiles have no shape of their own.
        Thing::Object(id) if (id.0 as usize) < world.first_placed() => {
            let bounds = world.body(id)?.bounds();
            at.distance(at.clamp(bounds.min, bounds.max))
        }
        Thing::Object(id) => world.entity(id).spec.shape.distance(world.body(id)?.pose(), at),
        Thing::Joint(index) => {
            let [a, b] = world.joint(index)?.anchors;
            polygon::nearest_on_segment(a, b, at).distance(at)
        }
    })
}

/// In pixels: about how far `subject` is from touching, or being in, the nearest of the rule's others.
pub(super) fn gap_to_others(world: &World, rule: &LiveRule, subject: Thing) -> Option<f64> {
    let at = middle_of(world, subject).filter(|_| wants_more(rule))?;
    let gap = |other: Thing| {
        let middle = middle_of(world, other)?;
        let across = distance_to(world, other, at)?;
        Some(match rule.rule.condition.predicate() {
            // The outside of a basket's wall is near its outline, but far from its middle.
            Some(Predicate::In(_)) => across.midpoint(at.distance(middle)),
            _ => across.min(distance_to(world, subject, middle)?),
        })
    };
    others(world, rule).filter(|other| *other != subject).filter_map(gap).reduce(f64::min)
}

//! Switches: when each fires, and what it does.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;

use super::Thing;
use crate::runtime::game::behaviours::machines;
use crate::runtime::game::{Cause, EntityId, Event, World};
use crate::runtime::geometry::Pose;
use crate::runtime::level::{SwitchAction, Test, Verb, steps_in};
use crate::runtime::syntax::Name;

/// How many of the objects that switches have spawned can be in the world at once. A switch could double them in
/// every step.
pub const MAX_SPAWNED: usize = 300;

#[derive(Clone, Default)]
pub struct Switches {
    /// The rules that have fired, and do not repeat.
    spent: BTreeSet<usize>,
    /// The actions that wait, by their step and their rule, each with what `it` stands for.
    due: BTreeMap<(u32, usize), Vec<Thing>>,
    spawned: Vec<EntityId>,
    /// Where each destroyed object that `spawns` was last.
    last_poses: BTreeMap<EntityId, Pose>,
    /// The last `say`, and its step.
    said: Option<(Name, u32)>,
}

impl Switches {
    pub(in crate::runtime::game) fn note_last_pose(&mut self, spawner: EntityId, pose: Pose) {
        self.last_poses.insert(spawner, pose);
    }

    pub(super) fn has_delayed_action(&self) -> bool {
        !self.due.is_empty()
    }

    pub(in crate::runtime::game) fn hash_state(&self, hasher: &mut impl Hasher) {
        let due = self.due.keys().flat_map(|&(step, rule)| [step, rule as u32]);
        for number in self.spent.iter().map(|rule| *rule as u32).chain(due) {
            hasher.write(&number.to_le_bytes());
        }
    }
}

impl World {
    /// Call this once the step's conditions have been tested.
    pub(in crate::runtime::game) fn fire_switches(&mut self) {
        for (index, rule) in self.conditions.rules().iter().enumerate() {
            if rule.rule.action().is_none() || !self.conditions.has_risen(index) || !self.can_fire(index) {
                continue;
            }
            let newcomers = if rule.options.repeat && rule.hold_steps() == 1 {
                self.newcomers(index)
            } else {
                Vec::new()
            };
            let is_again = !newcomers.is_empty() && self.was_met_without(index, newcomers.len());
            let it = if is_again { newcomers } else { self.meeting(index) };
            self.switches.due.insert((self.steps().saturating_add(steps_in(rule.options.delay)), index), it);
            self.switches.spent.extend((!rule.options.repeat).then_some(index));
        }
        let now = self.steps();
        while let Some(entry) = self.switches.due.first_entry().filter(|entry| entry.key().0 <= now) {
            let ((_, index), it) = entry.remove_entry();
            let is_at_limit = !self.carry_out(index, it);
            self.events.push(Event::Fired { rule: index, is_at_limit });
        }
    }

    /// Whether a rule's count would be met without its `newcomers`, so that it has acted on the rest already.
    fn was_met_without(&self, index: usize, newcomers: usize) -> bool {
        let (condition, progress) = (&self.conditions.rules()[index].rule.condition, self.progress(index));
        matches!((&condition.test, progress), (Test::Things { count, .. }, Some(progress))
            if count.is_met(progress.met - newcomers, progress.total))
    }

    /// Returns false if it was held back by [`MAX_SPAWNED`].
    fn carry_out(&mut self, index: usize, it: Vec<Thing>) -> bool {
        let rule = &self.conditions.rules()[index];
        let verb = match rule.rule.action() {
            Some(SwitchAction::Do(verb, _)) => *verb,
            Some(SwitchAction::Say(text)) => {
                self.switches.said = Some((text.clone(), self.steps()));
                return true;
            }
            None => return true,
        };
        let named = rule.targets.map(|group| self.groups.get(group).living.iter().copied().collect());
        let mut targets: Vec<Thing> = named.unwrap_or_else(|| it.clone());
        // A spawner that meets the condition by going still brings out what it holds.
        if let Some(name) = rule.rule.target().filter(|_| verb == Verb::Spawn) {
            let is_gone_target = |id| self.body(id).is_none() && self.entity(id).spec.answers_to(name);
            targets.extend(it.into_iter().filter(|thing| thing.object().is_some_and(is_gone_target)));
        }
        if verb == Verb::Spawn {
            return self.spawn_from(&targets);
        }
        for target in targets {
            match (verb, target) {
                (Verb::Destroy, Thing::Joint(joint)) => self.cut(joint),
                (Verb::Destroy, Thing::Object(id)) if id.0 as usize >= self.first_placed() => {
                    self.destroy(id, Cause::Switch);
                }
                (Verb::Destroy | Verb::Spawn, _) => {}
                (Verb::Start, _) => machines::start(self, target),
                (Verb::Stop, _) => machines::stop(self, target),
                (Verb::Reverse, _) => machines::reverse(self, target),
            }
        }
        true
    }

    fn spawn_from(&mut self, spawners: &[Thing]) -> bool {
        let mut spawned = std::mem::take(&mut self.switches.spawned);
        spawned.retain(|id| self.body(*id).is_some());
        let mut has_room = true;
        for id in spawners.iter().filter_map(|thing| thing.object()) {
            let pose = self.body(id).map(|body| body.pose()).or(self.switches.last_poses.get(&id).copied());
            let Some((spec, pose)) = self.spawned_by(id).zip(pose) else { continue };
            has_room = spawned.len() < MAX_SPAWNED;
            if !has_room {
                break;
            }
            let velocity = pose.axis().rotate(spec.velocity);
            spawned.push(self.spawn(spec, pose, velocity));
        }
        self.switches.spawned = spawned;
        has_room
    }

    /// Whether a rule can still have an effect: a switch cannot once it has fired, unless it repeats.
    pub fn can_fire(&self, index: usize) -> bool {
        !self.switches.spent.contains(&index)
    }

    /// Keeps every switch from firing, to see what stands without them.
    pub(in crate::runtime::game) fn disable_switches(&mut self) {
        self.switches.spent.extend(0..self.conditions.rules().len());
    }

    /// What a switch has last said, and how many steps ago.
    pub fn last_said(&self) -> Option<(&Name, u32)> {
        self.switches.said.as_ref().map(|(text, step)| (text, self.steps() - step))
    }
}

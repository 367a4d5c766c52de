//! What the rules are still waiting for.

use super::{LiveRule, Thing};
use crate::runtime::game::behaviours::machines;
use crate::runtime::game::{EntityId, Event, World};
use crate::runtime::level::{Predicate, RuleKind};

impl World {
    /// Whether every body rests, no mover that goes once is under way, and the rules have seen all that was done.
    pub fn is_at_rest(&self) -> bool {
        self.is_settled() && !self.is_changing()
    }

    fn is_changing(&self) -> bool {
        let has_just_fired = matches!(self.events.last(), Some(Event::Fired { .. }));
        has_just_fired || !self.taps.is_empty() || machines::is_any_under_way(self)
    }

    /// Whether something that could bring a win is on its way, even if no dynamic body moves now.
    pub fn has_pending_change(&self) -> bool {
        let is_pending = |(index, rule): (usize, &LiveRule)| {
            let awaits_time =
                !rule.is(&RuleKind::Lose) && !rule.rule.condition.is_negated && self.awaits_time(index);
            !rule.is(&RuleKind::Star)
                && self.can_fire(index)
                && (self.conditions.is_counting(index) || awaits_time)
        };
        self.is_changing()
            || self.switches.has_delayed_action()
            || self.conditions.rules().iter().enumerate().any(is_pending)
    }

    /// Whether any rule needs the steps to go on, in a world where nothing moves.
    pub fn needs_time(&self) -> bool {
        let waits = |index: usize| self.conditions.is_counting(index) || self.awaits_time(index);
        self.has_pending_change()
            || (0..self.conditions.rules().len()).any(|index| self.can_fire(index) && waits(index))
    }

    /// Whether a rule that can still fire waits for a tap on `id`.
    pub fn awaits_tap(&self, id: EntityId) -> bool {
        self.conditions.rules().iter().enumerate().any(|(index, rule)| {
            rule.rule.condition.predicate() == Some(&Predicate::Tapped)
                && self.can_fire(index)
                && self.groups.of(Thing::Object(id)).any(|group| Some(group) == rule.subjects)
        })
    }
}

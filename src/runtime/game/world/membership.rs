//! Keeps the groups and their relations in step with what comes and goes.

use super::World;
use crate::runtime::game::logic::{GroupId, Groups, Sense};
use crate::runtime::game::{EntityId, Thing};
use crate::runtime::prefab::Spec;

impl World {
    pub fn groups(&self) -> &Groups {
        &self.groups
    }

    pub(in crate::runtime::game) fn enter_groups(&mut self, thing: Thing, groups: &[GroupId]) {
        self.groups.insert(thing, groups);
        self.note_change(thing, groups);
    }

    /// Returns the groups that it was in.
    pub(super) fn leave_groups(&mut self, thing: Thing) -> Vec<GroupId> {
        let groups = self.groups.remove(thing);
        self.note_change(thing, &groups);
        groups
    }

    fn note_change(&mut self, thing: Thing, groups: &[GroupId]) {
        for relation in &mut self.relations {
            relation.note_change(thing, groups);
        }
    }

    /// Counts it as destroyed, or as out of bounds, and with it the joints that held it.
    pub(super) fn count_as_gone(&mut self, thing: Thing, is_out: bool) {
        let groups = self.leave_groups(thing);
        self.groups.note_gone(thing, &groups, is_out);
        let Thing::Object(id) = thing else { return };
        let ends = self.named_joint_ends.clone();
        for &(_, joint) in ends.range((id, 0)..=(id, u32::MAX)) {
            self.count_as_gone(Thing::Joint(joint), false);
        }
    }

    /// Counts a bird as one more that waits, or one less. Until it flies, it has only its names and no role to play.
    pub(in crate::runtime::game) fn count_bird(&mut self, bird: &Spec, by: isize) {
        let groups = self.groups.named(bird.names());
        self.groups.change_waiting(&groups, by);
    }

    /// Whether a rule names it on either side of an `in`.
    pub(in crate::runtime::game) fn is_named_with_in(&self, id: EntityId) -> bool {
        let mut relations = self.relations.iter().filter(|relation| relation.sense == Sense::In);
        relations
            .any(|relation| self.groups.of(Thing::Object(id)).any(|group| relation.groups.contains(&group)))
    }
}

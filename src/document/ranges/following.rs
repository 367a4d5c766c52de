//! Keeping ranges in step with what they name.

use crate::document::Document;
use crate::runtime::level::{Content, Owner, Placed, Range, StatementId};
use crate::runtime::syntax::counted;

impl Document {
    /// At the end of a gesture that has `changed` these statements. A range whose name it has left with nothing takes
    /// another name of the same things, or else goes.
    pub(in crate::document) fn follow_ranges(&mut self, changed: &[StatementId]) {
        let ranges = self.level().ranges().filter(|(id, _)| !changed.contains(id));
        let lost = ranges.filter(|(id, range)| {
            self.live_range(*id).is_none()
                && Owner::named(&range.name, self.level(), self.placement()).is_none()
        });
        let mut removed = 0;
        for (id, range) in lost.map(|(id, range)| (id, range.clone())).collect::<Vec<_>>() {
            let mut members: Vec<_> =
                changed.iter().copied().filter(|old| self.had_name(*old, &range.name)).collect();
            if members.is_empty() {
                continue;
            }
            members.retain(|member| self.level().statement(*member).is_some());
            let are_joints = members.first().is_some_and(|first| self.joint(*first).is_some());
            match self.lasting_name_of(&if are_joints {
                Owner::Joints(members)
            } else {
                Owner::Objects(members)
            }) {
                Some(name) => self.put(id, Content::Range(Range { name, ..range })),
                None => {
                    self.remove(id);
                    removed += 1;
                }
            }
        }
        if removed > 0 {
            self.remark(format!("Removed {} too. Undo brings everything back.", counted(removed, "range")));
        }
    }

    fn had_name(&self, id: StatementId, name: &str) -> bool {
        match self.original(id) {
            Some(Content::Object(object)) => {
                let spec = Placed::new(id, object, self.catalog()).spec;
                spec.answers_to(name) || spec.is_in_group(name)
            }
            Some(Content::Joint(joint)) => joint.options().names().any(|own| own == name),
            _ => false,
        }
    }
}

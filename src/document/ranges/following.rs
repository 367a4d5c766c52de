//! Keeping ranges in step with what they name.

use super::LiveRange;
use crate::document::Document;
use crate::runtime::level::{Content, Key, Owner, Placed, Range, StatementId};
use crate::runtime::syntax::counted;

impl Document {
    /// At the end of a gesture that has `changed` these statements.
    pub(in crate::document) fn follow_ranges(&mut self, changed: &[StatementId]) {
        self.follow_leaders(changed);
        self.follow_names(changed);
    }

    /// The range of a place is that of the first object. If another is the first now, it must still allow the same ways.
    fn follow_leaders(&mut self, changed: &[StatementId]) {
        let shifted = |live: &LiveRange| {
            let (range, number) = (self.range(live.id)?, &live.variable.number);
            let value_of = |id: StatementId| {
                let pose = self.original_object(id)?.pose;
                number
                    .key
                    .axis()
                    .map(|axis| pose.position[axis])
                    .or((number.key == Key::Rotation).then_some(pose.rotation))
            };
            let members = number.owner.members();
            let old = members.iter().chain(changed).filter(|id| self.had_name(**id, &range.name)).min()?;
            let by = value_of(*members.first().filter(|first| *first != old)?)? - value_of(*old)?;
            Some((
                live.id,
                Range { ends: range.ends.map(|end| number.quantity.quantize(end + by)), ..range.clone() },
            ))
        };
        let unchanged = self.ranges().iter().filter(|live| !changed.contains(&live.id));
        for (id, range) in unchanged.filter_map(shifted).collect::<Vec<_>>() {
            self.put(id, Content::Range(range));
        }
    }

    /// A range whose name is left with nothing takes another name of the same things, or else goes.
    fn follow_names(&mut self, changed: &[StatementId]) {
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

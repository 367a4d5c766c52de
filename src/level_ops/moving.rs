//! Moving objects, with the pivots of their joints.

use std::collections::BTreeSet;

use super::change_object;
use super::fields::revise;
use crate::runtime::geometry::{Point, Pose, normal_degrees, point};
use crate::runtime::level::{Content, Joint, Level, StatementId};
use crate::runtime::syntax::{Name, Quantity};

/// `to` as it is saved. A number that did not change keeps all its digits.
pub fn rounded(from: Pose, to: Pose) -> Pose {
    let keep_or = |old: f64, new: f64, saved: f64| if (new - old).abs() < 1e-9 { old } else { saved };
    let x = keep_or(from.position.x, to.position.x, Quantity::COORDINATE.quantize(to.position.x));
    let y = keep_or(from.position.y, to.position.y, Quantity::COORDINATE.quantize(to.position.y));
    let rotation = keep_or(from.rotation, to.rotation, Quantity::ANGLE.quantize(normal_degrees(to.rotation)));
    Pose::new(point(x, y), rotation)
}

/// `None` unless its pivot goes along with one of the objects whose ids are `moved`.
pub fn with_moved_pivot(
    joint: &Joint,
    moved: &BTreeSet<Name>,
    place: impl Fn(Point) -> Point,
) -> Option<Joint> {
    let pivot = joint.pivot.filter(|_| moved.contains(joint.pivot_owner()))?;
    Some(Joint { pivot: Some(rounded(Pose::at(pivot), Pose::at(place(pivot))).position), ..joint.clone() })
}

/// Moves `ids` as one.
pub(super) fn repose(
    level: &mut Level,
    ids: impl IntoIterator<Item = StatementId>,
    repose: impl Fn(Pose) -> Pose,
) {
    let mut moved = BTreeSet::new();
    for id in ids {
        change_object(level, id, |object| {
            object.pose = rounded(object.pose, repose(object.pose));
            moved.extend(object.id());
        });
    }
    let place = |at: Point| repose(Pose::at(at)).position;
    let joints = level.joints().filter_map(|(id, joint)| Some((id, with_moved_pivot(joint, &moved, place)?)));
    for (id, joint) in joints.collect::<Vec<_>>() {
        revise(level, Some(id), Content::Joint(Box::new(joint)));
    }
}

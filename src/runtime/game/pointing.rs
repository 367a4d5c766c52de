//! What a pointer taps or cuts.

use super::{Action, Game};
use crate::runtime::geometry::{Point, polygon};

/// In pixels: how near a swipe must come to a joint that has no length, such as a hinge.
const PIN_REACH: f64 = 8.0;
/// In pixels: how far from such a joint a swipe may cross what it holds, so that a chain can be cut anywhere.
const PIN_ARM: f64 = 24.0;

impl Game {
    /// The taps and cuts that the rules allow now, each with the outline or the line of its target.
    pub(crate) fn taps_and_cuts(&self) -> impl Iterator<Item = (Action, Vec<Point>)> {
        let world = self.world();
        let taps = world.tappable().iter().filter_map(|id| {
            Some((Action::Tap(*id), world.entity(*id).spec.shape.outline(world.body(*id)?.pose())))
        });
        let cuts = self.puzzle().into_iter().flat_map(|puzzle| puzzle.cuttable()).filter_map(|index| {
            let line = world.joint_origins()[*index as usize].line_through(world.joint(*index)?.anchors);
            Some((Action::Cut(*index), line))
        });
        taps.chain(cuts).filter(|(action, _)| self.allows(*action).is_ok())
    }

    /// The nearest tap or cut within `reach` of a point. Among equals, it is the one that is drawn on top.
    pub(crate) fn tap_or_cut_at(&self, at: Point, reach: f64) -> Option<Action> {
        let gap = |(action, points): &(Action, Vec<Point>)| match action {
            // A rope that is drawn over an object can still be hit.
            Action::Cut(_) => (distance_to_line(points, at) - PIN_REACH / 2.0).max(0.0),
            _ if polygon::contains(points, at) => 0.0,
            _ => polygon::distance_to_edges(points, at),
        };
        let near =
            self.taps_and_cuts().map(|target| (gap(&target), target.0)).filter(|(gap, _)| *gap <= reach);
        near.max_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, action)| action)
    }

    /// The cuts that a swipe makes, nearest to its start first.
    pub(crate) fn cuts_along(&self, [from, to]: [Point; 2]) -> Vec<Action> {
        let is_crossed = |joint: u32, line: &[Point]| {
            let is_pin = line.iter().all(|point| point.distance(line[0]) < PIN_REACH);
            let crosses_arm = || self.arms_of(joint).any(|arm| polygon::segments_cross(arm, [from, to]));
            (is_pin && (distance_to_line(&[from, to], line[0]) <= PIN_REACH || crosses_arm()))
                || line.windows(2).any(|ends| polygon::segments_cross([ends[0], ends[1]], [from, to]))
        };
        let crossed = self
            .taps_and_cuts()
            .filter(|(action, line)| matches!(action, Action::Cut(joint) if is_crossed(*joint, line)));
        let mut cuts: Vec<_> =
            crossed.map(|(action, line)| (distance_to_line(&line, from), action)).collect();
        cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
        cuts.into_iter().map(|(_, action)| action).collect()
    }

    /// From a joint's anchors towards the middles of what it holds.
    fn arms_of(&self, joint: u32) -> impl Iterator<Item = [Point; 2]> {
        let ends = self
            .world()
            .joint(joint)
            .into_iter()
            .flat_map(|view| view.entity_ids.into_iter().zip(view.anchors));
        ends.filter_map(|(end, anchor)| {
            Some([anchor, anchor + (self.world().body(end?)?.position() - anchor).clamp_length_max(PIN_ARM)])
        })
    }
}

fn distance_to_line(line: &[Point], to: Point) -> f64 {
    let gaps = line.windows(2).map(|ends| polygon::nearest_on_segment(ends[0], ends[1], to).distance(to));
    gaps.fold(f64::INFINITY, f64::min)
}

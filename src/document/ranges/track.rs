//! Where on the canvas each value of a range lies, so that its ends can be dragged.

use super::LiveRange;
use crate::document::Document;
use crate::runtime::geometry::{Point, direction, heading, normal_degrees, point};
use crate::runtime::level::{Key, StatementId};

/// In screen pixels: how far a track keeps from its object, and so from the handles that resize that.
const CLEARANCE: f64 = 22.0;
const DEGREES_PER_SIDE: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub enum Track {
    /// Where 0 lies, and the way from there to 1.
    Line {
        origin: Point,
        unit: Point,
    },
    Arc {
        centre: Point,
        radius: f64,
    },
}

impl Track {
    /// `None` for a number that is no place or size.
    pub fn of(range: &LiveRange, document: &Document, zoom: f64) -> Option<Self> {
        let number = &range.variable.number;
        let first = document.placement().get(*number.owner.members().first()?)?;
        let (pose, local, clearance) = (first.pose, first.spec.shape.local_bounds(), CLEARANCE / zoom);
        let area = || document.bounds_of(&number.owner.members().iter().copied().collect());
        let along = |axis: usize| {
            // It points up, or else to the right, and lies beside the object.
            let own = pose.axis().rotate(Point::AXES[axis]);
            let is_upright = own.y.abs() > own.x.abs();
            let way = own * if is_upright { -own.y } else { own.x }.signum();
            let beside = pose.world_from_local(local.centre())
                + way.perp() * (local.size()[1 - axis] / 2.0 + clearance);
            match is_upright && range.variable.has_foot() {
                true => Self::Line { origin: beside - way * local.size()[axis] / 2.0, unit: way },
                false => Self::Line { origin: beside, unit: way / 2.0 },
            }
        };
        Some(match number.key {
            Key::X => Self::Line { origin: point(0.0, area().max.y + clearance), unit: Point::X },
            Key::Y => Self::Line { origin: point(area().min.x - clearance, 0.0), unit: Point::Y },
            Key::Rotation => {
                Self::Arc { centre: pose.position, radius: local.max.x.max(clearance) + 2.0 * clearance }
            }
            Key::Width => along(0),
            Key::Height => along(1),
            Key::Radius => Self::Line { origin: pose.position, unit: direction(45.0) },
            Key::Birds | Key::Field(..) => return None,
        })
    }

    pub fn at(self, value: f64) -> Point {
        match self {
            Self::Line { origin, unit } => origin + unit * value,
            Self::Arc { centre, radius } => centre + direction(value) * radius,
        }
    }

    /// From one end to the other.
    pub fn line(self, [min, max]: [f64; 2]) -> Vec<Point> {
        let (max, sides) = match self {
            Self::Line { .. } => (max, 1.0),
            Self::Arc { .. } => {
                (max.min(min + 360.0), ((max - min).min(360.0) / DEGREES_PER_SIDE).ceil().max(1.0))
            }
        };
        (0..=sides as u32).map(|side| self.at(min + (max - min) * f64::from(side) / sides)).collect()
    }

    /// Of the turns that end there, it is the nearest to `near`.
    fn value_at(self, at: Point, near: f64) -> f64 {
        match self {
            Self::Line { origin, unit } => (at - origin).dot(unit) / unit.length_squared(),
            Self::Arc { centre, .. } => near + normal_degrees(heading(at - centre) - near),
        }
    }
}

impl Document {
    pub(in crate::document) fn drag_range_end(&mut self, id: StatementId, end: usize, to: Point, zoom: f64) {
        let Some(range) = self.live_range(id) else { return };
        let Some(track) = Track::of(range, self, zoom) else { return };
        let value = track.value_at(to, range.variable.ends[end]).round();
        self.set_range_end(id, end, range.variable.number.quantity.quantize(value));
    }
}

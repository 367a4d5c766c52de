//! Joints, belts and one-way bodies as the player sees them.

use super::block::INK;
use super::{DrawList, Width};
use crate::runtime::game::{Drive, line_of};
use crate::runtime::geometry::{Point, Pose, Shape, direction, point};
use crate::runtime::physics::Constraint;
use crate::runtime::prefab::Spec;
use crate::runtime::syntax::Color;

const BRASS: Color = Color::rgb(0xF5B84A);
const STEEL: Color = Color::rgb(0xBCC3CE);
const HEMP: Color = Color::rgb(0xE6CFA8);
const COIL_TURNS: u32 = 9;
/// In pixels.
const CHEVRON_PITCH: f64 = 28.0;
const MAX_ARROWHEADS: f64 = 60.0;
const MAX_RAIL: f64 = 2000.0;

impl DrawList {
    pub fn joint(&mut self, constraint: Constraint, [ours, theirs]: [Point; 2]) {
        match constraint {
            Constraint::Hinge(_) => self.pin(ours, BRASS),
            Constraint::Weld => self.pin(ours, STEEL),
            Constraint::Slider { axis, free_axis } => {
                let ends =
                    free_axis.limits.unwrap_or([-40.0, 40.0]).map(|end| end.clamp(-MAX_RAIL, MAX_RAIL));
                self.cord(ends.map(|end| theirs + direction(axis) * end).into(), 2.0, STEEL);
                self.pin(ours, BRASS);
            }
            Constraint::Rope { .. } => self.cord(line_of(constraint, [ours, theirs]), 2.0, HEMP),
            Constraint::Spring { .. } => {
                let aside = (theirs - ours).perp().normalize_or_zero() * 7.0;
                let turn = |index: u32| {
                    let along = 0.1 + 0.8 * (f64::from(index) + 0.5) / f64::from(COIL_TURNS + 1);
                    ours.lerp(theirs, along) + aside * if index.is_multiple_of(2) { 1.0 } else { -1.0 }
                };
                let (start, end) = ([ours, ours.lerp(theirs, 0.1)], [ours.lerp(theirs, 0.9), theirs]);
                self.cord(
                    start.into_iter().chain((0..=COIL_TURNS).map(turn)).chain(end).collect(),
                    1.5,
                    STEEL,
                );
            }
        }
        if matches!(constraint, Constraint::Rope { .. } | Constraint::Spring { .. }) {
            for anchor in [ours, theirs] {
                self.pin(anchor, BRASS);
            }
        }
    }

    fn cord(&mut self, points: Vec<Point>, width: f64, color: Color) {
        self.line(points.clone(), Width::Level(width + 2.0), INK);
        self.line(points, Width::Level(width), color);
    }

    fn pin(&mut self, at: Point, color: Color) {
        if self.visible.grown(5.0).contains(at) {
            self.disc(at, Width::Level(3.6), INK);
            self.disc(at, Width::Level(2.2), color);
        }
    }

    /// Chevrons that have run along a belt for `seconds`. Those of a stopped belt are grey.
    pub(super) fn belt(&mut self, spec: &Spec, pose: Pose, seconds: f64, drive: Drive) {
        let (Shape::Box { size }, speed) = (&spec.shape, spec.behaviours.belt) else { return };
        let speed = if drive.is_reversed { -speed } else { speed };
        let (seconds, color) = if drive.is_stopped { (0.0, STEEL) } else { (seconds, BRASS) };
        let (half, arm) = (size.x / 2.0 - 8.0, (size.y / 2.0 - 5.0).clamp(1.0, 6.0));
        let first = -half + (speed * seconds).rem_euclid(CHEVRON_PITCH);
        for x in (0..).map(|index| first + CHEVRON_PITCH * f64::from(index)).take_while(|x| *x < half) {
            let tip = 0.6 * arm.copysign(speed);
            let corners = [point(x - tip, -arm), point(x + tip, 0.0), point(x - tip, arm)]
                .map(|at| pose.world_from_local(at));
            if self.visible.grown(10.0).contains(corners[1]) {
                self.line(corners, Width::Level(2.5), color);
            }
        }
    }

    /// Arrowheads under a one-way body, which point the way through it.
    pub(super) fn one_way(&mut self, spec: &Spec, pose: Pose) {
        let bounds = spec.shape.local_bounds();
        let count = (bounds.size().x / (1.5 * CHEVRON_PITCH)).round().clamp(1.0, MAX_ARROWHEADS);
        for index in (0..count as u32).map(f64::from) {
            let tip = point(bounds.min.x + bounds.size().x * (index + 0.5) / count, bounds.max.y + 3.0);
            let corners = [point(-6.0, 6.0), Point::ZERO, point(6.0, 6.0)];
            self.cord(corners.map(|corner| pose.world_from_local(tip + corner)).into(), 2.0, HEMP);
        }
    }
}

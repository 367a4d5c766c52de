//! Areas as the designer sees them: dashed, faintly filled, and with an icon.

use super::block::INK;
use super::{DrawList, Picture, Width};
use crate::runtime::geometry::{Point, Pose, polygon};
use crate::runtime::prefab::{Spec, Zone};
use crate::runtime::syntax::{Choice as _, Color};

/// In pixels. A long side gets longer dashes.
const DASH: f64 = 12.0;
const MAX_DASHES_PER_SIDE: f64 = 60.0;
const ICON_SIDE: f64 = 36.0;

impl DrawList {
    pub(super) fn zone(&mut self, spec: &Spec, pose: Pose) {
        self.zone_area(spec, pose);
        let bounds = spec.shape.bounds(pose);
        let size = Point::splat(ICON_SIDE.min(0.8 * bounds.size().min_element()));
        let file = format!("zones/{}.svg", spec.behaviours.zone.name()).into();
        self.picture(Picture::Scenery { file, size }, Pose::at(bounds.centre()));
    }

    pub(super) fn zone_area(&mut self, spec: &Spec, pose: Pose) {
        let color = Color::rgb(match spec.behaviours.zone {
            Zone::Wind => 0x3E9BE0,
            Zone::Speed => 0x2FB67C,
            Zone::Launch => 0xB06BE8,
            Zone::Grab => 0xE86BB4,
            Zone::Hazard | Zone::KeepOut => 0xE5484D,
            Zone::Pickup | Zone::Off => 0xE8A020,
        });
        for corners in spec.shape.convex_parts(pose) {
            self.convex(corners, color.with_opacity(0.16));
        }
        self.dashes(&spec.shape.outline(pose), color);
    }

    pub(super) fn dashes(&mut self, outline: &[Point], color: Color) {
        for (from, to) in polygon::edges(outline) {
            let count = (from.distance(to) / (2.0 * DASH)).clamp(1.0, MAX_DASHES_PER_SIDE).round();
            for start in (0..count as u32).map(f64::from) {
                let dash = [0.2, 0.8].map(|fraction| from.lerp(to, (start + fraction) / count));
                self.line(dash, Width::Screen(3.0), INK.with_opacity(0.6));
                self.line(dash, Width::Screen(1.5), color);
            }
        }
    }
}

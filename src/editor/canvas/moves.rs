//! What the player can do, on the canvas: the tray, and a badge on what can be tapped or cut.

use egui::{Align2, Pos2, vec2};
use lucide_icons::Icon;

use crate::document::Document;
use crate::runtime::geometry::{Rect, point};
use crate::runtime::level::Placed;
use crate::runtime::prefab::OnTap;
use crate::ui::Marks;
use crate::ui::theme::{DARK, paint_icon};

// In screen pixels.
const BADGE_RADIUS: f32 = 8.0;
/// On anything smaller a badge would hide it.
const MIN_BADGED: f64 = 14.0;
const MIN_LABELLED_ZONE: f32 = 56.0;
const MAX_BADGES: usize = 500;

impl Marks {
    pub(super) fn moves(&self, document: &Document) {
        let frame = document.tray_frame();
        if let Some(frame) = frame {
            self.tray_frame(frame);
        }
        let is_seen = |placed: &&Placed| {
            document.is_visible(placed) && placed.bounds.intersects(self.viewport.visible())
        };
        for placed in document.playable_pieces().filter(is_seen).take(MAX_BADGES) {
            let (behaviours, bounds) = (&placed.spec.behaviours, placed.bounds);
            if behaviours.tray && frame.is_none_or(|frame| !frame.contains(bounds.centre())) {
                self.tray_frame(bounds.grown(6.0 / self.viewport.camera.zoom));
            }
            if behaviours.on_tap != OnTap::Off
                && bounds.size().max_element() * self.viewport.camera.zoom >= MIN_BADGED
            {
                // Off the middle, where a problem's badge goes.
                let local = placed.spec.shape.local_bounds();
                let corner =
                    placed.pose.world_from_local(local.centre().lerp(point(local.max.x, local.min.y), 0.7));
                self.badge(self.viewport.screen_from_level(corner), Icon::Pointer);
            }
        }
        let cuttable = document
            .level()
            .joints()
            .filter(|(_, joint)| joint.properties.get("cut").is_some() && joint.options().cut);
        for at in cuttable.filter_map(|(id, _)| document.middle_of(id)).take(MAX_BADGES) {
            self.badge(self.viewport.screen_from_level(at), Icon::Scissors);
        }
    }

    fn tray_frame(&self, area: Rect) {
        self.dashed_outline(&area.corners(), DARK.text);
        self.label(
            self.viewport.screen_rect(area).right_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            "Tray",
            DARK.text,
        );
    }

    fn badge(&self, at: Pos2, icon: Icon) {
        self.painter.circle(at, BADGE_RADIUS, DARK.text, (1.0, DARK.bars));
        paint_icon(&self.painter, at, icon, 11.0, DARK.bars);
    }

    /// It looks much like a hazard.
    pub(super) fn keep_out(&self, area: Rect) {
        let area = self.viewport.screen_rect(area);
        if area.size().min_elem() >= MIN_LABELLED_ZONE {
            self.label(area.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, "Keep out", DARK.text);
        }
    }
}

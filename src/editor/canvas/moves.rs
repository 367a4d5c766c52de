//! What the player can do, on the canvas: the tray, and a badge on what can be tapped or cut.

use egui::{Align2, Color32, Pos2, vec2};
use lucide_icons::Icon;

use crate::document::Document;
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::level::Placed;
use crate::runtime::prefab::{OnTap, Zone};
use crate::ui::Marks;
use crate::ui::theme::{DARK, paint_icon};

// In screen pixels.
const BADGE_RADIUS: f32 = 8.0;
/// On anything smaller a badge would hide it.
const MIN_BADGED: f64 = 14.0;
const ONE_WAY_ARROW: f64 = 11.0;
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

    /// What an object's picture does not say of where things may go.
    pub(super) fn passage(&self, placed: &Placed) {
        let (behaviours, zoom) = (&placed.spec.behaviours, self.viewport.camera.zoom);
        if behaviours.zone == Zone::KeepOut && placed.bounds.size().min_element() * zoom >= 56.0 {
            let bottom = self.viewport.screen_rect(placed.bounds).center_bottom();
            self.label(bottom - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, "Keep out", DARK.text);
        }
        let local = placed.spec.shape.local_bounds();
        if behaviours.one_way && local.size().x * zoom >= MIN_BADGED {
            for across in [-0.3, 0.3] {
                let middle = local.centre() + Point::X * across * local.size().x;
                let [from, to] = [1.0, -1.0]
                    .map(|way| placed.pose.world_from_local(middle + Point::Y * way * ONE_WAY_ARROW / zoom));
                self.line(&[from, to], 1.0, Color32::WHITE);
                self.arrowhead(from, to, Color32::WHITE);
            }
        }
    }
}

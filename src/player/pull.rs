//! Drawing the slingshot with a mouse or a finger.

use egui::{Pos2, Ui};

use super::Session;
use crate::runtime::game::Sling;
use crate::runtime::geometry::{Point, point};
use crate::scene::goal_objects;
use crate::ui::{Fingers, Viewport};

/// In points, as the next two are: a press so near to the bird takes it, however small it is drawn.
const REACH: f32 = 36.0;
/// A thumb that only taps slips this far.
const SLIP: f32 = 10.0;
/// However small the slingshot is, a finger goes this much further for a full pull.
const LEAST_FULL_PULL: f64 = 64.0;
/// Where a swipe would show more of the level, a pull starts within this share of the screen's width.
const PULLING_SHARE: f32 = 0.3;

/// It goes by how far the pointer has moved, so that a press alone never fires.
#[derive(Clone, Copy, PartialEq)]
pub struct Pull {
    pub anchor: Point,
    pressed_at: Pos2,
    slip: f32,
    /// In px for each point on screen.
    scale: f64,
}

impl Pull {
    /// Where the bird is drawn to.
    pub fn target(self, on_screen: Pos2) -> Point {
        let way = on_screen - self.pressed_at;
        let way = if self.slip > 0.0 { way.normalized() * (way.length() - self.slip).max(0.0) } else { way };
        self.anchor + point(way.x.into(), way.y.into()) * self.scale
    }
}

impl Session {
    /// The pull that a press at `on_screen` begins, if it begins one.
    pub(super) fn pull_from(&self, ui: &Ui, viewport: &Viewport, on_screen: Pos2) -> Option<Pull> {
        let (sling, world, is_finger) =
            (Sling::new(self.game().settings()), self.game().world(), Fingers::of(ui).are_in_use);
        let gap = viewport.screen_from_level(sling.anchor) - on_screen;
        let is_near = gap.length() < REACH || sling.is_within_reach(viewport.level_from_screen(on_screen));
        let is_seen = |at: Point| viewport.visible().contains(at);
        let is_all_seen = || {
            goal_objects(world)
                .into_iter()
                .filter_map(|id| world.body(id))
                .all(|body| is_seen(body.position()))
        };
        let is_from_afar = is_finger
            && !self.can_cut()
            && is_seen(sling.anchor)
            && (viewport.screen.aspect_ratio() < 1.0
                || gap.x.abs() < PULLING_SHARE * viewport.screen.width()
                || is_all_seen());
        let (slip, most) =
            if is_finger { (SLIP, sling.full_pull / LEAST_FULL_PULL) } else { (0.0, f64::INFINITY) };
        let pull = Pull {
            anchor: sling.anchor,
            pressed_at: on_screen,
            slip,
            scale: viewport.camera.zoom.recip().min(most),
        };
        (self.is_aiming() && (is_near || is_from_afar)).then_some(pull)
    }
}

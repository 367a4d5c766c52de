//! Where the goal card, the tray and the level's view go, so that none covers another.

use egui::{Rect, Ui, Vec2};

use super::Session;
use super::goal_card::GoalCard;
use super::hud::MARGIN;
use super::moves::TrayLayout;
use crate::runtime::game::Game;
use crate::runtime::geometry;
use crate::ui::{Camera, Viewport};

/// Of the goal card, when it stands beside the view.
const SIDE_CARD_WIDTH: f32 = 200.0;
const GAP: f32 = 6.0;
const LEAST_ROOM: f32 = 40.0;

/// Whether the level has more to it than birds and pigs, and so has a goal card.
fn has_own_game(start: &Game) -> bool {
    start.puzzle().is_some()
        && (!start.is_plain_slingshot()
            || start.world().conditions().rules().iter().any(|rule| rule.line.is_some()))
}

/// It follows from the level's start, so nothing shifts during play.
pub struct Layout {
    /// What is left for the view.
    pub room: Rect,
    pub card: GoalCard,
    pub tray: Option<TrayLayout>,
}

impl Session {
    /// With the card above the view or beside it, whichever leaves the view larger. `None` where the HUD lies over it.
    pub(super) fn lay_out(&self, ui: &Ui, canvas: Rect) -> Option<Layout> {
        let start = Some(self.timeline.start()).filter(|start| has_own_game(start))?;
        let (inside, corner) = (canvas.shrink(MARGIN), self.surround.corner);
        let under_corner = inside.top() + corner.y + GAP;
        let is_wide = canvas.aspect_ratio() >= 1.0;
        let with_card = |is_beside: bool| {
            let width = if is_beside { SIDE_CARD_WIDTH } else { inside.width() - corner.x - GAP };
            let card = GoalCard::new(ui, start, &self.surround.untitled, inside.min, width);
            let top = if is_beside { under_corner } else { under_corner.max(card.rect.bottom() + GAP) };
            let tray = TrayLayout::new(start, self.hand.stacks.len(), inside.with_min_y(top), is_wide);
            let mut room = match is_beside {
                true => {
                    canvas.with_min_x(card.rect.right() + GAP).with_max_x(inside.right() - corner.x - GAP)
                }
                false => canvas.with_min_y(top),
            };
            match &tray {
                Some(tray) if is_wide => room.max.x = room.max.x.min(tray.area.left() - GAP),
                Some(tray) => room.max.y = tray.area.top() - GAP,
                None => {}
            }
            room.max = room.max.max(room.min + Vec2::splat(LEAST_ROOM));
            Layout { room, card, tray }
        };
        let zoom = |layout: &Layout| Camera::fitting(start.settings().view, layout.room, 0.0).zoom;
        let above = with_card(false);
        let is_better =
            |beside: &Layout| beside.card.rect.bottom() <= canvas.bottom() && zoom(beside) > zoom(&above);
        Some(is_wide.then(|| with_card(true)).filter(is_better).unwrap_or(above))
    }

    pub(super) fn room_in(&self, canvas: Rect) -> Rect {
        self.layout.as_ref().map_or(canvas, |layout| layout.room)
    }

    /// All of `canvas`, with what the camera must show in the view's room.
    pub(super) fn viewport_in(&self, canvas: Rect) -> Viewport {
        let fitted = Viewport::fitting(self.camera.area(), self.room_in(canvas));
        Viewport {
            screen: canvas,
            camera: Camera { centre: fitted.level_from_screen(canvas.center()), ..fitted.camera },
        }
    }

    /// The part of the level that `viewport` has in the view's room.
    pub(super) fn area_in_room(&self, viewport: &Viewport) -> geometry::Rect {
        let room = self.room_in(viewport.screen);
        geometry::Rect::between(viewport.level_from_screen(room.min), viewport.level_from_screen(room.max))
    }
}

/// What a session needs to know of the window that it is in.
#[derive(Default)]
pub struct Surround {
    /// The size of the host's own buttons, at the top right.
    pub corner: Vec2,
    /// What a level with no title is called.
    pub untitled: String,
}

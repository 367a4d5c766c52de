//! Where the camera is during a game.

use crate::runtime::geometry::{Point, Rect};
use crate::ui::{Camera, Viewport};

const EASE_SECONDS: f64 = 0.3;
/// The bird is kept within this fraction of the canvas.
const FOLLOW_ZONE: f64 = 0.5;
/// How quickly the camera closes on where it wants to be, per second.
const FOLLOW_RATE: f64 = 10.0;

pub enum CameraMode {
    /// On the way from the editor's view to the player's.
    Easing { from: Viewport, seconds: f64 },
    /// The player's view, moved by this much after a bird.
    PlayersView(Point),
    /// Panned or zoomed by hand.
    Free(Camera),
}

/// What the camera is to show.
#[derive(Clone, Copy)]
pub enum CameraTarget {
    /// The player's view, moved as the rules ask.
    Panned(Point),
    /// A bird in flight, which takes over even from a camera that was moved by hand.
    Bird(Point),
}

impl CameraMode {
    /// The camera for a frame that lasts `frame_seconds`, and whether it is still on its way.
    pub fn advance(
        &mut self,
        view: Rect,
        target: CameraTarget,
        screen: egui::Rect,
        frame_seconds: f64,
    ) -> (Viewport, bool) {
        let players = Viewport::fitting(view, screen);
        let (camera, is_moving) = match self {
            Self::Easing { from, seconds } if *seconds < EASE_SECONDS => {
                let fraction = 1.0 - (1.0 - *seconds / EASE_SECONDS).powi(3);
                *seconds += frame_seconds;
                (
                    Camera { centre: from.level_from_screen(screen.center()), ..from.camera }
                        .towards(players.camera, fraction),
                    true,
                )
            }
            Self::Free(camera) if !matches!(target, CameraTarget::Bird(_)) => (*camera, false),
            Self::Easing { .. } | Self::Free(_) => {
                *self = Self::PlayersView(Point::ZERO);
                (players.camera, true)
            }
            Self::PlayersView(offset) => {
                let zone = Rect::centred(view.centre(), players.visible().size() * FOLLOW_ZONE);
                // Only to the far side and upwards of the start, so that a launch does not jerk it back.
                let wanted = match target {
                    CameraTarget::Panned(offset) => offset,
                    CameraTarget::Bird(bird) => {
                        bird - bird.clamp(zone.min.min(view.min), Point::new(zone.max.x, view.max.y))
                    }
                };
                let is_moving = offset.distance(wanted) > 0.1;
                *offset = if is_moving {
                    offset.lerp(wanted, 1.0 - (-FOLLOW_RATE * frame_seconds).exp())
                } else {
                    wanted
                };
                (Camera { centre: players.camera.centre + *offset, ..players.camera }, is_moving)
            }
        };
        (Viewport { screen, camera }, is_moving)
    }
}

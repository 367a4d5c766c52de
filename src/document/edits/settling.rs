//! Bringing objects to rest: by dropping them, or by running the game.

use crate::document::{Document, Selection};
use crate::playback::Script;
use crate::runtime::game::{Game, LevelErrors};
use crate::runtime::geometry::{Convex, Point, Rect, Shape, normal_degrees, point};
use crate::runtime::level::Placed;

/// In pixels. What the physics moves less than this in settling stays exactly where it was put.
const SETTLING_NOISE: f64 = 0.5;

/// An object that turns or slides by more than these in settling has not just dropped into place.
const TOPPLED_DEGREES: f64 = 20.0;
const TOPPLED_PIXELS: f64 = 20.0;

/// What settling did beyond bringing things to rest.
#[derive(Debug, Default, PartialEq)]
pub struct Settled {
    /// How many objects would leave the bounds. They stay where they were.
    pub lost: usize,
    pub toppled: Selection,
}

impl Document {
    /// Lets each selected object or group fall straight down until it touches, lowest first. Tray pieces are not
    /// in the world, so they neither fall nor hold anything up.
    pub fn drop_selection(&mut self) {
        let mut units = self.selected_units();
        for unit in &mut units {
            unit.retain(|id| self.placement().get(*id).is_some_and(|placed| !placed.spec.behaviours.tray));
        }
        units.sort_by(|a, b| self.bounds_of(b).max.y.total_cmp(&self.bounds_of(a).max.y));
        for unit in units {
            if let Some(fall) = self.room_below(&unit) {
                self.move_by(&unit, point(0.0, fall));
            }
        }
    }

    /// How far `ids` can fall; `None` with nothing below.
    fn room_below(&self, ids: &Selection) -> Option<f64> {
        let ground = self.settings().ground_box().map(Convex::of_rect);
        let room_of = |part: &Convex| {
            let shaft = Rect { max: point(part.bounds().max.x, f64::MAX), ..part.bounds() };
            let below = self.placement().within(shaft);
            let solid = below.filter(|placed| {
                !ids.contains(&placed.id) && placed.spec.is_solid() && !placed.spec.behaviours.tray
            });
            let obstacles =
                solid.flat_map(Placed::parts).chain(self.tile_parts_in(shaft)).chain(ground.clone());
            obstacles.filter_map(|obstacle| part.clearance(&obstacle, Point::Y)).reduce(f64::min)
        };
        let parts = ids.iter().filter_map(|id| self.placement().get(*id)).flat_map(Placed::parts);
        parts.filter_map(|part| room_of(&part)).reduce(f64::min)
    }

    /// Runs the level until it rests and keeps the poses.
    pub fn settle(&mut self) -> Result<Settled, LevelErrors> {
        let mut game = Game::new(self.level(), self.catalog())?;
        game.make_indestructible();
        game.activate_all();
        game.suspend_rules();
        game.stop_machines();
        Script::idle().run(&mut game, None, |_| {});
        let across = self.settings().gravity.normalize_or(Point::Y).perp();
        let at_rest = game.world().living().filter(|(entity, _)| !entity.spec.is_meant_to_move());
        let toppled = at_rest.filter_map(|(entity, body)| {
            let placed = self.placement().get(entity.origin?.statement)?;
            let turned = normal_degrees(body.pose().rotation - placed.pose.rotation).abs();
            let slid = (body.position() - placed.pose.position).dot(across).abs();
            let is_round = matches!(placed.spec.shape, Shape::Circle { .. });
            ((turned > TOPPLED_DEGREES && !is_round) || slid > TOPPLED_PIXELS).then_some(placed.id)
        });
        Ok(Settled { toppled: toppled.collect(), lost: self.keep_poses(&game).len() })
    }

    /// Takes the poses of a game that was started from this level. Objects that are meant to
    /// move keep their own. Returns the objects that the game has destroyed.
    pub fn keep_poses(&mut self, game: &Game) -> Selection {
        let mut destroyed = Selection::new();
        for (entity, body) in game.world().placed() {
            let placed = entity.origin.and_then(|origin| self.placement().get(origin.statement));
            let Some(placed) = placed.filter(|placed| !placed.spec.behaviours.tray) else {
                continue;
            };
            match body.filter(|_| !entity.spec.is_meant_to_move()).map(|body| body.pose()) {
                Some(pose) if placed.spec.shape.drift(placed.pose, pose) > SETTLING_NOISE => {
                    self.repose(&Selection::from([placed.id]), placed.pose, pose);
                }
                _ => destroyed.extend(body.is_none().then_some(placed.id)),
            }
        }
        destroyed
    }
}

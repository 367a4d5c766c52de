//! Markers at the edge of the view, for a bird, the slingshot or a goal's object that is out of it.

use super::block::INK;
use super::{DrawList, Item, Look, PoseOf, Width, goal_objects};
use crate::runtime::game::{Game, Outcome, ShotPhase};
use crate::runtime::geometry::{Point, Pose, point};
use crate::runtime::syntax::Color;

/// In screen pixels. The HUD has the top of the screen.
const RADIUS: f64 = 17.0;
const TOP_INSET: f64 = 56.0;
const MAX_MARKERS: usize = 8;
const FACE: Color = Color::rgb(0xFBEFD9);

impl DrawList {
    /// `zoom` is the screen pixels for each level pixel.
    pub fn markers(&mut self, game: &Game, pose_of: PoseOf<'_>, zoom: f64) {
        let (world, radius) = (game.world(), RADIUS / zoom);
        let bird =
            if let ShotPhase::Flying { bird, .. } = game.rules().shot_phase() { Some(bird) } else { None };
        let in_goal = goal_objects(world)
            .into_iter()
            .filter(|id| game.outcome() == Outcome::Playing && !world.entity(*id).spec.is_invisible());
        let mut inside = self.visible.grown(-1.8 * radius);
        inside.min.y += TOP_INSET / zoom;
        let mut places: Vec<Point> = Vec::new();
        let bodies = bird.into_iter().chain(in_goal).filter_map(|id| world.body(id));
        let bodies = bodies.map(|body| (pose_of(body).position, &*world.entity(body.entity_id()).spec));
        let is_aiming = matches!(game.rules().shot_phase(), ShotPhase::Aiming { .. })
            && game.outcome() == Outcome::Playing;
        let loaded =
            game.rules().next_bird().filter(|_| is_aiming).map(|bird| (game.settings().sling, &**bird));
        for (at, spec) in loaded.into_iter().chain(bodies) {
            if self.visible.grown(spec.reach()).contains(at)
                || inside.is_nothing()
                || places.len() == MAX_MARKERS
            {
                continue;
            }
            let place = at.clamp(inside.min, inside.max);
            if places.iter().any(|other| other.distance(place) < 2.0 * radius) {
                continue;
            }
            places.push(place);
            let way = (at - place).normalize_or(Point::X) * radius;
            let corners =
                [point(0.7, -0.6), point(1.6, 0.0), point(0.7, 0.6)].map(|corner| place + way.rotate(corner));
            self.items.push(Item::Fill { corners: corners.into(), color: INK });
            self.disc(place, Width::Level(radius), INK);
            self.disc(place, Width::Level(radius * 0.88), FACE);
            let bounds = spec.shape.local_bounds();
            let scale = 1.3 * radius / bounds.size().max_element();
            self.object(spec, Pose::at(place - bounds.centre() * scale), Look { scale, ..Look::PLACED });
        }
    }
}

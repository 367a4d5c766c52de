//! What a game that embeds Topple needs each frame: input in, and bodies out.

use std::collections::BTreeMap;
use std::fmt;

use super::Value;
use super::value::own_fields;
use crate::playback::play_moves;
use crate::runtime::game::{Action, EntityId, Game, within_reach};
use crate::runtime::geometry::{self, Pose};
use crate::runtime::level::Shot;
use crate::runtime::prefab::{Catalog, FieldTarget, Spec};
use crate::runtime::syntax::Choice as _;

/// Something that the player does. Points are `[x, y]` in level pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer goes down: it taps or cuts what is there, grabs the bird, or uses a flying bird's ability.
    Press([f64; 2]),
    /// The pointer moves while it is down.
    Drag([f64; 2]),
    /// The pointer comes up, which lets the bird go.
    Release([f64; 2]),
    /// The pointer is here, pressed or not. A hockey pusher and a bug follow it.
    Point([f64; 2]),
    /// The direction that is held, with each part from −1 to 1. A runner sprints or stops by it.
    Steer([f64; 2]),
    /// Fires exactly this shot now, whatever its `wait`. One with a power below 1/9 is not fired.
    Shoot(Shot),
    /// The pointer has gone from one point to the other while it is down, and cuts what it crossed.
    Swipe([f64; 2], [f64; 2]),
    /// Starts a world that [stands still](Game::stands_still).
    Go,
}

/// A body as it is in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyView<'a> {
    /// The same for as long as the game runs, and never used for another body.
    pub key: u32,
    /// The prefab that it is an instance of.
    pub prefab: &'a str,
    /// Its `id` in the level.
    pub id: Option<&'a str>,
    /// The line that placed it, which is also its `line` in the JSON. `None` for one made in play.
    pub line: Option<u32>,
    /// In pixels, with y down.
    pub position: [f64; 2],
    /// In degrees, clockwise.
    pub rotation: f64,
    /// `None` is indestructible.
    pub health: Option<f64>,
    /// Its part in the game, such as `pig`, `bird`, `player` or `block`.
    pub role: &'static str,
    /// In px/s.
    pub velocity: [f64; 2],
    /// In degrees a second, clockwise.
    pub spin: f64,
    details: Details<'a>,
}

/// What is worked out only when it is asked for.
#[derive(Clone, Copy)]
struct Details<'a>(&'a Spec, &'a Catalog);

impl fmt::Debug for Details<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}

/// Two views are equal by their public fields.
impl PartialEq for Details<'_> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A body's outline in pixels, about its position and before its rotation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Centred on the position.
    #[non_exhaustive]
    Box {
        /// Its width and height.
        size: [f64; 2],
    },
    /// Centred on the position.
    #[non_exhaustive]
    Circle {
        /// Half its width.
        radius: f64,
    },
    /// It may be concave.
    #[non_exhaustive]
    Polygon {
        /// Its corners, wound either way.
        points: Vec<[f64; 2]>,
    },
}

impl<'a> BodyView<'a> {
    pub(super) fn at_rest(game: &'a Game, id: EntityId, pose: Pose) -> Self {
        let entity = game.world().entity(id);
        Self {
            key: id.0,
            prefab: &entity.spec.prefab,
            id: entity.spec.id.as_deref(),
            line: entity.origin.map(|origin| origin.line),
            position: pose.position.into(),
            rotation: pose.rotation,
            health: entity.health,
            role: entity.spec.role.name(),
            velocity: [0.0; 2],
            spin: 0.0,
            details: Details(&entity.spec, game.catalog()),
        }
    }

    /// What it collides as.
    pub fn shape(&self) -> Shape {
        Self::shape_of(self.details.0)
    }

    pub(super) fn shape_of(spec: &Spec) -> Shape {
        match &spec.shape {
            geometry::Shape::Box { size } => Shape::Box { size: size.to_array() },
            geometry::Shape::Circle { radius } => Shape::Circle { radius: *radius },
            geometry::Shape::Polygon(points) => {
                Shape::Polygon { points: points.iter().map(|at| at.to_array()).collect() }
            }
        }
    }

    /// Its values of the project's own fields, defaults included.
    pub fn fields(&self) -> BTreeMap<String, Value> {
        own_fields(self.details.1, FieldTarget::Object, &self.details.0.custom)
    }
}

impl Game {
    /// Fires `shots` one after another, each when it is due, and runs until the last is over.
    pub fn play(&mut self, shots: &[Shot]) {
        play_moves(self, shots);
    }

    /// Returns whether the input had any effect. A point that is not within ±10,000,000 has none.
    pub fn input(&mut self, input: Input) -> bool {
        let action = match input {
            Input::Press(place) => {
                within_reach(place).map(|at| self.tap_or_cut_at(at, 0.0).unwrap_or(Action::Press(at)))
            }
            Input::Swipe(from, to) => {
                let way = within_reach(from).zip(within_reach(to));
                let cuts = way.map_or_else(Vec::new, |way| self.cuts_along(way.into()));
                return cuts.into_iter().filter(|cut| self.act(*cut)).count() > 0;
            }
            Input::Go => Some(Action::Go),
            Input::Drag(place) => within_reach(place).map(Action::Drag),
            Input::Release(place) => within_reach(place).map(Action::Release),
            Input::Point(place) => within_reach(place).map(Action::Point),
            Input::Steer(way) => within_reach(way).map(Action::Steer),
            Input::Shoot(shot) => {
                (shot.angle.is_finite() && (0.0..=1.0).contains(&shot.power)).then_some(Action::Shoot(shot))
            }
        };
        action.is_some_and(|action| self.act(action))
    }

    /// The living bodies in the order that they were made, without the built-in ground and the tiles.
    pub fn bodies(&self) -> impl Iterator<Item = BodyView<'_>> {
        self.world().living().map(|(_, body)| BodyView {
            velocity: body.velocity().into(),
            spin: body.spin(),
            ..BodyView::at_rest(self, body.entity_id(), body.pose())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_that_the_physics_could_not_hold_has_no_effect() {
        let mut game = crate::testing::game("@level rules=sandbox");
        for far in [f64::NAN, f64::INFINITY, -1e300] {
            assert!(game.input(Input::Press([0.0, 0.0])) && !game.input(Input::Release([0.0, far])));
        }
        assert!(game.bodies().count() == 0 && game.input(Input::Release([0.0, 0.0])));
    }
}

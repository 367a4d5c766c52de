//! What a game that embeds Topple needs each frame: input in, and bodies out.

use crate::runtime::game::{Action, Game, within_reach};
use crate::runtime::level::Shot;

/// Something that the player does. Points are `[x, y]` in level pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer goes down: it grabs the bird, or uses a flying bird's ability.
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
}

impl Game {
    /// Returns whether the input had any effect. A point that is not within ±10,000,000 has none.
    pub fn input(&mut self, input: Input) -> bool {
        let action = match input {
            Input::Press(place) => within_reach(place).map(Action::Press),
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
        self.world().living().map(|(entity, body)| BodyView {
            key: body.entity_id().0,
            prefab: &entity.spec.prefab,
            id: entity.spec.id.as_deref(),
            line: entity.origin.map(|origin| origin.line),
            position: body.position().into(),
            rotation: body.pose().rotation,
            health: entity.health,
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

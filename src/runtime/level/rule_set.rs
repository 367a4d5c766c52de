use std::sync::Arc;

use super::{Birds, Level};
use crate::runtime::geometry::Shape;
use crate::runtime::prefab::{Catalog, Spec};
use crate::runtime::syntax::choice;

pub const SANDBOX_BOX: &str = "wood-box";
const SANDBOX_BALL_RADIUS: f64 = 20.0;

/// Which game a level is for. How it is played is in `game::rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSetName {
    Slingshot,
    Puzzle,
    Sandbox,
    Hockey,
    Chase,
    Runner,
}

choice!(RuleSetName {
    Slingshot "slingshot", Puzzle "puzzle", Sandbox "sandbox", Hockey "hockey", Chase "chase", Runner "runner"
});

impl RuleSetName {
    /// Whether it is played by moves, which a script can make, and is won by a goal.
    pub fn takes_moves(self) -> bool {
        matches!(self, Self::Slingshot | Self::Puzzle)
    }

    /// The level's birds, if this rule set has a use for them. A puzzle has none unless it says so.
    pub fn birds(self, level: &Level) -> Option<Birds> {
        match self {
            Self::Slingshot => Some(level.birds()),
            Self::Puzzle => level.birds_line().map(|(_, birds)| birds.clone()),
            _ => None,
        }
    }

    /// What the player brings into `level`: each bird in its turn, or the sandbox's box and ball.
    pub fn brought_in(self, level: &Level, catalog: &Catalog) -> Vec<Arc<Spec>> {
        if self == Self::Sandbox {
            return sandbox_toys(catalog).into_iter().flatten().collect();
        }
        let birds = self.birds(level).into_iter().flat_map(|birds| birds.0);
        birds.filter_map(|name| catalog.prefab(&name).ok().cloned()).collect()
    }
}

/// The box and the ball that the player drops.
pub fn sandbox_toys(catalog: &Catalog) -> Option<[Arc<Spec>; 2]> {
    let block = catalog.prefab(SANDBOX_BOX).ok()?;
    let mut ball = Spec::clone(block);
    ball.prefab = "ball".into();
    ball.reshape(Shape::Circle { radius: SANDBOX_BALL_RADIUS });
    Some([block.clone(), Arc::new(ball)])
}

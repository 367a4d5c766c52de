//! The pieces of a game of air hockey, and the table's geometry.

use crate::runtime::game::World;
use crate::runtime::game::roles::Actor;
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::prefab::Role;

/// One player's pusher and goal.
#[derive(Clone, Copy)]
pub struct Side {
    pub pusher: Actor,
    pub goal: Actor,
    /// The unit vector towards the other goal.
    pub forward: Point,
}

#[derive(Clone, Copy)]
pub struct Table {
    pub puck: Actor,
    /// The player's, then the computer's.
    pub sides: [Side; 2],
    view: Rect,
}

impl Table {
    pub fn find(world: &World, view: Rect) -> Option<Self> {
        let (player, rival) = (Actor::first(world, Role::Player)?, Actor::first(world, Role::Rival)?);
        let mut goals: [Actor; 2] =
            Actor::all(world, Role::Goal).take(2).collect::<Vec<_>>().try_into().ok()?;
        let distance = |goal: &Actor| goal.home.position.distance(player.home.position);
        goals.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let forward = (goals[1].home.position - goals[0].home.position).normalize_or(Point::X);
        let sides = [
            Side { pusher: player, goal: goals[0], forward },
            Side { pusher: rival, goal: goals[1], forward: -forward },
        ];
        Some(Self { puck: Actor::first(world, Role::Puck)?, sides, view })
    }

    pub fn centre(&self) -> Point {
        self.sides[0].goal.home.position.midpoint(self.sides[1].goal.home.position)
    }

    /// How far a point is into a side's own half.
    pub fn depth(&self, side: &Side, at: Point) -> f64 {
        (self.centre() - at).dot(side.forward)
    }

    /// The nearest point that a side's pusher may go to: in its half, and out of its goal.
    pub fn within_half(&self, world: &World, side: &Side, at: Point) -> Point {
        let (at, reach) = (at.clamp(self.view.min, self.view.max), side.pusher.reach(world));
        let deepest = self.depth(side, side.goal.home.position) - side.goal.reach(world) - reach;
        let depth = self.depth(side, at);
        at + side.forward * (depth - depth.min(deepest).max(reach))
    }

    /// The index of the side whose goal the puck is in.
    pub fn conceder(&self, world: &World) -> Option<usize> {
        let at = world.body(self.puck.id)?.position();
        self.sides.iter().position(|side| world.gap(at, side.goal.id) == 0.0)
    }
}

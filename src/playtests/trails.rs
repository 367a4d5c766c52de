//! What the canvas shows of an attempt.

use std::collections::BTreeMap;

use crate::runtime::game::{EntityId, Game, Puzzle, ShotPhase};
use crate::runtime::geometry::Point;
use crate::runtime::level::RuleKind;
use crate::runtime::prefab::Role;

/// A trail has a point for this many steps.
const STRIDE: u32 = 3;
/// Of one attempt. A long game's trails end early.
const MAX_POINTS: usize = 1200;
/// Of one goal at a time. One about a whole tower would only scribble.
const MAX_SUBJECTS: usize = 4;

/// In whole pixels.
pub type Trail = Vec<[i32; 2]>;

#[derive(Default)]
pub(super) struct Trails {
    paths: BTreeMap<EntityId, Trail>,
    points: usize,
}

impl Trails {
    /// Call this after each step.
    pub fn follow(&mut self, game: &Game) {
        if !game.steps().is_multiple_of(STRIDE) || self.points >= MAX_POINTS {
            return;
        }
        for id in followed(game) {
            let Some(at) = game.world().body(id).map(|body| whole(body.position())) else { continue };
            let path = self.paths.entry(id).or_default();
            if path.last() != Some(&at) {
                path.push(at);
                self.points += 1;
            }
        }
    }

    /// The paths of what moved, and then the outline of each piece where it was put.
    pub fn finish(self, game: &Game) -> Vec<Trail> {
        let placements = game.puzzle().map_or(&[][..], Puzzle::placements);
        let outlines = game.world().tray().iter().zip(placements).filter_map(|(piece, pose)| {
            let outline = piece.spec.shape.outline((*pose)?);
            Some(outline.iter().chain(outline.first()).copied().map(whole).collect())
        });
        self.paths.into_values().filter(|path| path.len() > 1).chain(outlines).collect()
    }
}

/// The flying bird and what the level's own goals are about, or else the player's piece.
fn followed(game: &Game) -> Vec<EntityId> {
    let world = game.world();
    if !game.settings().rules.takes_moves() {
        return world.with_role(Role::Player).take(1).collect();
    }
    let bird = if let ShotPhase::Flying { bird, .. } = game.rules().shot_phase() { Some(bird) } else { None };
    let goals =
        world.conditions().rules().iter().filter(|rule| rule.line.is_some() && rule.is(&RuleKind::Win));
    let groups = goals.filter_map(|goal| Some(world.groups().get(goal.subjects?)));
    groups.flat_map(|group| group.objects().take(MAX_SUBJECTS)).chain(bird).collect()
}

fn whole(at: Point) -> [i32; 2] {
    at.round().as_ivec2().into()
}

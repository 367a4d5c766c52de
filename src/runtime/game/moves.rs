//! A game's moves: from how they are written to the actions that make them, and back.

use super::rules::puzzle::Refusal;
use super::{Action, Entity, EntityId, Game, MAX_AIM_STEPS, World, within_reach};
use crate::runtime::geometry::Pose;
use crate::runtime::level::{Move, is_target, line_in_target};
use crate::runtime::syntax::Name;

/// Of the things that have an id and a line, the one that `target` names.
fn find<'a, T>(target: &str, all: impl Iterator<Item = (T, Option<&'a Name>, u32)> + Clone) -> Option<T> {
    let by_id = || all.clone().find(|(_, id, _)| id.is_some_and(|id| **id == *target));
    let by_line = || all.clone().find(|(.., line)| Some(*line) == line_in_target(target));
    by_id().or_else(by_line).map(|(thing, ..)| thing)
}

fn target_of(id: Option<&Name>, line: u32) -> String {
    id.filter(|id| is_target(id)).map_or_else(|| format!("L{line}"), ToString::to_string)
}

impl World {
    fn entities_from(&self, first: usize) -> impl Iterator<Item = (EntityId, &Entity)> + Clone {
        (first..self.entity_count()).map(|id| EntityId(id as u32)).map(|id| (id, self.entity(id)))
    }

    /// Those of one prefab that no line placed, gone or not.
    fn made_in_play(&self, prefab: &str) -> impl Iterator<Item = EntityId> {
        let is_one = move |entity: &Entity| {
            entity.origin.is_none() && entity.shard.is_none() && *entity.spec.prefab == *prefab
        };
        self.entities_from(self.first_spawned()).filter(move |(_, entity)| is_one(entity)).map(|(id, _)| id)
    }

    pub fn find_object(&self, target: &str) -> Option<EntityId> {
        let placed = self
            .entities_from(0)
            .filter_map(|(id, entity)| Some((id, entity.spec.id.as_ref(), entity.origin?.line)));
        find(target, placed).or_else(|| {
            let (prefab, number) = target.rsplit_once('/')?;
            self.made_in_play(prefab).nth(number.parse::<usize>().ok()?.checked_sub(1)?)
        })
    }

    pub fn find_piece(&self, target: &str) -> Option<usize> {
        let pieces = self.tray().iter().enumerate();
        find(target, pieces.map(|(index, piece)| (index, piece.spec.id.as_ref(), piece.origin.line)))
    }

    pub fn find_joint(&self, target: &str) -> Option<u32> {
        find(
            target,
            (0..).zip(self.joint_origins()).map(|(index, joint)| (index, joint.id.as_ref(), joint.line)),
        )
    }

    /// How a move names a piece of the tray.
    pub fn target_of_piece(&self, index: usize) -> String {
        target_of(self.tray()[index].spec.id.as_ref(), self.tray()[index].origin.line)
    }

    /// How a move names an object.
    pub fn target_of_object(&self, id: EntityId) -> String {
        let Entity { spec, origin, .. } = self.entity(id);
        let number = || self.made_in_play(&spec.prefab).take_while(|other| *other <= id).count();
        origin.map_or_else(
            || format!("{}/{}", spec.prefab, number()),
            |origin| target_of(spec.id.as_ref(), origin.line),
        )
    }

    /// How a move names a joint.
    pub fn target_of_joint(&self, index: u32) -> String {
        let joint = &self.joint_origins()[index as usize];
        target_of(joint.id.as_ref(), joint.line)
    }
}

impl Game {
    /// Whether the rules would take `action` now.
    pub(crate) fn allows(&self, action: Action) -> Result<(), Refusal> {
        self.puzzle().ok_or(Refusal::NoMoves)?.allows(action, self.world())
    }

    /// The action that makes a move now, whatever its wait.
    pub(crate) fn action_for(&self, written: &Move) -> Result<Action, Refusal> {
        let (world, target) = (self.world(), written.target().unwrap_or_default());
        let (piece, object, joint) =
            (|| world.find_piece(target), || world.find_object(target), || world.find_joint(target));
        let wrong_kind = |refusal: Refusal| {
            if piece().is_some() || object().is_some() || joint().is_some() {
                refusal
            } else {
                Refusal::UnknownTarget
            }
        };
        self.puzzle().ok_or(Refusal::NoMoves)?;
        let action = match *written {
            Move::Shoot(shot) if shot.angle.is_finite() && (0.0..=1.0).contains(&shot.power) => {
                Action::Shoot(shot)
            }
            Move::Shoot(_) => return Err(Refusal::TooWeak),
            Move::Place { position, rotation, .. } => {
                let index = piece().ok_or_else(|| wrong_kind(Refusal::NotInTray))?;
                let rotation = rotation.unwrap_or(world.tray()[index].home.rotation);
                let position =
                    within_reach(position).filter(|_| rotation.is_finite()).ok_or(Refusal::OutOfView)?;
                Action::Place(index, Pose::new(position, rotation))
            }
            Move::Tap { .. } => Action::Tap(object().ok_or_else(|| match piece() {
                Some(_) => Refusal::NotThere,
                None => wrong_kind(Refusal::NotTappable),
            })?),
            Move::Cut { .. } => Action::Cut(joint().ok_or_else(|| wrong_kind(Refusal::NotCuttable))?),
        };
        self.allows(action).map(|()| action)
    }

    /// How an action that the rules allow is written, with no wait. `None` if it is no move.
    pub(crate) fn move_for(&self, action: Action) -> Option<Move> {
        let world = self.world();
        match action {
            Action::Shoot(shot) => Some(Move::Shoot(shot)),
            Action::Place(index, pose) => {
                let rotation =
                    Some(pose.rotation).filter(|rotation| *rotation != world.tray()[index].home.rotation);
                Some(Move::place(&world.target_of_piece(index), pose.position.into(), rotation))
            }
            Action::Tap(id) => Some(Move::tap(&world.target_of_object(id))),
            Action::Cut(index) => Some(Move::cut(&world.target_of_joint(index))),
            _ => None,
        }
    }

    /// Whether the last move is over, and all has come to rest or has had time to. A move with no wait is made then.
    pub(crate) fn is_ready_for_move(&self) -> bool {
        let is_rested = |steps: u32| self.world().is_at_rest() || steps >= MAX_AIM_STEPS;
        self.puzzle().is_some_and(|puzzle| {
            puzzle.stands_still()
                || (!self.world().is_in_grace() && puzzle.steps_at_ease().is_some_and(is_rested))
        })
    }
}

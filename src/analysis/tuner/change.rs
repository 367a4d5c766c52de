//! The small changes that the tuner can make to a level.

use crate::analysis::Names;
use crate::runtime::geometry::Pose;
use crate::runtime::level::{Birds, Content, Level, Object, StatementId};
use crate::runtime::prefab::Role;
use crate::runtime::syntax::{Name, Value, number};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// More birds like the last, or fewer.
    Birds(isize),
    /// Each object becomes the prefab of its shape in this material.
    Material(Vec<(StatementId, Name)>, &'static str),
    /// To the right, in pixels. The first object names the rest.
    Move(Vec<StatementId>, f64),
    Remove(StatementId),
    /// A piece in front of this pig.
    Cover(StatementId, Name, Pose),
    /// Each object's new health.
    Health(Vec<(StatementId, f64)>),
}

impl Change {
    /// How much a player who knew the level would notice it.
    pub fn visibility(&self) -> f64 {
        match self {
            Self::Health(objects) => 0.6 + 0.1 * objects.len().min(4) as f64,
            Self::Birds(more) => more.unsigned_abs() as f64,
            Self::Material(objects, _) => 0.8 + 0.3 * objects.len() as f64,
            Self::Move(objects, _) => 1.2 + 0.1 * objects.len().min(8) as f64,
            Self::Remove(_) | Self::Cover(..) => 2.0,
        }
    }

    /// Every other line keeps its text.
    pub fn apply(&self, level: &mut Level) {
        let mut edit = |id: StatementId, change: &dyn Fn(&mut Object)| {
            let Some(mut object) = level.object(id).cloned() else { return };
            change(&mut object);
            level.put(Some(id), Content::Object(object));
        };
        match self {
            Self::Material(objects, _) => {
                for (id, prefab) in objects {
                    edit(*id, &|object| object.prefab = prefab.clone());
                }
            }
            Self::Move(objects, by) => {
                let moved = |x: f64| number::round_to_hundredths(x + by);
                for id in objects {
                    edit(*id, &|object| object.pose.position.x = moved(object.pose.position.x));
                }
            }
            Self::Health(objects) => {
                for (id, health) in objects {
                    edit(*id, &|object| object.overrides.set("health", Value::Number(*health)));
                }
            }
            Self::Remove(id) => {
                level.swap(*id, None);
            }
            Self::Cover(_, prefab, pose) => {
                level.put(None, Content::Object(Object::new(prefab.clone(), *pose)))
            }
            Self::Birds(more) => {
                let mut birds = level.birds().0;
                birds.resize(
                    birds.len().saturating_add_signed(*more),
                    birds.last().cloned().unwrap_or_default(),
                );
                level.put(level.birds_line().map(|(id, _)| id), Content::Birds(Birds(birds)));
            }
        }
    }

    /// `names` are of the level before it.
    pub fn words(&self, names: Names<'_>) -> String {
        match self {
            Self::Birds(1) => "one more bird".into(),
            Self::Birds(-1) => "one bird fewer".into(),
            Self::Birds(more @ 0..) => format!("{more} more birds"),
            Self::Birds(fewer) => format!("{} birds fewer", -fewer),
            Self::Material(objects, material) => match objects[..] {
                [(id, _)] => format!("{} in {material}", names.of(id)),
                _ => format!("{} blocks in {material}", objects.len()),
            },
            Self::Move(objects, by) => {
                let (whose, side) = (
                    if objects.len() > 1 { "the structure with " } else { "" },
                    if *by < 0.0 { "left" } else { "right" },
                );
                format!("{whose}{} {} px to the {side}", names.of(objects[0]), by.abs())
            }
            Self::Remove(id) => format!("{} taken out", names.of(*id)),
            Self::Cover(pig, prefab, _) => {
                format!("a {} in front of {}", prefab.replace('-', " "), names.of(*pig))
            }
            Self::Health(objects) => {
                let (id, health) = objects[0];
                let before = names.placement.get(id).and_then(|placed| placed.spec.health).unwrap_or(health);
                let are_pigs = names.placement.get(id).is_some_and(|placed| placed.spec.role == Role::Pig);
                match objects.len() {
                    1 => format!("the health of {} from {before} to {health}", names.of(id)),
                    count => format!(
                        "{count} {} at {:.0}% of their health",
                        if are_pigs { "pigs" } else { "blocks" },
                        health / before * 100.0
                    ),
                }
            }
        }
    }
}

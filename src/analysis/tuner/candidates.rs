//! Which changes are worth trying on a level.

use std::collections::BTreeSet;

use super::change::Change;
use crate::analysis::{Names, Rating};
use crate::runtime::geometry::{Point, Pose, Rect, point};
use crate::runtime::level::{Level, MAX_BIRDS, Placed, Placement, Settings, StatementId};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::{Catalog, Role};
use crate::runtime::syntax::Name;

/// From the weakest.
const MATERIALS: [&str; 3] = ["glass", "wood", "stone"];
/// Each with the rotation that stands it upright.
const COVERS: [(&str, f64); 2] = [("stone-post", 0.0), ("stone-plank", 90.0)];
/// In pixels.
const PIG_MOVE: f64 = 30.0;
const STRUCTURE_MOVES: [f64; 2] = [100.0, 250.0];
const MAX_MORE_BIRDS: isize = 4;

pub struct Candidates<'a> {
    names: Names<'a>,
    level: &'a Level,
    catalog: &'a Catalog,
    settings: Settings,
    placement: &'a Placement,
    /// The objects that may be changed.
    free: Vec<&'a Placed>,
    is_whole_level: bool,
}

impl<'a> Candidates<'a> {
    /// With a `selection`, nothing else is changed.
    pub fn new(names: Names<'a>, catalog: &'a Catalog, selection: &BTreeSet<StatementId>) -> Self {
        let Names { level, placement, .. } = names;
        let locked_layers: Vec<_> =
            level.layers().filter(|(_, layer)| layer.is("locked")).map(|(_, layer)| &layer.name).collect();
        let is_free = |placed: &&Placed| {
            !placed.spec.locked
                && placed.spec.layer.as_ref().is_none_or(|layer| !locked_layers.contains(&layer))
                && placed.spec.is_solid()
                && (selection.is_empty() || selection.contains(&placed.id))
        };
        let free = placement.all().filter(is_free).collect();
        Self {
            names,
            level,
            catalog,
            settings: level.settings_in(catalog),
            placement,
            free,
            is_whole_level: selection.is_empty(),
        }
    }

    /// What fine tuning scales the health of: the pigs, or else the blocks.
    pub fn scalable(&self) -> Vec<StatementId> {
        let with_health = |is_pig: bool| -> Vec<_> {
            let found = self
                .free
                .iter()
                .filter(|placed| placed.spec.health.is_some() && (placed.spec.role == Role::Pig) == is_pig);
            found.map(|placed| placed.id).collect()
        };
        Some(with_health(true)).filter(|pigs| !pigs.is_empty()).unwrap_or_else(|| with_health(false))
    }

    /// Each count of birds that could help, with the difficulty that it is expected to give.
    pub fn birds(&self, rating: &Rating, is_harder: bool) -> Vec<(Change, f64)> {
        let (count, now) = (self.level.birds().0.len(), rating.difficulty.value);
        if !self.is_whole_level {
            return Vec::new();
        } else if is_harder {
            return (1..count)
                .map(|birds| (Change::Birds(birds as isize - count as isize), rating.with_birds(birds)))
                .collect();
        }
        let expected = |more: isize| now * libm::pow(rating.with_spare_bird / now.max(0.001), more as f64);
        (1..=MAX_MORE_BIRDS.min((MAX_BIRDS - count) as isize))
            .map(|more| (Change::Birds(more), expected(more)))
            .collect()
    }

    /// Around the pig that survives most often, and what the winners aim at.
    pub fn others(&self, rating: &Rating, is_harder: bool) -> Vec<Change> {
        let Some(pig) = rating
            .reasons
            .fates
            .first()
            .and_then(|fate| self.placement.get(self.names.statement(fate.object)?))
        else {
            return Vec::new();
        };
        let is_joined = |placed: &Placed| {
            placed
                .spec
                .id
                .as_ref()
                .is_some_and(|id| self.level.joints().any(|(_, joint)| joint.ends.contains(id)))
        };
        let mut blocks: Vec<_> = self
            .free
            .iter()
            .copied()
            .filter(|placed| placed.spec.role == Role::Block && placed.spec.health.is_some())
            .collect();
        // What the birds meet comes first, and then what stands between them and the pig.
        let front = pig.pose.position + (self.settings.sling - pig.pose.position).normalize_or_zero() * 60.0;
        let aimed_at: Vec<_> = rating
            .reasons
            .approaches
            .iter()
            .filter_map(|approach| self.names.statement(approach.target?))
            .collect();
        let is_aimed_at = |placed: &Placed| aimed_at.contains(&placed.id);
        blocks.sort_by_key(|placed| {
            (!is_aimed_at(placed), placed.spec.shape.distance(placed.pose, front) as u64)
        });

        let mut changes = Vec::new();
        let material = MATERIALS[if is_harder { 2 } else { 0 }];
        let swaps: Vec<_> = blocks
            .iter()
            .filter_map(|placed| Some((placed.id, self.in_material(placed, material)?)))
            .collect();
        let mut counts = vec![swaps.len().min(1), swaps.len().min(4)];
        counts.dedup();
        changes.extend(
            counts
                .into_iter()
                .filter(|count| *count > 0)
                .map(|count| Change::Material(swaps[..count].to_vec(), material)),
        );
        if !is_harder {
            changes.extend(
                blocks
                    .iter()
                    .filter(|placed| !is_joined(placed))
                    .take(6)
                    .map(|placed| Change::Remove(placed.id)),
            );
        }

        let structure = self.structure_of(pig);
        let away = if pig.pose.position.x < self.settings.sling.x { -1.0 } else { 1.0 };
        let way = if is_harder { away } else { -away };
        let can_move =
            |placed: &&Placed| self.free.iter().any(|free| free.id == placed.id) && !is_joined(placed);
        if structure.iter().all(can_move) {
            changes.extend(
                STRUCTURE_MOVES
                    .map(|by| Change::Move(structure.iter().map(|placed| placed.id).collect(), way * by)),
            );
        }
        changes.extend(
            (structure.len() > 1 && can_move(&pig)).then(|| Change::Move(vec![pig.id], way * PIG_MOVE)),
        );
        let area = structure.iter().fold(Rect::NOTHING, |area, placed| area.union(placed.bounds));
        let cover = |(name, rotation): (&str, f64)| {
            let foot = self.catalog.prefab(name).ok()?.shape.bounds(Pose::new(Point::ZERO, rotation)).max.y;
            let at = point(
                (area.centre().x - away * (area.size().x / 2.0 + 40.0)).round(),
                self.settings.ground? - foot,
            );
            Some(Change::Cover(pig.id, name.into(), Pose::new(at, rotation)))
        };
        changes.extend(COVERS.into_iter().filter(|_| is_harder && self.is_whole_level).filter_map(cover));
        changes
    }

    fn in_material(&self, placed: &Placed, material: &str) -> Option<Name> {
        let (own, shape) = placed.spec.prefab.split_once('-')?;
        let is_plain = MATERIALS.contains(&own) && own != material && *placed.spec.material.name == *own;
        self.catalog
            .prefab(&format!("{material}-{shape}"))
            .ok()
            .filter(|_| is_plain)
            .map(|spec| spec.prefab.clone())
    }

    /// The pig, and all the loose objects that it lies among.
    fn structure_of(&self, pig: &'a Placed) -> Vec<&'a Placed> {
        let (mut members, mut seen, mut next) = (vec![pig], BTreeSet::from([pig.id]), 0);
        while let Some(member) = members.get(next) {
            let near = self.placement.within(member.bounds.grown(50.0));
            let mut found: Vec<_> = near
                .filter(|other| other.spec.body() == BodyKind::Dynamic && seen.insert(other.id))
                .collect();
            found.sort_by_key(|other| other.id);
            members.extend(found);
            next += 1;
        }
        members
    }
}

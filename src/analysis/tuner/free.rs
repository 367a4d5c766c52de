//! The dials of a level that has no ranges.

use std::collections::BTreeSet;

use super::dial::Dial;
use super::suggesting::{structure_of, suggested_ranges};
use crate::analysis::{Names, Rating};
use crate::level_ops::Contacts;
use crate::runtime::geometry::Rect;
use crate::runtime::level::{Placed, RuleKind, StatementId};
use crate::runtime::prefab::Role;
use crate::runtime::syntax::Name;

/// From the weakest.
const MATERIALS: [&str; 3] = ["glass", "wood", "stone"];
const COVER: &str = "stone-post";
/// In pixels.
const COVER_GAP: f64 = 50.0;
const MAX_SWAPPED: usize = 4;
/// In doublings: towards easier, and towards harder.
const HEALTH_LIMITS: [f64; 2] = [-3.5, 1.6];

pub(super) struct FreeDials<'a> {
    pub contacts: &'a Contacts<'a>,
    pub names: Names<'a>,
    /// With any, nothing else is changed.
    pub selection: &'a BTreeSet<StatementId>,
    pub rating: &'a Rating,
    pub is_harder: bool,
}

impl<'a> FreeDials<'a> {
    /// Health comes last.
    pub fn all(&self) -> Vec<Dial> {
        let ranges =
            suggested_ranges(self.contacts, &|placed| self.is_free(placed), self.selection.is_empty());
        let numbers = ranges.into_iter().filter_map(|mut range| {
            // More moves can only help.
            if range.number.owner.members().is_empty() {
                range.ends[usize::from(self.is_harder)] = range.number.value?;
            }

            (range.ends[0] < range.ends[1]).then_some(Dial::Number(range, None))
        });
        numbers.chain(self.against_birds()).chain(self.health()).collect()
    }

    fn is_free(&self, placed: &Placed) -> bool {
        let mut locked_layers = self.names.level.layers().filter(|(_, layer)| layer.is("locked"));
        !placed.spec.locked
            && locked_layers.all(|(_, layer)| placed.spec.layer.as_ref() != Some(&layer.name))
            && (self.selection.is_empty() || self.selection.contains(&placed.id))
    }

    /// What a switch or a `@lose` names breaks when it does on purpose.
    fn breakable(&self) -> impl Iterator<Item = &'a Placed> {
        let rules = self
            .names
            .level
            .rules()
            .filter(|(_, rule)| rule.kind == RuleKind::Lose || rule.action().is_some());
        let guarded: Vec<_> = rules.flat_map(|(_, rule)| rule.names()).collect();
        self.names.placement.all().filter(move |placed| {
            placed.spec.health.is_some()
                && placed.spec.is_solid()
                && placed.spec.starts_in_world()
                && self.is_free(placed)
                && !guarded.iter().any(|name| placed.spec.answers_to(name))
        })
    }

    /// Materials and cover, around what most often keeps the goal from being met.
    fn against_birds(&self) -> Vec<Dial> {
        let Contacts { settings, level, placement, catalog, .. } = self.contacts;
        let hardest = self
            .rating
            .reasons
            .fates
            .first()
            .and_then(|fate| placement.get(self.names.statement(fate.object)?));
        let Some(hardest) = hardest.filter(|_| settings.rules.birds(level).is_some()) else {
            return Vec::new();
        };
        let blocks = self.blocks_in_the_way_of(hardest);
        let material = MATERIALS[if self.is_harder { 2 } else { 0 }];
        let swaps = blocks.iter().filter_map(|placed| Some((placed.id, self.in_material(placed, material)?)));
        let mut dials = vec![Dial::Materials(swaps.take(MAX_SWAPPED).collect(), material)];
        if !self.is_harder {
            let is_spare = |placed: &&&Placed| {
                self.contacts.joined_to(placed.id).next().is_none()
                    && self.contacts.riders_of(placed).is_empty()
            };
            dials.push(Dial::Removal(
                blocks.iter().filter(is_spare).map(|placed| placed.id).take(1).collect(),
            ));
        } else if let Some(ground) =
            settings.ground.filter(|_| self.selection.is_empty() && catalog.prefab(COVER).is_ok())
        {
            let members = structure_of(self.contacts, hardest);
            let area = members
                .iter()
                .filter_map(|id| placement.get(*id))
                .fold(Rect::NOTHING, |area, member| area.union(member.bounds));
            let x = if settings.sling.x < area.centre().x {
                area.min.x - COVER_GAP
            } else {
                area.max.x + COVER_GAP
            };
            dials.push(Dial::Cover {
                of: hardest.id,
                offset: x - hardest.pose.position.x,
                prefab: COVER.into(),
                ground,
            });
        }
        dials.retain(|dial| dial.ends()[1] > 0.0);
        dials
    }

    /// What the winners aim at comes first, and then what stands between them and `target`.
    fn blocks_in_the_way_of(&self, target: &Placed) -> Vec<&'a Placed> {
        let at = target.pose.position;
        let front = at + (self.contacts.settings.sling - at).normalize_or_zero() * 60.0;
        let approaches = self.rating.reasons.approaches.iter();
        let aimed_at: Vec<_> =
            approaches.filter_map(|approach| self.names.statement(approach.target?)).collect();
        let is_plain =
            |placed: &&Placed| placed.spec.role == Role::Block && placed.spec.behaviours.are_plain();
        let mut blocks: Vec<_> =
            self.breakable().filter(is_plain).filter(|placed| placed.id != target.id).collect();
        blocks.sort_by_key(|placed| {
            (!aimed_at.contains(&placed.id), placed.spec.shape.distance(placed.pose, front) as u64)
        });
        blocks
    }

    fn in_material(&self, placed: &Placed, material: &str) -> Option<Name> {
        let (own, shape) = placed.spec.prefab.split_once('-')?;
        let is_plain = MATERIALS.contains(&own) && own != material && *placed.spec.material.name == *own;
        let prefab = self.contacts.catalog.prefab(&format!("{material}-{shape}")).ok();
        prefab.filter(|_| is_plain).map(|spec| spec.prefab.clone())
    }

    /// Of what the goal is about, or else of the blocks.
    fn health(&self) -> Option<Dial> {
        let mut subjects: Vec<_> = self
            .rating
            .reasons
            .fates
            .iter()
            .filter(|fate| fate.other.is_none())
            .map(|fate| fate.object)
            .collect();
        subjects.sort_unstable();
        let subjects: BTreeSet<_> = self.names.objects(&subjects).map(|placed| placed.id).collect();
        let with_health = self.breakable().filter_map(|placed| Some((placed.id, placed.spec.health?)));
        let (subjects, blocks): (Vec<_>, _) = with_health.partition(|(id, _)| subjects.contains(id));
        let objects = [subjects, blocks].into_iter().find(|objects| !objects.is_empty())?;
        Some(Dial::Health { objects, limit: HEALTH_LIMITS[usize::from(self.is_harder)] })
    }
}

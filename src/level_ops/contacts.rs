//! What rests on what, and what is joined to it, as the level stands.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::runtime::geometry::{Convex, Point};
use crate::runtime::level::{Level, Placed, Placement, Settings, StatementId, TileLayer};
use crate::runtime::physics::BodyKind;
use crate::runtime::prefab::Catalog;

/// In pixels. A ball is often put a little above its ramp.
const NEAR: f64 = 3.0;

/// The way from the first of `supports` that `parts` lie on top of, at a distance within `gaps`.
pub fn resting_normal(
    parts: &[Convex],
    supports: impl IntoIterator<Item = Convex>,
    up: Point,
    gaps: RangeInclusive<f64>,
) -> Option<Point> {
    supports.into_iter().find_map(|support| {
        let mut separations = parts.iter().map(|part| support.separation(part));
        separations
            .find(|apart| gaps.contains(&apart.gap) && apart.normal.dot(up) > 0.5)
            .map(|apart| apart.normal)
    })
}

pub struct Contacts<'a> {
    pub level: &'a Level,
    pub catalog: &'a Catalog,
    pub placement: &'a Placement,
    pub settings: Settings,
    /// Against gravity. Zero if there is none, and then nothing rests.
    pub up: Point,
    tiles: Vec<TileLayer>,
    joined: BTreeMap<StatementId, Vec<&'a Placed>>,
}

impl<'a> Contacts<'a> {
    pub fn new(level: &'a Level, catalog: &'a Catalog, placement: &'a Placement) -> Self {
        let mut joined = BTreeMap::<_, Vec<_>>::new();
        for (_, joint) in level.joints() {
            if let [Some(a), Some(b)] = joint.ends.each_ref().map(|end| placement.named(end)) {
                joined.entry(a.id).or_default().push(b);
                joined.entry(b.id).or_default().push(a);
            }
        }
        let (settings, tiles) = (level.settings_in(catalog), level.tile_layers(catalog));
        Self { level, catalog, placement, up: -settings.gravity.normalize_or_zero(), settings, tiles, joined }
    }

    pub fn joined_to(&self, id: StatementId) -> impl Iterator<Item = &'a Placed> {
        self.joined.get(&id).into_iter().flatten().copied()
    }

    fn near(&self, placed: &'a Placed) -> impl Iterator<Item = &'a Placed> {
        let near = self.placement.within(placed.bounds.grown(NEAR));
        near.filter(move |other| {
            !other.spec.behaviours.tray && !placed.spec.behaviours.tray && other.id != placed.id
        })
    }

    fn lies_on(&self, upper: &Placed, lower: impl IntoIterator<Item = Convex>) -> Option<Point> {
        resting_normal(&upper.parts(), lower, self.up, -NEAR..=NEAR)
    }

    fn is_on_terrain(&self, placed: &Placed) -> bool {
        let tiles = self.tiles.iter().flat_map(|tiles| tiles.parts_in(placed.bounds.grown(NEAR)));
        self.lies_on(placed, tiles.chain(self.settings.ground_box().map(Convex::of_rect))).is_some()
    }

    /// Whether it stands on anything.
    pub fn is_supported(&self, placed: &'a Placed) -> bool {
        let mut solid = self.near(placed).filter(|other| other.spec.is_solid());
        self.is_on_terrain(placed) || solid.any(|lower| self.lies_on(placed, lower.parts()).is_some())
    }

    /// What rests directly on it, in line order, each with the way from it.
    pub fn riders_of(&self, lower: &'a Placed) -> Vec<(&'a Placed, Point)> {
        // A wall that stands on the ground is not carried by a ramp that it happens to touch.
        let can_ride = |upper: &&Placed| upper.spec.body() == BodyKind::Dynamic || !self.is_on_terrain(upper);
        let near = self.near(lower).filter(|_| lower.spec.is_solid()).filter(can_ride);
        let mut riders: Vec<_> =
            near.filter_map(|upper| Some((upper, self.lies_on(upper, lower.parts())?))).collect();
        riders.sort_by_key(|(upper, _)| upper.id);
        riders
    }

    /// `roots`, with all that rests on them or is joined to them, however indirectly. It goes through a joint only to
    /// what `follows` it.
    pub fn carried_by(
        &self,
        roots: &[StatementId],
        follows: impl Fn(&Placed) -> bool,
    ) -> BTreeSet<StatementId> {
        self.reached_from(roots, |placed| {
            let riders = self.riders_of(placed).into_iter().map(|(rider, _)| rider);
            riders.chain(self.joined_to(placed.id).filter(|other| follows(other))).collect()
        })
    }

    /// `roots`, and whatever `next` leads to from them.
    pub fn reached_from(
        &self,
        roots: &[StatementId],
        next: impl Fn(&'a Placed) -> Vec<&'a Placed>,
    ) -> BTreeSet<StatementId> {
        let mut reached: BTreeSet<_> = roots.iter().copied().collect();
        let mut waiting: Vec<_> = roots.iter().filter_map(|id| self.placement.get(*id)).collect();
        while let Some(placed) = waiting.pop() {
            waiting.extend(next(placed).into_iter().filter(|other| reached.insert(other.id)));
        }
        reached
    }
}

//! Which of a large level's bodies start in which annex.

use std::collections::BTreeSet;

use crate::geometry::{Point, Rect, RectIndex};
use crate::physics::{BodyDef, BodyKind};

/// A world of up to this many bodies has no annexes.
pub const MOST_WITHOUT_ANNEXES: usize = 2000;
/// So that a step of one annex stays within the processor's cache.
const MOST_IN_AN_ANNEX: usize = 256;
/// In pixels: how far a body may stir and stay in its annex.
pub const LEEWAY: f64 = 8.0;

/// The bodies of one annex, by their places in the list of all.
#[derive(Default)]
pub struct AnnexPlan {
    /// No berth of one group meets a berth of another.
    pub groups: Vec<Vec<usize>>,
    /// The static bodies that the groups could touch.
    pub supports: BTreeSet<usize>,
}

/// The area that a body must keep to.
pub fn berth_of(def: &BodyDef<'_>) -> Rect {
    def.shape.bounds(def.pose).grown(LEEWAY)
}

pub fn annexes_for(defs: &[BodyDef<'_>]) -> Vec<AnnexPlan> {
    let groups = small_groups(defs);
    if groups.iter().map(Vec::len).sum::<usize>() <= MOST_WITHOUT_ANNEXES {
        return Vec::new();
    }
    let supports = berths(defs, is_support);
    let (mut plans, mut room) = (Vec::<AnnexPlan>::new(), 0);
    for group in groups {
        if group.len() > room {
            plans.push(AnnexPlan::default());
            room = MOST_IN_AN_ANNEX;
        }
        room -= group.len();
        let Some(plan) = plans.last_mut() else { continue };
        plan.supports.extend(supports.within(area_of(&group, defs)));
        plan.groups.push(group);
    }
    plans
}

/// Around the berths of all of `group`.
fn area_of(group: &[usize], defs: &[BodyDef<'_>]) -> Rect {
    group.iter().map(|&member| berth_of(&defs[member])).fold(Rect::NOTHING, Rect::union)
}

pub fn is_support(def: &BodyDef<'_>) -> bool {
    def.kind == BodyKind::Static && def.is_inert()
}

fn is_at_rest(def: &BodyDef<'_>) -> bool {
    // Moving to the main engine wakes a body, so one that must sleep until it is touched starts there.
    def.kind == BodyKind::Dynamic
        && def.is_inert()
        && !def.starts_asleep()
        && (def.velocity, def.spin) == (Point::ZERO, 0.0)
}

fn berths(defs: &[BodyDef<'_>], is_wanted: fn(&BodyDef<'_>) -> bool) -> RectIndex<usize> {
    let wanted = defs.iter().enumerate().filter(|(_, def)| is_wanted(def));
    wanted.map(|(index, def)| (berth_of(def), index)).collect()
}

/// The sets of resting bodies whose berths meet, where an annex can hold them.
fn small_groups(defs: &[BodyDef<'_>]) -> Vec<Vec<usize>> {
    if defs.len() <= MOST_WITHOUT_ANNEXES {
        return Vec::new();
    }
    let resting = berths(defs, is_at_rest);
    let mut is_free: Vec<bool> = defs.iter().map(is_at_rest).collect();
    let groups = (0..defs.len()).filter_map(|first| {
        let mut claim = |index: &usize| std::mem::take(&mut is_free[*index]);
        let (mut group, mut searched) = (claim(&first).then(|| vec![first])?, 0);
        while let Some(&member) = group.get(searched) {
            group.extend(resting.within(berth_of(&defs[member])).filter(&mut claim));
            searched += 1;
        }
        group.sort_unstable();
        Some(group)
    });
    groups.filter(|group| group.len() <= MOST_IN_AN_ANNEX).collect()
}

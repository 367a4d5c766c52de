//! Watches a run, to tell how near it comes to the goal and by how long a way.

use std::collections::BTreeMap;

use super::chain::{CollisionChain, NOTABLE_SPEED};
use super::goal::{Aim, Goal, MAX_FOLLOWED, gap_to_others, middle_of, share_met, subjects, unmet};
use crate::runtime::game::{EntityId, Event, Thing, World};
use crate::runtime::physics::{Body, BodyKind};

/// So that a large collapse costs no more than a small one.
const MAX_BODIES_FOLLOWED: usize = 48;
/// In pixels. Something that passes a subject by this much comes a third as near as a graze.
const NEAR_MISS: f64 = 50.0;

/// The least gap so far in pixels, and how many collisions led to it.
#[derive(Clone, Copy)]
struct Miss {
    gap: f64,
    links: u32,
}

impl Miss {
    const NONE: Self = Self { gap: f64::INFINITY, links: 1 };

    fn note(&mut self, gap: f64, links: u32) {
        if gap < self.gap {
            *self = Self { gap, links };
        }
    }
}

#[derive(Clone, Copy)]
struct Misses {
    /// Of the subject, by anything that moves.
    of_subject: Miss,
    /// By the subject, of what it must touch or be in.
    by_subject: Miss,
}

pub(super) struct Tracker<'a> {
    goal: &'a Goal,
    chain: CollisionChain,
    /// By rule and subject.
    misses: BTreeMap<(usize, Thing), Misses>,
    best_progress: f64,
    /// The `@win` rules whose tests have passed at some time, and the switches that have fired, with the first step.
    pub reached: BTreeMap<usize, u32>,
    /// The same for what has been hit or destroyed.
    pub touched: BTreeMap<EntityId, u32>,
}

impl<'a> Tracker<'a> {
    pub fn new(goal: &'a Goal, chain: CollisionChain) -> Self {
        let (misses, reached, touched) = Default::default();
        Self { goal, chain, misses, best_progress: 0.0, reached, touched }
    }

    /// Call this after each step.
    pub fn follow(&mut self, world: &World) {
        self.chain.follow(world);
        for event in world.events() {
            let touched = match event {
                Event::Hit(hit, _) => &hit.entity_ids[..],
                Event::Destroyed(id, ..) => std::slice::from_ref(id),
                Event::Fired { rule, .. } => {
                    self.reached.entry(*rule).or_insert(world.steps());
                    &[]
                }
                Event::Broke(_) | Event::Collected { .. } => &[],
            };
            for id in touched {
                self.touched.entry(*id).or_insert(world.steps());
            }
        }
    }

    /// Call this every few steps.
    pub fn measure(&mut self, world: &World) {
        let is_loose =
            |body: &Body<'_>| body.kind() == BodyKind::Dynamic && body.velocity().length() > NOTABLE_SPEED;
        let reach = |id: EntityId| world.entity(id).spec.reach();
        for aim in self.goal.aims.iter().filter(|aim| world.can_fire(aim.rule)) {
            let rule = &world.conditions().rules()[aim.rule];
            if !aim.is_switch && world.passes(aim.rule) {
                self.reached.entry(aim.rule).or_insert(world.steps());
                self.best_progress = self.best_progress.max(self.goal.progress(world));
            }
            for subject in subjects(world, rule).take(MAX_FOLLOWED) {
                let Some(at) = middle_of(world, subject) else { continue };
                let none = Misses { of_subject: Miss::NONE, by_subject: Miss::NONE };
                let misses = self.misses.entry((aim.rule, subject)).or_insert(none);
                let id = subject.object();
                if let Some(gap) = gap_to_others(world, rule, subject) {
                    misses.by_subject.note(gap, id.map_or(1, |id| self.chain.links_of(id) + 1));
                }
                let loose = world.physics().awake_bodies().filter(is_loose).take(MAX_BODIES_FOLLOWED);
                for body in loose.filter(|body| Some(body.entity_id()) != id) {
                    let gap = body.position().distance(at) - reach(body.entity_id()) - id.map_or(0.0, reach);
                    misses.of_subject.note(gap.max(0.0), self.chain.links_of(body.entity_id()) + 1);
                }
            }
        }
    }

    pub fn has_hit(&self, id: EntityId) -> bool {
        self.chain.links_to_first_hit(id).is_some()
    }

    /// What is met at the end, and in part what was met for a while.
    pub fn progress(&self, world: &World) -> f64 {
        let now = self.goal.progress(world);
        now.midpoint(self.best_progress.max(now))
    }

    /// From 0 to 1: how near it came to the part of the goal that it did not meet.
    pub fn nearness(&self, world: &World) -> f64 {
        mean(self.goal.aims.iter().filter(|aim| !aim.is_switch).map(|aim| self.nearness_to(aim, world)))
    }

    /// From 0 to 1: the share of the helpful switches that have fired, and in part those that nearly did.
    pub fn switched(&self, world: &World) -> f64 {
        let share = |aim: &Aim| match self.has_fired(aim.rule, world) {
            true => 1.0,
            false => 0.5 * self.nearness_to(aim, world),
        };
        mean(self.goal.aims.iter().filter(|aim| aim.is_switch).map(share))
    }

    pub fn has_fired(&self, switch: usize, world: &World) -> bool {
        self.reached.contains_key(&switch) || !world.can_fire(switch)
    }

    fn nearness_to(&self, aim: &Aim, world: &World) -> f64 {
        if share_met(world, aim.rule) >= 1.0 {
            return 1.0;
        }
        let rule = &world.conditions().rules()[aim.rule];
        let left: Vec<_> = unmet(world, aim.rule).take(MAX_FOLLOWED).collect();
        let nearness = |subject: Thing, misses: &Misses| {
            let by_anything = libm::exp(-misses.of_subject.gap / NEAR_MISS);
            if misses.by_subject.gap.is_infinite() {
                return left.contains(&subject).then_some(by_anything);
            }
            let near = |gap: f64| libm::exp(-1.5 * gap / aim.distance);
            let at_end = gap_to_others(world, rule, subject);
            // One that is gone missed for good, but its way still tells how to do better.
            (at_end.is_none() || left.contains(&subject) || world.passes(aim.rule)).then(|| {
                0.65 * near(misses.by_subject.gap) + 0.2 * at_end.map_or(0.0, near) + 0.15 * by_anything
            })
        };
        self.misses_of(aim.rule).filter_map(|(subject, misses)| nearness(subject, misses)).fold(0.0, f64::max)
    }

    fn misses_of(&self, rule: usize) -> impl Iterator<Item = (Thing, &Misses)> {
        let from_first = self.misses.range((rule, Thing::Object(EntityId(0)))..);
        from_first
            .take_while(move |((of, _), _)| *of == rule)
            .map(|((_, subject), misses)| (*subject, misses))
    }

    /// How many collisions lie on the way to what it did for the goal, or else to its nearest miss.
    pub fn collisions(&self) -> u32 {
        let all = || self.goal.wins().flat_map(|rule| self.misses_of(rule));
        let by_gap = |a: &Miss, b: &Miss| a.gap.total_cmp(&b.gap);
        let on_its_way = all().map(|(_, misses)| misses.by_subject).filter(|miss| miss.gap.is_finite());
        let hit = all().filter_map(|(subject, _)| self.chain.links_to_first_hit(subject.object()?));
        let missed = all().map(|(_, misses)| misses.of_subject);
        (on_its_way.min_by(by_gap).map(|miss| miss.links))
            .or_else(|| hit.max())
            .or_else(|| missed.min_by(by_gap).map(|miss| miss.links))
            .unwrap_or(1)
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

//! Whether a level stands when nobody makes a move.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Cancellation;
use super::layout::SLACK;
use crate::runtime::game::{Entity, EntityId, Event, Game, World};
use crate::runtime::geometry::{Convex, Point, Pose, RectIndex};
use crate::runtime::level::is_expected_to_move;
use crate::runtime::physics::{BodyKind, STEPS_PER_SECOND};

pub const WATCHED_STEPS: u32 = 10 * STEPS_PER_SECOND;
/// In pixels.
pub const ALLOWED_DRIFT: f64 = 5.0;

/// What ten untouched seconds do to the dynamic objects, those marked `moves` aside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stability {
    pub watched: usize,
    pub fallen: Vec<Fall>,
    /// The pairs of bodies that hit each other.
    pub hits: BTreeSet<[EntityId; 2]>,
}

/// An object that was destroyed, or left its place at any time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fall {
    pub entity: EntityId,
    /// When it left its place.
    pub step: u32,
    /// Where it was last seen.
    pub end: Pose,
    pub is_destroyed: bool,
}

impl Stability {
    /// Runs a game that has not started yet.
    pub fn of(game: &mut Game, cancellation: &Cancellation) -> Self {
        game.activate_all();
        game.ignore_debris();
        game.suspend_rules();
        let is_watched = |Entity { spec, .. }: &Entity| {
            let rules = game.world().conditions().rules().iter().map(|rule| &rule.rule);
            spec.body() == BodyKind::Dynamic
                && !spec.is_meant_to_move()
                && !is_expected_to_move(spec, game.settings(), rules)
        };
        let watched = game.world().living().filter(|(entity, _)| is_watched(entity));
        let mut drifts: Vec<_> = watched.map(|(_, body)| Drift::new(body.entity_id(), body.pose())).collect();
        let joined: Vec<_> = game
            .world()
            .joints()
            .filter_map(|(_, joint)| Some([joint.entity_ids[0]?, joint.entity_ids[1]?]))
            .collect();
        let mut hits = BTreeSet::new();
        while game.steps() < WATCHED_STEPS + game.settings().mechanics.grace_steps()
            && !game.world().is_still()
            && !cancellation.is_cancelled()
        {
            game.step();
            hits.extend(game.world().events().iter().filter_map(Event::hit).map(|hit| hit.entity_ids));
            for drift in &mut drifts {
                drift.follow(game);
            }
        }
        excuse_settling(&mut drifts, &joined, game.world());
        let fallen = drifts.iter().filter(|drift| !drift.stands()).map(|drift| drift.fall);
        Self { watched: drifts.len(), fallen: fallen.collect(), hits }
    }

    pub fn is_stable(&self) -> bool {
        self.fallen.is_empty()
    }

    /// The fraction that stands, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        1.0 - self.fallen.len() as f64 / self.watched.max(1) as f64
    }
}

/// How far one watched object has strayed.
struct Drift {
    start: Pose,
    fall: Fall,
    has_left: bool,
    /// In pixels: the furthest that it has gone along gravity.
    sink: f64,
    /// Whether it has left its place in any way but by sinking.
    has_slid: bool,
}

impl Drift {
    fn new(entity: EntityId, start: Pose) -> Self {
        Self {
            start,
            fall: Fall { entity, step: 0, end: start, is_destroyed: false },
            has_left: false,
            sink: 0.0,
            has_slid: false,
        }
    }

    fn stands(&self) -> bool {
        !self.has_left && !self.fall.is_destroyed
    }

    fn follow(&mut self, game: &Game) {
        if self.stands() {
            self.fall.step = game.steps();
        }
        let (world, body) = (game.world(), game.world().body(self.fall.entity));
        self.fall.is_destroyed = body.is_none();
        let Some(body) = body.filter(|body| !body.is_asleep()) else { return };
        let (spec, pose) = (&world.entity(self.fall.entity).spec, body.pose());
        let down: Point = (world.gravity() * spec.behaviours.gravity_scale).normalize_or_zero();
        let sink = (pose.position - self.start.position).dot(down).max(0.0);
        (self.fall.end, self.sink) = (pose, self.sink.max(sink));
        if spec.shape.drift(self.start, pose) > ALLOWED_DRIFT {
            self.has_left = true;
            self.has_slid |= spec.shape.drift(self.start.moved(down * sink), pose) > ALLOWED_DRIFT;
        }
    }
}

/// Every contact and joint gives a little under load, and up a stack or down a chain that adds up. So an object
/// that only sinks stands, if it sinks little more than a standing one that it touched or is joined to.
fn excuse_settling(drifts: &mut [Drift], joined: &[[EntityId; 2]], world: &World) {
    let has_only_sunk = |drift: &Drift| drift.has_left && !drift.has_slid && !drift.fall.is_destroyed;
    let shape_of = |drift: &Drift| &world.entity(drift.fall.entity).spec.shape;
    let area_of = |drift: &Drift| shape_of(drift).bounds(drift.start).grown(SLACK);
    if !drifts.iter().any(has_only_sunk) {
        return;
    }
    let sunk: RectIndex<usize> = drifts
        .iter()
        .enumerate()
        .filter(|(_, drift)| has_only_sunk(drift))
        .map(|(index, drift)| (area_of(drift), index))
        .collect();
    let mut partners: BTreeMap<EntityId, Vec<usize>> = BTreeMap::new();
    for (own, other) in joined.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        partners
            .entry(own)
            .or_default()
            .extend(drifts.binary_search_by_key(&other, |drift| drift.fall.entity));
    }
    let touch = |a: &Drift, b: &Drift| {
        let [ours, theirs] = [a, b].map(|drift| Convex::parts_of(shape_of(drift), drift.start));
        ours.iter().any(|part| theirs.iter().any(|other| part.separation(other).gap <= SLACK))
    };
    let mut standing: Vec<_> = (0..drifts.len()).filter(|index| drifts[*index].stands()).collect();
    while let Some(index) = standing.pop() {
        let support = &drifts[index];
        let follows = |other: &usize| {
            has_only_sunk(&drifts[*other]) && drifts[*other].sink <= support.sink + ALLOWED_DRIFT
        };
        let touching =
            sunk.within(area_of(support)).filter(follows).filter(|other| touch(support, &drifts[*other]));
        let held = partners.get(&support.fall.entity).into_iter().flatten().copied().filter(follows);
        for other in touching.chain(held).collect::<Vec<_>>() {
            drifts[other].has_left = false;
            standing.push(other);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{HUT, game};

    #[test]
    fn the_hut_stands_and_a_floating_box_does_not() {
        assert!(Stability::of(&mut game(HUT), &Cancellation::default()).is_stable());
        let level = "wood-box 500 615\nwood-box 600 600\nwood-box 700 300 0 moves=true\nwood-box 800 300 0 body=static\n";
        assert_eq!(Stability::of(&mut game(level), &Cancellation::default()).fraction(), 0.5);
    }

    #[test]
    fn what_only_gives_under_load_stands_and_what_drops_or_tips_does_not() {
        let stands = |text: &str| Stability::of(&mut game(text), &Cancellation::default()).is_stable();
        let stack = |gap: f64, lean: f64| -> String {
            (0..16)
                .map(f64::from)
                .map(|row| format!("wood-plank {} {}\n", 800.0 + lean * row, 630.0 - (20.0 + gap) * row))
                .collect()
        };
        assert!(stands(&stack(0.0, 0.0)) && stands(&stack(0.75, 0.0)));
        assert!(!stands(&stack(3.0, 0.0)) && !stands(&stack(0.0, 20.0)));
        assert!(!stands(&(stack(0.0, 0.0) + "wood-box 800 285\n")));

        let chain = |way: Point| -> String {
            let link = |index: u32| {
                let (top, middle) = (way * 30.0 * f64::from(index), way * (30.0 * f64::from(index) + 15.0));
                let above = index.checked_sub(1).map_or("world".into(), |above| format!("c{above}"));
                format!(
                    "chain-link {} {} {} id=c{index}\n@joint hinge c{index} {above} {} {}\n",
                    middle.x,
                    middle.y,
                    90.0 * way.y,
                    top.x,
                    top.y
                )
            };
            "@level bounds=(none,none,none,none) ground=none\n".to_owned()
                + &(0..50).map(link).collect::<String>()
        };
        assert!(stands(&chain(Point::Y)) && !stands(&chain(Point::X)));
    }

    #[test]
    fn a_mover_that_arrives_late_still_knocks_things_over() {
        let level = "wood-post 900 590\nstone-box 300 560 0 body=kinematic velocity=(100,0) health=none\n";
        assert!(!Stability::of(&mut game(level), &Cancellation::default()).is_stable());
    }
}

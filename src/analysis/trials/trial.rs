//! What becomes of a game after a move, run only for as long as that can change.

use std::collections::BTreeMap;
use std::hash::{Hash as _, Hasher as _};

use serde::{Deserialize, Serialize};

use super::chain::CollisionChain;
use super::decided::is_decided;
use super::goal::{Goal, MAX_FOLLOWED, middle_of, subjects, unmet};
use super::tracker::Tracker;
use super::turn::has_move_left;
use crate::analysis::Cancellation;
use crate::playback::{Script, words};
use crate::runtime::game::{Action, EntityId, Game, Outcome, Reason, ShotPhase, Thing, World};
use crate::runtime::level::{Condition, RuleKind, Test};

const STEPS_BETWEEN_CHECKS: u32 = 6;
/// How long after the bird's first hit a glance ends.
const GLANCE_STEPS: u32 = 60;
/// In pixels. An object that ends further than this from where it was has been moved.
const MOVED: f64 = 20.0;
/// In pixels. Runs whose subjects end within squares of this side are much alike.
const SIGNATURE_SQUARE: f64 = 60.0;

/// Where a trial may stop early. That is only where nothing can undo a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Until {
    End,
    /// When the goal is met, so that the score may come out low.
    Win,
    /// Then, or soon after the bird's first hit.
    Glance,
}

/// A subject that kept a `@win` from holding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unmet {
    pub rule: usize,
    pub subject: EntityId,
    /// Since the level's start.
    pub has_moved: bool,
}

/// How a game goes on if the player does nothing more.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub is_won: bool,
    /// Why the game is lost, if it is, and that in the level's words.
    pub loss: Option<(Reason, String)>,
    /// Whether the player had another move after the last.
    pub has_move_left: bool,
    /// How much of the goal is met, from 0 to 1.
    pub progress: f64,
    /// From 0 to 1: how near it comes to the rest.
    pub nearness: f64,
    /// From 0 to 1: how much it does for the switches that may open the way.
    pub switched: f64,
    /// In objects: how much is broken or hurt.
    pub damage: f64,
    /// How many objects are gone or moved.
    pub changes: usize,
    /// The same for runs that end much alike.
    pub signature: u64,
    /// How many collisions lead to what it does for the goal. A direct hit has one.
    pub collisions: u32,
    /// The first `@win` that does not hold, and the subjects of all that do not.
    pub unmet_rule: Option<usize>,
    pub unmet: Vec<Unmet>,
    /// The `@win` rules whose tests passed at some time, the switches that fired, and a win's `@star` rules.
    /// Each has the step of the world's running at which that came about.
    pub reached: BTreeMap<usize, u32>,
    /// The same for what it hit or destroyed, directly or not.
    pub touched: BTreeMap<EntityId, u32>,
    /// Without the win bonus, and with it.
    pub points: u64,
    pub score: u64,
    /// From the move to its bird's first hit, or to the end. 0 for any other move.
    pub flight_steps: u32,
    /// How long the world has run.
    pub steps: u32,
    /// How many of those were simulated for this trial.
    pub cost: u32,
}

impl Trial {
    /// Runs on `game`, which has just had a move. Also returns it, unless it is past the time for the next.
    pub(super) fn of(
        mut game: Game,
        (goal, start): (&Goal, &World),
        until: Until,
        cancellation: &Cancellation,
    ) -> (Self, Option<Game>) {
        cancellation.count_trial();
        let has_move_left = has_move_left(&game);
        game.act(Action::Go);
        let bird = flying_bird(&game);
        let pieces = game.world().living().filter(|(entity, _)| entity.spec.behaviours.tray);
        let sources = pieces.map(|(_, body)| body.entity_id()).chain(bird);
        let mut tracker = Tracker::new(goal, CollisionChain::new(sources));
        let (began, script, mut hit_at, mut is_past) = (game.steps(), Script::idle(), None, false);
        let has_stars = game.world().conditions().of_kind(RuleKind::Star).next().is_some();
        let may_stop = until != Until::End && game.is_plain_slingshot() && !has_stars;
        let pigs_can_come = goal.wins().any(|rule| {
            let world = game.world();
            world.conditions().rules()[rule].subjects.is_some_and(|pigs| world.groups().get(pigs).can_grow)
        });
        let is_sure_win =
            |game: &Game| game.is_plain_slingshot() && !pigs_can_come && game.world().pigs_left() == 0;
        while !script.is_finished(&game) {
            let steps = game.steps() - began;
            if steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                hit_at = hit_at.or(bird.is_some_and(|bird| tracker.has_hit(bird)).then_some(steps));
                let has_glanced =
                    until == Until::Glance && hit_at.is_some_and(|at| steps >= at + GLANCE_STEPS);
                if cancellation.is_cancelled()
                    || (may_stop && (is_sure_win(&game) || has_glanced))
                    || (game.world().pigs_left() > 0
                        && bird.is_some_and(|bird| is_decided(&game, game.world().body(bird), steps)))
                {
                    break;
                }
                tracker.measure(game.world());
            }
            is_past |= game.is_ready_for_move();
            game.step();
            tracker.follow(game.world());
        }
        let trial = Self {
            is_won: game.outcome() == Outcome::Won || (bird.is_some() && is_sure_win(&game)),
            has_move_left,
            flight_steps: bird.map_or(0, |_| hit_at.unwrap_or(game.steps() - began)),
            cost: game.steps() - began,
            ..Self::at_end(&game, goal, start, tracker)
        };
        (trial, (!is_past).then_some(game))
    }

    fn at_end(game: &Game, goal: &Goal, start: &World, mut tracker: Tracker<'_>) -> Self {
        let (world, conditions) = (game.world(), game.world().conditions());
        tracker.measure(world);
        let ending = game.puzzle().and_then(|puzzle| puzzle.ending());
        let reason = ending.filter(|ending| ending.outcome() == Outcome::Lost).map(|ending| ending.reason);
        let has_moved = |id: EntityId| {
            let (was, now) = (start.body(id), world.body(id));
            was.zip(now).is_none_or(|(was, now)| was.position().distance(now.position()) > MOVED)
        };
        let unmet_of = |rule: usize| {
            let objects = unmet(world, rule).filter_map(Thing::object);
            objects.map(move |subject| Unmet { rule, subject, has_moved: has_moved(subject) })
        };
        let switches = goal.aims.iter().filter(|aim| aim.is_switch).map(|aim| aim.rule);
        let fired: Vec<_> = switches.filter(|switch| tracker.has_fired(*switch, world)).collect();
        let stars = conditions.of_kind(RuleKind::Star).filter(|star| conditions.holds(*star));
        let stars = stars.filter(|_| game.outcome() == Outcome::Won);
        let (changes, signature) = changes(world, goal, has_moved);
        let progress = tracker.progress(world).max(share_of_score(game, goal));
        let mut hasher = fnv::FnvHasher::default();
        (signature, &fired, reason.map(Reason::rule), (progress * 8.0) as u32).hash(&mut hasher);
        Self {
            loss: reason.zip(words::ending(game)),
            progress,
            nearness: tracker.nearness(world),
            switched: tracker.switched(world),
            damage: damage(world),
            changes,
            signature: hasher.finish(),
            collisions: tracker.collisions(),
            unmet_rule: goal.wins().find(|rule| !conditions.holds(*rule)),
            unmet: goal.about_objects(world).flat_map(unmet_of).collect(),
            reached: fired
                .into_iter()
                .chain(stars)
                .map(|rule| (rule, world.steps()))
                .chain(tracker.reached)
                .collect(),
            touched: tracker.touched,
            points: game.points(),
            score: game.score(),
            steps: world.steps(),
            ..Self::default()
        }
    }

    /// Whether a `@lose` ends it, or the goal is put out of reach.
    pub fn is_spoiled(&self) -> bool {
        self.loss.as_ref().is_some_and(|(reason, _)| reason.rule().is_some())
    }
}

pub(super) fn flying_bird(game: &Game) -> Option<EntityId> {
    if let ShotPhase::Flying { bird, .. } = game.rules().shot_phase() { Some(bird) } else { None }
}

/// For a goal of so many points, the part that they make of it.
pub(super) fn share_of_score(game: &Game, goal: &Goal) -> f64 {
    let share = |rule: usize| match game.world().conditions().rules()[rule].rule.condition {
        Condition { test: Test::Score(wanted), is_negated: false } => {
            (game.score() as f64 / wanted.max(1.0)).min(0.99)
        }
        _ => 0.0,
    };
    goal.wins().map(share).sum::<f64>() / goal.wins().count().max(1) as f64
}

/// How many objects are gone or moved, and a hash of which, of the joints and machines, and of where the goal's
/// subjects are.
fn changes(world: &World, goal: &Goal, has_moved: impl Fn(EntityId) -> bool) -> (usize, u64) {
    let (mut count, mut hasher) = (0, fnv::FnvHasher::default());
    for id in (world.first_placed()..world.first_spawned()).map(|id| EntityId(id as u32)) {
        let is_gone = world.body(id).is_none();
        if is_gone || (!world.entity(id).spec.is_mover() && has_moved(id)) {
            count += 1;
            (id, is_gone).hash(&mut hasher);
        }
        world.drive(Thing::Object(id)).factor().hash(&mut hasher);
    }
    for (_, joint) in world.joints() {
        joint.tag.hash(&mut hasher);
    }
    let rules = goal.wins().map(|rule| &world.conditions().rules()[rule]);
    let carried = rules.filter(|rule| rule.others.is_some());
    for subject in carried.flat_map(|rule| subjects(world, rule).take(MAX_FOLLOWED)) {
        middle_of(world, subject).map(|at| (at / SIGNATURE_SQUARE).floor().as_ivec2()).hash(&mut hasher);
    }
    (count, hasher.finish())
}

/// What is broken clears the way. A joint that has given way counts like an object that is gone.
fn damage(world: &World) -> f64 {
    let harm =
        world.placed().map(|(entity, body)| body.map_or(1.0, |_| 0.5 * (1.0 - entity.health_fraction())));
    harm.sum::<f64>() + (world.joint_origins().len() - world.joints().count()) as f64
}

//! One simulated player, who samples ideas, imagines them roughly, shoots, and learns from the result. This
//! follows Allen, Smith and Tenenbaum, "Rapid trial-and-error learning with simulation supports flexible tool use
//! and physical reasoning" (2020).

use std::collections::BTreeSet;

use super::Population;
use crate::analysis::ideas::{ANGLE_STEP, Idea, Ideas};
use crate::analysis::trial::{Until, touched_in_step};
use crate::analysis::turn::steps_aimed;
use crate::analysis::{Cancellation, Trial, Turn, ready_to_shoot};
use crate::playback::Script;
use crate::runtime::game::{EntityId, Game, Outcome};
use crate::runtime::geometry::Rng;
use crate::runtime::level::Shot;
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::Role;

// These are of a player whose skill is 1. Skill multiplies the first two, and divides the blur, the errors and the lapses.
/// How many shots are imagined before the first bird, and before each later one.
const FIRST_IDEAS: f64 = 28.0;
const LATER_IDEAS: f64 = 4.0;
/// The error of an imagined result after each collision but the first, where a win is 1. Such errors add up.
const BLUR: f64 = 0.18;
/// In degrees: the error of aim when the dots show the whole flight, and what is added when they show none.
const AIM_ERROR: f64 = 0.35;
const BLIND_ERROR: f64 = 2.0;
/// The share of shots in which attention lapses, and the error of aim in degrees that it then adds.
const LAPSE_RATE: f64 = 0.06;
const LAPSE_ERROR: f64 = 10.0;
/// In seconds: the error of a tap or of a timed shot.
const TIMING_ERROR: f64 = 0.05;
/// The best player's skill is this many times the median's, and the worst one's as much less.
const SKILL_RANGE: f64 = 2.0;
/// How many of the best ideas are checked for room for error.
const IDEAS_CHECKED: usize = 3;
/// In pixels. A miss by this much looks a third as promising as a graze.
const NEAR_MISS: f64 = 40.0;
/// All players draw their first ideas from at most this many.
const SHARED_IDEAS: usize = 1024;

/// One try at a level.
#[derive(Clone, Debug, Default)]
pub struct SimulatedAttempt {
    pub shots: Vec<Shot>,
    /// The idea behind the first shot.
    pub opening: Option<Idea>,
    pub is_won: bool,
    /// It was not followed to its end.
    pub is_dropped: bool,
    /// Only for a win whose last turn was played out.
    pub score: Option<u64>,
    /// Each pig that is left, and whether anything hit it.
    pub survivors: Vec<(EntityId, bool)>,
    /// Whether one more bird won it, for a loss after which that was tried.
    pub is_won_with_spare: Option<bool>,
}

pub struct SimulatedPlayer<'a> {
    number: usize,
    population: Population,
    skill: f64,
    cancellation: &'a Cancellation,
    attempt: SimulatedAttempt,
    last_idea: Option<Idea>,
    touched: BTreeSet<EntityId>,
}

impl<'a> SimulatedPlayer<'a> {
    pub fn new(number: usize, population: Population, cancellation: &'a Cancellation) -> Self {
        // Multiples of the golden ratio spread any run of players evenly over the range of skills.
        let rank = 2.0 * (0.5 + 0.618_033_988_749_895 * number as f64).fract() - 1.0;
        let skill = population.skill * libm::pow(SKILL_RANGE, rank);
        Self {
            number,
            population,
            skill,
            cancellation,
            attempt: SimulatedAttempt::default(),
            last_idea: None,
            touched: BTreeSet::new(),
        }
    }

    pub fn play(mut self, first: &Turn, shared: &Ideas<'_>) -> SimulatedAttempt {
        let mut game = first.ready.clone();
        while game.outcome() == Outcome::Playing
            && game.world().pigs_left() > 0
            && game.rules().shots_left() > 0
        {
            // A long game is followed for ever fewer players.
            let stride = 1 << (self.attempt.shots.len() / 4).min(5);
            if !self.number.is_multiple_of(stride) || self.cancellation.is_cancelled() {
                return SimulatedAttempt { is_dropped: true, ..self.attempt };
            }
            game = match self.attempt.shots.len() {
                0 => self.take_turn(first, Some(shared)),
                _ => self.take_turn(&Turn::new(game), None),
            };
        }
        let survivors =
            game.world().with_role(Role::Pig).map(|pig| (pig, self.touched.contains(&pig))).collect();
        let (is_won, score) =
            (game.world().pigs_left() == 0, (game.outcome() == Outcome::Won).then(|| game.score()));
        let mut attempt = SimulatedAttempt { is_won, score, survivors, ..self.attempt.clone() };
        if !is_won && !attempt.shots.is_empty() && self.number.is_multiple_of(4) {
            game.give_spare_bird();
            ready_to_shoot(&mut game, self.cancellation);
            attempt.is_won_with_spare = Some(self.take_turn(&Turn::new(game), None).world().pigs_left() == 0);
        }
        attempt
    }

    /// A player's luck depends only on its number and the turn, so another bird can only add a chance.
    fn take_turn(&mut self, turn: &Turn, shared: Option<&Ideas<'_>>) -> Game {
        let luck = |purpose: u64| {
            Rng(Rng(self.population.seed << 48
                | (self.number as u64) << 16
                | (self.attempt.shots.len() as u64) << 2
                | purpose)
            .uniform()
            .to_bits())
        };
        let (mut mind, mut hand) = (luck(0), luck(1));
        let idea = match shared {
            Some(ideas) => self.plan(turn, ideas, &mut mind),
            None => self.follow_up(turn, &mut mind),
        };
        let shot = self.add_aim_error(turn, idea, &mut hand);
        self.attempt.opening = self.attempt.opening.or(Some(idea));
        self.attempt.shots.push(shot);
        self.last_idea = Some(idea);

        self.cancellation.count_shot();
        // The rest of a winning turn only adds to the score, and a few scores are enough for the stars.
        let (mut game, plays_out) = (turn.before(shot).clone(), self.number.is_multiple_of(4));
        Script::new(&[Shot { wait: shot.wait.or(Some(0)), ..shot }]).run_while(&mut game, None, |game| {
            self.touched
                .extend(touched_in_step(game).filter(|id| game.world().entity(*id).spec.role == Role::Pig));
            !self.cancellation.is_cancelled() && (plays_out || game.world().pigs_left() > 0)
        });
        if game.world().pigs_left() > 0 {
            ready_to_shoot(&mut game, self.cancellation);
        }
        game
    }

    /// Imagines many ideas, and then a little to each side of the best few, to take one with room for error.
    fn plan(&self, turn: &Turn, ideas: &Ideas<'_>, rng: &mut Rng) -> Idea {
        // The first players draw from fewer ideas, so that a first figure needs few trials.
        let pool = (2 * self.number).clamp(64, SHARED_IDEAS) as f64;
        let imagine = |idea: Idea, rng: &mut Rng| {
            self.judge(&turn.trial(idea.shot, Until::Win, self.cancellation), rng)
        };
        let sample = |_| {
            let index = (rng.uniform() * pool) as u64;
            let idea =
                ideas.draw(&mut Rng(Rng(self.population.seed << 48 | index << 2 | 2).uniform().to_bits()));
            (imagine(idea, rng), idea)
        };
        let mut imagined: Vec<_> = (0..(FIRST_IDEAS * self.skill).ceil() as usize).map(sample).collect();
        imagined.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.seconds.total_cmp(&b.1.seconds)));
        let mut best = (f64::NEG_INFINITY, imagined[0].1);
        for &(promise, idea) in imagined.iter().take(IDEAS_CHECKED) {
            let room = (self.aim_error(turn, idea) / ANGLE_STEP).ceil().min(4.0) * ANGLE_STEP;
            let beside = |steps: f64| Idea {
                shot: Shot { angle: idea.shot.angle + steps * room + 0.0, ..idea.shot },
                ..idea
            };
            let [below, above] = [-1.0, 1.0].map(|side| imagine(beside(side), rng));
            let side = if above > below { 1.0 } else { -1.0 };
            let further = imagine(beside(2.0 * side), rng);
            let here = ((below + promise + above) / 3.0, idea);
            let there = ((promise + below.max(above) + further) / 3.0, beside(side));
            let better = if there.0 > here.0 { there } else { here };
            best = if better.0 > best.0 { better } else { best };
        }
        best.1
    }

    /// A later bird gets less thought: the last idea again and a few new ones, up to the first that seems to win.
    fn follow_up(&self, turn: &Turn, rng: &mut Rng) -> Idea {
        let (ideas, world) = (Ideas::new(turn), turn.ready.world());
        let count = (LATER_IDEAS * self.skill).ceil() as usize;
        let mut fresh: Vec<_> = (0..2 * count).map(|_| ideas.draw(rng)).collect();
        // What hits a pig directly comes to mind first.
        fresh
            .sort_by_key(|idea| idea.target.is_none_or(|target| world.entity(target).spec.role != Role::Pig));
        let is_still_there = |idea: &Idea| {
            idea.shot.wait.is_none() && idea.target.is_some_and(|target| world.body(target).is_some())
        };
        let mut best = (f64::NEG_INFINITY, fresh[0]);
        for idea in self.last_idea.filter(is_still_there).into_iter().chain(fresh).take(count.max(2)) {
            let promise = self.judge(&turn.trial(idea.shot, Until::Glance, self.cancellation), rng);
            best = if promise > best.0 { (promise, idea) } else { best };
            if promise > 0.9 {
                break;
            }
        }
        best.1
    }

    /// How promising a shot looks, where a win is 1. The picture blurs with each collision.
    fn judge(&self, trial: &Trial, rng: &mut Rng) -> f64 {
        let hope = 0.3 * libm::exp(-trial.nearest_miss / NEAR_MISS) + 0.05 * trial.changes.0.min(3) as f64;
        let blur = BLUR / self.skill * f64::from(trial.collisions.clamp(1, 9) - 1).sqrt();
        // Nothing looks better than a win, and a sure one looks better than a blurred one.
        (trial.harm + (1.0 - trial.harm) * hope + blur * rng.normal()).min(1.0 - blur / 20.0)
    }

    /// In degrees. The part of the flight that the dots do not show is guessed, and better with each bird.
    fn aim_error(&self, turn: &Turn, idea: Idea) -> f64 {
        let unseen = (1.0 - turn.ready.settings().mechanics.aim_preview / idea.seconds).max(0.0);
        (AIM_ERROR + BLIND_ERROR * unseen / (1.0 + self.attempt.shots.len() as f64).sqrt()) / self.skill
    }

    /// The shot that the hand makes of an idea. It strays as far along the pull as across it.
    fn add_aim_error(&self, turn: &Turn, idea: Idea, rng: &mut Rng) -> Shot {
        let [across, along, wait, tap] = [(); 4].map(|()| rng.normal());
        let lapse = if rng.uniform() < LAPSE_RATE / self.skill { LAPSE_ERROR } else { 0.0 };
        let (error, meant) = (self.aim_error(turn, idea) + lapse, idea.shot);
        // A full pull stops at the end of the band, so it has no error of power.
        let power =
            if meant.power < 1.0 { (meant.power * (1.0 + error.to_radians() * along)).min(1.0) } else { 1.0 };
        let late = |step: u32, luck: f64| {
            (f64::from(step) + luck * TIMING_ERROR * f64::from(STEPS_PER_SECOND) / self.skill).round() as u32
        };
        Shot {
            wait: meant.wait.map(|step| late(step, wait)).max(meant.wait.and(steps_aimed(&turn.ready))),
            tap: meant.tap.map(|step| late(step, tap)),
            ..Shot::new(
                ((meant.angle + error * across) * 10.0).round() / 10.0 + 0.0,
                (power.max(0.15) * 1000.0).round() / 1000.0,
            )
        }
    }
}

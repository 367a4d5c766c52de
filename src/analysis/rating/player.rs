//! One simulated player, who tries a level, sees what happens, and tries again.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Population;
use super::hand::Hand;
use super::mind::{FirstIdeas, Mind, Plan, SURE, until_for};
use crate::analysis::Cancellation;
use crate::analysis::moves::{Kind, Planner, Wildness};
use crate::analysis::trials::{NotMade, Trial, Trials, Until};
use crate::playback::digest;
use crate::runtime::game::{EntityId, Reason};
use crate::runtime::geometry::Rng;
use crate::runtime::level::Move;

/// The best player's skill is this many times the median's, and the worst one's as much less.
const SKILL_RANGE: f64 = 2.0;
/// How often a retry builds on the best try so far, and how much less a try is worth for each that has come since.
const PERSISTENCE: f64 = 0.6;
const FADING: f64 = 0.03;
/// How fast what it imagines gets sharper with each try that it has seen.
const LEARNING: f64 = 0.25;
/// The share of its usual thought that a move gets once a bird has been shot.
const LATER_THOUGHT: f64 = 0.06;
const WILDNESS: Wildness = Wildness { usual: 0.05, of_falling_pieces: 0.65 };
/// A player who has made this many moves that are no shots starts again.
const MAX_OTHER_MOVES: usize = 30;
/// Only one in this many has a win played to its end for the score, or is given a spare bird after a loss.
const SAMPLED: usize = 4;

/// One try at a level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Attempt {
    pub moves: Vec<Move>,
    /// The first move, as it was meant.
    pub opening: Option<Move>,
    /// How its last move ended.
    pub end: Arc<Trial>,
    /// For how many players it stands. A long game is followed for ever fewer, and the others have 0.
    pub weight: f64,
    /// Only for a win whose last turn was played out.
    pub score: Option<u64>,
    /// As a [`Trial`] has them, up to its last move.
    pub(super) touched: BTreeSet<EntityId>,
    pub(super) reached: BTreeSet<usize>,
    /// Whether one more bird won it, for a loss after which that was tried.
    pub is_won_with_spare: Option<bool>,
}

impl Attempt {
    pub fn has_touched(&self, id: EntityId) -> bool {
        self.touched.contains(&id) || self.end.touched.contains_key(&id)
    }

    pub fn has_reached(&self, rule: usize) -> bool {
        self.reached.contains(&rule) || self.end.reached.contains_key(&rule)
    }

    /// What the move before would have led to after this one never happens.
    fn add(&mut self, moves: Vec<Move>, end: Arc<Trial>) {
        let (before, step) = (std::mem::replace(&mut self.end, end), self.end.steps - self.end.cost);
        self.touched.extend(before.touched.iter().filter(|(_, when)| **when <= step).map(|(id, _)| id));
        self.reached.extend(before.reached.iter().filter(|(_, when)| **when <= step).map(|(rule, _)| rule));
        self.moves = moves;
    }

    pub fn shots(&self) -> usize {
        self.moves.iter().filter(|made| made.shot().is_some()).count()
    }
}

#[derive(Clone)]
pub struct SimulatedPlayer<'a> {
    trials: &'a Trials,
    first_ideas: &'a FirstIdeas,
    cancellation: &'a Cancellation,
    seed: u64,
    number: usize,
    skill: f64,
    /// Its earlier tries, whole.
    failures: Vec<Plan>,
    shots_seen: usize,
}

impl<'a> SimulatedPlayer<'a> {
    pub(super) fn new(
        number: usize,
        population: Population,
        (trials, first_ideas): (&'a Trials, &'a FirstIdeas),
        cancellation: &'a Cancellation,
    ) -> Self {
        // Multiples of the golden ratio spread any run of players evenly over the range of skills.
        let rank = 2.0 * (0.5 + 0.618_033_988_749_895 * number as f64).fract() - 1.0;
        let (seed, skill) = (population.seed, population.skill * libm::pow(SKILL_RANGE, rank));
        Self { trials, first_ideas, cancellation, seed, number, skill, failures: Vec::new(), shots_seen: 0 }
    }

    pub fn first_try(&self) -> Attempt {
        let mut attempt = self.play(true);
        let is_out_of_birds =
            attempt.end.loss.as_ref().is_none_or(|(reason, _)| *reason == Reason::OutOfMoves);
        if !attempt.end.is_won
            && attempt.weight > 0.0
            && attempt.shots() > 0
            && self.number.is_multiple_of(SAMPLED)
        {
            attempt.is_won_with_spare = Some(is_out_of_birds && self.wins_with_spare_bird(&attempt));
        }
        attempt
    }

    /// Its win with the number of that try, if it comes within `most`.
    pub fn try_again(mut self, first: &Attempt, most: usize) -> Option<(usize, Attempt)> {
        let mut last = first.clone();
        let tries = (2..=most).find(|_| {
            self.shots_seen += last.shots();
            self.failures.push(Plan::seen(last.moves.clone(), &last.end));
            last = self.play(false);
            last.end.is_won
        })?;
        Some((tries, last))
    }

    /// A player's luck depends only on its number, the try and the turn, so another bird can only add a chance.
    fn luck(&self, turn: usize, purpose: &str) -> Rng {
        Rng(digest(
            format!("{} {} {} {turn} {purpose}", self.seed, self.number, self.failures.len()).as_bytes(),
        ))
    }

    fn play(&self, may_be_dropped: bool) -> Attempt {
        let until = if self.number.is_multiple_of(SAMPLED) || !self.trials.start().is_plain_slingshot() {
            Until::End
        } else {
            Until::Win
        };
        let idle = self.trials.trial(&[], Until::Win, self.cancellation).unwrap_or_default();
        let mut attempt = Attempt { end: idle, weight: 1.0, ..Attempt::default() };
        let mut may_place = true;
        while !attempt.end.is_won
            && attempt.end.has_move_left
            && attempt.moves.len() - attempt.shots() < MAX_OTHER_MOVES
        {
            let stride = 1 << if may_be_dropped { (attempt.shots() / 4).min(5) } else { 0 };
            if !self.number.is_multiple_of(stride) || self.cancellation.is_cancelled() {
                return Attempt { weight: 0.0, ..attempt };
            }
            attempt.weight = stride as f64;
            let (fixed, build_on) =
                (attempt.moves.len(), self.worth_another_try().filter(|_| attempt.moves.is_empty()));
            let Some(plan) = self.mind(self.trials, &attempt, may_place).choose(&attempt.moves, build_on)
            else {
                break;
            };
            attempt.opening.get_or_insert_with(|| plan.moves[0].clone());
            if !self.carry_out(self.trials, &plan.moves[fixed..], &mut attempt, until) {
                break;
            }
            // One who expects to win presses Go, and can then place no more.
            may_place &= plan.value <= SURE || !self.trials.start().stands_still();
        }
        attempt.score = (attempt.end.is_won && until == Until::End).then_some(attempt.end.score);
        attempt
    }

    /// How its best try so far began. A recent one is remembered better.
    fn worth_another_try(&self) -> Option<Plan> {
        let recalled = |(age, plan): &(usize, &Plan)| plan.value - FADING * *age as f64;
        let tries = self.failures.iter().rev().enumerate();
        let (_, best) = tries.max_by(|a, b| recalled(a).total_cmp(&recalled(b)))?;
        let mut plan = best.clone();
        // What came after a shot depended on it.
        plan.moves.truncate(
            plan.moves.iter().position(|made| made.shot().is_some()).map_or(usize::MAX, |shot| shot + 1),
        );
        (!plan.moves.is_empty() && self.luck(0, "stay").uniform() < PERSISTENCE).then_some(plan)
    }

    fn mind<'b>(&'b self, trials: &'b Trials, attempt: &Attempt, may_place: bool) -> Mind<'b> {
        let (fixed, is_later_bird) = (attempt.moves.len(), attempt.shots() > 0);
        Mind {
            planner: Planner {
                trials,
                fixed,
                wildness: WILDNESS,
                boldness: 1.0,
                cancellation: self.cancellation,
            },
            first_ideas: self.first_ideas,
            seed: self.seed,
            number: self.number,
            skill: self.skill,
            haze: 1.0 / (1.0 + LEARNING * self.failures.len() as f64).sqrt(),
            effort: if is_later_bird { LATER_THOUGHT } else { 1.0 },
            progress: if fixed == 0 { 0.0 } else { attempt.end.progress },
            until: until_for(trials, &attempt.moves),
            may_place,
            failures: &self.failures,
            rng: self.luck(fixed, "mind"),
        }
    }

    /// Returns whether it got as far as the last of `meant`.
    fn carry_out(&self, trials: &Trials, meant: &[Move], attempt: &mut Attempt, until: Until) -> bool {
        for meant in meant {
            let Ok(turn) = trials.turn(&attempt.moves, self.cancellation) else { return false };
            let shots_seen = self.shots_seen + attempt.shots();
            let mut hand =
                Hand { skill: self.skill, shots_seen, rng: self.luck(attempt.moves.len(), "hand") };
            let play = |made: &Move| {
                let moves = [&attempt.moves[..], std::slice::from_ref(made)].concat();
                trials.play(&moves, until, self.cancellation).map(|end| (moves, end))
            };
            let played = match play(&hand.make(meant, &turn)) {
                // A piece that does not fit is nudged until it does.
                Err(NotMade::Refused) if Kind::of(meant) == Kind::Place => play(meant),
                played => played,
            };
            let Ok((moves, end)) = played else { return false };
            attempt.add(moves, end);
            if attempt.end.is_won {
                return false;
            }
        }
        true
    }

    fn wins_with_spare_bird(&self, lost: &Attempt) -> bool {
        let Ok(turn) = self.trials.turn(&lost.moves, self.cancellation) else { return false };
        let mut game = turn.ready().clone();
        game.give_spare_bird();
        let (trials, mut attempt) = (Trials::new(&game), Attempt::default());
        let player =
            SimulatedPlayer { first_ideas: &FirstIdeas::default(), shots_seen: lost.shots(), ..self.clone() };
        let later = player.mind(&trials, lost, false);
        let mind = Mind { planner: Planner { fixed: 0, ..later.planner }, ..later };
        if let Some(plan) = mind.choose(&[], None) {
            player.carry_out(&trials, &plan.moves, &mut attempt, Until::Win);
        }
        attempt.end.is_won
    }
}

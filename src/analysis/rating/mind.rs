//! How a simulated player chooses: it samples ideas, imagines them roughly, and works on the most promising until
//! one seems to win with room for error. This follows Allen, Smith and Tenenbaum, "Rapid trial-and-error learning with
//! simulation supports flexible tool use and physical reasoning" (2020).

use std::sync::OnceLock;

use crate::analysis::moves::{ANGLE_STEP, Axis, Kind, Planner, REACTION_STEPS, slipped};
use crate::analysis::trials::{Trial, Trials, Until, key_of};
use crate::playback::digest;
use crate::runtime::geometry::Rng;
use crate::runtime::level::Move;

/// A plan that looks this good seems to win, where a win is 1.
pub(super) const SURE: f64 = 0.8;
/// One that looks this good ends the thinking, once this share of the usual thought is spent.
const CONVINCED: f64 = 0.85;
const LEAST_THOUGHT: f64 = 0.2;
/// A long flight is harder to aim, and looks this much worse from so many steps on.
const LONG_FLIGHT: f64 = 0.06;
const LONG_FLIGHT_STEPS: f64 = 180.0;
/// After so many ideas that cannot be carried out, there are none.
const MAX_BLANKS: usize = 40;
/// The share of new ideas for a player who has an earlier try to build on.
const FRESH_IN_A_RETRY: f64 = 0.5;
/// All players draw their first ideas from at most this many, and their changes to one plan from this many, so that
/// they share the trials.
const SHARED_IDEAS: usize = 640;
const FEWEST_SHARED_IDEAS: usize = 128;
const SHARED_CHANGES: f64 = 16.0;

/// How a player whose skill is 1 thinks about one kind of move. Skill multiplies the first, and divides the second.
struct Habits {
    /// How many plans it imagines at most.
    ideas: f64,
    /// The share of those that are new ideas. The rest are changes to the best so far.
    fresh_share: f64,
    /// The error of an imagined result after each collision but the first. Such errors add up.
    blur: f64,
    /// How many collisions' worth of that there is even with none.
    least_collisions: u32,
    /// How far to either side it checks for room for error, and along what. A piece goes just where it is put.
    room: Option<(Axis, f64)>,
}

impl Habits {
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::Shot => Self {
                ideas: 80.0,
                fresh_share: 0.95,
                blur: 0.12,
                least_collisions: 1,
                room: Some((Axis::Angle, ANGLE_STEP)),
            },
            Kind::Place => Self { ideas: 12.0, fresh_share: 0.5, blur: 0.2, least_collisions: 2, room: None },
            Kind::TapOrCut => Self {
                ideas: 10.0,
                fresh_share: 0.5,
                blur: 0.18,
                least_collisions: 2,
                room: Some((Axis::Time, 4.0)),
            },
        }
    }
}

/// The first moves that come to mind in a level, each drawn once for all its players.
pub(super) struct FirstIdeas(Vec<OnceLock<Option<Vec<Move>>>>);

impl Default for FirstIdeas {
    fn default() -> Self {
        Self((0..SHARED_IDEAS).map(|_| OnceLock::new()).collect())
    }
}

#[derive(Clone)]
pub(super) struct Plan {
    pub moves: Vec<Move>,
    /// How good it looks, where a win is 1.
    pub value: f64,
    can_go_on: bool,
}

impl Plan {
    /// Of its last move.
    fn kind(&self) -> Kind {
        self.moves.last().map_or(Kind::Shot, Kind::of)
    }

    /// One that has been played, and so is known.
    pub fn seen(moves: Vec<Move>, trial: &Trial) -> Self {
        Self { value: value_of(trial, 0.0), can_go_on: trial.has_move_left, moves }
    }
}

/// One decision of one player.
pub(super) struct Mind<'a> {
    pub planner: Planner<'a>,
    pub first_ideas: &'a FirstIdeas,
    /// Of the population, and the player's number in it.
    pub seed: u64,
    pub number: usize,
    pub skill: f64,
    /// What the blur is multiplied by, after what it has seen in earlier tries.
    pub haze: f64,
    /// The share of its usual thought that this decision gets.
    pub effort: f64,
    /// How much of the goal is met already.
    pub progress: f64,
    pub until: Until,
    pub may_place: bool,
    /// The plans that it has seen fail.
    pub failures: &'a [Plan],
    pub rng: Rng,
}

impl Mind<'_> {
    /// What to do after `made`. If it has a plan to `build_on`, it mostly thinks about that.
    pub fn choose(mut self, made: &[Move], build_on: Option<Plan>) -> Option<Plan> {
        let (mut best, mut spent, mut blanks) = (None::<Plan>, 0.0, 0);
        while spent < self.effort && blanks < MAX_BLANKS && !self.planner.cancellation.is_cancelled() {
            let lead = [best.as_ref(), build_on.as_ref()]
                .into_iter()
                .flatten()
                .max_by(|a, b| a.value.total_cmp(&b.value));
            let fresh_share = lead.map_or(1.0, |lead| Habits::of(lead.kind()).fresh_share);
            let is_fresh = if build_on.is_some() {
                self.rng.uniform() < FRESH_IN_A_RETRY
            } else {
                spent < fresh_share * self.effort
            };
            let moves = match lead.filter(|_| !is_fresh) {
                Some(lead) => self.changed(lead),
                None => self.fresh(made),
            };
            let Some(mut plan) = moves.and_then(|moves| self.imagine(moves)) else {
                blanks += 1;
                continue;
            };
            let kind = plan.kind();
            spent += 1.0 / (Habits::of(kind).ideas * self.skill);
            if plan.value > best.as_ref().map_or(SURE, |best| best.value.max(SURE)) {
                plan = self.with_room(plan, kind);
            }
            if best.as_ref().is_none_or(|best| plan.value > best.value) {
                best = Some(plan);
            }
            if best.as_ref().is_some_and(|best| best.value > CONVINCED)
                && spent >= LEAST_THOUGHT * self.effort
            {
                break;
            }
        }
        best
    }

    /// The same numbers for all the players who think about `plan` in this way.
    fn shared(&self, plan: &[Move], way: usize) -> Rng {
        Rng(digest(format!("{} {way} {}", self.seed, key_of(plan)).as_bytes()))
    }

    fn fresh(&mut self, made: &[Move]) -> Option<Vec<Move>> {
        // The first players draw from fewer ideas, so that a first figure needs few trials.
        let index =
            (self.rng.uniform() * (FEWEST_SHARED_IDEAS + 4 * self.number).min(SHARED_IDEAS) as f64) as usize;
        let draw = || self.planner.extended(made, &mut self.shared(made, index));
        if made.is_empty() { self.first_ideas.0[index].get_or_init(draw).clone() } else { draw() }
    }

    fn changed(&mut self, lead: &Plan) -> Option<Vec<Move>> {
        let way = (self.rng.uniform() * SHARED_CHANGES) as usize;
        let mut rng = self.shared(&lead.moves, SHARED_IDEAS + way);
        // Nobody plans past a shot, since they will see what it does before the next move.
        let has_shot = lead.moves[self.planner.fixed..].iter().any(|made| made.shot().is_some());
        if lead.can_go_on && !has_shot && rng.uniform() < 0.5 {
            self.planner.extended(&lead.moves, &mut rng)
        } else {
            self.planner.varied(&lead.moves, &mut rng)
        }
    }

    /// `None` for a plan that cannot be carried out, or that has been seen to fail.
    fn imagine(&mut self, mut moves: Vec<Move>) -> Option<Plan> {
        for next in moves.iter_mut().skip(self.planner.fixed).filter(|next| next.shot().is_none()) {
            *next = next.clone().with_wait(next.wait().map(|wait| wait.max(REACTION_STEPS)));
        }
        let new = &moves[self.planner.fixed..];
        if (!self.may_place && new.iter().any(|next| Kind::of(next) == Kind::Place))
            || self.failures.iter().any(|failure| failure.moves == moves)
        {
            return None;
        }
        let habits = Habits::of(Kind::of(new.last()?));
        let trial = self.planner.trials.trial(&moves, self.until, self.planner.cancellation).ok()?;
        let collisions = trial.collisions.clamp(habits.least_collisions, 9) as usize + new.len() - 2;
        let blur = habits.blur * self.haze / self.skill * (collisions as f64).sqrt();
        // Nothing looks better than a win, and a sure one looks better than a blurred one.
        let value = (value_of(&trial, self.progress) + blur * self.rng.normal()).min(1.0 - blur / 20.0);
        let value = value - LONG_FLIGHT * (f64::from(trial.flight_steps) / LONG_FLIGHT_STEPS).min(1.0);
        Some(Plan { value, can_go_on: trial.has_move_left && !trial.is_won, moves })
    }

    /// Imagines its last move a little to each side, and takes the middle of the best three.
    fn with_room(&mut self, plan: Plan, kind: Kind) -> Plan {
        let (last, wait) = (plan.moves.len() - 1, plan.moves[plan.moves.len() - 1].wait());
        let is_checked =
            |(axis, _): &(Axis, f64)| (*axis != Axis::Time || wait.is_some()) && self.until != Until::Glance;
        let Some((axis, room)) = Habits::of(kind).room.filter(is_checked) else { return plan };
        let mut beside = |steps: f64| {
            let mut moves = plan.moves.clone();
            moves[last] = slipped(&moves[last], wait.unwrap_or(0), axis, steps * room)?;
            self.imagine(moves)
        };
        let value = |plan: &Option<Plan>| plan.as_ref().map_or(0.0, |plan| plan.value);
        let (below, above) = (beside(-1.0), beside(1.0));
        let here = (value(&below) + plan.value + value(&above)) / 3.0;
        if here > SURE {
            return Plan { value: here, ..plan };
        }
        let (side, better) = if value(&above) > value(&below) { (1.0, above) } else { (-1.0, below) };
        let there = (plan.value + value(&better) + value(&beside(2.0 * side))) / 3.0;
        match better.filter(|_| there > here) {
            Some(better) => Plan { value: there, ..better },
            None => Plan { value: here, ..plan },
        }
    }
}

/// What a run is worth to a player who had `progress` before it, where a win is 1.
fn value_of(trial: &Trial, progress: f64) -> f64 {
    if trial.is_won {
        return 1.0;
    }
    let gain = ((trial.progress - progress) / (1.0 - progress).max(0.01)).clamp(0.0, 1.0) * SURE;
    let hope = 0.3 * trial.nearness + 0.2 * trial.switched + 0.03 * trial.changes.min(3) as f64;
    // With a move in hand, there may be time to save it.
    let spoiled = match (trial.is_spoiled(), trial.has_move_left) {
        (false, _) => 0.0,
        (true, true) => 0.3,
        (true, false) => 0.1,
    };
    gain + (1.0 - gain) * hope - spoiled
}

/// A later bird gets only a glance, where that tells enough.
pub(super) fn until_for(trials: &Trials, made: &[Move]) -> Until {
    if trials.start().is_plain_slingshot() && !made.is_empty() { Until::Glance } else { Until::Win }
}

//! A state that the search has reached, and what it has tried from there.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::analysis::ideas::Ideas;
use crate::analysis::trial::{pigs, take_turn};
use crate::analysis::{Cancellation, Trial, Turn, aiming};
use crate::runtime::geometry::{Point, Rng};
use crate::runtime::level::Shot;

const SPREAD_PER_ROUND: u32 = 20;
const LEADS_REFINED: usize = 6;
const SHOTS_PER_LEAD: usize = 5;
const MAX_PIGS_AIMED_AT: usize = 6;
const IDEAS_PER_ROUND: usize = 20;

pub struct Node {
    pub turn: Arc<Turn>,
    path: Vec<Shot>,
    /// Most promising first.
    trials: Vec<Trial>,
    proposed: BTreeSet<([u64; 2], [Option<u32>; 2])>,
    /// The winners that have been looked into already.
    taken: Vec<Shot>,
    successors: Vec<Node>,
    rounds: u32,
    visits: u32,
    rng: Rng,
}

fn are_close(a: Shot, b: Shot) -> bool {
    (a.angle - b.angle).abs() <= 2.0
        && (a.power - b.power).abs() <= 0.04
        && [(a.wait, b.wait), (a.tap, b.tap)]
            .iter()
            .all(|(a, b)| a.unwrap_or(0).abs_diff(b.unwrap_or(0)) <= 12)
}

impl Node {
    pub fn new(turn: Arc<Turn>, path: Vec<Shot>) -> Self {
        Self {
            turn,
            path,
            trials: Vec::new(),
            proposed: BTreeSet::new(),
            taken: Vec::new(),
            successors: Vec::new(),
            rounds: 0,
            visits: 0,
            rng: Rng(1),
        }
    }

    pub fn depth(&self) -> usize {
        self.path.len()
    }

    pub fn birds_left(&self) -> usize {
        self.turn.ready.rules().shots_left()
    }

    pub fn path_with(&self, shot: Shot) -> Vec<Shot> {
        self.path.iter().copied().chain([shot]).collect()
    }

    pub fn best(&self) -> Option<&Trial> {
        self.trials.first()
    }

    fn untried(&mut self, mut shots: Vec<Shot>) -> Vec<Shot> {
        shots.retain(|shot| {
            self.proposed.insert(([shot.angle, shot.power].map(f64::to_bits), [shot.wait, shot.tap]))
        });
        shots
    }

    /// Shots not tried yet: at the pigs, some that a player might think of, and a finer spread all round.
    pub fn guesses(&mut self) -> Vec<Shot> {
        let (game, round) = (&self.turn.ready, self.rounds);
        let pigs: Vec<Point> = pigs(game).take(MAX_PIGS_AIMED_AT).collect();

        let mut shots = Vec::new();
        for (pig, power) in pigs
            .iter()
            .flat_map(|pig| [1.0, 0.85, 0.7].map(|power| (pig, power - 0.05 * f64::from(round % 6))))
        {
            shots.extend(
                [false, true].into_iter().filter_map(|is_lobbed| aiming::at(game, *pig, power, is_lobbed)),
            );
        }
        let side = |index: u32| pigs.get(index as usize % pigs.len().max(1)).copied().unwrap_or(Point::MAX);
        shots.extend(
            (round * SPREAD_PER_ROUND..(round + 1) * SPREAD_PER_ROUND)
                .map(|index| aiming::spread(game, index, side(index))),
        );
        let mut shots: Vec<_> =
            shots.into_iter().map(|shot| aiming::timed(game, shot, &mut self.rng)).collect();
        let ideas = Ideas::new(&self.turn);
        shots.extend((0..IDEAS_PER_ROUND).map(|_| ideas.draw(&mut self.rng).shot));
        self.rounds += 1;
        self.untried(shots)
    }

    /// Shots near the most promising ones.
    pub fn refinements(&mut self) -> Vec<Shot> {
        let leads = self.leads(LEADS_REFINED).into_iter().flat_map(|lead| [lead; SHOTS_PER_LEAD]);
        let shots = leads.map(|lead| aiming::off_by(lead, [1.5, 0.025, 3.0], &mut self.rng)).collect();
        self.untried(shots)
    }

    pub fn learn(&mut self, trials: Vec<Trial>) {
        self.trials.extend(trials);
        self.trials.sort_by(|a, b| b.heuristic.total_cmp(&a.heuristic));
    }

    /// The most promising shots that are not near one another.
    fn leads(&self, count: usize) -> Vec<Shot> {
        spaced(self.trials.iter().map(|trial| trial.shot), count)
    }

    /// Like `leads`, among the shots that do not win. The way to a win may begin with a shot that does little
    /// harm. So those that change the level in different ways come first, with each count of pigs taking its turn.
    pub fn near_misses(&self, count: usize) -> Vec<Shot> {
        let (misses, mut seen) = (self.trials.iter().filter(|trial| trial.pigs_left > 0), BTreeSet::new());
        let novel = misses
            .clone()
            .filter(|trial| trial.changes.0 > 0 || trial.harm > 0.0)
            .filter(|trial| seen.insert(trial.changes));
        let mut turns = BTreeMap::new();
        let mut novel: Vec<_> = novel
            .map(|trial| (*turns.entry(trial.pigs_left).and_modify(|turn| *turn += 1).or_insert(0), trial))
            .collect();
        novel.sort_by_key(|(turn, _)| *turn);
        spaced(novel.into_iter().map(|(_, trial)| trial).chain(misses).map(|trial| trial.shot), count)
    }

    /// Counts a pass that reaches it. The longer it has given no win, the fewer passes search it.
    pub fn is_due(&mut self) -> bool {
        self.visits += 1;
        self.visits.is_power_of_two()
    }

    pub fn winning_shots(&self) -> impl Iterator<Item = Shot> {
        self.trials.iter().filter(|trial| trial.pigs_left == 0).map(|trial| trial.shot)
    }

    /// The first few winners, which are not offered again.
    pub fn take_winners(&mut self, count: usize) -> Vec<Shot> {
        let winners: Vec<_> = self.winners().into_iter().take(count).collect();
        self.taken.extend(&winners);
        winners
    }

    /// Winning shots that are not near one another, those with most wins around them first.
    pub fn winners(&self) -> Vec<Shot> {
        let mut winners: Vec<Shot> = self.winning_shots().collect();
        winners.retain(|shot| !self.taken.iter().any(|taken| are_close(*taken, *shot)));
        let votes = |shot: &Shot| {
            self.trials
                .iter()
                .filter(|trial| are_close(trial.shot, *shot))
                .map(|trial| if trial.pigs_left == 0 { 1 } else { -1 })
                .sum::<i32>()
        };
        winners.sort_by_cached_key(|shot| Reverse(votes(shot)));
        spaced(winners.into_iter(), usize::MAX)
    }

    /// The state after `shot`, which is played to its very end the first time. Adds to `steps`.
    pub fn successor(&mut self, shot: Shot, steps: &mut u64, cancellation: &Cancellation) -> &mut Self {
        let index =
            self.successors.iter().position(|next| next.path.last() == Some(&shot)).unwrap_or_else(|| {
                let mut game = self.turn.before(shot).clone();
                take_turn(&mut game, shot, cancellation);
                *steps += u64::from(game.steps() - self.turn.ready.steps());
                self.successors.push(Self::new(Arc::new(Turn::new(game)), self.path_with(shot)));
                self.successors.len() - 1
            });
        &mut self.successors[index]
    }
}

fn spaced(shots: impl Iterator<Item = Shot>, count: usize) -> Vec<Shot> {
    let mut chosen: Vec<Shot> = Vec::new();
    for shot in shots {
        if chosen.len() < count && !chosen.iter().any(|other| are_close(*other, shot)) {
            chosen.push(shot);
        }
    }
    chosen
}

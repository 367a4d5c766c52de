//! Looks for settings of the dials that give a wanted difficulty.
//!
//! It tries one at a time, and counts its work in ratings, so neither the threads nor the clock change what it finds.

use std::collections::BTreeMap;

use super::dial::Dial;
use super::model::{Model, Place, distance, squared};
use super::original::{Flaw, Original, Purpose};
use super::{TOLERANCE, Variant};
use crate::analysis::{Population, Rating, Solution, Trials};
use crate::playback::words::capitalised;
use crate::runtime::game::Game;
use crate::runtime::geometry::Rng;
use crate::runtime::level::{Level, Move};

/// A draft with no more chance than this is not worth a rating.
pub(super) const HOPELESS: f64 = 0.02;
/// How many settings are weighed for each that is tried.
const PROPOSALS: usize = 200;
/// After so many in a row that fail the cheap checks, no more are looked for.
const MAX_FLAWED: usize = 60;
/// Each rough rating has this share of the players, and is followed up if it comes so near to a target.
const ROUGH_RATINGS: [(f64, f64); 2] = [(0.06, 0.11), (0.18, 0.045)];
/// That much further for each version since the last that was followed up, since the rough figures may all be off.
const LENIENCY: f64 = 0.004;
const FEWEST_PLAYERS: usize = 8;
/// Few of the losers try again, so a figure about later tries is only as sure as one by so many times fewer players.
const RETRY_DISCOUNT: f64 = 3.0;
/// A few players' wins show that the idea is lost only if fewer than this share go by it.
const ROUGH_IDEA_SHARE: f64 = 0.2;
/// In shares of a range: how far a flaw is taken to reach, and the usual step from a setting that was tried.
const FLAW_REACH: f64 = 0.15;
const STEP: f64 = 0.12;

/// For each dial. `None` leaves it as the level has it.
type Values = Vec<Option<f64>>;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Flawed(Flaw),
    /// Turned down with no flaw, before it was rated.
    Declined,
    Rough,
    Finished,
}

struct Tried {
    values: Values,
    place: Place,
    stage: Stage,
    /// The shortest of its rough players' wins.
    win: Option<Vec<Move>>,
}

impl Tried {
    /// And no flaw has shown.
    fn is_rated(&self) -> bool {
        matches!(self.stage, Stage::Rough | Stage::Finished)
    }
}

/// A version that has passed the cheap checks.
pub(super) struct Draft {
    index: usize,
    level: Level,
    pub trials: Trials,
    /// That it reaches the target that it was drawn up for.
    pub chance: f64,
}

pub(super) struct Solved {
    draft: Draft,
    pub solution: Solution,
}

pub(super) struct Search<'a> {
    original: Original<'a>,
    dials: Vec<Dial>,
    /// How many of those may be turned, from the first.
    pub dials_in_use: usize,
    tries: usize,
    population: Population,
    model: Model,
    tried: Vec<Tried>,
    /// Those of the versions that are good enough to keep.
    pub kept: Vec<Place>,
    rated_in_vain: usize,
    rng: Rng,
}

impl<'a> Search<'a> {
    /// `rating` is of the level as it is.
    pub fn new(
        original: Original<'a>,
        dials: Vec<Dial>,
        (rating, tries): (&Rating, usize),
        population: Population,
        seed: u64,
    ) -> Self {
        let (model, tried, kept, rated_in_vain) = Default::default();
        let mut search = Self {
            original,
            dials_in_use: dials.len(),
            dials,
            tries,
            population,
            model,
            tried,
            kept,
            rated_in_vain,
            rng: Rng(seed),
        };
        search.learn(&search.place_of(&vec![None; search.dials.len()]), rating);
        search
    }

    pub fn is_cancelled(&self) -> bool {
        self.original.cancellation.is_cancelled()
    }

    /// How many versions have been rated.
    pub fn rated(&self) -> usize {
        self.tried.iter().filter(|tried| tried.is_rated()).count()
    }

    /// The least and the most that the versions are believed to have, which were rated only roughly and were won.
    pub fn span(&self) -> Option<[f64; 2]> {
        let rated = self.tried.iter().filter(|tried| tried.stage == Stage::Rough && tried.win.is_some());
        let shares = rated.map(|tried| self.model.belief(&tried.place).losing());
        shares.map(|share| [share; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// Why most of the versions that were passed over were so, as a sentence.
    pub fn commonest_flaw(&self) -> Option<String> {
        let mut counts = BTreeMap::<_, usize>::new();
        for tried in &self.tried {
            if let Stage::Flawed(flaw) = tried.stage {
                *counts.entry(flaw).or_default() += 1;
            }
        }
        counts.into_iter().max_by_key(|(_, count)| *count).map(|(flaw, _)| self.original.words_for(flaw))
    }

    /// The untried version that is likeliest to have a `losing` share, and passes the cheap checks.
    pub fn draft_for(&mut self, losing: f64) -> Option<Draft> {
        for _ in 0..MAX_FLAWED {
            let (mut values, chance) = self.propose(losing).filter(|_| !self.is_cancelled())?;
            let (proposed, (level, is_within)) = (values.clone(), self.level_with(&mut values));
            let checked = if !is_within { Err(Flaw::LeavesItsRange) } else { Ok(()) }
                .and_then(|()| self.original.check_overlaps(&level))
                .and_then(|()| self.original.check(&level));
            let stage = checked.map_or_else(Stage::Flawed, |()| Stage::Declined);
            self.tried.push(Tried { place: self.place_of(&values), values: proposed, stage, win: None });
            if checked.is_ok() {
                return Some(Draft { chance, ..self.draft(self.tried.len() - 1) });
            }
        }
        None
    }

    /// Of those that have only been rated roughly, the one that seems nearest to `losing`, if it is within `most`.
    pub fn nearest_to(&self, losing: f64, most: f64) -> Option<Draft> {
        let rough = self.tried.iter().enumerate().filter(|(_, tried)| tried.stage == Stage::Rough);
        let misses =
            rough.map(|(index, tried)| ((self.model.belief(&tried.place).losing() - losing).abs(), index));
        let (_, index) = misses.filter(|(miss, _)| *miss < most).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.draft(index))
    }

    /// Has a few players try it. Returns whether it seems to reach one of the `targets`.
    pub async fn rate_roughly(&mut self, draft: &Draft, targets: &[f64]) -> bool {
        let place = self.tried[draft.index].place.clone();
        // A suggestion is confirmed by players who took no part in the search. A variation needs many whole ratings,
        // so its rough players are the first of those, whose games are then known.
        let is_apart = self.original.purpose == Purpose::Suggestion;
        let mut first =
            if is_apart { self.population.players.max(2 * FEWEST_PLAYERS) * (1 + draft.index) } else { 0 };
        let leniency = LENIENCY * self.rated_in_vain as f64;
        self.rated_in_vain += 1;
        self.tried[draft.index].stage = Stage::Rough;
        for (share, within) in ROUGH_RATINGS {
            let players = ((self.population.players as f64 * share) as usize).max(FEWEST_PLAYERS);
            let rating = self.rate(draft, Population { first, players, ..self.population }).await;
            first += players;
            self.learn(&place, &rating);
            let tried = &mut self.tried[draft.index];
            let wins = rating.reasons.approaches.iter().map(|approach| approach.moves.clone());
            tried.win = tried.win.take().into_iter().chain(wins).min_by_key(Vec::len);
            // A few players may all lose a level that others win.
            if rating.losing_after(usize::MAX) < 1.0
                && let Err(flaw) = self.original.check_idea(&draft.level, &rating, ROUGH_IDEA_SHARE)
            {
                tried.stage = Stage::Flawed(flaw);
                return false;
            }
            let believed = self.model.belief(&place).losing();
            if self.is_cancelled()
                || targets.iter().all(|target| (believed - target).abs() > within + leniency)
            {
                return false;
            }
        }
        true
    }

    /// Finds it a forgiving win. `None` if there is none.
    pub async fn solve(&mut self, mut draft: Draft) -> Option<Solved> {
        let tried = &mut self.tried[draft.index];
        let solution = self.original.solve(&mut draft.level, &draft.trials, tried.win.as_deref()).await;
        tried.stage = solution.as_ref().map_or_else(|flaw| Stage::Flawed(*flaw), |_| Stage::Finished);
        self.rated_in_vain = 0;
        Some(Solved { draft, solution: solution.ok()? })
    }

    /// Has all the players rate it. `None` if that shows a flaw.
    pub async fn confirm(&mut self, Solved { mut draft, solution }: Solved) -> Option<Variant> {
        let Tried { values, place, .. } = &self.tried[draft.index];
        let (mut values, place) = (values.clone(), place.clone());
        let rating = self.rate(&draft, self.population).await;
        self.learn(&place, &rating);
        if let Err(flaw) = self.original.check_idea(&draft.level, &rating, 0.5) {
            self.tried[draft.index].stage = Stage::Flawed(flaw);
            return None;
        }
        self.original.store_stars(&mut draft.level, &rating, &solution);
        self.level_with(&mut values);
        let turned = || self.dials.iter().zip(&values).filter_map(|(dial, value)| Some((dial, (*value)?)));
        let words: Vec<_> = turned().map(|(dial, value)| dial.words(self.original.names, value)).collect();
        let of_range = |(dial, value): (&Dial, f64)| {
            if let Dial::Number(_, id) = dial { Some(((*id)?, value)) } else { None }
        };
        (!self.is_cancelled()).then(|| Variant {
            words: if words.is_empty() {
                "The level as it is".into()
            } else {
                capitalised(&words.join("; "))
            },
            level: draft.level,
            losing: rating.losing_after(self.tries),
            rating,
            solution,
            values: turned().filter_map(of_range).collect(),
            visibility: self.visibility_of(&values),
            place,
        })
    }

    pub async fn finish(&mut self, draft: Draft) -> Option<Variant> {
        let solved = self.solve(draft).await?;
        self.confirm(solved).await
    }

    async fn rate(&self, draft: &Draft, population: Population) -> Rating {
        Rating::with_tries(&draft.trials, population, self.tries, self.original.cancellation, |_| {}).await
    }

    fn counted(&self, players: usize) -> f64 {
        players.max(1) as f64 / if self.tries > 1 { RETRY_DISCOUNT } else { 1.0 }
    }

    fn learn(&mut self, place: &Place, rating: &Rating) {
        self.model.learn(place, rating.losing_after(self.tries), self.counted(rating.players));
    }

    fn draft(&self, index: usize) -> Draft {
        let level = self.level_with(&mut self.tried[index].values.clone()).0;
        Draft {
            index,
            trials: Trials::new(&Game::despite_errors(&level, self.original.catalog)),
            level,
            chance: 1.0,
        }
    }

    /// Also whether each place is still in its range. One may carry another, so `values` become what they come to.
    fn level_with(&self, values: &mut Values) -> (Level, bool) {
        let mut level = self.original.names.level.clone();
        let mut turned: Vec<_> =
            self.dials.iter().zip(&*values).filter_map(|(dial, value)| Some((dial, (*value)?))).collect();
        turned.sort_by_key(|(dial, _)| dial.order());
        for (dial, value) in turned {
            dial.set(&mut level, self.original.catalog, value);
        }
        let mut is_within = true;
        for (dial, value) in self.dials.iter().zip(values) {
            if let Dial::Number(variable, _) = dial
                && let Some(axis) = variable.number.key.axis()
                && let Some(first) = level.object(variable.number.owner.members()[0])
            {
                let at = Some(first.pose.position[axis])
                    .filter(|at| dial.now().is_none_or(|now| (now - at).abs() > 0.011));
                is_within &= at.is_none_or(|at| (variable.ends[0]..=variable.ends[1]).contains(&at));
                *value = value.and(at);
            }
        }
        (level, is_within)
    }

    fn place_of(&self, values: &Values) -> Place {
        self.dials.iter().zip(values).map(|(dial, value)| dial.share_of(*value)).collect()
    }

    fn visibility_of(&self, values: &Values) -> f64 {
        self.dials.iter().zip(values).filter_map(|(dial, value)| Some(dial.visibility((*value)?))).sum()
    }

    /// With its chance of reaching `losing`.
    fn propose(&mut self, losing: f64) -> Option<(Values, f64)> {
        let drawn: Vec<_> = (0..PROPOSALS).map(|_| self.draw()).collect();
        let is_new = |values: &Values| {
            // The level as it is may be one of its variations.
            (self.original.purpose == Purpose::Variation || values.iter().any(Option::is_some))
                && self.tried.iter().all(|tried| tried.values != *values)
        };
        let weighed = drawn.into_iter().filter(is_new).map(|values| {
            let place = self.place_of(&values);
            let chance =
                self.model.belief(&place).chance_of(losing, TOLERANCE, self.counted(self.population.players));
            (
                (chance + 1e-9) * self.chance_of_no_flaw(&place) * self.appeal_of(&values, &place),
                values,
                chance,
            )
        });
        weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, values, chance)| (values, chance))
    }

    /// Anywhere, or a step from a setting that was rated. A suggestion often leaves most dials alone.
    fn draw(&mut self) -> Values {
        let rng = &mut self.rng;
        let rated: Vec<_> = self.tried.iter().filter(|tried| tried.is_rated()).collect();
        let parent = rated.get((rng.uniform() * 2.0 * rated.len() as f64) as usize);
        let turned_share = match self.original.purpose {
            Purpose::Suggestion => {
                (0.7 + squared(rng.uniform()) * self.dials_in_use as f64) / self.dials_in_use.max(1) as f64
            }
            Purpose::Variation => 1.0,
        };
        let value = |(index, dial): (usize, &Dial)| {
            let (is_turned, anywhere, step) =
                (rng.uniform() < turned_share, 1.2 * rng.uniform() - 0.1, STEP * rng.normal());
            let share = match parent {
                _ if index >= self.dials_in_use => None,
                Some(parent) if parent.values[index].is_some() => Some(parent.place[index] + step),
                _ => is_turned.then_some(anywhere),
            };
            Some(dial.value_at(share?)).filter(|value| Some(*value) != dial.now())
        };
        self.dials.iter().enumerate().map(value).collect()
    }

    /// By those near it.
    fn chance_of_no_flaw(&self, place: &Place) -> f64 {
        let (mut flawless, mut all) = (0.3, 0.3);
        for tried in &self.tried {
            let weight = libm::exp(-0.5 * squared(distance(place, &tried.place) / FLAW_REACH));
            all += weight;
            flawless += if tried.is_rated() { weight } else { 0.0 };
        }
        flawless / all
    }

    /// A suggestion should change little, and any version should be unlike those that are kept.
    fn appeal_of(&self, values: &Values, place: &Place) -> f64 {
        let nearest = self.kept.iter().map(|kept| distance(place, kept)).fold(f64::INFINITY, f64::min);
        match self.original.purpose {
            Purpose::Suggestion => libm::exp(-0.25 * self.visibility_of(values)) * novelty(nearest, 0.5),
            Purpose::Variation => novelty(nearest, 0.25 * (self.dials.len() as f64).sqrt()),
        }
    }
}

fn novelty(distance: f64, enough: f64) -> f64 {
    0.02 + squared((distance / enough).min(1.0))
}

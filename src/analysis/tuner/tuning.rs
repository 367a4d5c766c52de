//! Small changes that bring a level to a target.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::dial::Dial;
use super::free::FreeDials;
use super::model::distance;
use super::original::{Original, Purpose};
use super::search::{HOPELESS, Search};
use super::{TOLERANCE, Target, Variant};
use crate::analysis::{Cancellation, Names, Population, Rating};
use crate::level_ops::Contacts;
use crate::runtime::level::{Level, Placement, StatementId};
use crate::runtime::prefab::Catalog;

pub const MAX_SUGGESTIONS: usize = 3;
/// How many versions are rated roughly: for the first suggestion, before health may change, and for each later one.
const RATINGS: usize = 48;
const RATINGS_BEFORE_HEALTH: usize = 24;
const RATINGS_FOR_ANOTHER: usize = 12;
/// How many may be confirmed in vain.
const MAX_MISSES: usize = 8;
/// The search gives up on a hopeless target only once it has rated so many for each dial.
const FEWEST_RATINGS: usize = 3;
/// In shares of the ranges: suggestions that are nearer than this are one.
const ALIKE: f64 = 0.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tuned {
    pub target: Target,
    /// Of the level as it is.
    pub rating: Rating,
    /// The least visible first. If none reaches the target, only the nearest.
    pub suggestions: Vec<Variant>,
    /// Whether the level's ranges were all that could change.
    pub has_ranges: bool,
    /// How far the search has got, from 0 to 1.
    pub progress: f64,
}

impl Tuned {
    /// The share that the target is about, of the level as it is.
    pub fn losing(&self) -> f64 {
        self.rating.losing_after(self.target.tries)
    }

    pub fn is_there_already(&self) -> bool {
        self.target.is_reached_by(self.losing())
    }

    pub fn is_reached(&self) -> bool {
        self.is_there_already()
            || self.suggestions.first().is_some_and(|first| self.target.is_reached_by(first.losing))
    }

    /// As in "The difficulty is 0.34.", with a `note` on whom that is for.
    pub fn now(&self, note: &str) -> String {
        let start = if self.target.tries == 1 { "The difficulty is" } else { "Now" };
        format!("{}.", format!("{start} {} {note}", self.target.figure(self.losing())).trim_end())
    }

    /// What has come of it, in a sentence or two. Any suggestions follow.
    pub fn verdict(&self) -> String {
        let (target, within) = (self.target.words(), if self.has_ranges { " within the ranges" } else { "" });
        match self.suggestions.len() {
            _ if self.is_there_already() => {
                format!("That is within {TOLERANCE} of {target}, so nothing needs to change.")
            }
            _ if self.is_reached() => format!("To reach {target}:"),
            0 => format!(
                "No change{within} was found that comes nearer to {target}, stands and has a forgiving win."
            ),
            _ => format!("No change{within} comes within {TOLERANCE} of {target}. The nearest:"),
        }
    }
}

pub struct Tuner<'a> {
    /// It must have a goal, moves and no errors.
    pub level: &'a Level,
    pub catalog: &'a Catalog,
    /// In a level with no ranges, the objects that may be changed. If it is empty, all may that are not locked, and
    /// the number of moves too.
    pub selection: &'a BTreeSet<StatementId>,
    pub target: Target,
    /// How many suggestions are enough.
    pub wanted: usize,
    pub population: Population,
    pub cancellation: &'a Cancellation,
}

impl Tuner<'_> {
    /// `rating` is of the level as it is, with as many tries as the target has. `progress` sees what has been found
    /// so far.
    pub async fn tune(&self, rating: Rating, mut progress: impl FnMut(&Tuned)) -> Tuned {
        let has_ranges = self.level.ranges().next().is_some();
        let mut tuned =
            Tuned { target: self.target, rating, suggestions: Vec::new(), has_ranges, progress: 0.05 };
        progress(&tuned);
        if tuned.is_there_already() {
            return Tuned { progress: 1.0, ..tuned };
        }
        let (placement, lines) = (&Placement::new(self.level, self.catalog), &self.level.line_numbers());
        let (names, contacts) = (
            Names { level: self.level, placement, lines },
            &Contacts::new(self.level, self.catalog, placement),
        );
        let dials = if has_ranges {
            Dial::of_ranges(contacts)
        } else {
            let is_harder = self.target.losing > tuned.losing();
            FreeDials { contacts, names, selection: self.selection, rating: &tuned.rating, is_harder }.all()
        };
        let (all, visible) =
            (dials.len(), dials.iter().filter(|dial| !matches!(dial, Dial::Health { .. })).count());
        let original =
            Original::new(names, self.catalog, &tuned.rating, Purpose::Suggestion, self.cancellation);
        let mut search = Search::new(original, dials, (&tuned.rating, self.target.tries), self.population, 0);
        let mut misses = Vec::new();
        search.dials_in_use = visible;
        if visible < all {
            self.look(&mut search, RATINGS_BEFORE_HEALTH, &mut tuned, &mut misses, &mut progress).await;
            search.dials_in_use = all;
        }
        if tuned.suggestions.is_empty() {
            self.look(&mut search, RATINGS, &mut tuned, &mut misses, &mut progress).await;
        }
        if tuned.suggestions.is_empty() {
            tuned.suggestions.extend(self.nearest(&mut search, tuned.losing(), misses).await);
        }
        Tuned { progress: if search.is_cancelled() { tuned.progress } else { 1.0 }, ..tuned }
    }

    /// Rates up to `ratings` more versions, or more for each suggestion that it finds.
    async fn look(
        &self,
        search: &mut Search<'_>,
        mut ratings: usize,
        tuned: &mut Tuned,
        misses: &mut Vec<Variant>,
        progress: &mut impl FnMut(&Tuned),
    ) {
        let (losing, max_misses) = (self.target.losing, misses.len() + MAX_MISSES);
        let fewest = search.rated() + FEWEST_RATINGS * search.dials_in_use.clamp(2, 5);
        while ratings > 0 && tuned.suggestions.len() < self.wanted && misses.len() < max_misses {
            let Some(draft) =
                search.draft_for(losing).filter(|draft| draft.chance > HOPELESS || search.rated() < fewest)
            else {
                break;
            };
            ratings -= 1;
            let seems_right = search.rate_roughly(&draft, &[losing]).await;
            match if seems_right { search.finish(draft).await } else { None } {
                Some(variant) if !self.target.is_reached_by(variant.losing) => misses.push(variant),
                Some(variant) if search.kept.iter().all(|kept| distance(kept, &variant.place) > ALIKE) => {
                    search.kept.push(variant.place.clone());
                    tuned.suggestions.push(variant);
                    tuned.suggestions.sort_by(|a, b| a.visibility.total_cmp(&b.visibility));
                    tuned.progress =
                        tuned.progress.max(tuned.suggestions.len() as f64 / (self.wanted + 1) as f64);
                    ratings = RATINGS_FOR_ANOTHER;
                }
                _ => {}
            }
            tuned.progress += (0.95 - tuned.progress) * 0.06;
            progress(tuned);
        }
    }

    /// Of the `misses` and the versions that were not worth confirming, if it is nearer than the level is `now`.
    async fn nearest(&self, search: &mut Search<'_>, now: f64, mut misses: Vec<Variant>) -> Option<Variant> {
        let miss = |losing: f64| (losing - self.target.losing).abs();
        for _ in 0..MAX_SUGGESTIONS {
            let least = misses.iter().map(|variant| miss(variant.losing)).fold(miss(now), f64::min);
            let Some(draft) =
                search.nearest_to(self.target.losing, least - TOLERANCE / 2.0).filter(|_| least > TOLERANCE)
            else {
                break;
            };
            misses.extend(search.finish(draft).await);
        }
        let nearest = misses.into_iter().min_by(|a, b| miss(a.losing).total_cmp(&miss(b.losing)));
        nearest.filter(|variant| miss(variant.losing) < miss(now))
    }
}

//! Several levels from one, whose difficulties are spread evenly over a span.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dial::Dial;
use super::lineup::{GAP_FOR_GOOD, GAP_FOR_NOW, Pool, is_end, is_near_enough};
use super::original::{Original, Purpose};
use super::search::{Draft, HOPELESS, Search};
use super::{TOLERANCE, Target, Variant};
use crate::analysis::{Cancellation, Names, Population, Rating};
use crate::level_ops::{Contacts, set_setting};
use crate::runtime::level::{Level, Placement};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Value, counted};

pub const MAX_VARIATIONS: usize = 100;
/// How many versions are rated for an end of the span, for any other target, and to replace one that is won as its
/// neighbour is.
const RATINGS_FOR_AN_END: usize = 16;
const RATINGS: usize = 8;
const RATINGS_TO_DIFFER: usize = 6;
/// How many versions may be finished in vain for a target that the search has given up on.
const LAST_TRIES: usize = 3;
/// How many drafts in a row may be won by a neighbour's solution before the ranges are taken to allow no other.
const MAX_ALIKE: usize = 24;
const FEWEST_RATINGS: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variations {
    /// The difficulties that were asked for, the lower first.
    pub span: [f64; 2],
    /// One for each level that was asked for, from the easiest.
    pub slots: Vec<Option<Arc<Variant>>>,
    /// For each, whether its solution wins the one before it, or that one's wins it.
    pub shares_a_win: Vec<bool>,
    /// About the least and the most that the ranges were seen to give.
    pub possible: Option<[f64; 2]>,
    /// What most often was wrong with the versions that were passed over.
    flaw: Option<String>,
    /// How far the search has got, from 0 to 1.
    pub progress: f64,
}

impl Variations {
    pub fn found(&self) -> impl DoubleEndedIterator<Item = &Arc<Variant>> {
        self.slots.iter().flatten()
    }

    pub fn targets(&self) -> Vec<f64> {
        spread(self.span, self.slots.len())
    }

    /// Whether both ends are within the tolerance, and each level between them within twice that.
    pub fn is_reached(&self) -> bool {
        self.slots.iter().zip(self.targets()).enumerate().all(|(index, (slot, target))| {
            slot.as_ref()
                .is_some_and(|variant| is_near_enough(variant.losing - target, index, self.slots.len()))
        })
    }

    /// What to do, if most of them share a win with the one before.
    pub fn sameness(&self) -> Option<&'static str> {
        let sharing = self.shares_a_win.iter().filter(|shares| **shares).count();
        (2 * sharing >= self.found().count().max(3))
            .then_some("Most are won in the same way. To set them apart, let a place or a rotation vary, or vary it further.")
    }

    /// What the ranges can give, if that is not what was asked for.
    pub fn shortfall(&self) -> Option<String> {
        let ([from, to], count) = (self.span, self.found().count());
        let why = self.flaw.as_ref().map(|flaw| format!(" {flaw}")).unwrap_or_default();
        let Some([least, most]) = self.possible.filter(|_| count > 0) else {
            return Some(format!("No level was found.{why}"));
        };
        let gives = format!("from about {least:.2} to {most:.2}");
        Some(match () {
            () if self.is_reached() => return None,
            () if count < self.slots.len() => {
                format!("The ranges give only {}, {gives}.{why}", counted(count, "level"))
            }
            () if least > from + TOLERANCE || most < to - TOLERANCE => {
                format!("The ranges give difficulties {gives}, not {from} to {to}. Widen them, or add one.")
            }
            () => format!(
                "The ranges give difficulties {gives}, but no even steps from {from} to {to}. Add a range that acts more gently."
            ),
        })
    }
}

fn spread([from, to]: [f64; 2], count: usize) -> Vec<f64> {
    let share = |index: usize| if count == 1 { 0.5 } else { index as f64 / (count - 1) as f64 };
    (0..count).map(|index| from + (to - from) * share(index)).collect()
}

/// Names for the files of `count` levels, from `first` on, which sort as they count.
pub fn numbered_names(stem: &str, first: usize, count: usize) -> impl Iterator<Item = (usize, String)> {
    let digits = (first + count - 1).to_string().len().max(2);
    (first..first + count).map(move |number| (number, format!("{stem}-{number:0digits$}.txt")))
}

impl Variant {
    /// Its level, with `number` after its title.
    pub fn numbered(&self, number: usize) -> Level {
        let mut level = self.level.clone();
        set_setting(&mut level, "title", &Value::text(&format!("{} {number}", self.level.settings().title)));
        level
    }
}

pub struct Varier<'a> {
    /// It must have a goal, moves and no errors.
    pub level: &'a Level,
    /// For a level with none of its own.
    pub title: &'a str,
    pub catalog: &'a Catalog,
    pub count: usize,
    pub span: [f64; 2],
    pub seed: u64,
    pub population: Population,
    pub cancellation: &'a Cancellation,
}

impl Varier<'_> {
    /// `rating` is of the level as it is. `progress` sees what has been found so far.
    pub async fn vary(&self, rating: &Rating, mut progress: impl FnMut(&Variations)) -> Variations {
        let mut level = self.level.clone();
        // This also gives it a line for its stars now, before a solution names any line.
        if level.settings().title.is_empty() {
            set_setting(&mut level, "title", &Value::text(self.title));
        }
        let (placement, lines) = (&Placement::new(&level, self.catalog), &self.level.line_numbers());
        let dials = Dial::of_ranges(&Contacts::new(&level, self.catalog, placement));
        let names = Names { level: &level, placement, lines };
        let original = Original::new(names, self.catalog, rating, Purpose::Variation, self.cancellation);
        let mut filling = Filling {
            search: Search::new(original, dials, (rating, 1), self.population, self.seed),
            pool: Pool::new(self.catalog, self.cancellation),
            cancellation: self.cancellation,
            span: self.span,
            slots: vec![None; self.count],
            ratings_left: (0..self.count)
                .map(|slot| {
                    [if is_end(slot, self.count) { RATINGS_FOR_AN_END } else { RATINGS }, RATINGS_TO_DIFFER]
                })
                .collect(),
        };
        while !self.cancellation.is_cancelled() {
            let open = filling.open_slots();
            progress(&filling.variations(self.span, 0.95 * (1.0 - open.len() as f64 / self.count as f64)));
            if !filling.work_on(&open).await {
                filling.fill_gaps().await;
                return Variations {
                    flaw: filling.search.commonest_flaw(),
                    ..filling.variations(self.span, 1.0)
                };
            }
        }
        filling.variations(self.span, 0.0)
    }
}

struct Filling<'a> {
    search: Search<'a>,
    pool: Pool<'a>,
    cancellation: &'a Cancellation,
    /// An end that is out of reach gives way to the nearest that was found.
    span: [f64; 2],
    slots: Vec<Option<usize>>,
    /// For each: to meet its target, and once that is met, to differ from its neighbours.
    ratings_left: Vec<[usize; 2]>,
}

impl Filling<'_> {
    fn target(&self, slot: usize) -> f64 {
        spread(self.span, self.slots.len())[slot]
    }

    fn is_met(&self, slot: usize) -> bool {
        self.slots[slot].is_some_and(|index| {
            Target::difficulty(self.target(slot)).is_reached_by(self.pool.all[index].losing)
        })
    }

    fn left_for(&self, slot: usize) -> usize {
        self.ratings_left[slot][usize::from(self.is_met(slot))]
    }

    fn neighbours(&self, slot: usize) -> Vec<usize> {
        [slot.wrapping_sub(1), slot + 1].into_iter().filter_map(|other| *self.slots.get(other)?).collect()
    }

    /// Those that are worth more work, the most pressing first: the ends, since they tell what the span can be.
    fn open_slots(&mut self) -> Vec<usize> {
        let mut open: Vec<_> = (0..self.slots.len()).filter(|slot| self.left_for(*slot) > 0).collect();
        open.retain(|&slot| {
            let shares = |own| self.neighbours(slot).into_iter().map(move |other| (own, other));
            let pairs: Vec<_> = self.slots[slot].into_iter().flat_map(shares).collect();
            !self.is_met(slot) || pairs.into_iter().any(|(own, other)| self.pool.share_a_win(own, other))
        });
        open.sort_by_key(|&slot| {
            (self.is_met(slot), !is_end(slot, self.slots.len()), Reverse(self.left_for(slot)))
        });
        open
    }

    /// Rates one more version, for the first of the `open` slots. Returns whether there was any to rate.
    async fn work_on(&mut self, open: &[usize]) -> bool {
        let Some(&slot) = open.first() else { return false };
        let (target, was_met) = (self.target(slot), self.is_met(slot));
        let Some((draft, is_alike)) = self.draft_for(slot) else { return false };
        let is_hopeless =
            (was_met && is_alike) || (draft.chance < HOPELESS && self.search.rated() >= FEWEST_RATINGS);
        self.ratings_left[slot][usize::from(was_met)] = if is_hopeless { 0 } else { self.left_for(slot) - 1 };
        let wanted = open.iter().filter(|other| **other == slot || !self.is_met(**other));
        let wanted: Vec<_> = wanted.map(|other| self.target(*other)).collect();
        if !is_hopeless
            && self.search.rate_roughly(&draft, &wanted).await
            && let Some(solved) = self.search.solve(draft).await
        {
            let is_no_better = was_met
                && self
                    .neighbours(slot)
                    .iter()
                    .any(|other| self.pool.is_won_by(*other, &solved.solution.moves));
            if !is_no_better {
                let variant = self.search.confirm(solved).await;
                self.add(variant);
            }
        }
        if !self.is_met(slot) && self.left_for(slot) == 0 && is_end(slot, self.slots.len()) {
            self.give_way(slot, target).await;
        }
        true
    }

    /// One that no neighbour's solution wins, or else the likeliest, and that it is so.
    fn draft_for(&mut self, slot: usize) -> Option<(Draft, bool)> {
        let (target, neighbours) = (self.target(slot), self.neighbours(slot));
        let mut likeliest = None;
        for _ in 0..MAX_ALIKE {
            let Some(draft) = self.search.draft_for(target) else { break };
            if !neighbours
                .iter()
                .any(|other| draft.trials.wins(&self.pool.all[*other].solution.moves, self.cancellation))
            {
                return Some((draft, false));
            }
            likeliest.get_or_insert((draft, true));
        }
        likeliest
    }

    async fn finish(&mut self, draft: Draft) {
        let variant = self.search.finish(draft).await;
        self.add(variant);
    }

    fn add(&mut self, variant: Option<Variant>) {
        if let Some(variant) = variant {
            self.pool.all.push(Arc::new(variant));
            self.line_up(GAP_FOR_NOW);
        }
    }

    fn line_up(&mut self, gap: f64) {
        self.slots = self.pool.line_up(&spread(self.span, self.slots.len()), gap);
        self.search.kept =
            self.slots.iter().flatten().map(|index| self.pool.all[*index].place.clone()).collect();
    }

    /// Moves the end of the span at `slot` to the nearest difficulty that can be had.
    async fn give_way(&mut self, slot: usize, target: f64) {
        let nearest = |pool: &Pool<'_>| {
            pool.all
                .iter()
                .map(|variant| variant.losing)
                .min_by(|a, b| (a - target).abs().total_cmp(&(b - target).abs()))
        };
        for _ in 0..LAST_TRIES {
            let miss = nearest(&self.pool).map_or(f64::INFINITY, |losing| (losing - target).abs());
            let Some(draft) = self.search.nearest_to(target, miss - TOLERANCE / 2.0) else { break };
            self.finish(draft).await;
        }
        if let Some(losing) = nearest(&self.pool).filter(|_| !self.is_met(slot)) {
            let [from, to] = self.span;
            self.span = match slot {
                _ if self.slots.len() == 1 => [losing; 2],
                0 => [losing, to.max(losing)],
                _ => [from.min(losing), losing],
            };
            self.line_up(GAP_FOR_NOW);
        }
    }

    /// With the nearest that there are, however far off.
    async fn fill_gaps(&mut self) {
        for slot in 0..self.slots.len() {
            let most = self.slots[slot].map_or(2.0 * TOLERANCE, |index| {
                (self.pool.all[index].losing - self.target(slot)).abs() - TOLERANCE / 2.0
            });
            if let Some(draft) =
                (!self.is_met(slot)).then(|| self.search.nearest_to(self.target(slot), most)).flatten()
            {
                self.finish(draft).await;
            }
        }
        for _ in 0..LAST_TRIES * self.slots.len() {
            let gap = self
                .slots
                .iter()
                .position(Option::is_none)
                .filter(|_| self.pool.all.len() < self.slots.len());
            let Some(target) = gap.map(|slot| self.target(slot)).filter(|_| !self.search.is_cancelled())
            else {
                break;
            };
            let Some(draft) =
                self.search.nearest_to(target, f64::INFINITY).or_else(|| self.search.draft_for(target))
            else {
                break;
            };
            self.finish(draft).await;
        }
        self.line_up(GAP_FOR_GOOD);
    }

    fn variations(&mut self, span: [f64; 2], progress: f64) -> Variations {
        let mut before = None;
        let shares = |slot: &Option<usize>| {
            slot.is_some_and(|own| before.replace(own).is_some_and(|other| self.pool.share_a_win(other, own)))
        };
        let shares_a_win = self.slots.iter().map(shares).collect();
        let rated = self.pool.all.iter().map(|variant| [variant.losing; 2]);
        Variations {
            span,
            slots: self.slots.iter().map(|slot| Some(self.pool.all[(*slot)?].clone())).collect(),
            shares_a_win,
            possible: rated.chain(self.search.span()).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]),
            flaw: None,
            progress,
        }
    }
}

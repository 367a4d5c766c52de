//! The verdicts on one level: from the cache if they are there, and else worked out and kept.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::trials::key_of;
use super::{Cache, Cancellation, Population, Rating, Solution, Solver, Stability, Trials};
use crate::playback::{Fingerprint, digest};
use crate::runtime::game::Game;
use crate::runtime::level::{Level, Move, is_target};
use crate::runtime::prefab::{Catalog, OnTap};
use crate::runtime::syntax::Effect;

/// All about a level that can change a verdict: how it plays, and the names and words that a verdict quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelKey(pub(super) String);

impl LevelKey {
    pub fn of(level: &Level, catalog: &Catalog) -> Self {
        let Fingerprint { level: played, prefabs } =
            Fingerprint::of(level, catalog, level.settings().rules, Effect::Verdicts);
        // A move names its target by its id, or by its line if it has none that can be spelled.
        let lines = level.line_numbers();
        let target = |id: Option<&str>, statement| match id.filter(|id| is_target(id)) {
            Some(id) => id.to_owned(),
            None => format!("L{}", lines.of(statement)),
        };
        let objects = level.objects().filter_map(|(statement, object)| {
            let spec = catalog.resolve(&object.prefab, &object.overrides)?;
            (spec.behaviours.tray || spec.behaviours.on_tap != OnTap::Off)
                .then(|| target(spec.id.as_deref(), statement))
        });
        let joints = level.joints().map(|(statement, joint)| (statement, joint.options()));
        let joints = joints
            .filter(|(_, options)| options.cut)
            .map(|(statement, options)| target(options.id.as_deref(), statement));
        let texts = level.rules().map(|(_, rule)| format!("{:?}", rule.options().text));
        let words: Vec<_> = objects.chain(joints).chain(texts).collect();
        Self(format!("{played:x} {prefabs:x} {:x}", digest(words.join("\n").as_bytes())))
    }
}

pub struct Verdicts {
    pub trials: Trials,
    key: LevelKey,
    cache: Cache,
}

impl Verdicts {
    /// `start` is of `level`, and has taken no step.
    pub fn new(level: &Level, start: &Game, cache: &Cache) -> Self {
        Self { trials: Trials::new(start), key: LevelKey::of(level, start.catalog()), cache: cache.clone() }
    }

    /// With what each move's target stands for, since a line may come to hold something else.
    fn key_of(&self, moves: &[Move]) -> String {
        let world = self.trials.start().world();
        let targets = moves.iter().filter_map(Move::target);
        let found = targets
            .map(|target| (world.find_piece(target), world.find_object(target), world.find_joint(target)));
        format!("{} {:?}", key_of(moves), found.collect::<Vec<_>>())
    }

    fn known<T: DeserializeOwned>(&self, question: &str) -> Option<T> {
        self.cache.get(&self.key, question)
    }

    async fn answer<T: Serialize + DeserializeOwned>(
        &self,
        question: &str,
        cancellation: &Cancellation,
        work: impl AsyncFnOnce() -> T,
    ) -> T {
        if let Some(known) = self.known(question) {
            return known;
        }
        let answer = work().await;
        if !cancellation.is_cancelled() {
            self.cache.put(&self.key, question, &answer);
        }
        answer
    }

    pub async fn stands(&self, cancellation: &Cancellation) -> bool {
        self.answer("stands", cancellation, async || {
            Stability::of(&mut self.trials.start().clone(), cancellation).is_stable()
        })
        .await
    }

    /// As [`Solver::solve`].
    pub async fn solution(
        &self,
        budget: usize,
        hint: &[Move],
        cancellation: &Cancellation,
        found: impl FnMut(Solution),
    ) -> Solution {
        self.answer(&format!("solution {budget} {}", self.key_of(hint)), cancellation, async || {
            Solver::new(&self.trials, budget, cancellation).solve(hint, found).await
        })
        .await
    }

    pub async fn wins(&self, moves: &[Move], cancellation: &Cancellation) -> bool {
        self.answer(&format!("wins {}", self.key_of(moves)), cancellation, async || {
            self.trials.wins(moves, cancellation)
        })
        .await
    }

    /// Whether any win is found.
    pub async fn is_solved(&self, budget: usize, hint: &[Move], cancellation: &Cancellation) -> bool {
        self.answer(&format!("solved {budget} {}", self.key_of(hint)), cancellation, async || {
            Solver::new(&self.trials, budget, cancellation).first_win_only().solve(hint, |_| {}).await.solved
        })
        .await
    }

    /// As [`Rating::with_retries`].
    pub async fn rating(
        &self,
        population: Population,
        cancellation: &Cancellation,
        progress: impl FnMut(Rating),
    ) -> Rating {
        self.answer(&format!("rating {population:?}"), cancellation, async || {
            Rating::with_retries(&self.trials, population, cancellation, progress).await
        })
        .await
    }

    /// One by all the players, who make at least so many `tries`.
    pub async fn rating_within(
        &self,
        population: Population,
        tries: usize,
        cancellation: &Cancellation,
    ) -> Rating {
        match tries {
            1 => self.rough_rating(population, population.players, cancellation).await,
            _ => self.rating(population, cancellation, |_| {}).await,
        }
    }

    /// That rating if it is known, and else one of first tries by only so many `players`.
    pub async fn rough_rating(
        &self,
        population: Population,
        players: usize,
        cancellation: &Cancellation,
    ) -> Rating {
        if let Some(whole) = self.known(&format!("rating {population:?}")) {
            return whole;
        }
        let few = Population { players: players.min(population.players), ..population };
        self.answer(&format!("first tries {few:?}"), cancellation, async || {
            Rating::of(&self.trials, few, cancellation).await
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use pollster::FutureExt as _;

    use super::*;
    use crate::storage::Storage;
    use crate::testing::{PLACING, game, level};

    /// With how many trials it took.
    fn rate(text: &str, players: usize, storage: &Storage) -> (Rating, usize) {
        let verdicts = Verdicts::new(&level(text), &game(text), &Cache::open(storage, "cache".into()));
        let cancellation = Cancellation::default();
        (verdicts.rating(Population::of(players), &cancellation, |_| {}).block_on(), cancellation.trials())
    }

    fn memory() -> Storage {
        Storage::in_memory([("other.txt", "")])
    }

    #[test]
    fn a_verdict_is_kept_through_every_edit_that_cannot_change_it_and_no_other() {
        let (storage, text) = (memory(), PLACING);
        let (first, trials) = rate(text, 3, &storage);
        assert!(trials > 0);
        for same in [text.to_owned(), format!("# A note\n@level title=Mine\nbush 100 620 0\n{text}")] {
            assert_eq!(rate(&same, 3, &storage), (first.clone(), 0));
        }
        let edits =
            [("600 200", "601 200"), ("It fell", "Oops"), ("id=shelf", "id=plank"), (" id=shelf", "")];
        for (from, to) in edits {
            assert!(rate(&text.replace(from, to), 3, &storage).1 > 0, "{to}");
        }
        // With no id, a move names the piece by its line.
        assert!(rate(&format!("\n{}", text.replace(" id=shelf", "")), 3, &storage).1 > 0);
        assert!(rate(text, 4, &storage).1 > 0);
    }

    #[test]
    fn a_stored_solution_that_names_a_line_is_tried_again_when_the_lines_move() {
        let (storage, tap) = (memory(), ["tap:L3".parse().unwrap()]);
        let text = "@level rules=puzzle\n@win all a gone\nwood-box 600 615 0 id=a on_tap=remove";
        let wins = |text: &str| {
            let verdicts = Verdicts::new(&level(text), &game(text), &Cache::open(&storage, "cache".into()));
            verdicts.wins(&tap, &Cancellation::default()).block_on()
        };
        assert!(wins(text) && !wins(&format!("# A note\n{text}")));
    }

    #[test]
    fn a_damaged_verdict_or_that_of_another_build_or_of_cancelled_work_is_never_shown() {
        let storage = memory();
        let (first, _) = rate(PLACING, 2, &storage);
        let path = &storage.list(Path::new("cache")).unwrap()[0];
        let whole = String::from_utf8(storage.read_limited(path).unwrap()).unwrap();
        let frozen = include_str!("../../tests/data/frozen/5/rating.verdict");
        for damaged in
            [&whole.replace("\"players\":2", "\"players\":3"), &whole[..whole.len() / 2], "", frozen]
        {
            storage.write(path, damaged.as_bytes()).unwrap();
            let (again, trials) = rate(PLACING, 2, &storage);
            assert!(again == first && trials > 0, "{damaged}");
        }

        let (storage, cancellation) = (memory(), Cancellation::default());
        cancellation.cancel();
        let verdicts = Verdicts::new(&level(PLACING), &game(PLACING), &Cache::open(&storage, "cache".into()));
        verdicts.rating(Population::of(2), &cancellation, |_| {}).block_on();
        assert_eq!(rate(PLACING, 2, &storage).0, first);
    }
}

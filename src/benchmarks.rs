//! Ways in for this package's own benchmarks. They are not part of the API, and may change freely.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crate::analysis::{
    Cancellation, DEFAULT_BUDGET, DEFAULT_PLAYERS, Population, Rating, Review, ShotResult, Solver, Trial,
    Tuner, Turn, Until, ready_to_shoot,
};
pub use crate::editor::bench::HeadlessEditor;
use crate::playback::{Script, Timeline};
use crate::runtime::game::{Event, Game};
use crate::runtime::level::{Level, Shot};
use crate::runtime::prefab::Catalog;

/// Plays `steps`, and returns what moves the cursor.
pub fn scrubber(game: Game, shots: &[Shot], steps: u32) -> impl FnMut(u32) + use<> {
    let mut timeline = Timeline::new(game, Some(Script::new(shots)));
    for _ in 0..steps {
        timeline.advance();
    }
    move |step| timeline.seek(step)
}

/// Whether the level stands, with all the problems that the editor looks for after an edit.
pub fn review(level: &Level, catalog: &Catalog) -> bool {
    Review::of(level, catalog, level.check(catalog), &Cancellation::default())
        .stability
        .is_some_and(|stability| stability.is_stable())
}

/// The steps simulated up to the first win, if one is found.
pub fn first_win(game: &Game) -> Option<u64> {
    let solution =
        Solver::new(game, DEFAULT_BUDGET, &Cancellation::default()).first_win_only().solve(&[], |_| {});
    solution.solved.then_some(solution.steps_simulated)
}

/// A Science Birds level, and how many objects it has.
pub fn import(xml: &[u8]) -> Option<(Game, usize)> {
    let level = crate::interop::science_birds::read(xml, None).ok()?;
    Some((Game::new(&level, &Catalog::built_in()).ok()?, level.objects().count()))
}

/// `progress` sees the margin of each figure on the way.
pub fn difficulty(game: &Game, players: usize, skill: f64, mut progress: impl FnMut(f64)) -> f64 {
    let (cancellation, population) =
        (&Cancellation::default(), Population { skill, ..Population::of(players) });
    let rating =
        Rating::with_progress(&Turn::first(game, cancellation), population, cancellation, |rating| {
            progress(rating.difficulty.margin())
        });
    progress(rating.difficulty.margin());
    rating.difficulty.value
}

/// Whether the tuner brings the level to `target`.
pub fn tune(level: &Level, target: f64) -> bool {
    let (catalog, selection, cancellation) =
        (&Catalog::built_in(), &BTreeSet::new(), &Cancellation::default());
    Tuner { level, catalog, selection, target, population: Population::of(DEFAULT_PLAYERS), cancellation }
        .tune(|_| {})
        .is_reached()
}

/// The pigs left and the score of each first shot, with the shortcuts of the editor's map.
pub fn map_scores(mut game: Game, shots: &[Shot]) -> Vec<(u32, u64)> {
    ready_to_shoot(&mut game, &Cancellation::default());
    shots
        .iter()
        .map(|shot| Trial::of(&game, *shot, Until::End, &Cancellation::default()))
        .map(|trial| (trial.pigs_left, trial.score))
        .collect()
}

/// Steps a copy of the game's physics engine, with none of Topple's own work around it.
pub fn bare_stepper(game: &Game) -> impl FnMut() + use<> {
    game.world().physics().clone().into_bare_stepper()
}

/// The pigs that each shot leaves, as `topple map` runs them, on one thread.
pub fn map(mut game: Game, shots: &[Shot]) -> Vec<u32> {
    ready_to_shoot(&mut game, &Cancellation::default());
    shots.iter().map(|shot| ShotResult::of(&game, *shot).pigs_left).collect()
}

/// For each step of the level's stored solution, what effects and sound add to a frame of 1280 × 720.
pub fn cost_of_effects(level: &Level, catalog: &Catalog) -> Vec<Duration> {
    crate::player::cost_of_effects(Game::despite_errors(level, catalog), level.stored_solution())
}

/// How many bodies are awake.
pub fn awake(game: &Game) -> usize {
    game.world().physics().awake_count()
}

/// A `.playtest` file of the game whose id is "test".
pub fn scripted_results(tester: &str, tries: &[(&str, &Level, Vec<crate::Move>)]) -> String {
    crate::playback::playtest::Results::scripted(tester, tries).to_text()
}

/// Over the steps that `moves` take: the time of the goals and switches, the time of all else, and the count of steps.
/// A second game goes through the same steps with nothing to sense or test, and gets the first's switches for free.
pub fn time_of_rules(mut game: Game, moves: &[crate::Move]) -> (Duration, Duration, u32) {
    let (mut script, mut bare, mut times) = (Script::new(moves), game.without_rules(), [Duration::ZERO; 2]);
    while !script.is_finished(&game) {
        while let Some(action) = script.next_action(&game) {
            game.act(action);
            bare.act(action);
        }
        let first = game.steps() as usize % 2;
        // In turns, so that both meet the same noise.
        for index in [first, 1 - first] {
            let started = Instant::now();
            if index == 0 {
                game.step()
            } else {
                bare.step()
            }
            times[index] += started.elapsed();
        }
        if game.world().events().iter().any(|event| matches!(event, Event::Fired { .. })) {
            bare = game.without_rules();
            // A clone has to grow its buffers again, so both do.
            game = game.clone();
        }
    }
    (times[0].saturating_sub(times[1]), times[1], game.steps())
}

//! Ways in for this package's own benchmarks. They are not part of the API, and may change freely.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use pollster::FutureExt as _;

use crate::analysis::{
    Band, Cancellation, DEFAULT_BUDGET, DEFAULT_PLAYERS, Population, Rating, Review, ShotResult, Solver,
    Target, Trials, Tuner, Until, Varier, get_ready,
};
pub use crate::editor::bench::HeadlessEditor;
use crate::playback::{Script, Timeline};
use crate::runtime::game::{Event, Game};
use crate::runtime::level::{Level, Shot};
use crate::runtime::prefab::Catalog;

pub const BUDGET: usize = DEFAULT_BUDGET;
/// The low and the high end of the range for people, each at a difficulty of 0 and of 1.
pub const SHOT_BAND: [[f64; 2]; 2] = [Band::SHOTS.low, Band::SHOTS.high];
pub const PLACING_BAND: [[f64; 2]; 2] = [Band::PLACING.low, Band::PLACING.high];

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

/// The tries and the steps simulated up to the first win, if one is found.
pub fn first_win(game: &Game) -> Option<(usize, u64)> {
    let (trials, cancellation) = (&Trials::new(game), &Cancellation::default());
    let solution =
        Solver::new(trials, DEFAULT_BUDGET, cancellation).first_win_only().solve(&[], |_| {}).block_on();
    solution.solved.then_some((solution.tries, solution.steps_simulated))
}

pub fn has_forgiving_win(game: &Game) -> bool {
    let (trials, cancellation) = (&Trials::new(game), &Cancellation::default());
    let solution =
        Solver::new(trials, DEFAULT_BUDGET, cancellation).first_forgiving_win().solve(&[], |_| {}).block_on();
    solution.solved && !solution.is_narrow
}

/// A Science Birds level.
pub fn import(xml: &[u8]) -> Option<Game> {
    Game::new(&crate::interop::science_birds::read(xml, None).ok()?, &Catalog::built_in()).ok()
}

pub fn difficulty(game: &Game) -> f64 {
    Rating::of(&Trials::new(game), Population::of(DEFAULT_PLAYERS), &Cancellation::default())
        .block_on()
        .difficulty
        .value
}

/// `progress` sees the margin of each difficulty on the way.
pub fn won_by_attempt(game: &Game, mut progress: impl FnMut(f64)) -> [f64; 10] {
    let report = |so_far: Rating| progress(so_far.difficulty.margin());
    let rating = Rating::with_retries(
        &Trials::new(game),
        Population::of(DEFAULT_PLAYERS),
        &Cancellation::default(),
        report,
    )
    .block_on();
    rating.won_by_attempt.map(|curve| curve.0).unwrap_or_default()
}

/// The target of each piece in the tray, the view's corners, and `max_moves`.
pub fn tray_of(game: &Game) -> (Vec<String>, [[f64; 2]; 2], usize) {
    let (world, view) = (game.world(), game.settings().view);
    let pieces: Vec<_> = (0..world.tray().len()).map(|piece| world.target_of_piece(piece)).collect();
    let most = game.settings().max_moves.map_or(pieces.len(), |most| most as usize);
    (pieces, [view.min.into(), view.max.into()], most)
}

/// Whether the rules would take `next` now.
pub fn allows(game: &Game, next: &crate::Move) -> bool {
    game.action_for(next).is_ok()
}

/// From the start of an editor on `project`: until Levels has a figure for each level, and until all are sharp.
pub fn time_of_levels_view(project: &std::path::Path, scratch: &std::path::Path) -> [Duration; 2] {
    let started = Instant::now();
    let Ok(mut editor) = HeadlessEditor::open(project, scratch) else { return [Duration::MAX; 2] };
    [false, true].map(|is_sharp| {
        editor.wait_for_levels(is_sharp);
        started.elapsed()
    })
}

/// From the level's rating, which the editor has already: whether the tuner brings it to `target`, and how long it takes.
pub fn tune(level: &Level, targets: &[f64]) -> Vec<(bool, Duration)> {
    let (catalog, selection, cancellation) =
        (&Catalog::built_in(), &BTreeSet::new(), &Cancellation::default());
    let population = Population::of(DEFAULT_PLAYERS);
    let rating =
        Rating::of(&Trials::new(&Game::despite_errors(level, catalog)), population, cancellation).block_on();
    let tune = |target: &f64| {
        let (target, started) = (Target::difficulty(*target), Instant::now());
        let tuner = Tuner { level, catalog, selection, target, wanted: 1, population, cancellation };
        (tuner.tune(rating.clone(), |_| {}).block_on().is_reached(), started.elapsed())
    };
    targets.iter().map(tune).collect()
}

/// The same for `count` variations: whether they cover `span`, how many share a win with the one before, and the time.
pub fn vary(level: &Level, count: usize, span: [f64; 2]) -> (bool, usize, Duration) {
    let (catalog, cancellation, population) =
        (&Catalog::built_in(), &Cancellation::default(), Population::of(DEFAULT_PLAYERS));
    let rating =
        Rating::of(&Trials::new(&Game::despite_errors(level, catalog)), population, cancellation).block_on();
    let started = Instant::now();
    let made = Varier { level, title: "Level", catalog, count, span, seed: 0, population, cancellation }
        .vary(&rating, |_| {})
        .block_on();
    (made.is_reached(), made.shares_a_win.iter().filter(|shares| **shares).count(), started.elapsed())
}

/// Whether each first shot wins, and its score, with the shortcuts of the editor's map.
pub fn map_scores(game: &Game, shots: &[Shot]) -> Vec<(bool, u64)> {
    let trials = Trials::new(game);
    let results =
        shots.iter().map(|shot| trials.trial(&[(*shot).into()], Until::End, &Cancellation::default()));
    results.flatten().map(|trial| (trial.is_won, trial.points)).collect()
}

/// Steps a copy of the game's physics engine, with none of Topple's own work around it.
pub fn bare_stepper(game: &Game) -> impl FnMut() + use<> {
    game.world().physics().clone().into_bare_stepper()
}

/// The pigs that each shot leaves, as `topple map` runs them, on one thread.
pub fn map(mut game: Game, shots: &[Shot]) -> Vec<u32> {
    get_ready(&mut game);
    shots.iter().map(|shot| ShotResult::of(&game, *shot).pigs_left).collect()
}

/// For each step of the level's stored solution, what effects and sound add to a frame of 1280 × 720.
pub fn cost_of_effects(level: &Level, catalog: &Catalog) -> Vec<Duration> {
    crate::player::cost_of_effects(Game::despite_errors(level, catalog), level.stored_solution())
}

/// For each built-in level, its name and the cost of each frame in the first ten seconds of its stored win.
pub fn cost_of_frames() -> Vec<(String, Vec<Duration>)> {
    let project = crate::Project::built_in();
    let of_level = |(index, source): (usize, crate::project::LevelSource)| {
        let replay = source.storage().read_limited(&source.path().with_extension("replay")).ok();
        let replay = replay.and_then(|bytes| crate::playback::Replay::parse(&bytes).ok());
        let level = source.read().ok()?;
        let script = replay
            .map_or_else(|| crate::playback::Script::new(level.stored_moves()), |replay| replay.script());
        Some((source.name(), crate::player::cost_of_frames(&project, index, script, 600)))
    };
    project.listing().levels.into_iter().enumerate().filter_map(of_level).collect()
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

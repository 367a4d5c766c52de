//! The simulated players against people: with slingshots, on the levels in the folder that `TOPPLE_PEOPLE` names, and
//! with pieces, on those in `tools/` in the folder that `TOPPLE_PUZZLES` names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use topple::{Game, Outcome, Shot, benchmarks};

use crate::analysis::random_shares;
use crate::puzzles::{random_try, read_game};
use crate::statistics::{fit_band, mean, on_best_line, others, rank_correlation};

const RANDOM_TRIES: u32 = 300;

type Row = BTreeMap<String, String>;

fn rows_of(table: &Path) -> Vec<Row> {
    let mut table = csv::ReaderBuilder::new().delimiter(b'\t').from_path(table).unwrap();
    table.deserialize().map(Result::unwrap).collect()
}

pub fn with_slingshots() -> String {
    let Some(folder) = std::env::var_os("TOPPLE_PEOPLE").map(PathBuf::from) else {
        return "not measured: it needs TOPPLE_PEOPLE".into();
    };
    let mut groups = BTreeMap::<String, (f64, Vec<Game>)>::new();
    for row in rows_of(&folder.join("people.tsv")).iter().filter(|row| row["rated"] == "1") {
        let (_, levels) =
            groups.entry(row["group"].clone()).or_insert((row["failure"].parse().unwrap(), Vec::new()));
        levels.push(
            benchmarks::import(&std::fs::read(folder.join("levels").join(&row["file"])).unwrap()).unwrap(),
        );
    }
    let failures: Vec<f64> = groups.values().map(|(failure, _)| *failure).collect();
    let by_group = |measure: &dyn Fn(&Game) -> f64| -> Vec<f64> {
        groups.values().map(|(_, levels)| mean(levels.iter().map(measure))).collect()
    };
    let difficulties = by_group(&benchmarks::difficulty);
    let random = by_group(&random_failure);
    // Where the solver finds no forgiving win, the import is not the level that people played.
    let forgiving = by_group(&|game| f64::from(benchmarks::has_forgiving_win(game)));
    let of_faithful = |is_faithful: bool| {
        let chosen = || (0..failures.len()).filter(|group| (forgiving[*group] == 1.0) == is_faithful);
        let [model, people] =
            [&difficulties, &failures].map(|shares| mean(chosen().map(|group| shares[group])));
        let error = mean(chosen().map(|group| (difficulties[group] - failures[group]).abs()));
        format!(
            "{} groups, players fail {model:.2} and people {people:.2}, mean error {error:.3}",
            chosen().count()
        )
    };
    format!(
        "{} groups, first tries{}{}\n  where each level has a forgiving win: {}\n  elsewhere: {}",
        groups.len(),
        comparison(&difficulties, &random, &failures),
        band(&difficulties, &failures, benchmarks::SHOT_BAND),
        of_faithful(true),
        of_faithful(false)
    )
}

pub fn with_pieces() -> String {
    let Some(folder) = std::env::var_os("TOPPLE_PUZZLES").map(|folder| PathBuf::from(folder).join("tools"))
    else {
        return "not measured: it needs TOPPLE_PUZZLES".into();
    };
    let rows = rows_of(&folder.join("people.tsv"));
    let games: Vec<_> =
        rows.iter().map(|row| read_game(&folder.join(format!("{}.txt", row["level"])))).collect();
    let curves: Vec<_> = games.iter().map(|game| benchmarks::won_by_attempt(game, |_| {})).collect();
    let wins_at_random =
        |game: &Game| (0..2000).into_par_iter().filter(|seed| random_try(game, *seed)).count() as f64;
    let random: Vec<_> = games.iter().map(wins_at_random).collect();
    let within = |tries: usize| {
        let people = rows.iter().map(|row| row[&format!("won_by_{tries}")].parse().unwrap());
        (curves.iter().map(|curve| curve[tries - 1]).collect::<Vec<_>>(), people.collect::<Vec<f64>>())
    };
    let [(first, people_first), (tenth, people_tenth)] = [1, 10].map(within);
    let losing = |winning: &[f64]| winning.iter().map(|share| 1.0 - share).collect::<Vec<_>>();
    format!(
        "{} levels, won within ten tries{}\nat the first{}{}",
        rows.len(),
        comparison(&tenth, &random, &people_tenth),
        comparison(&first, &random, &people_first),
        band(&losing(&first), &losing(&people_first), benchmarks::PLACING_BAND)
    )
}

/// The two floors predict each of people's results by what fits all the others best.
fn comparison(players: &[f64], random: &[f64], people: &[f64]) -> String {
    let count = people.len();
    let rows: [(&str, &dyn Fn(usize) -> f64); 3] = [
        ("the players", &|at| players[at]),
        ("random moves, on a straight line", &|at| on_best_line(random, people, at)),
        ("a constant", &|left_out| mean(others(count, left_out).map(|at| people[at]))),
    ];
    let row = |(name, predict): (&str, &dyn Fn(usize) -> f64)| {
        let predicted: Vec<f64> = (0..count).map(predict).collect();
        let error = mean(predicted.iter().zip(people).map(|(a, b)| (a - b).abs()));
        // A constant ranks nothing.
        let correlation = if name == "a constant" {
            "none".into()
        } else {
            format!("{:.2}", rank_correlation(&predicted, people))
        };
        format!(
            "\n  {name}: rank correlation {correlation}, mean error {error:.3}, mean {:.2}",
            mean(predicted.into_iter())
        )
    };
    rows.map(row).concat()
}

/// How the band that ships holds people's failures, and how bands do on the level that was left out of their fit.
fn band(difficulties: &[f64], failures: &[f64], shipped: [[f64; 2]; 2]) -> String {
    let pairs: Vec<_> = difficulties.iter().copied().zip(failures.iter().copied()).collect();
    let judge = |band_for: &dyn Fn(usize) -> [[f64; 2]; 2]| {
        let ranges = pairs.iter().enumerate().map(|(at, (difficulty, failure))| {
            let [low, high] = band_for(at).map(|[easy, hard]| easy + (hard - easy) * difficulty);
            ((low - 1e-9..=high + 1e-9).contains(failure), high - low)
        });
        let (held, widths): (Vec<_>, Vec<_>) = ranges.unzip();
        format!(
            "holds {} of {}, {:.2} wide",
            held.iter().filter(|held| **held).count(),
            held.len(),
            mean(widths.into_iter())
        )
    };
    let without =
        |left_out: usize| fit_band(&others(pairs.len(), left_out).map(|at| pairs[at]).collect::<Vec<_>>());
    format!(
        "\n  the range, fitted to the others: {}\n  the range that ships: {}; fitted to all, it would be {:.2?}",
        judge(&without),
        judge(&|_| shipped),
        fit_band(&pairs)
    )
}

/// With each bird shot to the right, at any angle and power.
fn random_failure(start: &Game) -> f64 {
    let loses = |attempt: &u32| {
        let (mut game, mut share) = (start.clone(), random_shares(*attempt));
        game.play(&[(); 10].map(|()| Shot::new(110.0 * share() - 20.0, 0.3 + 0.7 * share())));
        game.outcome() != Outcome::Won
    };
    (0..RANDOM_TRIES).into_par_iter().filter(loses).count() as f64 / f64::from(RANDOM_TRIES)
}

//! The difficulty against how often people failed, on the levels in the folder that `TOPPLE_PEOPLE` names.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use topple::{Game, Outcome, Shot, benchmarks};

use crate::analysis::random_shares;

const SKILLS: [f64; 5] = [0.5, 0.7, 1.0, 1.4, 2.0];
const PLAYERS: usize = 300;

struct Group {
    failure: f64,
    /// Each with its count of objects.
    levels: Vec<(Game, usize)>,
}

pub fn against_people() -> String {
    let Some(folder) = std::env::var_os("TOPPLE_PEOPLE") else {
        return "not measured: it needs TOPPLE_PEOPLE".into();
    };
    let groups = read_groups(Path::new(&folder));
    let failures: Vec<f64> = groups.iter().map(|group| group.failure).collect();
    let by_group = |measure: &dyn Fn(&(Game, usize)) -> f64| -> Vec<f64> {
        groups.iter().map(|group| mean(group.levels.iter().map(measure))).collect()
    };
    let by_skill =
        SKILLS.map(|skill| by_group(&|(game, _)| benchmarks::difficulty(game, PLAYERS, skill, |_| {})));
    let (objects, random) =
        (by_group(&|(_, objects)| *objects as f64), by_group(&|(game, _)| random_failure(game)));

    // Each group is predicted by what fits all the others best.
    let others = |left_out: usize| (0..failures.len()).filter(move |group| *group != left_out);
    let with_best_skill = |left_out: usize| {
        let error =
            |rated: &&Vec<f64>| mean(others(left_out).map(|group| (rated[group] - failures[group]).abs()));
        by_skill.iter().min_by(|a, b| error(a).total_cmp(&error(b))).unwrap()[left_out]
    };
    let on_best_line = |x: &[f64], left_out: usize| {
        let [mean_x, mean_y] = [x, &failures].map(|values| mean(others(left_out).map(|group| values[group])));
        let product = |y: &[f64], mean_y: f64| {
            mean(others(left_out).map(|group| (x[group] - mean_x) * (y[group] - mean_y)))
        };
        (mean_y + (x[left_out] - mean_x) * product(&failures, mean_y) / product(x, mean_x)).clamp(0.0, 1.0)
    };
    let rows: [(&str, &dyn Fn(usize) -> f64); 5] = [
        ("the difficulty, with the skill fitted", &with_best_skill),
        ("the difficulty, as shipped", &|group| by_skill[2][group]),
        ("a count of the objects", &|group| on_best_line(&objects, group)),
        ("random shots", &|group| on_best_line(&random, group)),
        ("a constant", &|left_out| mean(others(left_out).map(|group| failures[group]))),
    ];
    let row = |(name, predict): (&str, &dyn Fn(usize) -> f64)| {
        let predicted: Vec<f64> = (0..failures.len()).map(predict).collect();
        let error = mean(predicted.iter().zip(&failures).map(|(a, b)| (a - b).abs()));
        // A constant ranks nothing.
        let correlation = if name == "a constant" {
            "none".into()
        } else {
            format!("{:.2}", rank_correlation(&predicted, &failures))
        };
        format!("\n  {name}: rank correlation {correlation}, mean absolute error {error:.3}")
    };
    format!("{} groups{}", groups.len(), rows.map(row).concat())
}

fn read_groups(folder: &Path) -> Vec<Group> {
    let mut groups = BTreeMap::new();
    let mut table = csv::ReaderBuilder::new().delimiter(b'\t').from_path(folder.join("people.tsv")).unwrap();
    for row in
        table.deserialize::<BTreeMap<String, String>>().map(Result::unwrap).filter(|row| row["rated"] == "1")
    {
        let group = groups
            .entry(row["group"].clone())
            .or_insert(Group { failure: row["failure"].parse().unwrap(), levels: Vec::new() });
        group.levels.push(
            benchmarks::import(&std::fs::read(folder.join("levels").join(&row["file"])).unwrap()).unwrap(),
        );
    }
    groups.into_values().collect()
}

/// With each bird shot to the right, at any angle and power.
fn random_failure(start: &Game) -> f64 {
    let loses = |attempt: &u32| {
        let (mut game, mut share) = (start.clone(), random_shares(*attempt));
        game.play(&[(); 10].map(|()| Shot::new(110.0 * share() - 20.0, 0.3 + 0.7 * share())));
        game.outcome() != Outcome::Won
    };
    (0..PLAYERS as u32).into_par_iter().filter(loses).count() as f64 / PLAYERS as f64
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Spearman's, with tied values sharing their ranks.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        values
            .iter()
            .map(|value| values.iter().map(|other| f64::from(value.total_cmp(other) as i8)).sum())
            .collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

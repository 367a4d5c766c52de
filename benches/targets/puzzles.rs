//! What goals and switches cost, and whether people's moves end as they did in the game that they played.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use rayon::prelude::*;
use topple::{Catalog, Game, Level, Move, Outcome};

use crate::{game, levels, time};

/// Of every kind of condition and every kind of rule. None of them changes how a level goes.
const RULES: &str = "\n@win all pig gone\n@lose any pig in pig for=9\n@star any bird touches pig\n@star moves 1\n\
    @star not time 10\n@when any pig touches ground do say Down repeat=true\n@when score 5000 do say Good\n";

/// The time of `steps` of each game, taken in turns so that both meet the same noise.
fn step_in_turns(games: &mut [Game; 2], steps: u32) -> [Duration; 2] {
    let mut sums = [Duration::ZERO; 2];
    for step in 0..steps as usize {
        for index in [step % 2, 1 - step % 2] {
            sums[index] += time(|| games[index].step());
        }
    }
    sums
}

/// Each shipped slingshot level, for five seconds from the first shot of its solution, if it has one.
pub fn cost_on_shipped_levels() -> String {
    let share = |text: String| {
        let first = Level::parse(text.as_bytes()).unwrap().stored_moves().first()?.clone();
        let round = |_| {
            let mut games = [game(&text), game(&format!("{text}{RULES}"))];
            for game in &mut games {
                game.step();
                game.make_move(&first).unwrap();
            }
            let [plain, ruled] = step_in_turns(&mut games, 300);
            100.0 * (ruled.div_duration_f64(plain) - 1.0)
        };
        Some(middle((0..15).map(round).collect()))
    };
    let shares: Vec<_> = crate::analysis::shipped_texts().filter_map(share).collect();
    let worst = shares.iter().copied().fold(f64::MIN, f64::max);
    format!("seven rules add {:.1}%, and {worst:.1}% at worst", middle(shares))
}

fn middle(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Every post is a subject and every plank an other, so there could be a square of pairs.
pub fn cost_with_many_matches() -> String {
    let rules =
        "\n@when all wood-post in stone-plank do say In\n@when no wood-post touches stone-plank do say Apart\n";
    let measure = |objects: usize| {
        let town = levels::town(objects);
        let mut games = [game(&town), game(&format!("{town}{rules}"))];
        let [plain, ruled] = step_in_turns(&mut games, 20);
        let awake = ruled.saturating_sub(plain) / 20 / objects as u32;
        for game in &mut games {
            game.play(&[]);
        }
        let [plain, ruled] = step_in_turns(&mut games, 1000);
        format!(
            "{objects}: {awake:.2?} for each object awake, {:.2?} in all asleep",
            ruled.saturating_sub(plain) / 1000
        )
    };
    [100, 1000, 10_000].map(measure).join("; ")
}

/// On the levels and the `moves.tsv` in the folder that `TOPPLE_PUZZLES` names.
pub fn peoples_moves() -> String {
    let Some(folder) = std::env::var_os("TOPPLE_PUZZLES") else {
        return "not measured: it needs TOPPLE_PUZZLES".into();
    };
    let folder = Path::new(&folder);
    let mut table = csv::ReaderBuilder::new().delimiter(b'\t').from_path(folder.join("moves.tsv")).unwrap();
    let mut attempts: BTreeMap<String, Vec<(Move, bool)>> = BTreeMap::new();
    for row in table.deserialize::<BTreeMap<String, String>>().map(Result::unwrap) {
        attempts
            .entry(row["level"].clone())
            .or_default()
            .push((row["move"].parse().unwrap(), row["won"] == "1"));
    }
    let (mut all, mut lines) = (Vec::new(), String::new());
    for (name, attempts) in attempts {
        let level = Level::parse(&std::fs::read(folder.join(format!("{name}.txt"))).unwrap()).unwrap();
        let start = Game::new(&level, &Catalog::built_in()).unwrap();
        let replay = |(made, had_won): &(Move, bool)| {
            let mut game = start.clone();
            let wins =
                game.play_moves(std::slice::from_ref(made)).ok().map(|()| game.outcome() == Outcome::Won);
            (*had_won, wins)
        };
        let results: Vec<_> = attempts.par_iter().map(replay).collect();
        lines += &format!("\n  {name}: {}", agreement(&results));
        all.extend(results);
    }
    agreement(&all) + &lines
}

/// Each is whether a person won, and whether the move wins here. One that is refused agrees with neither.
fn agreement(results: &[(bool, Option<bool>)]) -> String {
    let kept = |won: bool| {
        let all = results.iter().filter(|(had_won, _)| *had_won == won).count();
        let same = results.iter().filter(|result| **result == (won, Some(won))).count();
        format!("{same} of {all} ({:.1}%)", 100.0 * same as f64 / all.max(1) as f64)
    };
    let refused = results.iter().filter(|(_, wins)| wins.is_none()).count();
    format!("{} wins and {} losses stay so, {refused} refused", kept(true), kept(false))
}

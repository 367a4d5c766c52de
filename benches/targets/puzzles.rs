//! What goals and switches cost, how the solver does on published puzzles, and whether people's moves end as they did
//! in the game that they played.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use rayon::prelude::*;
use topple::{Game, Level, Move, Outcome, benchmarks};

use crate::analysis::random_shares;
use crate::{game, levels, median, time};

/// The folders in `levels/` whose levels have goals of their own.
pub const WORLDS: [&str; 4] = ["playroom", "temple", "pond", "harvest"];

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

pub fn cost_on_shipped_levels() -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let files = WORLDS.iter().flat_map(|world| std::fs::read_dir(folder.join(world)).unwrap());
    let own = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    format!(
        "with pigs {}; with goals of their own {}",
        cost_on(crate::analysis::shipped_texts()),
        cost_on(own)
    )
}

/// Of each step of each stored solution, against the same step with no condition to test.
fn cost_on(texts: impl Iterator<Item = String>) -> String {
    let measure = |text: String| {
        let (start, level) = (game(&text), Level::parse(text.as_bytes()).unwrap());
        let times = |_| benchmarks::time_of_rules(start.clone(), level.stored_moves());
        let rounds: Vec<_> = (0..15).map(times).collect();
        let shares = rounds.iter().map(|(rules, rest, _)| 100.0 * rules.div_duration_f64(*rest));
        let each = rounds.iter().map(|(rules, _, steps)| 1e6 * rules.as_secs_f64() / f64::from(*steps));
        (!level.stored_moves().is_empty()).then(|| (middle(shares.collect()), middle(each.collect())))
    };
    let (shares, microseconds): (Vec<_>, Vec<_>) = texts.filter_map(measure).unzip();
    let worst = shares.iter().copied().fold(f64::MIN, f64::max);
    format!("{:.1}% or {:.2} µs, and {worst:.1}% at worst", middle(shares), middle(microseconds))
}

fn middle(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Every post is a subject and every plank an other, so there could be a square of pairs.
pub fn cost_with_many_matches() -> String {
    let rules = "\n@when all wood-post in stone-plank do say In\n@when no wood-post touches stone-plank do say Apart\n";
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

pub fn read_game(path: &Path) -> Game {
    game(&std::fs::read_to_string(path).unwrap())
}

/// Whether it wins to place as many pieces as are allowed, each anywhere that there is room.
pub fn random_try(start: &Game, seed: u32) -> bool {
    let ((mut pieces, [min, max], most), mut share) = (benchmarks::tray_of(start), random_shares(seed));
    let mut moves = Vec::new();
    for _ in 0..most {
        let piece = pieces.remove((share() * pieces.len() as f64) as usize);
        let anywhere =
            || Move::place(&piece, [0, 1].map(|axis| min[axis] + (max[axis] - min[axis]) * share()), None);
        moves.extend(std::iter::repeat_with(anywhere).find(|next| benchmarks::allows(start, next)));
    }
    let mut game = start.clone();
    game.play_moves(&moves).is_ok() && game.outcome() == Outcome::Won
}

/// On `tools/` and `phyre/` in the folder that `TOPPLE_PUZZLES` names, with random search on the same budget.
pub fn solving() -> String {
    let Some(folder) = std::env::var_os("TOPPLE_PUZZLES") else {
        return "not measured: it needs TOPPLE_PUZZLES".into();
    };
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for set in ["tools", "phyre"] {
        let files = std::fs::read_dir(Path::new(&folder).join(set)).unwrap().map(|file| file.unwrap().path());
        for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "txt")) {
            let start = read_game(&path);
            sets.entry((set, benchmarks::tray_of(&start).2)).or_default().push((path, start));
        }
    }
    let at_random = |start: &Game| {
        let batches = (0..benchmarks::BUDGET as u32).step_by(50);
        batches
            .into_iter()
            .find_map(|from| (from..from + 50).into_par_iter().find_first(|seed| random_try(start, *seed)))
    };
    let row = |((set, pieces), levels): (&(&str, usize), &Vec<(std::path::PathBuf, Game)>)| {
        let search = |name: &str, first_win: &dyn Fn(&Game) -> Option<usize>| {
            let (mut times, mut tries, mut missed) = (Vec::new(), Vec::new(), Vec::new());
            for (path, start) in levels {
                let mut found = None;
                times.push(time(|| found = first_win(start)));
                tries.push(found.unwrap_or(benchmarks::BUDGET) as f64);
                missed.extend(found.is_none().then(|| path.file_stem().unwrap().to_string_lossy()));
            }
            let (solved, time) = (levels.len() - missed.len(), median(times.into_iter()));
            format!(
                "\n    {name}: {solved} of {}, medians {time:.2?} and {} tries; missed {missed:?}",
                levels.len(),
                middle(tries)
            )
        };
        let solver = search("the solver", &|start| benchmarks::first_win(start).map(|(tries, _)| tries));
        format!(
            "\n  {set}, {pieces} to place:{solver}{}",
            search("random search", &|start| at_random(start).map(|seed| seed as usize + 1))
        )
    };
    sets.iter().map(row).collect()
}

/// On the levels and the `moves.tsv` in `tools/` in the folder that `TOPPLE_PUZZLES` names.
pub fn peoples_moves() -> String {
    let Some(folder) = std::env::var_os("TOPPLE_PUZZLES") else {
        return "not measured: it needs TOPPLE_PUZZLES".into();
    };
    let folder = Path::new(&folder).join("tools");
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
        let start = read_game(&folder.join(format!("{name}.txt")));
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

//! Measures the speed and memory targets of docs/performance.md: `cargo bench`, or
//! `cargo bench -- WORD` for the rows whose names have that word.

#![allow(clippy::unwrap_used)]

mod analysis;
mod levels;

use std::hint::black_box;
use std::time::{Duration, Instant};

use topple::{Catalog, Game, Level, Shot, benchmarks};

type Measure = fn() -> String;

/// Each gets a process of its own, so that one's memory does not count against the next.
const ROWS: &[(&str, Measure)] = &[
    ("step with 1,000 awake boxes (target 4 ms)", awake_step),
    ("open 100,000 objects (target 150 ms, 60 MB)", open_large),
    ("pyramid of 5,050 boxes", pyramid),
    ("scrub a 60 s run of 200 bodies (target 16 ms)", scrub),
    ("stability of 100 objects (target 50 ms)", analysis::stability),
    ("first solution of each level (target median 1 s, worst 10 s)", analysis::first_solutions),
    ("steps against random shots (target 5× fewer)", analysis::against_random),
    ("check 1,000 Science Birds levels of 25 blocks (target 100 a second)", analysis::corpus),
    ("561-shot map against plain runs (target 2× less)", analysis::map),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, index] = arguments.as_slice()
        && flag == "--row"
    {
        let (name, measure) = ROWS[index.parse::<usize>().unwrap()];
        return println!("{name}: {}", measure());
    }
    for (index, _) in
        ROWS.iter().enumerate().filter(|(_, row)| arguments.iter().all(|word| row.0.contains(word)))
    {
        let mut row = std::process::Command::new(std::env::current_exe().unwrap());
        assert!(row.args(["--row", &index.to_string()]).status().unwrap().success());
    }
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    let result = black_box(work());
    let taken = started.elapsed();
    drop(result);
    taken
}

fn spread(times: impl Iterator<Item = Duration>) -> String {
    let mut times: Vec<_> = times.collect();
    times.sort();
    format!("median {:.2?}, worst {:.2?}", times[times.len() / 2], times[times.len() - 1])
}

/// The process's high-water mark, where the system tells it.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    kilobytes.map_or("unknown".into(), |kilobytes| format!("{:.0} MB", kilobytes * 1024.0 / 1e6))
}

fn game(text: &str) -> Game {
    Game::new(&Level::parse(text.as_bytes()).unwrap(), &Catalog::built_in()).unwrap()
}

/// Nothing can sleep in its first half second, so every box is awake and in contact.
fn awake_step() -> String {
    let steps = (0..10).flat_map(|_| {
        let mut game = game(&levels::pyramid(45));
        game.step();
        (0..25).map(move |_| time(|| game.step()))
    });
    spread(steps)
}

fn open_large() -> String {
    let (text, catalog) = (levels::huts(100_000), Catalog::built_in());
    let open = || {
        let level = Level::parse(text.as_bytes()).unwrap();
        assert!(level.problems(&catalog).is_empty());
        level
    };
    format!("{}, peak {}", spread((0..9).map(|_| time(open))), peak_memory())
}

fn pyramid() -> String {
    let mut game = game(&levels::pyramid(100));
    let taken = time(|| game.play(&[]));
    format!("ran {} steps (600 if it never slept) in {taken:.2?}, score {}", game.steps(), game.score())
}

/// A bird every few seconds keeps the 210 boxes awake nearly all the time.
fn scrub() -> String {
    let level =
        levels::pyramid(20).replace(" 0\n", " 0 health=none\n") + "birds 12\npig 0 -900 0 body=static\n";
    let shots: Vec<_> = (0..12).map(|index| Shot::new(20.0 + 3.0 * f64::from(index), 1.0)).collect();
    let mut seek = benchmarks::scrubber(game(&level), &shots, 3600);
    format!("{}, peak {}", spread((0..3600).rev().map(|step| time(|| seek(step)))), peak_memory())
}

//! Measures the speed and memory targets of docs/dev/performance.md: `cargo bench`, or
//! `cargo bench -- WORD` for the rows whose names have that word.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::unwrap_used)]

mod analysis;
#[cfg(feature = "box2d")]
mod box2d;
mod commands;
mod editor;
mod levels;
mod live;
mod media;
mod people;
mod playtests;
mod puzzles;
mod statistics;
mod stepping;

use std::hint::black_box;
use std::time::{Duration, Instant};

use topple::{Catalog, Game, Level};

type Measure = fn() -> String;

/// Each gets a process of its own, so that one's memory does not count against the next.
const ROWS: &[(&str, Measure)] = &[
    ("step with 1,000 awake boxes (target 4 ms)", stepping::awake_step),
    ("open 100,000 objects (target 150 ms, 60 MB)", open_large),
    ("pyramid of 5,050 boxes", stepping::pyramid),
    ("scrub a 60 s run of 200 bodies (target 16 ms)", stepping::scrub),
    ("stability of 100 objects (target 50 ms)", analysis::stability),
    ("first solution of each level (target median 1 s, worst 10 s)", analysis::first_solutions),
    (
        "solve published puzzles (target all of tools, 9 in 10 of phyre; medians 1 s and 10 s)",
        puzzles::solving,
    ),
    ("live rating of each level (target medians 0.5 s and 2 s)", live::rating),
    ("live check --solve (target 3 shot maps, and 1 s again)", live::check),
    ("live Levels with 20 levels (target 10 s, and 1 s after a restart)", live::levels_view),
    ("tuning by ranges, to a low and a high target (target 9 in 10, median 15 s)", analysis::tuning),
    ("ten variations (target 60 s)", analysis::variations),
    ("players against people with slingshots", people::with_slingshots),
    ("players against people with pieces (target correlation 0.8, error 0.10)", people::with_pieces),
    ("steps against random shots (target 5× fewer)", analysis::against_random),
    ("check 1,000 Science Birds levels of 25 blocks (target 100 a second)", analysis::corpus),
    ("561-shot map against plain runs (target 2× less)", analysis::map),
    (
        "open and save 100,000 objects against Tiled (target 10× less time, no more memory)",
        commands::against_tiled,
    ),
    ("editor frame with a screenful in view (target 4 ms, and 2× that of 1,000)", editor::screenful),
    ("editor frame with all 100,000 in view (target 16 ms)", editor::all_in_view),
    ("editor changes 10,000 of 100,000 objects (target 50 ms)", editor::bulk_edits),
    ("effects and sound in a frame of the shipped levels (target 4 ms)", editor::effects),
    ("the player's own work in a frame, on a phone's screen (target 4 ms)", editor::player_frames),
    ("editor left idle", editor::idle),
    ("editor starts Play on 10,000 objects (target 100 ms)", editor::pressing_play),
    ("editor with 355 × 123 tiles and 500 objects (target 16 ms)", editor::tiles),
    ("step against bare rapier (target 1.15×)", stepping::against_bare_rapier),
    ("step asleep, 10,000 objects against 100 (target 3×)", stepping::sleeping),
    ("step with 1,000 enemies (target 4 ms)", stepping::swarm),
    ("rules in a step of the shipped levels (target 5%)", puzzles::cost_on_shipped_levels),
    (
        "rules on names that match many objects (target: no growth with their square)",
        puzzles::cost_with_many_matches,
    ),
    ("replay people's moves in puzzles (target 80% of wins, 85% of losses)", puzzles::peoples_moves),
    #[cfg(feature = "box2d")]
    ("shots a second against Box2D (target 1.2×)", box2d::shots_a_second),
    (
        "check 2,000 attempts of a play-test (target 30 s), and bundle (target 2 s)",
        playtests::check_and_bundle,
    ),
    ("memory with 200 backdrops in 4K (target 500 MB, and no growth with their number)", media::backdrops),
    ("memory of sim beside nine minutes of music (target no more than without)", media::sim_with_music),
    ("check a sponge of tiles", commands::sponge),
    ("trace a picture of 4,096 px a side (target 1 s)", commands::trace),
    (
        "commands on 100 to 100,000 objects (target 12× for each ten times; to 10,000 for the physics)",
        commands::scaling,
    ),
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
    let times: Vec<_> = times.collect();
    format!("median {:.2?}, worst {:.2?}", median(times.iter().copied()), times.iter().max().unwrap())
}

/// The process's high-water mark, where the system tells it.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    kilobytes.map_or("unknown".into(), |kilobytes| format!("{:.0} MB", kilobytes * 1024.0 / 1e6))
}

fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[times.len() / 2]
}

/// Of all this process's threads, where Linux tells it.
fn cpu_time() -> Duration {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let reports = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
    Duration::from_nanos(reports.filter_map(|report| report.split(' ').next()?.parse::<u64>().ok()).sum())
}

fn game(text: &str) -> Game {
    Game::new(&Level::parse(text.as_bytes()).unwrap(), &Catalog::built_in()).unwrap()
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

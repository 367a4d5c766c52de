//! How soon the verdicts come, for the slingshot levels and the puzzles in `levels/`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use topple::benchmarks;

use crate::puzzles::{WORLDS, read_game};
use crate::{spread, time};

fn levels_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")
}

fn slingshot_files() -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| levels_folder().join(format!("level{number}.txt"))).take_while(|path| path.exists())
}

fn puzzle_files() -> impl Iterator<Item = PathBuf> {
    WORLDS
        .iter()
        .flat_map(|world| std::fs::read_dir(levels_folder().join(world)).unwrap())
        .map(|file| file.unwrap().path())
}

/// From the start of the work. The editor first waits 0.12 s for the edits to pause.
pub fn rating() -> String {
    let measure = |path: PathBuf| {
        let (game, started, mut figures) = (read_game(&path), Instant::now(), Vec::new());
        benchmarks::won_by_attempt(&game, |margin| figures.push((started.elapsed(), margin)));
        [
            figures[0].0,
            figures.iter().find(|(_, margin)| *margin <= 0.05).or(figures.last()).unwrap().0,
            started.elapsed(),
        ]
    };
    let times: Vec<_> = slingshot_files().chain(puzzle_files()).map(measure).collect();
    let [first, sharp, whole] = [0, 1, 2].map(|stage| spread(times.iter().map(|times| times[stage])));
    format!("first figure {first}; ±0.05 {sharp}; with retries {whole}")
}

/// On one thread, so that its time is its CPU time.
fn run(cache: &Path, arguments: &[&str], level: &Path) -> Duration {
    let mut command = Command::new(env!("CARGO_BIN_EXE_topple"));
    command.args(arguments).arg(level).env("TOPPLE_CACHE", cache).stdout(Stdio::null());
    time(|| assert!(command.status().unwrap().success()))
}

pub fn check() -> String {
    let cache = tempfile::tempdir().unwrap();
    let in_maps = |path: PathBuf| {
        let check = run(cache.path(), &["check", "--solve", "--jobs", "1"], &path);
        check.div_duration_f64(run(cache.path(), &["map", "--jobs", "1"], &path))
    };
    let mut ratios: Vec<_> = slingshot_files().par_bridge().map(in_maps).collect();
    ratios.sort_by(f64::total_cmp);
    let [first, again] = [(); 2].map(|()| run(cache.path(), &["check", "--solve"], &levels_folder()));
    format!(
        "a slingshot level takes {:.1} shot maps, and {:.1} at worst; the other levels {first:.1?}; all of them again {again:.2?}",
        ratios[ratios.len() / 2],
        ratios[ratios.len() - 1]
    )
}

/// For 20 levels, every second one a slingshot's.
pub fn levels_view() -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    for (index, path) in slingshot_files().take(10).chain(puzzle_files().step_by(2)).enumerate() {
        std::fs::copy(path, folder.path().join(format!("levels/{index}.txt"))).unwrap();
    }
    let open = || benchmarks::time_of_levels_view(folder.path(), &folder.path().join("cache"));
    let ([rough, sharp], [_, again]) = (open(), open());
    format!("rough {rough:.2?}, sharp {sharp:.1?}; after a restart {again:.2?}")
}

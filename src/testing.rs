//! What the unit tests of every folder share.

use proptest::test_runner::{Config, RngSeed};

use crate::{Catalog, Game, Level};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x70_77_1e), failure_persistence: None, ..Config::default() }
}

pub const HUT: &str = include_str!("../levels/level1.txt");

pub fn level(text: &str) -> Level {
    Level::parse(text.as_bytes()).unwrap()
}

pub fn game(text: &str) -> Game {
    Game::new(&level(text), &Catalog::built_in()).unwrap()
}

pub fn doc(page: &str) -> String {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    std::fs::read_to_string(path).unwrap().replace('\r', "")
}

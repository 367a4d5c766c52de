//! What the unit tests of every folder share.

use proptest::test_runner::{Config, RngSeed};

use crate::runtime::prefab::PrefabFile;
use crate::{Catalog, Game, Level};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x70_77_1e), failure_persistence: None, ..Config::default() }
}

pub const HUT: &str = include_str!("../levels/level1.txt");

pub fn level(text: &str) -> Level {
    Level::parse(text.as_bytes()).unwrap()
}

/// The built-in catalog, with a project's prefab file over it.
pub fn catalog(text: &str) -> Catalog {
    Catalog::with_files(&[PrefabFile::read("mine.ron".into(), text.as_bytes()).unwrap()])
}

pub fn game(text: &str) -> Game {
    Game::new(&level(text), &Catalog::built_in()).unwrap()
}

/// 2,100 boxes that hang in the air, far above all else.
pub fn crowd() -> String {
    let boxes = (0..2100).map(|index| (index % 10 * 100, 1000 + index / 10 * 100));
    boxes.map(|(x, height)| format!("wood-box {x} -{height} 0 gravity_scale=0\n")).collect()
}

pub fn doc(page: &str) -> String {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    std::fs::read_to_string(path).unwrap().replace('\r', "")
}

/// Takes `steps` with no input, and returns what happened.
pub fn run(game: &mut Game, steps: u32) -> Vec<crate::runtime::game::Event> {
    let step = |_| {
        game.step();
        game.world().events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

/// Of the living object with this `id`.
pub fn body<'a>(game: &'a Game, id: &str) -> crate::runtime::physics::Body<'a> {
    game.world().living().find(|(entity, _)| entity.spec.id.as_deref() == Some(id)).unwrap().1
}

/// Each of `tries` has a level's key, its text and shots.
pub fn scripted_results(tester: &str, tries: &[(&str, &str, &str)]) -> crate::playback::playtest::Results {
    let levels: Vec<_> = tries.iter().map(|(_, text, _)| level(text)).collect();
    let shots = |text: &str| text.split(' ').map(|shot| shot.parse().unwrap()).collect();
    let tries: Vec<_> =
        tries.iter().zip(&levels).map(|((key, _, text), level)| (*key, level, shots(text))).collect();
    crate::playback::playtest::Results::scripted(tester, &tries)
}

//! What the unit tests of every folder share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::runtime::prefab::PrefabFile;
use crate::runtime::syntax::Value;
use crate::storage::catalog_with;
use crate::{Catalog, Game, Level};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x70_77_1e), failure_persistence: None, ..Config::default() }
}

/// Any text, and most often one made of what some format gives a meaning to.
pub fn awkward_text() -> impl Strategy<Value = String> {
    const WORDS: &str = r#"a b far é Ã© İ ǅ ж 日本 😀 none None true world birds Some r x y 0 1 007 1,5 1,040 1e3 5px -2.50
        @layer @joint z=1 // /* */ #! <<<<<<< ======= \n \u{0} \" &amp; &#10; ]]> <Pig"#;
    let part = prop_oneof![
        prop::sample::select(WORDS.split_whitespace().collect::<Vec<_>>()).prop_map(str::to_owned),
        "[ \"'“”„‘’#=,;:\\\\@()\\[\\]{}<>&/°−\t\n\r\\x00\\x1A\\x1B\\x7F\u{85}\u{A0}\u{200B}\u{2028}\u{FEFF}\u{FFFF}]",
        " ",
    ];
    prop_oneof![9 => prop::collection::vec(part, 0..6).prop_map(|parts| parts.concat()), 1 => any::<String>()]
}

/// A value of any kind, with [`awkward_text`] for its text.
pub fn any_value() -> impl Strategy<Value = Value> {
    let plain = prop_oneof![
        1 => Just(Value::None),
        1 => any::<bool>().prop_map(Value::Flag),
        1 => (-1e12..1e12).prop_map(Value::Number),
        2 => (-200..2000_i32).prop_map(|whole| Value::Number(whole.into())),
        4 => awkward_text().prop_map(|text| Value::text(&text)),
    ];
    plain.prop_recursive(3, 12, 4, |inner| {
        let items = prop::collection::vec(inner.clone(), 0..5);
        let entry = (awkward_text().prop_map(|key| key.to_lowercase().into()), inner);
        prop_oneof![
            items.clone().prop_map(Value::Tuple),
            items.prop_map(Value::List),
            prop::collection::vec(entry, 1..3).prop_map(Value::Record),
        ]
    })
}

pub const HUT: &str = include_str!("../levels/level1.txt");

pub fn level(text: &str) -> Level {
    Level::parse(text.as_bytes()).unwrap()
}

/// The built-in catalog, with a project's prefab file over it.
pub fn catalog(text: &str) -> Catalog {
    catalog_with(&[PrefabFile::read("mine.ron".into(), text.as_bytes()).unwrap()])
}

pub fn game(text: &str) -> Game {
    Game::new(&level(text), &Catalog::built_in()).unwrap()
}

/// 2,100 boxes that hang in the air, far above all else.
pub fn far_boxes() -> String {
    let boxes = (0..2100).map(|index| (index % 10 * 100, 1000 + index / 10 * 100));
    boxes.map(|(x, height)| format!("wood-box {x} -{height} 0 gravity_scale=0\n")).collect()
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

/// A falling ball must be caught by a shelf, over a zone.
pub const PLACING: &str = "@level rules=puzzle start=after-moves turn_limit=3\n@win any ball in spot for=1\n\
    @lose any ball touches ground text=\"It fell\"\nball 600 200 0 restitution=0\n\
    ledge 600 400 0 id=spot sensor=true size=(200,160)\nledge 1400 100 0 id=shelf size=(160,20) tray=true\n";

/// A swinging sweet must be let go so that it lands in a zone.
pub const CUTTING: &str = "@level rules=puzzle turn_limit=3\n@win any sweet touches spot\n\
    @lose any sweet touches ground text=\"It fell\"\nwood-box 400 200 0 id=sweet radius=15 health=none\n\
    @joint rope sweet world anchor_b=(200,-50) id=string cut=true\nledge 900 620 0 id=spot sensor=true size=(240,30)\n";

/// A lever takes away the box that a pig is in.
pub const LOCKED: &str = "@level turn_limit=3\nbirds 1\n@when any lever tapped do destroy cover\n\
    ledge 700 560 0 id=cover size=(160,160)\npig 700 600 0 body=static health=1\nlever 100 608 0 id=lever\n";

/// A chute must send a falling ball into a basket. Both have ranges.
pub const CATCHING: &str = "@level rules=puzzle start=after-moves turn_limit=4\n@win any ball in basket\n\
    @lose any ball touches ground\nball 500 300 0\nbasket 640 600 0\nchute 1400 100 25 id=chute tray=true\n\
    @vary basket x 600 860\n@vary basket width 70 200\n@vary chute width 60 300\n";

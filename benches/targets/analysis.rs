//! The targets for stability, the solver, the shot map, the rating and the tuner.

use rayon::prelude::*;
use topple::{Catalog, Game, Level, Outcome, Shot, benchmarks};

use super::{game, levels, spread, time};

const RANDOM_ATTEMPTS: u32 = 2000;
pub const HUT: &str = include_str!("../../levels/level1.txt");

pub fn shipped_texts() -> impl Iterator<Item = String> {
    (1..).map_while(|number| {
        std::fs::read_to_string(format!("{}/levels/level{number}.txt", env!("CARGO_MANIFEST_DIR"))).ok()
    })
}

fn shipped() -> impl Iterator<Item = (u32, Game)> {
    (1..).zip(shipped_texts().map(|text| game(&text)))
}

/// Seeded numbers from 0 to 1.
pub fn random_shares(seed: u32) -> impl FnMut() -> f64 {
    let mut state = u64::from(seed).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f64 / f64::from(1 << 24)
    }
}

/// The shipped levels that have ranges, each with a low and a high difficulty that those allow.
const RANGED: [(&str, [f64; 2]); 9] = [
    ("level5", [0.2, 0.8]),
    ("level7", [0.2, 0.8]),
    ("playroom/mind-the-gap", [0.2, 0.8]),
    ("playroom/up-and-over", [0.3, 0.8]),
    ("playroom/a-good-turn", [0.48, 0.75]),
    ("temple/the-moving-plinth", [0.45, 0.7]),
    ("pond/the-swing", [0.35, 0.78]),
    ("pond/up-and-away", [0.42, 0.74]),
    ("harvest/pumpkin-picking", [0.1, 0.6]),
];

fn shipped_level(name: &str) -> Level {
    Level::parse(&std::fs::read(format!("{}/levels/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap())
        .unwrap()
}

pub fn tuning() -> String {
    let (mut times, mut missed) = (Vec::new(), Vec::new());
    for (name, targets) in &RANGED {
        let results = benchmarks::tune(&shipped_level(name), targets);
        for (target, (is_reached, taken)) in targets.iter().zip(results) {
            times.push(taken);
            missed.extend((!is_reached).then(|| format!("{name} to {target}")));
        }
    }
    format!(
        "{} of {} reached, {}; missed: {missed:?}",
        times.len() - missed.len(),
        times.len(),
        spread(times.into_iter())
    )
}

pub fn variations() -> String {
    let made = RANGED.map(|(name, span)| (name, benchmarks::vary(&shipped_level(name), 10, span)));
    let each = made.map(|(name, (is_reached, shared, taken))| {
        format!("{name} {taken:.0?}, reached {is_reached}, {shared} shared")
    });
    format!("{}; {}", spread(made.iter().map(|(_, made)| made.2)), each.join("; "))
}

pub fn stability() -> String {
    let measure = |text: String| {
        let (level, catalog) = (Level::parse(text.as_bytes()).unwrap(), Catalog::built_in());
        format!(
            "stands {}, {}",
            benchmarks::review(&level, &catalog),
            spread((0..20).map(|_| time(|| benchmarks::review(&level, &catalog))))
        )
    };
    format!("{}; {}", measure(levels::huts(100)), measure(levels::huts(100).replace(" 590 0", " 590 25")))
}

pub fn first_solutions() -> String {
    spread(shipped().map(|(_, game)| time(|| benchmarks::first_win(&game).unwrap())))
}

/// Each attempt shoots all the level's birds, uniformly over the circle and the powers.
pub fn against_random() -> String {
    let compare = |(number, start): (u32, Game)| {
        let attempts = (0..RANDOM_ATTEMPTS).into_par_iter().map(|attempt| {
            let (mut game, mut share) = (start.clone(), random_shares(attempt));
            game.play(&[(); 10].map(|()| Shot::new(360.0 * share(), 0.15 + 0.85 * share())));
            (u32::from(game.outcome() == Outcome::Won), u64::from(game.steps()))
        });
        let (wins, steps) = attempts.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let ratio = steps as f64 / f64::from(wins.max(1)) / benchmarks::first_win(&start).unwrap().1 as f64;
        let bound = if wins == 0 { "over " } else { "" };
        (wins * 100 < RANDOM_ATTEMPTS)
            .then(|| format!("level{number} {bound}{ratio:.1}× ({wins} wins in {RANDOM_ATTEMPTS})"))
    };
    shipped().filter_map(compare).collect::<Vec<_>>().join(", ")
}

pub fn map() -> String {
    let (hut, shots) = (HUT, grid());
    let plain = (0..3)
        .map(|_| {
            time(|| {
                for shot in shots.iter() {
                    game(hut).play(&[*shot]);
                }
            })
        })
        .min()
        .unwrap();
    let short = (0..3).map(|_| time(|| benchmarks::map_scores(&game(hut), &shots))).min().unwrap();
    format!("{short:.2?} against {plain:.2?}, {:.2}× less", plain.div_duration_f64(short))
}

/// The whole command, with every third level falling.
pub fn corpus() -> String {
    const LEVELS: u32 = 1000;
    let folder = tempfile::tempdir().unwrap();
    for number in 0..LEVELS {
        std::fs::write(folder.path().join(format!("{number}.xml")), levels::science_birds(number)).unwrap();
    }
    let mut check = std::process::Command::new(env!("CARGO_BIN_EXE_topple"));
    let mut report = String::new();
    let taken = time(|| {
        report =
            String::from_utf8(check.args(["check", "--json"]).arg(folder.path()).output().unwrap().stdout)
                .unwrap()
    });
    format!(
        "{:.0} a second, {} standing",
        f64::from(LEVELS) / taken.as_secs_f64(),
        report.matches("\"stable\":true").count()
    )
}

/// The 561 shots that Box2D's reference results are of.
pub fn grid() -> Vec<Shot> {
    (0..=50)
        .flat_map(|angle| {
            (10..=20).map(move |power| Shot::new(1.5 * f64::from(angle), f64::from(power) / 20.0))
        })
        .collect()
}

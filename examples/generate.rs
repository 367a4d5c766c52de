//! Makes random towers, and prints only the levels that stand and that the solver wins:
//! `cargo run --release --example generate --no-default-features`.

use topple::{Catalog, Game, Level};

const WANTED: usize = 3;
const BUDGET: usize = 600;
const MATERIALS: [&str; 3] = ["wood", "stone", "glass"];

fn towers(seed: u64) -> String {
    let mut state = seed;
    let mut below = |limit: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % limit
    };
    let mut text = format!("@level title=\"Towers {seed}\"\nbirds 2\n");
    for middle in [800, 1100] {
        for storey in 0..=below(3) {
            let (floor, material) = (640 - 120 * storey, MATERIALS[below(3) as usize]);
            // Some of these lean too far to stand.
            let x = middle + below(60);
            for side in [x - 60, x + 60] {
                text += &format!("{material}-post {side} {} 0\n", floor - 50);
            }
            text += &format!("{material}-plank {x} {} 0\n", floor - 110);
            if storey == 0 || below(2) == 0 {
                text += &format!("pig {x} {} 0\n", floor - 22);
            }
        }
    }
    text
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (catalog, mut kept) = (Catalog::built_in(), 0);
    for seed in 1.. {
        let text = towers(seed);
        let game = Game::new(&Level::parse(text.as_bytes())?, &catalog)?;
        let Some(shots) = game.stands().then(|| game.solve(BUDGET)).flatten() else {
            eprintln!("seed {seed} is dropped");
            continue;
        };
        let shots: Vec<String> = shots.iter().map(ToString::to_string).collect();
        println!("{text}@solution {}\n", shots.join(" "));
        kept += 1;
        if kept == WANTED {
            break;
        }
    }
    Ok(())
}

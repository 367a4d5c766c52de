//! Makes random towers, and prints only the levels that stand and that the solver wins:
//! `cargo run --release --example generate --no-default-features`.

use topple::{Catalog, Game, Level, ReadError};

const WANTED: usize = 3;
const BUDGET: usize = 600;
const MATERIALS: [&str; 3] = ["wood", "stone", "glass"];

fn towers(seed: u64) -> Result<Level, ReadError> {
    let mut state = seed;
    let mut below = |limit: u32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as u32 % limit
    };
    let mut level = Level::default();
    level.set_setting("title", &*format!("Towers {seed}"))?;
    level.set_birds(["bird"; 2])?;
    for middle in [800, 1100] {
        for storey in 0..=below(3) {
            let (floor, material) = (f64::from(640 - 120 * storey), MATERIALS[below(3) as usize]);
            // Some of these lean too far to stand.
            let x = f64::from(middle + below(60));
            for side in [x - 60.0, x + 60.0] {
                level.add_object(&format!("{material}-post"), [side, floor - 50.0], 0.0)?;
            }
            level.add_object(&format!("{material}-plank"), [x, floor - 110.0], 0.0)?;
            if storey == 0 || below(2) == 0 {
                level.add_object("pig", [x, floor - 22.0], 0.0)?;
            }
        }
    }
    Ok(level)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (catalog, mut kept) = (Catalog::built_in(), 0);
    for seed in 1.. {
        let mut level = towers(seed)?;
        let game = Game::new(&level, &catalog)?;
        let Some(shots) = game.stands().then(|| game.solve(BUDGET)).flatten() else {
            eprintln!("seed {seed} is dropped");
            continue;
        };
        level.set_solution(&shots)?;
        println!("{}", String::from_utf8(level.to_bytes())?);
        kept += 1;
        if kept == WANTED {
            break;
        }
    }
    Ok(())
}

//! A game loop with no window: `cargo run --example headless --no-default-features`.

use topple::{Catalog, Game, Input, Level, Outcome, Shot};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = Level::parse(include_bytes!("../levels/level1.txt"))?;
    let mut game = Game::new(&level, &Catalog::built_in())?;

    while game.outcome() == Outcome::Playing {
        if game.is_ready_to_shoot() {
            game.input(Input::Shoot(Shot::new(12.0, 1.0)));
        }
        game.step();

        // A real game would draw every body here, sixty times a second.
        if game.steps().is_multiple_of(30) {
            for bird in game.bodies().filter(|body| body.prefab == "bird") {
                println!("step {}: the bird is at {:.0?}", game.steps(), bird.position);
            }
        }
    }
    println!("{:?}, with a score of {}", game.outcome(), game.score());
    Ok(())
}

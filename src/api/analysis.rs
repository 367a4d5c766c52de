//! The analysis as the library offers it.

use crate::analysis::{Cancellation, Solver, Stability};
use crate::runtime::game::Game;
use crate::runtime::level::Shot;

impl Game {
    /// Whether every object stays in its place for ten seconds with no shot, those marked `moves`
    /// aside. Ask a game that has not started; it is left as it is.
    pub fn stands(&self) -> bool {
        Stability::of(&mut self.clone(), &Cancellation::default()).is_stable()
    }

    /// The first win found by simulating at most `budget` shots, on all cores. `None` does not
    /// prove that there is no win, and is all that a level with goals, switches or moves of its own gets. Ask a game that has not started; it is left as it is.
    ///
    /// ```
    /// # use topple::{Catalog, Game, Level, Outcome};
    /// let mut game = Game::new(&Level::parse(b"pig 900 618 0")?, &Catalog::built_in())?;
    /// let shots = game.solve(500).ok_or("no solution found")?;
    /// game.play(&shots);
    /// assert_eq!(game.outcome(), Outcome::Won);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, budget: usize) -> Option<Vec<Shot>> {
        if !self.is_plain_slingshot() {
            return None;
        }
        let solution =
            Solver::new(self, budget, &Cancellation::default()).first_win_only().solve(&[], |_| {});
        solution.solved.then_some(solution.shots)
    }
}

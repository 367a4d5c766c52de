//! The analysis as the library offers it.

use pollster::FutureExt as _;

use crate::analysis::{Cancellation, Solver, Stability, Trials};
use crate::runtime::game::Game;
use crate::runtime::level::{Move, Shot};

impl Game {
    /// Whether every object stays in its place for ten seconds with no shot, those marked `moves`
    /// aside. Ask a game that has not started; it is left as it is.
    pub fn stands(&self) -> bool {
        Stability::of(&mut self.clone(), &Cancellation::default()).is_stable()
    }

    /// As [`Self::solve_moves`], for a level that is won by shots alone. `None` if the win takes another move.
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
        self.solve_moves(budget)?.iter().map(Move::shot).collect()
    }

    /// The first win found in at most `budget` tries, on all cores. `None` does not prove that there is no win, and is
    /// all that a game with no moves gets. Ask a game that has not started; it is left as it is.
    ///
    /// ```
    /// # use topple::{Catalog, Game, Level};
    /// let level = Level::parse(b"@level rules=puzzle\n@win all a gone\nwood-box 600 615 0 id=a on_tap=remove")?;
    /// let moves = Game::new(&level, &Catalog::built_in())?.solve_moves(100).ok_or("no solution found")?;
    /// assert_eq!(moves[0].target(), Some("a"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_moves(&self, budget: usize) -> Option<Vec<Move>> {
        let (trials, cancellation) = (self.puzzle().map(|_| Trials::new(self))?, &Cancellation::default());
        let solution =
            Solver::new(&trials, budget, cancellation).first_win_only().solve(&[], |_| {}).block_on();
        solution.solved.then_some(solution.moves)
    }
}

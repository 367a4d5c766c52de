//! Results that a script has played, and no person, for tests and benchmarks.

use super::{Attempt, Label, Results, Tester, version_of};
use crate::playback::{LevelRef, Script, Timeline};
use crate::runtime::game::Game;
use crate::runtime::level::{Level, Move};
use crate::storage::built_in_catalog;

impl Results {
    /// Of the game whose id is "test". Each of `tries` has a level's key, the level and moves, and takes ten seconds.
    pub fn scripted(tester: &str, tries: &[(&str, &Level, Vec<Move>)]) -> Self {
        let attempt = |((key, level, shots), number): (&(&str, &Level, Vec<Move>), u32)| {
            let mut timeline =
                Timeline::new(Game::despite_errors(level, built_in_catalog()), Some(Script::new(shots)));
            while timeline.is_scripted() {
                timeline.advance();
            }
            let version = version_of(level, built_in_catalog());
            Attempt::of(
                Label {
                    id: number.to_string(),
                    number,
                    level: LevelRef { key: (*key).into(), generation: 0, version },
                },
                &timeline,
                10.0,
            )
        };
        let tester = Tester { id: tester.into(), name: format!("Script {tester}"), ..Tester::default() };
        Self {
            game: "test".into(),
            title: "Test".into(),
            tester,
            attempts: tries.iter().zip(1..).map(attempt).collect(),
        }
    }
}

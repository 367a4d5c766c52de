//! A game's status in words, for whoever shows it.

use std::sync::Arc;

use super::GoalLine;
use super::puzzle_hud::{of_puzzle, saying};
use crate::runtime::game::Game;
use crate::runtime::game::rules::{Status, chase, hockey, runner, sandbox};
use crate::runtime::physics::STEP_SECONDS;
use crate::runtime::prefab::Spec;
use crate::runtime::syntax::{counted, grouped};

/// What to tell the player.
#[derive(Clone, Debug, Default)]
pub struct Hud {
    /// What is left to play with, next first.
    pub supplies: Vec<Arc<Spec>>,
    /// Words beside the supplies.
    pub supplies_note: String,
    /// The score or the time, in large type.
    pub headline: String,
    pub gauge: Option<Gauge>,
    pub goals: Vec<GoalLine>,
    /// Of the moves other than shots, if they are limited.
    pub moves_left: String,
    /// If time matters to a puzzle.
    pub clock: String,
    /// What a switch has just said.
    pub said: String,
    /// What the game waits for, or what has just happened, over the middle of the view.
    pub message: String,
    /// Under "Level won" or "Level lost".
    pub summary: String,
    /// What can be done now, with the keys, for a designer.
    pub hint: String,
    /// Nothing happens until a press, which `message` asks for.
    pub waits_for_press: bool,
    /// In a race, the direction that sprints: 1 is to the right. The other one waits.
    pub ahead: Option<f64>,
    /// The level lacks a piece, and the sandbox stands in for its rule set.
    pub is_stand_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gauge {
    pub label: &'static str,
    /// From 0, empty, to 1.
    pub fraction: f64,
}

impl Hud {
    pub fn of(game: &Game) -> Self {
        let hud = match game.rules().status() {
            Status::Puzzle(status) => of_puzzle(status, game),
            Status::Sandbox(status) => of_sandbox(status, game.score()),
            Status::Hockey(status) => of_hockey(status),
            Status::Chase(status) => of_chase(status, game.score()),
            Status::Runner(status) => of_runner(status, game.score()),
        };
        Self { said: saying(game.world()).map(ToString::to_string).unwrap_or_default(), ..hud }
    }
}

fn of_sandbox(status: sandbox::Status, score: u64) -> Hud {
    let message = status.missing.map(|missing| {
        let names: Vec<_> = missing.iter().map(|requirement| requirement.name).collect();
        let needs = if names.is_empty() { "a start that spawns something" } else { &names.join(", ") };
        format!("To be played, this level needs {needs}")
    });
    Hud {
        headline: if score > 0 { grouped(score) } else { String::new() },
        is_stand_in: message.is_some(),
        message: message.unwrap_or_default(),
        hint: "Click to drop a box, Space for a ball. Drag a body to pull it.".into(),
        ..Hud::default()
    }
}

fn of_hockey(hockey::Status { state, goals, goals_to_win, missile_charge }: hockey::Status) -> Hud {
    use hockey::State;
    let message = match state {
        State::Ready => "Tap to serve",
        State::Goal { conceder: 0, .. } => "The computer scores",
        State::Goal { .. } => "Goal!",
        State::Rally { .. } | State::End(_) => "",
    };
    let missile = missile_charge.map_or("", |_| " Click, or press Space, to fire a missile at the puck.");
    Hud {
        supplies_note: format!("first to {goals_to_win}"),
        headline: format!("{} : {}", goals[0], goals[1]),
        gauge: missile_charge.map(|fraction| Gauge { label: "Missile", fraction }),
        message: message.into(),
        waits_for_press: state == State::Ready,
        hint: format!("Your pusher follows the pointer or the arrow keys.{missile}"),
        ..Hud::default()
    }
}

fn of_chase(chase::Status { state, bug, lives, score_to_win }: chase::Status, score: u64) -> Hud {
    use chase::State;
    let message = match state {
        State::Start => "Tap to start",
        State::Ready if lives < chase::LIVES => {
            &format!("Caught! You have {} left. Tap to go on.", counted(lives, "bug"))
        }
        State::Ready => "Tap to go",
        State::Play | State::GameOver(_) => "",
    };
    Hud {
        supplies: vec![bug; lives],
        headline: format!("{score} / {score_to_win}"),
        message: message.into(),
        summary: if lives == 0 { "Caught for the last time" } else { "" }.into(),
        waits_for_press: matches!(state, State::Start | State::Ready),
        hint: "Lead the bug to food with the pointer. Enemies head for where it is going.".into(),
        ..Hud::default()
    }
}

fn of_runner(
    runner::Status { state, steps, rival_step, energy, runs_right }: runner::Status,
    score: u64,
) -> Hud {
    use runner::State;
    let time = |steps: u32, decimals: usize| format!("{:.decimals$} s", f64::from(steps) * STEP_SECONDS);
    let (headline, summary) = match (state, rival_step, grouped(score)) {
        (State::Ready | State::Running, ..) => (time(steps, 1), String::new()),
        (State::Finished { step }, Some(rival), _) if step > rival => {
            (time(step, 1), format!("The rival was {} faster", time(step - rival, 2)))
        }
        (State::Finished { step }, Some(rival), score) => {
            (time(step, 1), format!("{} ahead, with {score} points", time(rival - step, 2)))
        }
        (State::Finished { step }, None, score) => (time(step, 1), format!("{score} points")),
        (State::Fallen, ..) => (String::new(), "The runner fell".into()),
        (State::Exhausted, ..) => (String::new(), "Out of energy".into()),
    };
    let [ahead, back] = if runs_right { ["Right", "Left"] } else { ["Left", "Right"] };
    Hud {
        supplies_note: rival_step.map(|step| format!("to beat: {}", time(step, 1))).unwrap_or_default(),
        headline,
        gauge: Some(Gauge { label: "Energy", fraction: energy }),
        message: if state == State::Ready { "Tap to start the race" } else { "" }.into(),
        summary,
        waits_for_press: state == State::Ready,
        ahead: Some(if runs_right { 1.0 } else { -1.0 }),
        hint: format!("Space jumps, grabs and lets go. Hold {ahead} to sprint, {back} to wait."),
        ..Hud::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::game::Action;
    use crate::runtime::level::Shot;
    use crate::testing::{HUT, game};

    #[test]
    fn the_words_follow_a_slingshot_game_to_its_end() {
        let mut game = game(HUT);
        assert_eq!(Hud::of(&game).supplies_note, "3 left");
        game.act(Action::Aim(Shot::new(12.0, 0.05)));
        assert!(Hud::of(&game).hint.starts_with("Pull further"));
        game.act(Action::Aim(Shot::new(12.0, 1.0)));
        assert_eq!(Hud::of(&game).hint, "Let go, or press Space, to shoot 12:1.");
        game.play(&[Shot::new(12.0, 1.0)]);
        assert_eq!(Hud::of(&game).summary, format!("{} and a bonus of 20,000", grouped(game.points())));
    }
}

//! The status of a puzzle or a slingshot level, in the level's own nouns.

use super::goals::{countdown, goal_lines};
use super::hud::Hud;
use super::lessons::taps_and_cuts;
use super::move_marks::{has_other_move, has_piece_to_place};
use crate::playback::words;
use crate::runtime::game::rules::puzzle::{Phase, Status};
use crate::runtime::game::{EntityId, Game, Outcome, Puzzle, ShotPhase, World};
use crate::runtime::level::{Test, steps_in};
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::prefab::{Spec, Zone};
use crate::runtime::syntax::{Name, counted, grouped};

/// What a switch says shows this long, and longer for each letter.
const SAYING_STEPS: u32 = 5 * STEPS_PER_SECOND / 2;
const STEPS_PER_LETTER: u32 = 3;
const MAX_LETTERS_TIMED: usize = 200;

/// What a switch has said, for as long as it takes to read.
pub fn saying(world: &World) -> Option<&Name> {
    let (text, age) = world.last_said()?;
    (age < SAYING_STEPS + STEPS_PER_LETTER * text.chars().take(MAX_LETTERS_TIMED).count() as u32)
        .then_some(text)
}

pub(super) fn of_puzzle(Status { phase, birds, bonus }: Status, game: &Game) -> Hud {
    let (score, is_plain) = (game.score(), game.is_plain_slingshot());
    let has_sling = is_plain || game.puzzle().is_some_and(Puzzle::has_birds);
    let bird = match game.rules().shot_phase() {
        ShotPhase::Flying { bird, .. } => Some(&*game.world().entity(bird).spec),
        _ => birds.first().map(|bird| &**bird),
    };
    let hints = [hint_on_shooting(phase, bird, game), hint_on_other_moves(game)];
    let summary = match game.outcome() {
        Outcome::Won if is_plain && bonus > 0 => {
            format!("{} and a bonus of {}", grouped(score - bonus), grouped(bonus))
        }
        Outcome::Won if is_plain => String::new(),
        _ => words::ending(game).unwrap_or_default(),
    };
    let moves_left = game.puzzle().and_then(Puzzle::other_moves_left);
    Hud {
        supplies_note: if has_sling { format!("{} left", birds.len()) } else { String::new() },
        supplies: birds.clone(),
        headline: if has_sling || score > 0 || has_points(game) { grouped(score) } else { String::new() },
        goals: goal_lines(game),
        moves_left: moves_left.map(|left| counted(left as usize, "move") + " left").unwrap_or_default(),
        clock: clock_of(game),
        message: countdown(game.world()).filter(|_| game.outcome() == Outcome::Playing).unwrap_or_default(),
        summary,
        hint: hints.join(" ").trim().into(),
        ..Hud::default()
    }
}

/// Whether points can be scored, or a rule asks for them.
fn has_points(game: &Game) -> bool {
    let world = game.world();
    let gives_points =
        |spec: &Spec| spec.points > 0 && (spec.health.is_some() || spec.behaviours.zone == Zone::Pickup);
    world.conditions().rules().iter().any(|rule| matches!(rule.rule.condition.test, Test::Score(_)))
        || (world.first_placed()..world.first_spawned())
            .any(|id| gives_points(&world.entity(EntityId(id as u32)).spec))
}

/// What is left of the time limit, or else the time so far if a goal asks about it.
fn clock_of(game: &Game) -> String {
    let steps = game.puzzle().and_then(Puzzle::ending).map_or(game.world().steps(), |ending| ending.step);
    let mut goals = game.world().conditions().rules().iter().filter(|rule| rule.rule.action().is_none());
    match game.settings().time_limit {
        Some(limit) => format!("{} s left", steps_in(limit).saturating_sub(steps).div_ceil(STEPS_PER_SECOND)),
        None if goals.any(|rule| matches!(rule.rule.condition.test, Test::Time(_))) => {
            format!("{} s", steps / STEPS_PER_SECOND)
        }
        None => String::new(),
    }
}

fn hint_on_shooting(phase: Phase, bird: Option<&Spec>, game: &Game) -> String {
    let Some(bird) = bird.filter(|_| !game.stands_still()).map(words::noun_of) else {
        let lacks_birds = game.is_plain_slingshot() && phase == Phase::Waiting && game.moves_made() == 0;
        return if lacks_birds { "This level has no birds." } else { "" }.into();
    };
    match phase {
        Phase::Waiting => format!("Drag the {bird} back and let go, or aim with the arrow keys."),
        Phase::Drawn(Some(shot)) => format!("Let go, or press Space, to shoot {shot}."),
        Phase::Drawn(None) => format!("Pull further, or let go to put the {bird} back."),
        Phase::Flying { can_tap: true } => format!("Click, or press Space, to use the {bird}'s ability."),
        Phase::Flying { .. } if has_other_move(game) => String::new(),
        Phase::Flying { .. } => "Click, or press Space, to hurry the rest of the turn.".into(),
        Phase::Over => String::new(),
    }
}

fn hint_on_other_moves(game: &Game) -> String {
    let [can_tap, can_cut] = taps_and_cuts(game).map(|has| has && !game.stands_still());
    let hints = [
        (has_piece_to_place(game), "Drag a piece from the tray."),
        (game.stands_still(), "Go starts the world."),
        (can_tap, "Click what has a dot."),
        (can_cut, "Swipe across scissors."),
    ];
    hints.iter().filter(|hint| hint.0).map(|hint| hint.1).collect::<Vec<_>>().join(" ")
}

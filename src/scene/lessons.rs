//! The controls of each game, in the words of the device in hand.

use std::borrow::Cow;

use super::move_marks::{has_piece_to_place, targets};
use crate::playback::words;
use crate::runtime::game::rules::{Status, hockey, puzzle, runner};
use crate::runtime::game::{Action, Game, ShotPhase};
use crate::runtime::prefab::{Ability, Role, Spec};
use crate::runtime::syntax::Choice as _;

/// One control. A player is told of it until they have used it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lesson {
    /// What remembers that it has been learnt.
    pub id: &'static str,
    /// For a finger.
    pub words: &'static str,
    /// The other way, on a keyboard.
    pub keys: &'static str,
}

const SPACE: &str = "Or press Space";
const ARROWS: &str = "Or use the arrow keys";
const CHOICE: &str = "Or choose with C, and press Space";

/// One of Topple's own sentences for a finger, as a mouse would have it.
pub fn for_mouse(words: &str) -> Cow<'_, str> {
    [("Tap ", "Click "), ("Drag to ", "Point to "), ("Swipe ", "Drag ")].into_iter().fold(
        words.into(),
        |words, (finger, mouse)| {
            if words.contains(finger) { words.replace(finger, mouse).into() } else { words }
        },
    )
}

impl Lesson {
    pub const SHOOT: Self =
        Self::new("shoot", "Pull back and let go to shoot", "Or aim with the arrow keys, and press Space");
    pub const PLACE: Self = Self::new(
        "place",
        "Drag a piece from the tray into the level",
        "Or Space takes it, the arrows move it, and Space puts it down",
    );
    pub const TURN: Self =
        Self::new("turn", "Drag the round handle to turn the piece", "Or use the wheel, or Z and X");
    pub const GO: Self = Self::new("go", "Press Go when you are ready", "Or press Enter");
    pub const TAP: Self = Self::new("tap", "Tap something that has a dot", CHOICE);
    pub const CUT: Self = Self::new("cut", "Swipe across the scissors to cut", CHOICE);
    pub const PUSH: Self = Self::new("hockey", "Drag to push the puck into the far goal", ARROWS);
    pub const MISSILE: Self = Self::new("missile", "Tap to fire a missile at the puck", SPACE);
    pub const LEAD: Self = Self::new("chase", "Drag to lead your bug to food", ARROWS);
    const HURRY: Self = Self::new("hurry", "Tap to hurry the end of a shot", SPACE);
    const JUMP: Self = Self::new("runner", "Tap to jump, to grab a hook and to let go", SPACE);
    const SPRINT: Self =
        Self::new("sprint", "Hold Sprint to run faster, or Wait to stop", "Or hold the arrow keys");
    const DROP: Self =
        Self::new("sandbox", "Tap to drop a box. Drag anything to pull it.", "Space drops a ball");

    const fn new(id: &'static str, words: &'static str, keys: &'static str) -> Self {
        Self { id, words, keys }
    }

    /// Those of the controls that can be used now, but for shooting.
    pub fn due_in(game: &Game) -> Vec<Self> {
        match game.rules().status() {
            Status::Puzzle(puzzle::Status { phase, .. }) => {
                let has_ability =
                    !matches!(phase, puzzle::Phase::Flying { can_tap: false } | puzzle::Phase::Over);
                let ability = Self::of_bird_in_play(game).filter(|_| has_ability && !game.stands_still());
                let [can_tap, can_cut] = taps_and_cuts(game).map(|has| has && !game.stands_still());
                let moves = [
                    (has_piece_to_place(game), Self::PLACE),
                    (game.stands_still(), Self::GO),
                    (can_tap, Self::TAP),
                    (can_cut, Self::CUT),
                ];
                those_that_apply(moves).chain(ability).collect()
            }
            Status::Sandbox(_) => vec![Self::DROP],
            Status::Hockey(status) => {
                those_that_apply([(true, Self::PUSH), (status.missile_charge.is_some(), Self::MISSILE)])
                    .collect()
            }
            Status::Chase(_) => vec![Self::LEAD],
            Status::Runner(_) => vec![Self::JUMP, Self::SPRINT],
        }
    }

    /// All the controls of a game, as it is at its `start`.
    pub fn all_of(start: &Game) -> Vec<Self> {
        let Status::Puzzle(puzzle::Status { birds, .. }) = start.rules().status() else {
            return Self::due_in(start);
        };
        let (tray, [can_tap, can_cut]) = (start.world().tray(), taps_and_cuts(start));
        let mut all: Vec<_> = those_that_apply([
            (!tray.is_empty(), Self::PLACE),
            (tray.iter().any(|piece| piece.spec.behaviours.turnable), Self::TURN),
            (start.stands_still(), Self::GO),
            (can_tap, Self::TAP),
            (can_cut, Self::CUT),
            (!birds.is_empty(), Self::SHOOT),
        ])
        .collect();
        let is_all_shots = all == [Self::SHOOT];
        for ability in birds.iter().filter_map(|bird| Self::of_ability(bird, start)) {
            all.extend((!all.contains(&ability)).then_some(ability));
        }
        all.extend(is_all_shots.then_some(Self::HURRY));
        all
    }

    /// The one that a player has learnt who does `action` in `game`, if that has any effect.
    pub fn of_action(action: Action, game: &Game) -> Option<Self> {
        match action {
            Action::Place(..) => Some(Self::PLACE),
            Action::Go => Some(Self::GO),
            Action::Tap(_) => Some(Self::TAP),
            Action::Cut(_) => Some(Self::CUT),
            Action::Steer(held) => {
                (held.x != 0.0 && game.rules().is_busy() && game.rules().follow().is_some())
                    .then_some(Self::SPRINT)
            }
            Action::Press(_) | Action::Trigger(_) => match game.rules().status() {
                Status::Puzzle(puzzle::Status { phase: puzzle::Phase::Flying { .. }, .. }) => {
                    Self::of_bird_in_play(game)
                }
                Status::Hockey(hockey::Status {
                    state: hockey::State::Rally { .. },
                    missile_charge: Some(_),
                    ..
                }) => Some(Self::MISSILE),
                Status::Runner(runner::Status { state: runner::State::Running, .. }) => Some(Self::JUMP),
                Status::Sandbox(_) => Some(Self::DROP),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether it is about a move other than a shot.
    pub fn is_of_move(self) -> bool {
        [Self::PLACE, Self::TURN, Self::GO, Self::TAP, Self::CUT].contains(&self)
    }

    /// Of the one in flight, or else the next.
    fn of_bird_in_play(game: &Game) -> Option<Self> {
        match game.rules().shot_phase() {
            ShotPhase::Flying { bird, .. } => Self::of_ability(&game.world().entity(bird).spec, game),
            _ => Self::of_ability(game.rules().next_bird()?, game),
        }
    }

    fn of_ability(bird: &Spec, game: &Game) -> Option<Self> {
        let is_pig = |id| words::noun_of(&game.world().entity(id).spec) == "pig";
        let words = match bird.behaviours.ability {
            Ability::Off => return None,
            Ability::Split => "Tap in flight to split",
            Ability::Boost => "Tap in flight to speed up",
            Ability::Explode => "Tap in flight to explode",
            Ability::Egg => "Tap in flight to drop an egg",
            Ability::Home if game.world().with_role(Role::Pig).any(is_pig) => "Tap in flight to seek a pig",
            Ability::Home => "Tap in flight to seek a target",
        };
        Some(Self::new(bird.behaviours.ability.name(), words, SPACE))
    }
}

fn those_that_apply<const N: usize>(lessons: [(bool, Lesson); N]) -> impl Iterator<Item = Lesson> {
    lessons.into_iter().filter_map(|(applies, lesson)| applies.then_some(lesson))
}

/// Whether there is something to tap, and something to cut, once the world runs.
pub(super) fn taps_and_cuts(game: &Game) -> [bool; 2] {
    let targets = targets(game, &|body| body.pose());
    let cuts = targets.iter().filter(|(action, _)| matches!(action, Action::Cut(_))).count();
    [targets.len() > cuts, cuts > 0]
}

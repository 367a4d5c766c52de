use std::collections::BTreeSet;
use std::sync::LazyLock;

use web_time::Instant;

use super::PlayerCommand;
use super::clock::StepClock;
use super::layout::{Layout, Surround};
use super::moves::{Gesture, Hand};
use super::playlist::{Entry, Playlist};
use super::presses::Occasion;
use super::pull::Pull;
use crate::media::sound::Sound;
use crate::playback::{Script, Timeline};
use crate::project::{LevelSource, Project, samples};
use crate::runtime::game::{Action, Game, Outcome, ShotPhase};
use crate::runtime::geometry::{Point, normal_degrees};
use crate::runtime::level::{Move, Shot};
use crate::scene::{
    Cues, GameCamera, Lesson, has_spent_bird, is_sure_to_win, is_winding_down, sound_of, takes_the_camera,
};
use crate::ui::Viewport;

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const AIM_STEP_DEGREES: f64 = 0.5;
const AIM_STEP_POWER: f64 = 0.01;
/// How much faster the dull end of a turn runs.
const HURRIED_SPEED: f64 = 6.0;
/// A win is watched for this long before the rest of its shot is hurried.
const WON_STEPS: u32 = 60;
/// The bands creak this many times in a full pull.
const CREAKS: f64 = 7.0;
/// A frame stops stepping after this long, so that a heavy level slows down and stays responsive.
const MAX_STEPPING_SECONDS: f32 = 0.1;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Drag {
    #[default]
    None,
    Playing,
    Pulling(Pull),
    /// A finger came down here. It is a tap only if it lifts again without steering.
    Tapping(egui::Pos2),
    /// It moves the view, and was last here.
    Panning(egui::Pos2),
    Making(Gesture),
}

/// What the pointer and the keys are in the middle of.
#[derive(Default)]
pub(super) struct HeldInput {
    pub drag: Drag,
    /// The pointer has moved since the level began.
    pub has_pointed: bool,
    /// How far the player has steered, on screen.
    pub steered: f32,
    /// The pointer's place in the level.
    pub pointer_at: Option<Point>,
    /// The keys that were last held, until the pointer moves.
    pub keys: Option<Point>,
    pub holds_shift: bool,
}

impl HeldInput {
    pub fn gesture(&self) -> Option<Gesture> {
        if let Drag::Making(gesture) = self.drag { Some(gesture) } else { None }
    }
}

/// A game in progress. It works on copies, so nothing that it does can reach a document.
pub struct Session {
    pub project: Project,
    pub playlist: Playlist,
    pub timeline: Timeline,
    pub(super) clock: StepClock,
    pub is_paused: bool,
    pub speed: f64,
    /// What the angle and power fields and the arrow keys work on.
    pub aim: Shot,
    pub camera: GameCamera,
    pub(super) cues: Cues,
    /// Those that have started since the host last took them.
    pub sounds: Vec<Sound>,
    /// The player has asked for the rest of this turn to run fast.
    is_hurried: bool,
    /// For how many steps a win has waited for its shot to end.
    won_steps: u32,
    /// The lessons of what the player has done.
    pub(super) learnt: BTreeSet<&'static str>,
    pub(super) idle_seconds: f64,
    /// How many times another level has taken the place of the one in play.
    pub level_changes: u32,
    /// The script and the bird's trail of the run before the last restart.
    pub(super) earlier: Option<(Script, Vec<Point>)>,
    pub(super) note: String,
    pub(super) input: HeldInput,
    pub(super) hand: Hand,
    pub surround: Surround,
    /// As of the last frame, in a level with a game of its own.
    pub(super) layout: Option<Layout>,
    /// The arrow key that a button on screen holds down: −1 for left, 1 for right.
    pub(super) held_arrow: f64,
    /// Where the game was last drawn.
    pub viewport: Option<Viewport>,
}

impl Session {
    pub fn new(project: Project, playlist: Playlist, timeline: Timeline) -> Self {
        Self {
            project,
            playlist,
            camera: GameCamera::new(timeline.game()),
            hand: Hand::new(timeline.game()),
            surround: Surround::default(),
            layout: None,
            timeline,
            clock: StepClock::default(),
            is_paused: false,
            speed: 1.0,
            aim: Shot::new(30.0, 0.8),
            cues: Cues::default(),
            sounds: Vec::new(),
            is_hurried: false,
            won_steps: 0,
            learnt: BTreeSet::new(),
            idle_seconds: 0.0,
            level_changes: 0,
            earlier: None,
            note: String::new(),
            input: HeldInput::default(),
            held_arrow: 0.0,
            viewport: None,
        }
    }

    /// Makes the camera glide from a host's view to the player's.
    pub fn ease_from(&mut self, from: Viewport) {
        self.camera.start_from(from.visible());
    }

    /// Starts with the trail and the first aim of a run from an earlier session.
    pub fn recall(&mut self, script: Script, trail: Vec<Point>) {
        if let Script::Moves { moves, .. } = &script
            && let Some(shot) = moves.iter().find_map(Move::shot)
        {
            self.aim = Shot::new(shot.angle, shot.power);
        }
        self.earlier = Some((script, trail));
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// What was last done by hand or by script, and the last bird's path.
    pub fn last_run(&self) -> Option<(Script, Vec<Point>)> {
        let Some(script) = self.timeline.as_script() else { return self.earlier.clone() };
        Some((script, self.timeline.run_log().trail(self.timeline.end())))
    }

    pub fn run(&mut self, command: PlayerCommand) {
        let speed_index = SPEEDS.iter().position(|speed| *speed == self.speed).unwrap_or_default();
        let Shot { angle, power, .. } = self.aim;
        self.camera.skip_opening();
        self.drop_stale_piece();
        let is_for_other_move = match command {
            PlayerCommand::AimUp => self.use_arrow(Point::NEG_Y),
            PlayerCommand::AimDown => self.use_arrow(Point::Y),
            PlayerCommand::PullMore => self.use_arrow(Point::X),
            PlayerCommand::PullLess => self.use_arrow(Point::NEG_X),
            PlayerCommand::Trigger => self.use_choice(),
            _ => false,
        };
        match command {
            _ if is_for_other_move => {}
            PlayerCommand::Restart => self.restart(None),
            PlayerCommand::SameShots => self.restart(self.last_run().map(|(script, _)| script)),
            PlayerCommand::Continue => match self.game().outcome() {
                Outcome::Won => self.go_to_next_level(),
                Outcome::Lost => self.restart(None),
                Outcome::Playing => self.go(),
            },
            PlayerCommand::Pause => self.is_paused ^= true,
            PlayerCommand::StepBack => self.go_to(self.timeline.cursor().saturating_sub(1)),
            PlayerCommand::StepOn => {
                self.is_paused = true;
                self.step();
            }
            PlayerCommand::Slower => self.speed = SPEEDS[speed_index.saturating_sub(1)],
            PlayerCommand::Faster => self.speed = SPEEDS[(speed_index + 1).min(SPEEDS.len() - 1)],
            PlayerCommand::FollowBird => self.camera.follows_bird ^= true,
            PlayerCommand::Overview => self.camera.toggle_overview(),
            PlayerCommand::ChooseNext => self.choose(true),
            PlayerCommand::ChoosePrevious => self.choose(false),
            PlayerCommand::TurnPieceLeft => self.turn_piece(-1.0),
            PlayerCommand::TurnPieceRight => self.turn_piece(1.0),
            PlayerCommand::PutBack => self.put_back(),
            PlayerCommand::RestorePieces => self.restore_pieces(),
            PlayerCommand::AimUp => self.aim_at(angle + AIM_STEP_DEGREES, power),
            PlayerCommand::AimDown => self.aim_at(angle - AIM_STEP_DEGREES, power),
            PlayerCommand::PullMore => self.aim_at(angle, power + AIM_STEP_POWER),
            PlayerCommand::PullLess => self.aim_at(angle, power - AIM_STEP_POWER),
            PlayerCommand::Trigger if !self.is_aiming() => self
                .tap(Action::Trigger(self.input.pointer_at.unwrap_or(self.game().settings().view.centre()))),
            PlayerCommand::Fire | PlayerCommand::Trigger => {
                self.act(Action::Shoot(self.aim));
            }
        }
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self.game().rules().shot_phase(), ShotPhase::Aiming { .. }) && !self.game().stands_still()
    }

    pub fn occasion(&self) -> Occasion {
        match (self.game().outcome(), self.game().rules().shot_phase()) {
            (Outcome::Playing, ShotPhase::Flying { .. }) => Occasion::Turn,
            (Outcome::Playing, _) => Occasion::Move,
            _ => Occasion::Ending,
        }
    }

    fn restart(&mut self, script: Option<Script>) {
        self.earlier = self.last_run();
        self.timeline.restart(script);
        self.empty_hand();
        (self.cues, self.is_paused, self.is_hurried, self.held_arrow) = (Cues::default(), false, false, 0.0);
        if self.camera.follows_bird {
            self.camera.follow();
        }
    }

    fn go_to_next_level(&mut self) {
        let before = self.playlist.current;
        let (next, skipped) =
            self.playlist.advance(self.timeline.game().settings().rules, &self.project.catalog);
        self.note.clear();
        if !skipped.is_empty() {
            self.note = format!("Passed over for their errors: {}. ", skipped.join(", "));
        }
        match next.filter(|_| self.playlist.current != before) {
            Some(game) => {
                if let Some(Entry::Stored(source)) = self.playlist.entries.get(self.playlist.current) {
                    self.project = self.project.for_level(&source.location()).into_owned();
                }
                self.switch_to(game);
            }
            None => self.restart(None),
        }
    }

    fn switch_to(&mut self, game: Game) {
        (self.camera, self.cues, self.viewport, self.held_arrow) =
            (GameCamera::new(&game), Cues::default(), None, 0.0);
        (self.timeline, self.earlier, self.is_paused) = (Timeline::new(game, None), None, false);
        self.level_changes += 1;
        self.empty_hand();
    }

    fn empty_hand(&mut self) {
        (self.hand, self.input.drag, self.won_steps) = (Hand::new(self.timeline.start()), Drag::None, 0);
    }

    pub fn is_sample(&self) -> bool {
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| samples().iter().map(LevelSource::name).collect());
        NAMES.contains(&self.playlist.name())
    }

    pub(super) fn go_to_sample(&mut self, index: usize) {
        let Some(sample) = samples().into_iter().nth(index) else { return };
        let level = sample.open().ok();
        let Some(game) = level.and_then(|(_, level)| Game::new(&level, &self.project.catalog).ok()) else {
            return log::warn!("{} cannot be played with this project's prefabs", sample.name());
        };
        self.playlist =
            Playlist { entries: samples().into_iter().map(Entry::Stored).collect(), current: index };
        self.switch_to(game);
    }

    /// Pauses at `step`.
    pub fn go_to(&mut self, step: u32) {
        (self.is_paused, self.is_hurried) = (true, false);
        self.timeline.seek(step);
    }

    pub fn aim_at(&mut self, angle: f64, power: f64) {
        let round = crate::runtime::syntax::number::round_to_six_digits;
        self.aim = Shot::new(round(normal_degrees(angle)), round(power.clamp(0.0, 1.0)));
        if self.act(Action::Aim(self.aim)) && self.camera.follows_bird {
            self.camera.follow();
        }
    }

    /// A tap that a spent bird has no use for hurries the turn.
    pub(super) fn tap(&mut self, action: Action) {
        self.is_hurried |= has_spent_bird(self.game());
        self.act(action);
    }

    /// Returns whether it had any effect. A shot fired in a pause ends the pause.
    pub(super) fn act(&mut self, action: Action) -> bool {
        let creaks = |aim: Option<Shot>| aim.map_or(0.0, |aim| (aim.power * CREAKS).floor());
        let before = creaks(self.game().rules().aim());
        let (lesson, was_aiming) = (Lesson::of_action(action, self.game()), self.is_aiming());
        let has_effect = self.timeline.act(action);
        if has_effect {
            let has_shot = was_aiming && self.occasion() == Occasion::Turn;
            self.learnt.extend(has_shot.then_some(Lesson::SHOOT).or(lesson).map(|lesson| lesson.id));
            let rules = self.timeline.game().rules();
            self.aim = rules.aim().unwrap_or(self.aim);
            self.is_paused &= !matches!(rules.shot_phase(), ShotPhase::Flying { .. });
            if creaks(rules.aim()) > before {
                let pitch = 0.75 + 0.7 * self.aim.power as f32;
                self.sounds.push(Sound { pitch, ..Sound::named("stretch") });
            }
        }
        has_effect
    }

    /// Whether the rest of the turn is running fast. A speed that the designer has chosen is left alone.
    pub fn is_hurrying(&self) -> bool {
        self.is_hurried
            || (self.speed == 1.0
                && self.timeline.cursor() == self.timeline.end()
                && (self.won_steps > WON_STEPS || is_winding_down(self.game(), &self.cues)))
    }

    /// Lets a frame of `seconds` pass.
    pub(super) fn pass_time(&mut self, seconds: f64) {
        let hurries = self.is_hurrying();
        let due =
            self.clock.advance(seconds, if hurries { HURRIED_SPEED.max(self.speed) } else { self.speed });
        let started = Instant::now();
        for _ in (0..due).take_while(|_| started.elapsed().as_secs_f32() < MAX_STEPPING_SECONDS) {
            self.step();
            let (game, visible) = (self.timeline.game(), self.camera.area());
            let cues = self.cues.last(1, game.steps());
            self.sounds.extend(cues.iter().filter_map(|cue| sound_of(cue, game.world(), visible)));
            if self.camera.follows_bird && cues.iter().any(takes_the_camera) {
                self.camera.follow();
            }
            if hurries && !self.is_hurrying() {
                break;
            }
        }
    }

    fn step(&mut self) {
        let (started, is_new) = (Instant::now(), self.timeline.cursor() == self.timeline.end());
        self.timeline.advance();
        self.timeline.note_step_time(started.elapsed().as_secs_f32());
        if is_new {
            self.cues.note_step(self.timeline.game());
        }
        self.won_steps = if is_sure_to_win(self.game()) { self.won_steps + 1 } else { 0 };
        match self.game().rules().shot_phase() {
            ShotPhase::Flying { shot, .. } => self.aim = Shot::new(shot.angle, shot.power),
            _ => self.is_hurried = false,
        }
    }
}

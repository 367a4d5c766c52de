use std::sync::LazyLock;
use std::time::Instant;

use anyhow::Context as _;

use super::PlayerCommand;
use super::camera::CameraMode;
use super::clock::StepClock;
use super::playlist::{Entry, Playlist};
use crate::playback::{Script, Timeline};
use crate::project::{LevelSource, Opening, Project, samples};
use crate::runtime::game::{Action, Game, Outcome, ShotPhase};
use crate::runtime::geometry::{Point, normal_degrees};
use crate::runtime::level::Shot;
use crate::storage::is_same_file;
use crate::ui::Viewport;

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const AIM_STEP_DEGREES: f64 = 0.5;
const AIM_STEP_POWER: f64 = 0.01;
/// A frame stops stepping after this long, so that a heavy level slows down and stays responsive.
const MAX_STEPPING_SECONDS: f32 = 0.1;

/// A game in progress. It works on copies, so nothing that it does can reach a document.
pub struct Session {
    pub project: Project,
    pub(super) playlist: Playlist,
    pub timeline: Timeline,
    pub(super) clock: StepClock,
    pub is_paused: bool,
    pub speed: f64,
    /// What the angle and power fields and the arrow keys work on.
    pub aim: Shot,
    pub(super) camera_mode: CameraMode,
    pub follows_bird: bool,
    /// How many times another level has taken the place of the one in play.
    pub level_changes: u32,
    /// The script and the bird's trail of the run before the last restart.
    pub(super) earlier: Option<(Script, Vec<Point>)>,
    pub(super) note: String,
    pub(super) is_pressed: bool,
    pub(super) pointer_at: Option<Point>,
    /// Where the game was last drawn.
    pub viewport: Option<Viewport>,
}

impl Session {
    pub fn of_opening(opening: Opening) -> anyhow::Result<Self> {
        let (source, _, level) = opening.first.context("there is no level to play in that folder")?;
        let project = Project::at(opening.root).for_level(&source.location()).into_owned();
        let game =
            Game::under(opening.replay.as_ref().and_then(|replay| replay.rules()), &level, &project.catalog)
                .map_err(|errors| {
                    anyhow::anyhow!(
                        errors
                            .problems()
                            .first()
                            .map(|problem| problem.in_file(source.path().display()))
                            .unwrap_or_default()
                    )
                })?;

        let mut sources = opening.folder_levels.unwrap_or_else(|| project.listing().levels);
        let current = sources.iter().position(|other| is_same_file(other.path(), source.path()));
        if current.is_none() {
            sources = vec![source];
        }
        let playlist = Playlist {
            entries: sources.into_iter().map(Entry::Stored).collect(),
            current: current.unwrap_or(0),
        };
        let staleness = opening.replay.as_ref().and_then(|replay| replay.staleness(&level, &project.catalog));
        let broken = project.ensure_sound().err().map(|error| error.to_string());
        let session =
            Self::new(project, playlist, Timeline::new(game, opening.replay.map(|replay| replay.script())));
        Ok(Self {
            note: staleness.or(broken).map(|note| format!("Note: {note}. ")).unwrap_or_default(),
            ..session
        })
    }

    pub fn new(project: Project, playlist: Playlist, timeline: Timeline) -> Self {
        Self {
            project,
            playlist,
            follows_bird: is_wide(timeline.game()),
            timeline,
            clock: StepClock::default(),
            is_paused: false,
            speed: 1.0,
            aim: Shot::new(30.0, 0.8),
            camera_mode: CameraMode::PlayersView(Point::ZERO),
            level_changes: 0,
            earlier: None,
            note: String::new(),
            is_pressed: false,
            pointer_at: None,
            viewport: None,
        }
    }

    /// Makes the camera glide from a host's view to the player's.
    pub fn ease_from(&mut self, from: Viewport) {
        self.camera_mode = CameraMode::Easing { from, seconds: 0.0 };
    }

    /// Starts with the trail and the first aim of a run from an earlier session.
    pub fn recall(&mut self, script: Script, trail: Vec<Point>) {
        if let Script::Shots(shots) = &script
            && let Some(shot) = shots.front()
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
        let own = self
            .timeline
            .as_script()
            .map(|script| (script, self.timeline.run_log().trail(self.timeline.end())));
        own.or_else(|| self.earlier.clone())
    }

    pub fn run(&mut self, command: PlayerCommand) {
        let speed_index = SPEEDS.iter().position(|speed| *speed == self.speed).unwrap_or_default();
        let Shot { angle, power, .. } = self.aim;
        match command {
            PlayerCommand::Restart => self.restart(None),
            PlayerCommand::SameShots => self.restart(self.last_run().map(|(script, _)| script)),
            PlayerCommand::Continue => match self.game().outcome() {
                Outcome::Won => self.go_to_next_level(),
                Outcome::Lost => self.restart(None),
                Outcome::Playing => {}
            },
            PlayerCommand::Pause => self.is_paused ^= true,
            PlayerCommand::StepBack => self.go_to(self.timeline.cursor().saturating_sub(1)),
            PlayerCommand::StepOn => {
                self.is_paused = true;
                self.step();
            }
            PlayerCommand::Slower => self.speed = SPEEDS[speed_index.saturating_sub(1)],
            PlayerCommand::Faster => self.speed = SPEEDS[(speed_index + 1).min(SPEEDS.len() - 1)],
            PlayerCommand::FollowBird => self.follows_bird ^= true,
            PlayerCommand::AimUp => self.aim_at(angle + AIM_STEP_DEGREES, power),
            PlayerCommand::AimDown => self.aim_at(angle - AIM_STEP_DEGREES, power),
            PlayerCommand::PullMore => self.aim_at(angle, power + AIM_STEP_POWER),
            PlayerCommand::PullLess => self.aim_at(angle, power - AIM_STEP_POWER),
            PlayerCommand::Trigger if !self.is_aiming() => {
                self.act(Action::Trigger(self.pointer_at.unwrap_or(self.game().settings().view.centre())))
            }
            PlayerCommand::Fire | PlayerCommand::Trigger => self.act(Action::Shoot(self.aim)),
        }
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self.game().rules().shot_phase(), ShotPhase::Aiming { .. })
    }

    fn restart(&mut self, script: Option<Script>) {
        self.earlier = self.last_run();
        self.timeline.restart(script);
        self.is_paused = false;
        if self.game().rules().follow().is_some() {
            self.camera_mode = CameraMode::PlayersView(Point::ZERO);
        }
    }

    fn go_to_next_level(&mut self) {
        let before = self.playlist.current;
        let (next, skipped) =
            self.playlist.advance(self.timeline.game().settings().rules, &self.project.catalog);
        self.note = if skipped.is_empty() {
            String::new()
        } else {
            format!("Passed over for their errors: {}. ", skipped.join(", "))
        };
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
        (self.follows_bird, self.camera_mode) = (is_wide(&game), CameraMode::PlayersView(Point::ZERO));
        (self.timeline, self.earlier, self.is_paused) = (Timeline::new(game, None), None, false);
        self.level_changes += 1;
    }

    pub fn is_sample(&self) -> bool {
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| samples().iter().map(LevelSource::name).collect());
        NAMES.contains(&self.playlist.name())
    }

    pub(super) fn go_to_sample(&mut self, index: usize) {
        let level = samples().get(index).and_then(|sample| sample.open().ok());
        if let Some(game) = level.and_then(|(_, level)| Game::new(&level, &self.project.catalog).ok()) {
            self.playlist =
                Playlist { entries: samples().into_iter().map(Entry::Stored).collect(), current: index };
            self.switch_to(game);
        }
    }

    /// Pauses at `step`.
    pub fn go_to(&mut self, step: u32) {
        self.is_paused = true;
        self.timeline.seek(step);
    }

    pub fn aim_at(&mut self, angle: f64, power: f64) {
        let round = crate::runtime::syntax::number::round_to_six_digits;
        self.aim = Shot::new(round(normal_degrees(angle)), round(power.clamp(0.0, 1.0)));
        self.act(Action::Aim(self.aim));
    }

    /// A shot fired in a pause ends the pause.
    pub(super) fn act(&mut self, action: Action) {
        if self.timeline.act(action) {
            let rules = self.timeline.game().rules();
            self.aim = rules.aim().unwrap_or(self.aim);
            self.is_paused &= !matches!(rules.shot_phase(), ShotPhase::Flying { .. });
        }
    }

    /// Lets a frame of `seconds` pass.
    pub(super) fn pass_time(&mut self, seconds: f64) {
        let due = if self.is_paused { 0 } else { self.clock.advance(seconds, self.speed) };
        let started = Instant::now();
        for _ in (0..due).take_while(|_| started.elapsed().as_secs_f32() < MAX_STEPPING_SECONDS) {
            self.step();
        }
    }

    fn step(&mut self) {
        let started = Instant::now();
        self.timeline.advance();
        self.timeline.note_step_time(started.elapsed().as_secs_f32());
        if let ShotPhase::Flying { shot, .. } = self.game().rules().shot_phase() {
            self.aim = Shot::new(shot.angle, shot.power);
        }
    }
}

/// Whether much of the level lies outside the player's view.
fn is_wide(game: &Game) -> bool {
    let view = game.settings().view;
    game.world().living().any(|(_, body)| !(view.min.x..=view.max.x).contains(&body.position().x))
}

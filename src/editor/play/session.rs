use std::path::Path;
use std::time::Instant;

use anyhow::Context as _;

use super::framing::Framing;
use super::lab::Lab;
use super::playlist::{Entry, Playlist};
use crate::editor::canvas::Viewport;
use crate::editor::commands::Command;
use crate::editor::workspace::{Opening, Tab, Workspace};
use crate::playback::{Script, Timeline};
use crate::project::{LevelSource, Project, samples};
use crate::runtime::game::{Action, Game, LevelErrors, Outcome, ShotPhase};
use crate::runtime::geometry::{Point, normal_degrees};
use crate::runtime::level::{RuleSetName, Shot};
use crate::runtime::physics::StepClock;

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const AIM_STEP_DEGREES: f64 = 0.5;
const AIM_STEP_POWER: f64 = 0.01;
/// A frame stops stepping after this long, so that a heavy level slows down and stays responsive.
const MOST_STEPPING_SECONDS: f32 = 0.1;

/// How to play a level: by default under its own rules, and by hand.
#[derive(Clone, Default)]
pub struct Take {
    pub rules: Option<RuleSetName>,
    pub script: Option<Script>,
}

/// A game in progress. It works on copies, so nothing that it does can reach a document.
pub struct PlaySession {
    pub project: Project,
    pub(super) playlist: Playlist,
    pub timeline: Timeline,
    pub(super) clock: StepClock,
    pub is_paused: bool,
    pub(super) speed: f64,
    /// What the angle and power fields and the arrow keys work on.
    pub(super) aim: Shot,
    pub(super) framing: Framing,
    pub follows_bird: bool,
    /// The panels, which only the editor has.
    pub lab: Option<Lab>,
    /// The revision of the document that is being played, until another level follows it.
    pub revision: Option<u64>,
    /// What the run before the last restart did.
    pub(super) earlier: Option<(Script, Vec<Point>)>,
    pub(super) note: String,
    pub(super) is_pressed: bool,
    pub(super) pointer_at: Option<Point>,
    /// Where the game was last drawn.
    pub viewport: Option<Viewport>,
}

impl PlaySession {
    /// Plays the active tab as it is now.
    pub fn of_workspace(workspace: &Workspace, take: Take) -> Result<Self, LevelErrors> {
        let (tab, open) = (workspace.tab(), workspace.project());
        let game = Game::under(take.rules, tab.document.level(), &open.project.catalog)?;
        let entry_of = |tab: &Tab| Entry::Open { name: tab.name(), level: tab.document.level().clone() };
        let tab_of = |source: &LevelSource| match source.file() {
            Some(path) => workspace.tab_of(path),
            None => workspace.tabs.iter().find(|tab| tab.file.is_none() && tab.name() == source.name()),
        };
        let sources = open.cards().iter().map(|card| &card.source);
        let playlist =
            match sources.clone().position(|source| tab_of(source).is_some_and(|other| other.id == tab.id)) {
                Some(current) => Playlist {
                    entries: sources
                        .map(|source| tab_of(source).map_or(Entry::Stored(source.clone()), entry_of))
                        .collect(),
                    current,
                },
                None => Playlist { entries: vec![entry_of(tab)], current: 0 },
            };
        let mut session = Self::new(open.project.clone(), playlist, Timeline::new(game, take.script));
        session.framing = tab.viewport.map_or(session.framing, |from| Framing::Easing { from, seconds: 0.0 });
        session.earlier = tab.last_take.script.clone().map(|script| (script, tab.trail.clone()));
        if let Some((Script::Shots(shots), _)) = &session.earlier {
            session.aim = shots.front().map_or(session.aim, |shot| Shot::new(shot.angle, shot.power));
        }
        Ok(Self { lab: Some(Lab::default()), revision: Some(tab.document.revision()), ..session })
    }

    pub fn of_opening(opening: Opening) -> anyhow::Result<Self> {
        let project = Project::at(opening.root);
        let (source, _, level) = opening.first.context("there is no level to play in that folder")?;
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
        let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut sources = opening.folder_levels.unwrap_or_else(|| project.levels());
        let current = sources.iter().position(|other| resolved(other.path()) == resolved(source.path()));
        if current.is_none() {
            sources = vec![source];
        }
        let playlist = Playlist {
            entries: sources.into_iter().map(Entry::Stored).collect(),
            current: current.unwrap_or(0),
        };
        let staleness = opening.replay.as_ref().and_then(|replay| replay.staleness(&level, &project.catalog));
        let session =
            Self::new(project, playlist, Timeline::new(game, opening.replay.map(|replay| replay.script())));
        Ok(Self {
            note: staleness.map(|staleness| format!("Note: {staleness}. ")).unwrap_or_default(),
            ..session
        })
    }

    fn new(project: Project, playlist: Playlist, timeline: Timeline) -> Self {
        Self {
            project,
            playlist,
            follows_bird: is_wide(timeline.game()),
            timeline,
            clock: StepClock::default(),
            is_paused: false,
            speed: 1.0,
            aim: Shot::new(30.0, 0.8),
            framing: Framing::PlayersView(Point::ZERO),
            lab: None,
            revision: None,
            earlier: None,
            note: String::new(),
            is_pressed: false,
            pointer_at: None,
            viewport: None,
        }
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// What was last done by hand or by script, and the last bird's path.
    pub fn last_run(&self) -> Option<(Script, Vec<Point>)> {
        let own = self
            .timeline
            .as_script()
            .map(|script| (script, self.timeline.chronicle().trail(self.timeline.end())));
        own.or_else(|| self.earlier.clone())
    }

    pub fn run(&mut self, command: Command) {
        let speed_index = SPEEDS.iter().position(|speed| *speed == self.speed).unwrap_or_default();
        match (command, self.game().outcome()) {
            (Command::Restart, _) | (Command::Continue, Outcome::Lost) => self.restart(None),
            (Command::SameShots, _) => self.restart(self.last_run().map(|(script, _)| script)),
            (Command::Continue, Outcome::Won) => self.go_to_next_level(),
            (Command::Pause, _) => self.is_paused ^= true,
            (Command::StepBack, _) => self.go_to(self.timeline.cursor().saturating_sub(1)),
            (Command::StepOn, _) => {
                self.is_paused = true;
                self.step();
            }
            (Command::Slower, _) => self.speed = SPEEDS[speed_index.saturating_sub(1)],
            (Command::Faster, _) => self.speed = SPEEDS[(speed_index + 1).min(SPEEDS.len() - 1)],
            (Command::FollowBird, _) => self.follows_bird ^= true,
            (Command::AimUp, _) => self.aim_at(self.aim.angle + AIM_STEP_DEGREES, self.aim.power),
            (Command::AimDown, _) => self.aim_at(self.aim.angle - AIM_STEP_DEGREES, self.aim.power),
            (Command::PullMore, _) => self.aim_at(self.aim.angle, self.aim.power + AIM_STEP_POWER),
            (Command::PullLess, _) => self.aim_at(self.aim.angle, self.aim.power - AIM_STEP_POWER),
            (Command::Fire, _) => self.act(Action::Shoot(self.aim)),
            (Command::Trigger, _) if matches!(self.game().rules().shot_phase(), ShotPhase::Aiming { .. }) => {
                self.act(Action::Shoot(self.aim))
            }
            (Command::Trigger, _) => {
                self.act(Action::Trigger(self.pointer_at.unwrap_or(self.game().settings().view.centre())))
            }
            (Command::Charts | Command::Events, _) => {
                self.lab.iter_mut().for_each(|lab| lab.toggle_page(command))
            }
            _ => {}
        }
    }

    fn restart(&mut self, script: Option<Script>) {
        self.earlier = self.last_run();
        self.timeline = Timeline::new(self.timeline.start().clone(), script);
        self.is_paused = false;
        if self.game().rules().follow().is_some() {
            self.framing = Framing::PlayersView(Point::ZERO);
        }
        self.lab.iter_mut().for_each(|lab| lab.inspect(&self.timeline, lab.inspected()));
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
            Some(game) => self.switch_to(game),
            None => self.restart(None),
        }
    }

    fn switch_to(&mut self, game: Game) {
        (self.follows_bird, self.framing) = (is_wide(&game), Framing::PlayersView(Point::ZERO));
        (self.timeline, self.revision, self.earlier, self.is_paused) =
            (Timeline::new(game, None), None, None, false);
        self.lab.iter_mut().for_each(|lab| lab.inspect(&self.timeline, None));
    }

    pub fn is_sample(&self) -> bool {
        samples().iter().any(|sample| sample.name() == self.playlist.name())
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
    pub(super) fn go_to(&mut self, step: u32) {
        self.is_paused = true;
        self.timeline.seek(step);
    }

    pub(super) fn aim_at(&mut self, angle: f64, power: f64) {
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
        for _ in (0..due).take_while(|_| started.elapsed().as_secs_f32() < MOST_STEPPING_SECONDS) {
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

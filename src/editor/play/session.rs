use std::path::Path;

use anyhow::Context as _;
use eframe::egui::{CentralPanel, StrokeKind, Ui};

use super::hud::Hud;
use super::playlist::{Entry, Playlist};
use crate::editor::canvas::{
    Camera, PointerEvent, ScenePainter, Viewport, allocate, navigate, pointer_events,
};
use crate::editor::commands::{Command, Commands};
use crate::editor::theme::DARK;
use crate::editor::workspace::{Opening, Tab, Workspace};
use crate::game::{Action, Game, LevelErrors, Outcome};
use crate::physics::StepClock;
use crate::project::{LevelSource, Project};
use crate::scene::{DebugView, DrawList};

const EASE_SECONDS: f64 = 0.3;

enum Framing {
    /// On the way from the editor's view to the player's.
    Easing {
        from: Viewport,
        seconds: f64,
    },
    PlayersView,
    /// Panned or zoomed by hand.
    Free(Camera),
}

/// A game in progress. It works on copies, so nothing that it does can reach a document.
pub struct PlaySession {
    pub project: Project,
    playlist: Playlist,
    start: Game,
    game: Game,
    clock: StepClock,
    framing: Framing,
    is_in_editor: bool,
    note: String,
    /// Where the game was last drawn.
    pub viewport: Option<Viewport>,
}

impl PlaySession {
    /// Plays the active tab as it is now.
    pub fn of_workspace(workspace: &Workspace) -> Result<Self, LevelErrors> {
        let (tab, open) = (workspace.tab(), workspace.project());
        let game = Game::new(tab.document.level(), &open.project.catalog)?;
        let entry_of = |tab: &Tab| Entry::Open { name: tab.name(), level: tab.document.level().clone() };
        let tab_of = |source: &LevelSource| match source {
            LevelSource::File(path) => workspace.tab_of(path),
            LevelSource::BuiltIn(_) => {
                workspace.tabs.iter().find(|tab| tab.file.is_none() && tab.name() == source.name())
            }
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
        let framing =
            tab.viewport.map_or(Framing::PlayersView, |from| Framing::Easing { from, seconds: 0.0 });
        Ok(Self { framing, is_in_editor: true, ..Self::new(open.project.clone(), playlist, game) })
    }

    pub fn of_opening(opening: Opening) -> anyhow::Result<Self> {
        let project = Project::at(opening.root);
        let (source, _, level) = opening.first.context("there is no level to play in that folder")?;
        let game = Game::new(&level, &project.catalog).map_err(|errors| {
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
        Ok(Self::new(
            project,
            Playlist {
                entries: sources.into_iter().map(Entry::Stored).collect(),
                current: current.unwrap_or(0),
            },
            game,
        ))
    }

    fn new(project: Project, playlist: Playlist, game: Game) -> Self {
        let (clock, framing) = (StepClock::default(), Framing::PlayersView);
        Self {
            project,
            playlist,
            start: game.clone(),
            game,
            clock,
            framing,
            is_in_editor: false,
            note: String::new(),
            viewport: None,
        }
    }

    #[cfg(test)]
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn run(&mut self, command: Command) {
        match (command, self.game.outcome()) {
            (Command::Restart, _) | (Command::Continue, Outcome::Lost) => self.game = self.start.clone(),
            (Command::Continue, Outcome::Won) => {
                let (next, skipped) = self.playlist.advance(&self.project.catalog);
                self.note = if skipped.is_empty() {
                    String::new()
                } else {
                    format!("Passed over for their errors: {}. ", skipped.join(", "))
                };
                self.start = next.unwrap_or_else(|| self.start.clone());
                (self.game, self.framing) = (self.start.clone(), Framing::PlayersView);
            }
            _ => {}
        }
    }

    /// Runs and draws a frame, and returns the hint for the status bar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        painter: &mut ScenePainter,
        commands: &mut Commands,
        debug: Option<DebugView>,
    ) -> String {
        CentralPanel::no_frame().show(ui, |ui| {
            let response = allocate(ui);
            let seconds = f64::from(ui.input(|input| input.stable_dt));
            let framed = self.frame(response.rect, seconds);
            let mut viewport = framed;
            navigate(ui, &response, &mut viewport, false);
            if viewport != framed {
                self.framing = Framing::Free(viewport.camera);
            }
            self.viewport = Some(viewport);
            for event in pointer_events(ui, &response) {
                match event {
                    PointerEvent::Press(at) => self.game.act(Action::Press(viewport.level_from_screen(at))),
                    PointerEvent::Move(at) => self.game.act(Action::Drag(viewport.level_from_screen(at))),
                    PointerEvent::Release(at) => {
                        self.game.act(Action::Release(viewport.level_from_screen(at)))
                    }
                    PointerEvent::SecondaryPress(_) => {}
                }
            }
            for _ in 0..self.clock.advance(seconds) {
                self.game.step();
            }
            ui.request_repaint();

            let mut list = DrawList::of_game(&self.game, &self.project.art, viewport.visible());
            debug.inspect(|debug| debug.draw(&mut list, self.game.world()));
            painter.paint(ui, &viewport, &list);
            if self.is_in_editor {
                ui.painter().rect_stroke(response.rect, 0, (2.0, DARK.accent), StrokeKind::Inside);
            }
            Hud { game: &self.game, playlist: &self.playlist, canvas: response.rect }
                .show(ui, painter, commands);
        });
        format!(
            "{}{} R restarts{}.",
            self.note,
            self.game.status().hint,
            if self.is_in_editor { ", Esc stops" } else { "" }
        )
        .trim()
        .to_owned()
    }

    fn frame(&mut self, screen: eframe::egui::Rect, frame_seconds: f64) -> Viewport {
        let players = Viewport::fitting(self.game.settings().view, screen);
        let camera = match &mut self.framing {
            Framing::Easing { from, seconds } if *seconds < EASE_SECONDS => {
                let share = 1.0 - (1.0 - *seconds / EASE_SECONDS).powi(3);
                *seconds += frame_seconds;
                Camera { centre: from.level_from_screen(screen.center()), ..from.camera }
                    .towards(players.camera, share)
            }
            Framing::Easing { .. } | Framing::PlayersView => players.camera,
            Framing::Free(camera) => *camera,
        };
        Viewport { screen, camera }
    }
}

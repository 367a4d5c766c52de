//! A game that the editor has started, and the state of its instruments.

use std::sync::Arc;

use super::jump::Jump;
use crate::analysis::{Variant, Variations};
use crate::editor::workspace::{PlayOptions, Tab, Workspace};
use crate::playback::{Script, Timeline, Tracker};
use crate::player::{Entry, Playlist, Session, Speaker};
use crate::project::LevelSource;
use crate::runtime::game::{EntityId, Game, LevelErrors};

/// Of the drawer under the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Charts,
    Events,
}

pub struct TestRun {
    pub session: Session,
    pub(super) speaker: Speaker,
    pub page: Option<Page>,
    /// The history of the body that is inspected.
    pub(super) tracker: Option<Tracker>,
    /// The session's count of level changes when that body was picked.
    tracked_level: u32,
    /// Of the document that it was started from, if any.
    revision: Option<u64>,
}

impl TestRun {
    /// Plays the active tab as it is now.
    pub fn start(
        workspace: &Workspace,
        options: PlayOptions,
        speaker: fn() -> Speaker,
    ) -> Result<Self, LevelErrors> {
        let (tab, project) = (workspace.tab(), &workspace.project().project);
        let game = Game::under(options.rules, tab.document.level(), &project.catalog)?;
        let timeline = Timeline::new(game, options.script);
        let mut session = Session::new(project.clone(), playlist_of(workspace), timeline);
        if let Some(viewport) = tab.viewport {
            session.ease_from(viewport);
        }
        if let Some(script) = &tab.last_play.script {
            session.recall(script.clone(), tab.trail.clone());
        }
        Ok(Self::new(session, speaker, Some(tab.document.revision())))
    }

    /// A win leads on through the active tab's other variations.
    pub fn of_variation(
        workspace: &Workspace,
        variant: &Arc<Variant>,
        is_watched: bool,
        speaker: fn() -> Speaker,
    ) -> Result<Self, LevelErrors> {
        let (tab, project) = (workspace.tab(), &workspace.project().project);
        let all = || tab.analysis.variations.result.iter().flat_map(Variations::found);
        let entry = |(number, variant): (usize, &Arc<Variant>)| Entry::Open {
            name: format!("Variation {number}"),
            level: variant.numbered(number),
        };
        let current = all().position(|other| other.is(variant)).unwrap_or(0);
        let playlist = Playlist { entries: (1..).zip(all()).map(entry).collect(), current };
        let game = Game::new(&variant.numbered(current + 1), &project.catalog)?;
        let timeline = Timeline::new(game, is_watched.then(|| Script::new(&variant.solution.moves)));
        Ok(Self::new(Session::new(project.clone(), playlist, timeline), speaker, None))
    }

    fn new(session: Session, speaker: fn() -> Speaker, revision: Option<u64>) -> Self {
        Self { session, speaker: speaker(), page: None, tracker: None, tracked_level: 0, revision }
    }

    /// The revision of the document that is being played, until another level follows it.
    pub fn revision(&self) -> Option<u64> {
        self.revision.filter(|_| self.session.level_changes == 0)
    }

    pub fn inspected(&self) -> Option<EntityId> {
        self.tracker.as_ref().map(|tracker| tracker.body)
    }

    pub(super) fn inspect(&mut self, body: Option<EntityId>) {
        self.tracker = body.map(|body| Tracker::new(&self.session.timeline, body));
        self.tracked_level = self.session.level_changes;
    }

    /// Works on the inspected body's history, and returns whether there is more to do.
    pub(super) fn track(&mut self) -> bool {
        self.tracker.take_if(|_| self.tracked_level != self.session.level_changes);
        self.tracker.as_mut().is_some_and(|tracker| !tracker.catch_up(&self.session.timeline))
    }

    pub(super) fn jump(&mut self, Jump { step, body }: Jump) {
        if let Some(step) = step {
            self.session.go_to(step);
        }
        if body.is_some() && body != self.inspected() {
            self.inspect(body);
        }
    }
}

/// The project's levels with their unsaved changes, or else the active tab alone.
fn playlist_of(workspace: &Workspace) -> Playlist {
    let entry_of = |tab: &Tab| Entry::Open { name: tab.name(), level: tab.document.level().clone() };
    let tab_of = |source: &LevelSource| match source.file() {
        Some(path) => workspace.tab_of(path),
        None => workspace.tabs.iter().find(|tab| tab.file.is_none() && tab.name() == source.name()),
    };
    let sources = workspace.project().cards().iter().map(|card| &card.source);
    let is_active = |source| tab_of(source).is_some_and(|tab| tab.id == workspace.tab().id);
    let Some(current) = sources.clone().position(is_active) else {
        return Playlist { entries: vec![entry_of(workspace.tab())], current: 0 };
    };
    let entries =
        sources.map(|source| tab_of(source).map_or_else(|| Entry::Stored(source.clone()), entry_of));
    Playlist { entries: entries.collect(), current }
}

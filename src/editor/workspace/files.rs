//! Opening and saving levels.

use std::path::Path;

use super::opening::root_for;
use super::{Opening, Purpose, Remedy, TabId, Tone, Topic, Workspace};
use crate::editor::play::Take;
use crate::playback::Replay;
use crate::project::{
    FileError, LevelFile, LevelSource, is_replay, level_of_replay, read_replay, save_replay,
};

impl Workspace {
    pub(super) fn take_in(&mut self, opening: Opening) {
        let project = self.project_at(opening.root);
        let Some((source, file, level)) = opening.first else { return self.add_untitled(project) };
        let name = source.name();
        let same = match &file {
            Some(file) => self.tab_of(file.path()),
            None if source.is_import() => self
                .tabs
                .iter()
                .find(|tab| tab.file.is_none() && tab.imported_from.as_deref() == Some(source.path())),
            None => self.tabs.iter().find(|tab| tab.file.is_none() && tab.name() == name),
        };
        match same.map(|tab| tab.id) {
            Some(id) => self.activate(id),
            None => {
                self.add_tab(name, file, level, project);
                if source.is_import() {
                    self.note_import(source.path());
                }
            }
        }
        opening.replay.inspect(|replay| self.play_replay(replay));
    }

    fn play_replay(&mut self, replay: &Replay) {
        let document = &self.tab().document;
        if let Some(staleness) = replay.staleness(document.level(), document.catalog()) {
            self.notices.post(Topic::Passing, Tone::Warning, format!("Note that {staleness}."), &[]);
        }
        self.wanted_take = Some(Take { rules: replay.rules(), script: Some(replay.script()) });
    }

    pub(super) fn try_open(&mut self, path: &Path) -> Result<(), FileError> {
        // A replay whose level is gone, or never had a file, is played on the level that is open.
        if let Some(replay) = is_replay(path)
            .then(|| read_replay(path))
            .transpose()?
            .filter(|replay| level_of_replay(path, replay).is_none())
        {
            self.play_replay(&replay);
            return Ok(());
        }
        Opening::of(Some(path)).map(|opening| self.take_in(opening))
    }

    pub fn open(&mut self, path: &Path) {
        self.try_open(path).unwrap_or_else(|error| self.notices.error(error));
    }

    pub fn open_source(&mut self, source: LevelSource) {
        match Opening::of_source(source) {
            Ok(opening) => self.take_in(opening),
            Err(error) => self.notices.error(error),
        }
    }

    /// Saves to the tab's own file, unless that has changed since it was read.
    pub fn save(&mut self, id: TabId) {
        let Some(index) = self.index_of(id) else { return };
        match &self.tabs[index].file {
            None => self.choose(Purpose::SaveAs(id)),
            Some(file) if file.changed_outside() => self.report_conflict(index),
            Some(_) => self.overwrite(id),
        }
    }

    pub(super) fn overwrite(&mut self, id: TabId) {
        let Some(path) = self.index_of(id).and_then(|index| self.tabs[index].path()).map(Path::to_owned)
        else {
            return;
        };
        if let Err(cause) = self.save_to(id, &path) {
            self.notices.post(
                Topic::File(id),
                Tone::Error,
                format!("{cause}. Your changes are still here."),
                &[Remedy::SaveAs(id)],
            );
        }
    }

    pub(super) fn save_to(&mut self, id: TabId, path: &Path) -> Result<(), String> {
        let Some(index) = self.index_of(id) else { return Ok(()) };
        if self.tab_of(path).is_some_and(|other| other.id != id) {
            return Err(format!("{} is open in another tab. Close that one first", path.display()));
        }
        let file =
            LevelFile::save(path, self.tabs[index].document.level()).map_err(|error| error.to_string())?;
        let project = if self.tabs[index].path() == Some(file.path()) {
            self.tabs[index].project
        } else {
            self.project_at(root_for(file.path()))
        };
        self.just_used.push(file.path().to_owned());
        self.projects[project].forget_levels();
        self.notices.withdraw(Topic::File(id));
        let tab = &mut self.tabs[index];
        (tab.file, tab.project, tab.imported_from) = (Some(file), project, None);
        tab.document.mark_saved();
        self.watch();
        Ok(())
    }

    pub(super) fn save_replay_to(&mut self, path: &Path) -> Result<(), String> {
        let Some(replay) = self.replay_to_save.clone() else { return Ok(()) };
        save_replay(path, replay, self.tab().path()).map_err(|error| error.to_string())?;
        let reminder = if self.tab().document.is_modified() {
            " Save the level too, or the replay will not match it."
        } else {
            ""
        };
        self.notices.tell(format!("Saved {}.{reminder}", path.display()));
        Ok(())
    }
}

//! Files that are dropped or imported, and starting the project that they go into.

use std::path::{Path, PathBuf};

use crate::document::IMPORT_DEPTH;
use crate::editor::preferences::{DrawerTab, SideTab};
use crate::editor::state::Editor;
use crate::media::assets::{is_font, is_macos_metadata, is_picture};
use crate::playback::playtest::has_results_name;
use crate::playtests::files_meant_by;
use crate::project::{Format, create_project, holds_project, is_playtest, template};

use crate::storage::{FileError, Storage};

fn is_results(storage: &Storage, path: &Path) -> bool {
    let has_some = || files_meant_by(storage, path).iter().any(|file| has_results_name(file));
    is_playtest(storage, path) || (storage.is_folder(path) && !holds_project(storage, path) && has_some())
}

fn is_art(storage: &Storage, path: &Path) -> bool {
    let has_pictures = || {
        storage
            .walk(path, IMPORT_DEPTH, &mut |_| true)
            .files
            .iter()
            .any(|file| is_picture(file) || is_font(file))
    };
    if storage.is_folder(path) {
        has_pictures() && !holds_project(storage, path)
    } else {
        is_picture(path) || is_font(path) || is_macos_metadata(path)
    }
}

impl Editor {
    pub(in crate::editor) fn take_dropped(&mut self, paths: Vec<PathBuf>) {
        if paths.is_empty() {
            return;
        }
        self.stop_playing();
        let storage = &self.workspace.storage;
        let (results, paths): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| is_results(storage, path));
        let has_art = paths.iter().any(|path| is_art(storage, path));
        // What comes with pictures and is no level goes to the form, which says why it is left out.
        let comes_along = |path: &Path| has_art && storage.is_file(path) && Format::of(path).is_none();
        let (pictures, others): (Vec<_>, _) =
            paths.into_iter().partition(|path| is_art(storage, path) || comes_along(path));
        for path in &others {
            // A browser has opened any folder of levels as a project of its own.
            if self.is_in_browser() && self.workspace.storage.is_folder(path) {
                let name = path.file_name().unwrap_or_default().display();
                self.workspace
                    .notices
                    .error(format!("{name} has files that are no levels, pictures, sounds or results."));
            } else {
                self.open(path);
            }
        }
        if !results.is_empty() {
            self.import_results(&results);
        }
        if !pictures.is_empty() {
            self.offer_import(&pictures);
        }
    }

    /// A folder stands for the results in it.
    pub(super) fn import_results(&mut self, paths: &[PathBuf]) {
        let files: Vec<_> =
            paths.iter().flat_map(|path| files_meant_by(&self.workspace.storage, path)).collect();
        if self.workspace.import_results(&files) {
            self.preferences.drawer = Some(DrawerTab::Playtests);
        }
    }

    pub(in crate::editor) fn paste_results(&mut self, text: &str) {
        self.stop_playing();
        if self.workspace.paste_results(text) {
            self.preferences.drawer = Some(DrawerTab::Playtests);
        }
    }

    pub(super) fn offer_import(&mut self, paths: &[PathBuf]) {
        self.workspace.end_gestures();
        self.workspace.is_browsing &= self.panels.look.is_shown;
        self.panels.import.get_or_insert_default().add(paths, &self.workspace.project().project);
    }

    /// Imports what the form holds, once it is confirmed.
    pub(in crate::editor) fn finish_import(&mut self) {
        let Some(mut form) = self.panels.import.take_if(|form| std::mem::take(&mut form.is_confirmed)) else {
            return;
        };
        let started = form.new_project().map_or(Ok(()), |folder| self.start_project(&folder));
        let imported = started
            .map_err(Into::into)
            .and_then(|()| self.workspace.import_pictures(&form.import, form.applies_to_level));
        form.error = imported.err().map(|error| error.to_string());
        (self.preferences.side_tab, self.preferences.hide_side_panels) = (SideTab::Add, false);
        self.panels.import = form.error.is_some().then_some(form);
    }

    /// In the open level and in the project's prefabs, as one step.
    pub(super) fn follow_moved_pictures(&mut self) {
        const STEP: &str = "Follow moved pictures";
        self.workspace.end_gestures();
        let step = self.workspace.change_prefabs(|editor, project| {
            editor.follow_moved_pictures(project)?;
            editor.commit(project, STEP)
        });
        let Some(step) = step else { return };
        let (tab, open) = self.workspace.tab_and_project();
        tab.document.set_catalog(open.project.catalog.clone());
        tab.document.joined_to(step, |document| {
            document.edit(STEP, |document| document.follow_moved_pictures(&open.project.art));
        });
    }

    pub(super) fn start_project(&mut self, folder: &Path) -> Result<(), FileError> {
        self.try_open(&create_project(&self.workspace.storage, folder, None, &template("slingshot"))?)
    }
}

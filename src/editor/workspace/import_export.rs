//! Importing and exporting.

use std::path::Path;

use super::{NoticeAction, Notices, TabId, Tone, Topic, Workspace};
use crate::document::{Document, IMPORTED, PictureImport, Tool};
use crate::interop::science_birds::Fork;
use crate::project::{Format, LevelSource, Location, ProjectEdit};
use crate::publish::{EncodeError, Publication, encode};
use crate::runtime::syntax::{Choice as _, counted};
use crate::storage::{Batch, FileError, has_extension};

const MAX_LINES: usize = 9;

impl Workspace {
    /// Of the active tab, which has just been imported.
    pub(super) fn note_import(&mut self, path: &Path) {
        let tab = self.tab_mut();
        tab.imported_from = Some(path.to_owned());
        let (id, level) = (tab.id, tab.document.level());
        let heading = level
            .statements()
            .next()
            .and_then(|(_, first)| Some(first.text().lines().next()?.trim_start_matches("# ").to_owned()));
        let (tone, changes) = match level.import.as_ref().map_or(0, |import| import.problems.len()) {
            0 => (Tone::Tip, String::new()),
            count => {
                (Tone::Warning, format!(" Problems lists {} left out or replaced.", counted(count, "thing")))
            }
        };
        let format = LevelSource::new(&self.storage, path).format();
        let origin = format.and_then(Format::import_noun).unwrap_or("file");
        let forks = if format == Some(Format::ScienceBirds) { Fork::ALL } else { &[] };
        let heading = heading.unwrap_or_default();
        let saving = match self.home {
            Some(_) => "It is now a level of this project.".into(),
            None => format!("Save makes a text level, and leaves the {origin} alone."),
        };
        let text = format!("{heading} {saving}{changes}");
        let actions: Vec<_> = forks.iter().map(|fork| NoticeAction::Reimport(id, *fork)).collect();
        self.notices.post(Topic::Tip, tone, text, &actions);
    }

    /// Into the active project, and with `applies_to_level` into its level too.
    pub fn import_pictures(&mut self, import: &PictureImport, applies_to_level: bool) -> anyhow::Result<()> {
        self.end_gestures();
        let (tab, open) = self.tab_and_project();
        let (names, step) = import.bring_into(&mut open.project, &mut open.prefab_editor)?;
        tab.document.set_catalog(open.project.catalog.clone());
        if applies_to_level {
            tab.document.joined_to(step, |document| {
                document.edit("Use the imported pictures", |document| import.apply_to_level(document, &names))
            });
        }
        let changes = import.changes_to_look(&open.project, &names);
        open.forget_levels();
        let mut text = format!("Imported {}.", import.contents());
        let has_look = !changes.is_empty();
        if has_look && !self.edit_project(ProjectEdit::Look(changes)) {
            // The notice of that failure is to stay.
            return Ok(());
        } else if has_look && !self.is_browsing {
            text += " File › The game's look shows how the game looks now.";
        }
        if import.pieces.iter().any(|piece| piece.used_as.is_prefab()) {
            text += &format!(" Pick one under {IMPORTED} on the left, and click to place it.");
        }
        self.notices.withdraw(Topic::Tip);
        self.notices.tell(text);
        Ok(())
    }

    pub fn reimport(&mut self, id: TabId, fork: Fork) {
        self.activate(id);
        let Some(path) = self.tab().imported_from.clone() else { return };
        let document = &self.tab().document;
        if document.is_modified() || (self.tab().file.is_some() && document.can_undo()) {
            return self.notices.error("Reading it again would lose your changes. Undo them first.");
        }
        match LevelSource::new(&self.storage, &path).in_fork(Some(fork)).open() {
            Ok((_, level)) => {
                let tab = self.tab_mut();
                tab.document = Document::new(level, tab.document.catalog().clone());
                if tab.file.is_some() {
                    tab.document.mark_unsaved();
                }
                tab.tool = Tool::default();
                self.note_import(&path);
            }
            Err(error) => self.notices.error(error),
        }
    }

    pub fn export_level(
        &mut self,
        id: TabId,
        format: Format,
        path: &Path,
        force: bool,
    ) -> anyhow::Result<()> {
        if Format::of(path) != Some(format) {
            anyhow::bail!("The name must end in .{}.", format.extensions()[0]);
        }
        let tab = self.asked_for(id)?;
        let location = tab.path().map(|path| Location::of(&self.storage, path)).unwrap_or_default();
        let project = self.project_of(tab).project.for_level(&location);
        let (bytes, losses) =
            encode(format, tab.document.level(), &project).map_err(|error| match error {
                EncodeError::Level(_) => anyhow::anyhow!("A level with errors cannot be exported."),
                error => error.into(),
            })?;
        let mut inputs = project.inputs_of(tab.document.level());
        inputs.paths.extend(tab.path().or(tab.imported_from.as_deref()).map(Path::to_owned));
        inputs.write(Batch::new(&self.storage), path, format.file_kind(), force, &bytes)?;
        let lines = losses.iter().map(|loss| {
            let line = loss.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
            line + &loss.message.replace('`', "")
        });
        report_done(&mut self.notices, format!("Exported {}.", path.display()), lines, "topple convert");
        Ok(())
    }

    /// Of the project of the tab `id`, with whatever is unsaved in its levels.
    fn publication(&self, id: TabId) -> anyhow::Result<Publication> {
        let project = &self.project_of(self.asked_for(id)?).project;
        let read = |source: &LevelSource| {
            self.level_in_tab(source.path()).cloned().map_or_else(|| source.read(), Ok)
        };
        let publication = Publication::of(project, project.full_listing(), read).map_err(|errors| {
            let lines = errors.iter().map(|error| project.describe(error)).collect();
            anyhow::Error::msg(first_lines(lines, "topple check"))
        })?;
        if publication.levels.is_empty() {
            anyhow::bail!("This project has no levels yet. Save one in it first.");
        }
        Ok(publication)
    }

    pub fn export_for_web(
        &mut self,
        id: TabId,
        is_playtest: bool,
        out: &Path,
        force: bool,
    ) -> anyhow::Result<()> {
        if !has_extension(out, "html") {
            anyhow::bail!("The name must end in .html.");
        }
        let publication = self.publication(id)?;
        let bundled = publication.bundle(is_playtest, Some(out), force)?;
        let (count, size) = (counted(publication.levels.len(), "level"), bundled.page.megabytes());
        let mut done = format!("Exported {count} to {} ({size:.1} MB).", out.display());
        if is_playtest {
            done += " Send it to your testers, and drop the files that they send back on this window.";
        }
        done.extend(bundled.note.map(|note| format!("\n{note}")));
        // It may have stored the game's id.
        self.follow_changes();
        self.report_export(done, &publication, &[]);
        Ok(())
    }

    pub fn export_project(&mut self, id: TabId, out: &Path, force: bool) -> anyhow::Result<()> {
        let publication = self.publication(id)?;
        let warnings = publication.export(out, force)?;
        let done = format!("Exported {} to {}.", counted(publication.levels.len(), "level"), out.display());
        self.report_export(done, &publication, &warnings);
        Ok(())
    }

    fn report_export(&mut self, done: String, publication: &Publication, warnings: &[FileError]) {
        let warnings =
            publication.left_out.iter().chain(warnings).map(|warning| publication.project.describe(warning));
        report_done(&mut self.notices, done, warnings, "topple export");
    }
}

/// Says what was `done`, as a warning if there are any. `command` lists them all.
fn report_done(notices: &mut Notices, done: String, warnings: impl Iterator<Item = String>, command: &str) {
    let lines: Vec<_> = [done].into_iter().chain(warnings).collect();
    let tone = if lines.len() > 1 { Tone::Warning } else { Tone::Tip };
    notices.post(Topic::Transient, tone, first_lines(lines, command), &[]);
}

/// As many of `lines` as a notice has room for. `command` lists them all.
pub(super) fn first_lines(mut lines: Vec<String>, command: &str) -> String {
    if lines.len() > MAX_LINES {
        let more = lines.drain(MAX_LINES..).count();
        lines.push(format!("and {more} more, which {command} lists."));
    }
    lines.join("\n")
}

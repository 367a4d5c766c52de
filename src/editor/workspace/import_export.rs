//! Importing and exporting.

use std::path::Path;

use super::{Card, NoticeAction, OpenProject, TabId, Tone, Topic, Workspace};
use crate::document::{Document, IMPORTED, PictureImport, Tool};
use crate::interop::science_birds::Fork;
use crate::project::{EncodeError, Format, LevelSource, Listing, Location, OutputKind, write_output};
use crate::runtime::level::Level;
use crate::runtime::syntax::{Choice as _, counted};
use crate::storage::{has_extension, may_hide};

const MAX_LOSSES_SHOWN: usize = 8;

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
        let (origin, forks) =
            if Format::of(path) == Some(Format::Tiled) { ("map", &[][..]) } else { ("XML", Fork::ALL) };
        let text = format!(
            "{} Save makes a text level, and leaves the {origin} alone.{changes}",
            heading.unwrap_or_default()
        );
        let actions: Vec<_> = forks.iter().map(|fork| NoticeAction::Reimport(id, *fork)).collect();
        self.notices.post(Topic::Tip, tone, text, &actions);
    }

    /// Into the active project, and with `dresses` into its level too.
    pub fn import_pictures(&mut self, import: &PictureImport, dresses: bool) -> Result<(), String> {
        self.end_gestures();
        let (tab, open) = self.tab_and_project();
        let (names, step) = import.bring_into(&mut open.project, &mut open.prefab_editor)?;
        tab.document.set_catalog(open.project.catalog.clone());
        if dresses {
            tab.document.joined_to(step, |document| {
                document.edit("Use the imported pictures", |document| import.dress(document, &names))
            });
        }
        let has_pieces = import.pieces.iter().any(|piece| piece.used_as.is_prefab());
        let next = if has_pieces {
            format!(" Pick one under {IMPORTED} on the left, and click to place it.")
        } else {
            String::new()
        };
        self.notices.withdraw(Topic::Tip);
        let count = import.pieces.iter().map(|piece| piece.pictures.len()).sum();
        self.notices.tell(format!("Imported {}.{next}", counted(count, "picture")));
        Ok(())
    }

    pub fn reimport(&mut self, id: TabId, fork: Fork) {
        self.activate(id);
        let Some(path) = self.tab().imported_from.clone() else { return };
        if self.tab().document.is_modified() {
            return self.notices.error("Reading it again would lose your changes. Undo them first.");
        }
        match LevelSource::on_disk(path.clone()).in_fork(Some(fork)).open() {
            Ok((_, level)) => {
                let tab = self.tab_mut();
                (tab.document, tab.tool) =
                    (Document::new(level, tab.document.catalog().clone()), Tool::default());
                self.note_import(&path);
            }
            Err(error) => self.notices.error(error),
        }
    }

    pub fn export_level(&mut self, id: TabId, format: Format, path: &Path) -> Result<(), String> {
        if Format::of(path) != Some(format) {
            return Err(format!("The name must end in .{}.", format.extensions()[0]));
        }
        let tab = self.asked_for(id)?;
        let project =
            self.project_of(tab).project.for_level(&tab.path().map(Location::of).unwrap_or_default());
        let (bytes, losses) = format.encode(tab.document.level(), &project).map_err(|error| match error {
            EncodeError::Level(_) => "A level with errors cannot be exported.".to_owned(),
            error => error.to_string(),
        })?;
        let mut inputs = project.inputs_of(tab.document.level());
        inputs.0.extend(tab.path().or(tab.imported_from.as_deref()).map(Path::to_owned));
        inputs.write(path, format.output_kind(), &bytes).map_err(|error| error.to_string())?;
        let mut text = format!("Exported {}.", path.display());
        for loss in losses.iter().take(MAX_LOSSES_SHOWN) {
            text += &format!(
                "\n{}{}",
                loss.line.map(|line| format!("Line {line}: ")).unwrap_or_default(),
                loss.message.replace('`', "")
            );
        }
        if losses.len() > MAX_LOSSES_SHOWN {
            text += &format!("\nand {} more, which topple convert lists.", losses.len() - MAX_LOSSES_SHOWN);
        }
        self.notices.post(
            Topic::Transient,
            if losses.is_empty() { Tone::Tip } else { Tone::Warning },
            text,
            &[],
        );
        Ok(())
    }

    /// With whatever is unsaved in them. It fails if one has an error, or cannot be reached.
    fn sound_levels(&self, open: &OpenProject) -> Result<Vec<(LevelSource, Level)>, String> {
        let sound = |card: &Card| {
            let edited = self.tab_of(card.source.path()).map(|tab| tab.document.level());
            let level = edited.map_or_else(|| card.level(), Ok).map_err(ToString::to_string)?;
            let errors = open.project.errors_in(card.source.path(), level);
            errors
                .first()
                .map_or_else(|| Ok((card.source.clone(), level.clone())), |error| Err(error.to_string()))
        };
        match open.project.listing().skipped.iter().find(|error| may_hide(&error.path, &["txt", "xml"])) {
            Some(error) => Err(error.to_string()),
            None => open.cards().iter().map(sound).collect(),
        }
    }

    pub fn export_for_web(&mut self, id: TabId, is_playtest: bool, out: &Path) -> Result<(), String> {
        if !has_extension(out, "html") {
            return Err("The name must end in .html.".into());
        }
        let open = self.project_of(self.asked_for(id)?);
        // The open level's own pictures are not those of the others.
        let (project, levels) = (open.project.for_level(&Location::default()), self.sound_levels(open)?);
        if levels.is_empty() {
            return Err("This project has no levels yet. Save one in it first.".into());
        }
        let (count, page) = (
            counted(levels.len(), "level"),
            project.bundle(levels, is_playtest, out).map_err(|error| error.to_string())?,
        );
        write_output(out, OutputKind::Derived, page.as_bytes()).map_err(|error| error.to_string())?;
        let next = if is_playtest {
            " Send it to your testers, and drop the files that they send back on this window."
        } else {
            ""
        };
        self.notices.tell(format!(
            "Exported {count} to {} ({:.1} MB).{next}",
            out.display(),
            page.len() as f64 / 1e6
        ));
        Ok(())
    }

    pub fn export_project(&mut self, id: TabId, out: &Path) -> Result<(), String> {
        let open = self.project_of(self.asked_for(id)?);
        let levels: Vec<_> = self
            .sound_levels(open)?
            .into_iter()
            .map(|(source, level)| (source.path().to_owned(), level))
            .collect();
        let Listing { nested, .. } = open.project.listing();
        let warnings = open.project.export(&levels, out).map_err(|error| error.to_string())?;
        let left_out = nested
            .iter()
            .map(|inner| format!("{} is a project of its own, and was left out.", inner.display()));
        let done = format!("Exported {} to {}.", counted(levels.len(), "level"), out.display());
        let lines: Vec<_> = [done]
            .into_iter()
            .chain(left_out)
            .chain(warnings.iter().map(ToString::to_string))
            .take(MAX_LOSSES_SHOWN)
            .collect();
        self.notices.post(
            Topic::Transient,
            if lines.len() > 1 { Tone::Warning } else { Tone::Tip },
            lines.join("\n"),
            &[],
        );
        Ok(())
    }
}

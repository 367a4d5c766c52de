//! A game for the browser: its files in one archive, and that with the player in one page.

mod packing;
mod page;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::packing::archive;
use self::page::{Page, player};
use super::Publication;
use crate::project::{FileKind, GameId, ID, OutputError, TITLE};
use crate::runtime::syntax::Code;
use crate::storage::{Batch, FileError};

pub struct Bundled {
    pub page: Page,
    /// What to tell the designer of the game's id, if it had none.
    pub note: Option<String>,
}

impl Publication {
    /// Writes the page to `out`, if there is one, and stores an id for a project that has none.
    pub fn bundle(&self, is_playtest: bool, out: Option<&Path>, force: bool) -> Result<Bundled, OutputError> {
        let (project, mut inputs) = (&self.project, self.inputs());
        if let Some(out) = out {
            inputs.check(out, FileKind::Derived, force)?;
        }
        let (order, _) = project.order();
        let mut campaign = project.campaign(self.levels.iter().map(|(source, _)| source.clone()).collect());
        // A lone level's folder may be a home folder, whose name is no title and which gets no `project.ron`.
        if let ([(source, level)], true, None) = (&*self.levels, self.is_one_level, order.file.text_of(TITLE))
        {
            let title = level.settings_in(&project.catalog).title;
            campaign.title = if title.trim().is_empty() { source.name() } else { title.trim().into() };
        }
        let (batch, mut note) = (Batch::new(project.storage()), None);
        if order.file.text_of(ID).is_none() {
            campaign.id = campaign.id.made_unique();
            if self.is_of_its_project() {
                let file = order.file.with_id()?;
                note = Some(match batch.add(&file.path, file.text.as_str().as_bytes()) {
                    Ok(()) => {
                        campaign.id = GameId::of(&file);
                        format!("The game had no id, so one is now stored in {}.", file.path.display())
                    }
                    Err(error) => format!(
                        "The game has no id, and its results hold only while its folder stays where it is: {error}."
                    ),
                });
            }
        }
        let levels: Vec<_> = self.levels.iter().map(|(_, level)| level).collect();
        let archive = archive(project, &campaign, &levels, is_playtest)?;
        let page = player()
            .and_then(|player| player.page(&campaign.title, project, archive.packed))
            .map_err(|cause| {
                FileError::new(out.unwrap_or(Path::new("-")), Code::UnreadableFile, cause.to_string())
            })?;
        if let Some(out) = out {
            inputs.paths.extend(archive.art_files);
            inputs.check_not_read(out)?;
            batch.add_from(out, |file| page.write_to(file))?;
        }
        batch.commit()?;
        Ok(Bundled { page, note })
    }

    fn is_of_its_project(&self) -> bool {
        let is_listed = || {
            let listed = self.project.listing().levels;
            listed.iter().any(|listed| {
                self.levels
                    .iter()
                    .any(|(own, _)| self.project.storage().is_same_file(own.path(), listed.path()))
            })
        };
        self.project.root().is_some() && self.project.is_whole() && (!self.is_one_level || is_listed())
    }
}

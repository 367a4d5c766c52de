//! From a project's levels to a page on disk.

use std::path::Path;

use super::page::{PLAYER, Page};
use crate::project::project_file::{ID, TITLE};
use crate::project::{Batch, FileError, GameId, OutputError, OutputKind, Shipment};
use crate::runtime::syntax::Code;
use crate::storage::is_same_file;

pub struct Bundled {
    pub page: Page,
    /// What to tell the designer of the game's id, if it had none.
    pub note: Option<String>,
}

impl Shipment {
    /// Writes the page to `out`, if there is one, and stores an id for a project that has none.
    pub fn bundle(&self, is_playtest: bool, out: Option<&Path>, force: bool) -> Result<Bundled, OutputError> {
        let (project, mut inputs) = (&self.project, self.inputs());
        if let Some(out) = out {
            inputs.check(out, OutputKind::Derived, force)?;
        }
        let (order, _) = project.order();
        let mut campaign = project.campaign(self.levels.iter().map(|(source, _)| source.clone()).collect());
        // A lone level's folder may be a home folder, whose name is no title and which gets no `project.ron`.
        if let ([(source, level)], true, None) = (&*self.levels, self.is_one_level, order.file.text_of(TITLE))
        {
            let title = level.settings_in(&project.catalog).title;
            campaign.title = if title.trim().is_empty() { source.name() } else { title.trim().into() };
        }
        let (batch, mut note) = (Batch::default(), None);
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
        let archive = project.archive(&campaign, &levels, is_playtest)?;
        let page = PLAYER
            .page(&campaign.title, archive.packed)
            .map_err(|cause| FileError::new(out.unwrap_or(Path::new("-")), Code::UnreadableFile, cause))?;
        if let Some(out) = out {
            inputs.0.extend(archive.art_files);
            inputs.check_not_read(out)?;
            batch.add_from(out, |file| page.write_to(file))?;
        }
        batch.commit()?;
        Ok(Bundled { page, note })
    }

    fn is_of_its_project(&self) -> bool {
        let is_listed = || {
            let listed = self.project.listing().levels;
            listed
                .iter()
                .any(|listed| self.levels.iter().any(|(own, _)| is_same_file(own.path(), listed.path())))
        };
        self.project.root().is_some() && self.project.is_whole() && (!self.is_one_level || is_listed())
    }
}

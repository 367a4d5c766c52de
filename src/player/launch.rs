//! `topple play`: the game in a window of its own.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Context as _;

use super::app::PlayerApp;
use super::playtest::{Host, Recorder};
use super::playthrough::Playthrough;
use super::round::Round;
use super::store::SharedStore;
use super::{FolderStore, Speaker};
use crate::project::{LevelSource, Opening, Project, random_id};
use crate::runtime::game::Game;
use crate::storage::{Storage, UserFolders};

/// A folder opens on its title, and a level or a replay starts at once.
#[cfg(not(web))]
pub fn play(opening: Opening, is_playtest: bool) -> anyhow::Result<()> {
    let folders = UserFolders::usual();
    let store: SharedStore = Rc::new(FolderStore { storage: folders.storage, folder: folders.player });
    let downloads = is_playtest.then(Downloads::usual);
    let (playthrough, round) = prepare(opening, store.clone(), downloads)?;
    crate::ui::open_window(Some([1280.0, 720.0]), [640.0, 360.0], move |context| {
        Box::new(PlayerApp::new(context, playthrough, round, store, Speaker::open()))
    })
}

/// A level that starts at once, inside another application.
#[cfg(feature = "editor")]
pub fn play_alone(
    context: &egui::Context,
    opening: Opening,
    store: SharedStore,
    speaker: Speaker,
) -> anyhow::Result<PlayerApp> {
    let (playthrough, round) = prepare(opening, store.clone(), None)?;
    Ok(PlayerApp::new(context, playthrough, round, store, speaker))
}

/// The folder that a play-test's results are saved to.
pub(super) struct Downloads {
    pub storage: Storage,
    pub folder: PathBuf,
}

#[cfg(not(web))]
impl Downloads {
    fn usual() -> Self {
        let storage = Storage::disk().clone();
        let folder = directories::UserDirs::new().map_or_else(PathBuf::new, |user| {
            user.download_dir().filter(|folder| storage.is_folder(folder)).unwrap_or(user.home_dir()).into()
        });
        Self { storage, folder }
    }
}

impl Host for Downloads {
    fn random_id(&self) -> String {
        random_id()
    }

    fn save(&self, name: &str, text: &str, contents: &str) -> io::Result<Option<String>> {
        let path = self.folder.join(name);
        self.storage.write(&path, text.as_bytes()).map_err(io::Error::other)?;
        Ok(Some(format!("Saved {contents} as {}. Send that file to the designer.", path.display())))
    }
}

/// With `downloads`, it is a play-test.
pub(super) fn prepare(
    opening: Opening,
    store: SharedStore,
    downloads: Option<Downloads>,
) -> anyhow::Result<(Playthrough, Option<Round>)> {
    let (source, _, level) = opening.first.context("there is no level to play in that folder")?;
    let project = Project::at(&opening.storage, opening.root).with_dependencies_of(&level).into_owned();
    let is_folder = opening.folder_levels.is_some();
    let rules = opening.replay.as_ref().and_then(|replay| replay.rules());
    let game = Game::under(rules, &level, &project.catalog).map_err(|errors| {
        let first = errors.problems().first().map(|problem| problem.in_file(source.path().display()));
        anyhow::anyhow!(first.unwrap_or_default())
    });
    let is_first = |other: &LevelSource| opening.storage.is_same_file(other.path(), source.path());
    let listed = opening
        .folder_levels
        .or_else(|| Some(project.listing().levels).filter(|levels| levels.iter().any(is_first)));
    let campaign = project.campaign(listed.unwrap_or_else(|| vec![source.clone()]));
    let index = campaign.levels.iter().position(|level| is_first(&level.source)).unwrap_or(0);
    let staleness = opening.replay.as_ref().and_then(|replay| replay.staleness(&level, &project.catalog));
    for note in staleness.into_iter().chain(project.ensure_valid().err().map(|error| error.to_string())) {
        log::warn!("{note}");
    }

    let recorder = downloads.map(|downloads| Recorder::load(store.clone(), Rc::new(downloads), &campaign));
    let playthrough = Playthrough { recorder, ..Playthrough::new(project, campaign, store) };
    if is_folder && (0..playthrough.count()).any(|index| playthrough.level(index).is_some()) {
        for closed in (0..playthrough.count()).filter(|index| playthrough.level(*index).is_none()) {
            let path = playthrough.campaign.levels[closed].source.path().display();
            log::warn!("{path} has errors, and is left closed");
        }
        return Ok((playthrough, None));
    }
    let round = Round::new(&playthrough, index, game?, opening.replay.map(|replay| replay.script()));
    Ok((playthrough, Some(round)))
}

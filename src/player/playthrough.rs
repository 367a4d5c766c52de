//! A player's way through a game: which levels there are, which are open, and which comes next.

use super::playtest::Recorder;
use super::progress::{Best, Progress};
use super::store::SharedStore;
use crate::playback::playtest::version_of;
use crate::project::{Campaign, CampaignLevel, Project};
use crate::runtime::game::{Game, LevelErrors};
use crate::runtime::level::{Level, RuleSetName};

pub struct Playthrough {
    pub project: Project,
    pub campaign: Campaign,
    pub progress: Progress,
    /// Only in a play-test.
    pub recorder: Option<Recorder>,
    /// `None` for one that cannot be played.
    pub(super) levels: Vec<Option<Level>>,
}

impl Playthrough {
    pub fn new(project: Project, campaign: Campaign, store: SharedStore) -> Self {
        let read = |entry: &CampaignLevel| {
            let level = entry.source.open().ok()?.1;
            LevelErrors::check(&level, &project.catalog).is_ok().then_some(level)
        };
        let levels: Vec<_> = campaign.levels.iter().map(read).collect();
        let refs = campaign.levels.iter().zip(&levels).map(|(entry, level)| {
            let version =
                entry.version.clone().or_else(|| Some(version_of(level.as_ref()?, &project.catalog)));
            campaign.renames.level_ref(entry.key(), version.unwrap_or_default())
        });
        let progress = Progress::load(store, &campaign, refs.collect());
        Self { levels, project, campaign, progress, recorder: None }
    }

    pub fn count(&self) -> usize {
        self.levels.len()
    }

    pub fn level(&self, index: usize) -> Option<&Level> {
        self.levels.get(index)?.as_ref()
    }

    pub fn game(&self, index: usize) -> Option<Game> {
        Game::new(self.level(index)?, &self.project.catalog).ok()
    }

    /// The levels of the world that `index` is in.
    pub fn world_of(&self, index: usize) -> std::ops::Range<usize> {
        let levels = &self.campaign.levels;
        let is_other = |other: &usize| levels[*other].world != levels[index].world;
        (0..index).rfind(is_other).map_or(0, |before| before + 1)
            ..(index..levels.len()).find(is_other).unwrap_or(levels.len())
    }

    /// Within its world, from 1.
    pub fn number(&self, index: usize) -> usize {
        index - self.world_of(index).start + 1
    }

    pub fn best(&self, index: usize) -> Option<Best> {
        self.progress.best(index)
    }

    pub fn can_be_won(&self, index: usize) -> bool {
        self.level(index).is_some_and(|level| level.settings().rules != RuleSetName::Sandbox)
    }

    /// A level that was won stays open, and so does the one after it, whatever is later added before them.
    pub fn is_open(&self, index: usize) -> bool {
        let before = || (0..index).rfind(|before| self.can_be_won(*before));
        self.level(index).is_some()
            && (!self.campaign.unlocks_in_order
                || self.best(index).is_some()
                || before().is_none_or(|before| self.best(before).is_some()))
    }

    /// `None` after the last.
    pub fn next_after(&self, index: usize) -> Option<usize> {
        (index + 1..self.count()).find(|next| self.can_be_won(*next))
    }

    /// Where a player who comes back goes on.
    pub fn first_not_won(&self) -> usize {
        (0..self.count()).find(|index| self.best(*index).is_none() && self.can_be_won(*index)).unwrap_or(0)
    }

    /// Those earned in `levels`, and the most that could be.
    pub fn stars_in(&self, levels: std::ops::Range<usize>) -> [usize; 2] {
        let winnable = levels.filter(|index| self.can_be_won(*index));
        let stars = winnable.clone().map(|index| self.best(index).unwrap_or_default().stars.min(3));
        [stars.sum(), 3 * winnable.count()]
    }
}

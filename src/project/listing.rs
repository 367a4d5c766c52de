//! Which levels a project or a folder has, in the order of play. The editor, the player, the commands and the
//! library all ask here.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::levels::search::{levels_folder, levels_within};
use super::levels::{LevelSource, Listing};
use crate::project::location::is_project;
use crate::project::project_file::order::Order;
use crate::project::{Location, Project};
use crate::runtime::level::Level;

use crate::storage::{LEVELS, Storage, built_in_folder, with_slashes};

const SAMPLES: &str = "samples";
/// Around a lone level. Its folder may be a home folder, which is too much to search.
const NEIGHBOUR_DEPTH: usize = 2;

pub fn built_in_levels() -> Vec<LevelSource> {
    let (folder, samples) = (built_in_folder(LEVELS), samples());
    let mut levels = own_levels(Storage::built_in(), folder.parent().unwrap_or(&folder), usize::MAX).levels;
    levels.retain(|level| !samples.contains(level));
    levels
}

/// The levels that each show one thing about the physics.
pub fn samples() -> Vec<LevelSource> {
    levels_within(Storage::built_in(), &built_in_folder(LEVELS).join(SAMPLES), 1).levels
}

/// What a new level starts as. `name` is that of a rule set, or of a kind of move.
pub fn template(name: &str) -> Level {
    let path = built_in_folder("templates").join(format!("{name}.txt"));
    LevelSource::new(Storage::built_in(), path).read().unwrap_or_default()
}

/// Whether `path` is a project's folder, or any other with levels.
pub fn holds_project(storage: &Storage, path: &Path) -> bool {
    storage.is_folder(path)
        && (Location::of(storage, path).root.is_some_and(|root| root == storage.resolved(path))
            || !Listing::with_nested(storage, path).levels.is_empty())
}

impl Project {
    /// Those in its `levels/`, and those that its `project.ron` names.
    pub(crate) fn listing(&self) -> Listing {
        let Some(root) = self.root() else {
            return Listing { levels: built_in_levels(), ..Listing::default() };
        };
        own_levels(self.storage(), root, if self.is_whole() { usize::MAX } else { NEIGHBOUR_DEPTH })
    }

    /// Also with what lies beside its levels, which takes a search of its whole folder.
    pub(crate) fn full_listing(&self) -> Listing {
        self.root()
            .filter(|_| self.is_whole())
            .map_or_else(|| self.listing(), |root| Listing::of(self.storage(), root))
    }

    /// Whether its folder is meant as a project, and is not just where a lone level lies.
    pub(crate) fn is_whole(&self) -> bool {
        self.was_named || self.root().is_none_or(|root| is_project(self.storage(), root))
    }

    /// Where new levels belong.
    pub(crate) fn levels_folder(&self) -> Option<PathBuf> {
        Some(levels_folder(self.storage(), self.root()?))
    }
}

fn own_levels(storage: &Storage, root: &Path, depth: usize) -> Listing {
    let folder = levels_folder(storage, root);
    let within = folder.strip_prefix(root).unwrap_or(&folder);
    levels_within(storage, &folder, depth).in_project(storage, root, &folder, within)
}

impl Listing {
    /// A project's folder, or its `levels/`, stands for the project's levels, and any other for those in it.
    pub fn of(storage: &Storage, folder: &Path) -> Self {
        let Location { root, path, .. } = Location::of(storage, folder);
        let root = root.unwrap_or_else(|| path.clone());
        let within = path.strip_prefix(&root).unwrap_or(&path);
        levels_within(storage, folder, usize::MAX).in_project(storage, &root, folder, within)
    }

    /// With the levels of the nested projects too, after its own.
    pub fn with_nested(storage: &Storage, folder: &Path) -> Self {
        let (mut all, mut seen) = (Self::default(), HashSet::new());
        let mut folders = vec![folder.to_owned()];
        while let Some(folder) = folders.pop() {
            // A link can lead back to a project that has been listed.
            if seen.insert(storage.resolved(&folder)) {
                let Self { levels, nested, skipped, drafts, maps } = Self::of(storage, &folder);
                all.levels.extend(levels);
                all.skipped.extend(skipped);
                all.drafts.extend(drafts);
                all.maps.extend(maps);
                folders.extend(nested.into_iter().rev());
            }
        }
        all
    }

    /// These levels were found in `folder`, which stands for `within` the project at `root`.
    fn in_project(mut self, storage: &Storage, root: &Path, folder: &Path, within: &Path) -> Self {
        // The project reports a file that cannot be read.
        let order = Order::read(storage, root).unwrap_or_else(|_| Order::by_name(root));
        let from_root = |level: &LevelSource| match level.path().strip_prefix(folder) {
            Ok(below) => within.join(below),
            Err(_) => level.path().strip_prefix(root).unwrap_or(level.path()).to_owned(),
        };
        let levels_folder = levels_folder(storage, root);
        let home = levels_folder.strip_prefix(root).unwrap_or(&levels_folder);
        let is_root = within.as_os_str().is_empty();
        if is_root || within == home {
            let named: HashSet<_> = order.outside_levels().iter().map(Path::new).collect();
            let (own, others): (Vec<_>, Vec<_>) =
                self.levels.into_iter().partition(|level| from_root(level).starts_with(home));
            self.drafts = others
                .into_iter()
                .filter(|level| !named.contains(&*from_root(level)))
                .map(|level| level.path().to_owned())
                .collect();
            self.levels = own;
            self.levels.extend(
                order
                    .outside_levels()
                    .iter()
                    .map(|path| LevelSource::new(storage, if is_root { folder } else { root }.join(path))),
            );
        }
        order.arrange(&mut self.levels, |level| with_slashes(&from_root(level)));
        self
    }
}

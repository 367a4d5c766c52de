//! The order of play and the worlds: which level each path in `project.ron` stands for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::listing::own_levels;
use super::project_file::{Item, ProjectFile};
use super::{FileError, Format, LevelSource};
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem, excerpt};
use crate::storage::{LEVELS, Storage, with_slashes};

pub(super) struct Order {
    pub file: ProjectFile,
    /// For each item of the order, its level relative to the project, or why it has none.
    levels: Vec<Result<String, String>>,
    /// The same for each item of the worlds, in turn. These may be folders too.
    members: Vec<Result<String, String>>,
}

impl Order {
    pub fn read(storage: &Storage, root: &Path) -> Result<Self, FileError> {
        let file = ProjectFile::read(storage, root)?;
        let known = if file.order().is_empty() && file.worlds().is_empty() {
            Vec::new()
        } else {
            own_levels(storage, root).levels
        };
        let known: Vec<_> = known.iter().map(|level| relative(root, level.path())).collect();
        // From the strictest reading of a path to the loosest.
        let readings: [fn(&str) -> String; 4] = [str::to_owned, loosely, stem, name];
        let indices = readings.map(|reading| {
            let mut index: HashMap<String, Vec<&String>> = HashMap::new();
            known.iter().for_each(|level| index.entry(reading(level)).or_default().push(level));
            index
        });
        let find = |item: &Item, takes_folders: bool| {
            let parts = item.text.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
            let path = match Path::new(&*item.text).strip_prefix(root) {
                Ok(within) if root.is_absolute() => with_slashes(within),
                _ => parts.collect::<Vec<_>>().join("/"),
            };
            // Only a bare name can stand for a level in any folder.
            let tried = if loosely(&path).contains('/') { 3 } else { 4 };
            let found = readings
                .iter()
                .zip(&indices)
                .take(tried)
                .find_map(|(reading, index)| index.get(&reading(&path)));
            let mut folders = known.iter().map(|level| folder_of(level)).filter(|_| takes_folders);
            match found.map(Vec::as_slice) {
                Some([level]) => Ok((*level).clone()),
                _ if let Some(folder) = folders.find(|folder| loosely(folder) == loosely(&path)) => {
                    Ok(folder.to_owned())
                }
                // A level outside `levels/`, which a command can still be given.
                _ if !path.contains("../")
                    && storage.is_file(&root.join(&path))
                    && Format::of(Path::new(&path)).is_some() =>
                {
                    Ok(path)
                }
                Some([one, other, ..]) => Err(format!("could be {one} or {other}; write its whole path")),
                _ => Err("matches no level".to_owned()),
            }
        };
        let levels = once_each(file.order().iter().map(|item| find(item, false)), "is in the order already");
        let members = file.worlds().iter().flat_map(|world| &world.levels).map(|item| find(item, true));
        let members = once_each(members, "is in a world already");
        Ok(Self { levels, members, file })
    }

    /// Each item of the order and of the worlds, with what it stands for.
    fn items(&self) -> impl Iterator<Item = (&Item, &Result<String, String>)> {
        let members = self.file.worlds().iter().flat_map(|world| &world.levels);
        self.file.order().iter().zip(&self.levels).chain(members.zip(&self.members))
    }

    /// Each level or folder that a world names, with that world's title and its own item.
    pub fn members(&self) -> impl Iterator<Item = (&str, &str, &Item)> {
        let items = self
            .file
            .worlds()
            .iter()
            .flat_map(|world| world.levels.iter().map(|item| (world.title.text.trim(), item)));
        items
            .zip(&self.members)
            .filter_map(|((title, item), path)| Some((path.as_deref().ok()?, title, item)))
    }

    pub fn problems(&self) -> impl Iterator<Item = (PathBuf, Problem)> {
        let unused = self.items().filter_map(|(item, level)| {
            let message = format!("{} {}", excerpt(&item.text), level.as_ref().err()?);
            Some(self.file.text.locate(item.span.start, UnlocatedProblem::new(Code::BadOrder, message)))
        });
        self.file.problems().chain(unused).map(|problem| (self.file.path.clone(), problem))
    }

    fn places(&self) -> HashMap<&str, usize> {
        self.levels
            .iter()
            .enumerate()
            .filter_map(|(place, level)| Some((level.as_deref().ok()?, place)))
            .collect()
    }

    /// `levels` are named from `base`, which stands for `within` the project. Those that the order
    /// does not name stay in their order, after those that it does.
    pub fn sort(&self, base: &Path, within: &Path, levels: &mut [LevelSource]) {
        let places = self.places();
        levels.sort_by_cached_key(|level| {
            let path = within.join(level.path().strip_prefix(base).unwrap_or(level.path()));
            places.get(&*with_slashes(&path)).copied().unwrap_or(usize::MAX)
        });
    }
}

/// Items that stand for none of `levels` are kept, after them.
pub fn store_order<'a>(root: &Path, levels: impl IntoIterator<Item = &'a Path>) -> Result<(), FileError> {
    let order = Order::read(&Storage::Disk, root)?;
    let (places, levels) =
        (order.places(), levels.into_iter().map(|level| relative(root, level)).collect::<Vec<_>>());
    let mut paths: Vec<_> = levels.iter().map(|level| (&**level, places.get(&**level).copied())).collect();
    let moved: std::collections::HashSet<_> = paths.iter().filter_map(|(_, place)| *place).collect();
    let others = order.file.order().iter().enumerate().filter(|(place, _)| !moved.contains(place));
    paths.extend(others.map(|(place, item)| (&*item.text, Some(place))));
    order.file.with_order(&paths)?.save()
}

/// Renames a level's file, and lets it keep its place and its world.
pub fn rename_level(root: &Path, from: &Path, to: &Path) -> Result<(), FileError> {
    let order = Order::read(&Storage::Disk, root)?;
    std::fs::rename(from, to).map_err(|error| FileError::io(from, "rename", &error))?;
    let old = Ok(relative(root, from));
    let items: Vec<_> = order.items().filter(|(_, level)| **level == old).map(|(item, _)| item).collect();
    if items.is_empty() { Ok(()) } else { order.file.with_items(items, Some(&relative(root, to)))?.save() }
}

/// A repeat becomes the error `repeated`.
fn once_each(
    paths: impl Iterator<Item = Result<String, String>>,
    repeated: &str,
) -> Vec<Result<String, String>> {
    let mut seen = std::collections::HashSet::new();
    paths
        .map(|path| {
            path.and_then(|path| if seen.insert(path.clone()) { Ok(path) } else { Err(repeated.to_owned()) })
        })
        .collect()
}

pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(super) fn relative(root: &Path, level: &Path) -> String {
    with_slashes(level.strip_prefix(root).unwrap_or(level))
}

/// In any letter case, and from `levels/` or not.
fn loosely(path: &str) -> String {
    let path = path.to_lowercase();
    path.strip_prefix(LEVELS).and_then(|rest| rest.strip_prefix('/')).unwrap_or(&path).to_owned()
}

pub(super) fn stem(path: &str) -> String {
    let path = loosely(path);
    path.strip_suffix(".txt").or(path.strip_suffix(".xml")).unwrap_or(&path).to_owned()
}

fn name(path: &str) -> String {
    stem(path.rsplit('/').next().unwrap_or(path))
}

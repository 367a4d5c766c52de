//! The order of play and the worlds: which level each path in `project.ron` stands for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization as _;

use super::{Item, ProjectFile};
use crate::project::levels::search::{is_level, levels_folder, levels_within};
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem, excerpt, with_backslashes};
use crate::storage::{FileError, LEVELS, Storage, with_slashes};

/// Why an item of the order or of a world stands for no level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadItem {
    #[error("matches no level")]
    NoMatch,
    #[error("could be {0} or {1}; write its whole path")]
    Ambiguous(String, String),
    #[error("is in {0} already")]
    Repeated(&'static str),
}

pub struct Order {
    pub file: ProjectFile,
    /// For each item of the order, its level relative to the project, or why it has none.
    levels: Vec<Result<String, BadItem>>,
    /// The same for each item of the worlds, in turn. These may be folders too.
    members: Vec<Result<String, BadItem>>,
    outside_levels: Vec<String>,
}

impl Order {
    /// That of a project with no `project.ron`.
    pub fn by_name(root: &Path) -> Self {
        let file = ProjectFile::empty(root);
        Self { file, levels: Vec::new(), members: Vec::new(), outside_levels: Vec::new() }
    }

    pub fn read(storage: &Storage, root: &Path) -> Result<Self, FileError> {
        let file = ProjectFile::read(storage, root)?;
        let levels_in = |folder: &Path, depth| -> Vec<String> {
            let levels = levels_within(storage, folder, depth).levels;
            levels.iter().map(|level| relative(root, level.path())).collect()
        };
        let names_levels = !(file.order().is_empty() && file.worlds().is_empty());
        let known =
            if names_levels { levels_in(&levels_folder(storage, root), usize::MAX) } else { Vec::new() };
        // From the strictest reading of a path to the loosest.
        let readings: [fn(&str) -> String; 4] = [str::to_owned, loosely, key_of, name];
        let indices = readings.map(|reading| {
            let mut index: HashMap<String, Vec<&String>> = HashMap::new();
            for level in &known {
                index.entry(reading(level)).or_default().push(level);
            }
            index
        });
        let mut outside_levels = Vec::new();
        let mut find = |item: &Item, takes_folders: bool| {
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
                .find_map(|(reading, index)| index.get(&reading(&path)))
                .map_or(&[][..], Vec::as_slice);
            if let [level] = found {
                return Ok((*level).clone());
            }
            let mut folders = known.iter().map(|level| folder_of(level)).filter(|_| takes_folders);
            if let Some(folder) = folders.find(|folder| loosely(folder) == loosely(&path)) {
                return Ok(folder.to_owned());
            }
            if let [one, other, ..] = found {
                return Err(BadItem::Ambiguous(one.to_string(), other.to_string()));
            }
            // What is left can only lie outside `levels/`.
            let is_inside_project = !path.is_empty() && path.split('/').all(|part| part != "..");
            if is_inside_project && takes_folders && storage.is_folder(&root.join(&path)) {
                let levels = levels_in(&root.join(&path), 1);
                if !levels.is_empty() {
                    outside_levels.extend(levels);
                    return Ok(path);
                }
            } else if is_inside_project {
                let mut beside = levels_in(&root.join(folder_of(&path)), 1);
                beside.extend(is_level_file(storage, root, &path).then(|| path.clone()));
                beside.retain(|level| key_of(level) == key_of(&path));
                if let Some(level) = beside.iter().find(|level| **level == path).or(beside.first()) {
                    outside_levels.push(level.clone());
                    return Ok(level.clone());
                }
            }
            Err(BadItem::NoMatch)
        };
        let levels = once_each(file.order().iter().map(|item| find(item, false)), "the order");
        let members = file.worlds().iter().flat_map(|world| &world.levels).map(|item| find(item, true));
        let members = once_each(members, "a world");
        let mut seen: HashSet<_> = known.iter().cloned().collect();
        outside_levels.retain(|level| seen.insert(level.clone()));
        Ok(Self { file, levels, members, outside_levels })
    }

    /// The levels that are the project's only because its file names them.
    pub fn outside_levels(&self) -> &[String] {
        &self.outside_levels
    }

    /// Each item of the order and of the worlds, with what it stands for.
    pub fn items(&self) -> impl Iterator<Item = (&Item, &Result<String, BadItem>)> {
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

    /// The place in the file's `order` of each level that it names.
    pub fn places(&self) -> HashMap<&str, usize> {
        self.levels
            .iter()
            .enumerate()
            .filter_map(|(place, level)| Some((level.as_deref().ok()?, place)))
            .collect()
    }

    /// Gives the title of the world of the level at a path.
    pub fn worlds(&self) -> impl Fn(&str) -> String {
        let named: HashMap<_, _> = self.members().map(|(path, title, _)| (path, title)).collect();
        move |path| {
            let title = named.get(path).or(named.get(folder_of(path)));
            title.map_or_else(|| title_of_folder(folder_of(path)), |title| (*title).into())
        }
    }

    /// Puts `levels` in the order of play. Those that the file's `order` does not name follow those that it
    /// does, and then each world comes whole, where its first level does.
    pub fn arrange<T>(&self, levels: &mut [T], path_of: impl Fn(&T) -> String) {
        let (places, world_of) = (self.places(), self.worlds());
        levels.sort_by_cached_key(|level| places.get(&*path_of(level)).copied().unwrap_or(usize::MAX));
        let mut worlds = HashMap::new();
        levels.sort_by_cached_key(|level| {
            let next = worlds.len();
            *worlds.entry(world_of(&path_of(level))).or_insert(next)
        });
    }
}

fn is_level_file(storage: &Storage, root: &Path, path: &str) -> bool {
    is_level(Path::new(path)) && storage.is_file(&root.join(path))
}

fn once_each(
    paths: impl Iterator<Item = Result<String, BadItem>>,
    list: &'static str,
) -> Vec<Result<String, BadItem>> {
    let mut seen = HashSet::new();
    paths
        .map(|path| {
            path.and_then(
                |path| if seen.insert(path.clone()) { Ok(path) } else { Err(BadItem::Repeated(list)) },
            )
        })
        .collect()
}

/// "levels/ice-caves" gives "Ice caves".
pub fn title_of_folder(folder: &str) -> String {
    let within = folder.strip_prefix(LEVELS).and_then(|rest| rest.strip_prefix('/')).unwrap_or(folder);
    let words =
        if within.is_empty() { LEVELS.into() } else { within.replace(['-', '_'], " ").replace('/', ": ") };
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn relative(root: &Path, level: &Path) -> String {
    with_slashes(level.strip_prefix(root).unwrap_or(level))
}

/// In any letter case, with its accents composed or not, and from `levels/` or not.
fn loosely(path: &str) -> String {
    // The file's reader takes a tab for the `\t` of a Windows path, so a name that has one is read alike.
    let path: String = with_backslashes(path.into()).replace('\\', "/").to_lowercase().nfc().collect();
    path.strip_prefix(LEVELS).and_then(|rest| rest.strip_prefix('/')).unwrap_or(&path).to_owned()
}

/// What players' progress and testers' results call the level at `path`.
pub fn key_of(path: &str) -> String {
    let path = loosely(path);
    path.strip_suffix(".txt").or(path.strip_suffix(".xml")).unwrap_or(&path).to_owned()
}

fn name(path: &str) -> String {
    key_of(path.rsplit('/').next().unwrap_or(path))
}

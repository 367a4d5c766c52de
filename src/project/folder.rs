use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use fnv::FnvHashSet;

use super::LevelSource;
#[cfg(any(feature = "editor", test))]
use super::built_in_levels;
use super::level_file::read_limited;
#[cfg(any(feature = "editor", test))]
use super::listing::levels_within;
#[cfg(any(feature = "editor", test))]
use super::order::apply_order;
use super::order::{PROJECT_FILE, order_problem};
use crate::runtime::level::{Diagnostic, Level};
use crate::runtime::prefab::{Catalog, PrefabFile};
use crate::runtime::syntax::{Code, Name, Problem, UnlocatedProblem};
use crate::scene::Art;
use crate::storage::{ASSETS, LEVELS, PREFABS, Storage, built_in_folder, has_extension};

const STRUCTURES: &str = "prefabs/structures";

/// A folder with `prefabs/`, `levels/` or `assets/`, whose content adds to the built-in.
#[derive(Clone)]
pub struct Project {
    /// Where its own files are. `None` for just what is built in.
    home: Option<(Storage, PathBuf)>,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) art: Arc<Art>,
    /// The project's own, each in the last version that was good.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor reads it"))]
    files: Vec<PrefabFile>,
    /// What is wrong with the files that are not in use as they are on disk.
    broken: Vec<(PathBuf, Problem)>,
    /// Each with its file, unless it is built in.
    #[cfg_attr(not(any(feature = "editor", test)), expect(dead_code, reason = "only the editor reads it"))]
    pub(crate) structures: BTreeMap<Name, (Option<PathBuf>, Level)>,
    /// What the files of `prefabs/` and `assets/` looked like when they were read.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor reads it"))]
    stamps: Vec<Stamp>,
}

type Stamp = (PathBuf, u64, Option<SystemTime>);

impl Project {
    /// The project that `path`, a level or a folder, lies in; or else just what is built in.
    pub fn around(path: &Path) -> Self {
        Self::at(Self::root_of(path))
    }

    /// Its materials and prefabs, with the built-in ones.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub(crate) fn root_of(path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
        let is_root = |folder: &&Path| {
            folder.join(PROJECT_FILE).is_file()
                || [PREFABS, LEVELS, ASSETS].iter().any(|name| folder.join(name).is_dir())
        };
        path.ancestors().find(is_root).map(Path::to_owned)
    }

    pub(crate) fn at(root: Option<PathBuf>) -> Self {
        root.map_or_else(
            || Self::load(None, Art::built_in(), &[]),
            |root| Self::stored_in(Storage::Disk, root),
        )
    }

    pub(crate) fn stored_in(storage: Storage, root: PathBuf) -> Self {
        let art = Art::built_in().with_folder(&storage, root.join(ASSETS));
        Self::load(Some((storage, root)), art, &[])
    }

    /// The project as it is on disk now, if that has changed. A file that has gained an error is
    /// reported, and its last good version stays in use.
    #[cfg(feature = "editor")]
    pub(crate) fn reloaded(&self) -> Option<Self> {
        (stamps(self.root()) != self.stamps)
            .then(|| Self::load(self.home.clone(), self.art.reloaded(), &self.files))
    }

    fn load(home: Option<(Storage, PathBuf)>, art: Art, previous: &[PrefabFile]) -> Self {
        let (storage, root) = home.clone().unwrap_or((Storage::in_memory([]), PathBuf::new()));
        let stamps = stamps((storage == Storage::Disk).then_some(&root));
        let last_good = |path: &Path| previous.iter().find(|file| file.path == path);
        let (mut files, mut broken) = (Vec::new(), Vec::from_iter(order_problem(&storage, &root)));
        for path in &files_in(&storage, &root.join(PREFABS), "ron") {
            match read_limited(&storage, path)
                .map_err(|error| error.problem)
                .and_then(|bytes| PrefabFile::read(path.clone(), &bytes))
            {
                Ok(file) => files.push(file),
                Err(problem) => {
                    broken.push((path.clone(), problem));
                    files.extend(last_good(path).cloned());
                }
            }
        }
        let mut catalog = Catalog::with_files(&files);
        let problems = catalog.problems().to_vec();
        for (path, problem) in problems.into_iter().filter(|(_, problem)| problem.is_error()) {
            if let (Some(file), Some(good)) =
                (files.iter_mut().find(|file| file.path == path), last_good(&path))
            {
                *file = good.clone();
                broken.push((path, problem));
                catalog = Catalog::with_files(&files);
            }
        }

        let mut structures = BTreeMap::new();
        for (storage, folder) in
            [(Storage::built_in(), built_in_folder(STRUCTURES)), (&storage, root.join(STRUCTURES))]
        {
            for path in files_in(storage, &folder, "txt") {
                let source = LevelSource { storage: storage.clone(), path };
                match source.read(None) {
                    Ok(level) => {
                        _ = structures
                            .insert(source.name().into(), (source.file().map(Path::to_owned), level))
                    }
                    Err(error) => broken.push((error.path, error.problem)),
                }
            }
        }
        Self { home, catalog: Arc::new(catalog), art: Arc::new(art), files, broken, structures, stamps }
    }

    /// Its folder, if it is on disk.
    pub(crate) fn root(&self) -> Option<&Path> {
        self.home.as_ref().filter(|(storage, _)| *storage == Storage::Disk).map(|(_, root)| &**root)
    }

    #[cfg(feature = "editor")]
    pub(crate) fn prefab_files(&self) -> &[PrefabFile] {
        &self.files
    }

    /// Puts `file` in use, whatever is on disk.
    #[cfg(feature = "editor")]
    pub(crate) fn use_prefab_file(&mut self, file: PrefabFile) {
        self.files.retain(|old| old.path != file.path);
        self.files.push(file);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.catalog = Arc::new(Catalog::with_files(&self.files));
    }

    /// Where the editor puts the prefabs and materials that it makes.
    #[cfg(feature = "editor")]
    pub(crate) fn own_prefabs_path(&self) -> Option<PathBuf> {
        Some(self.root()?.join(PREFABS).join("project.ron"))
    }

    #[cfg(feature = "editor")]
    pub(crate) fn structure_path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root()?.join(STRUCTURES).join(format!("{name}.txt")))
    }

    /// Where new levels belong.
    pub(crate) fn levels_folder(&self) -> Option<PathBuf> {
        Some(levels_folder(&Storage::Disk, self.root()?))
    }

    /// In the order of play.
    #[cfg(any(feature = "editor", test))]
    pub(crate) fn levels(&self) -> Vec<LevelSource> {
        let Some((storage, root)) = &self.home else { return built_in_levels() };
        let folder = levels_folder(storage, root);
        // A folder with no `levels/` may be a home folder, which is too much to search.
        let depth = if folder.ends_with(LEVELS) { usize::MAX } else { 2 };
        let mut levels = levels_within(storage, &folder, depth);
        apply_order(storage, root, &mut levels);
        levels
    }

    /// What is wrong in the prefab files.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &(PathBuf, Problem)> {
        self.broken.iter().chain(self.catalog.problems())
    }

    /// What the reader finds in `level`, and the pictures that it wants and cannot have.
    pub(crate) fn check(&self, level: &Level) -> Vec<Diagnostic> {
        let mut seen = FnvHashSet::default();
        let mut diagnostics = level.check_also(&self.catalog, |spec| {
            let message = spec
                .pictures()
                .filter(|file| seen.insert(Arc::clone(file)))
                .find_map(|file| self.art.error_of(file))?;
            Some(UnlocatedProblem::new(Code::BadSprite, message))
        });
        let backdrop =
            level.setting_lines().rfind(|(_, line)| line.get("backdrop").is_some()).and_then(|(id, _)| {
                let file = self.art.backdrop_file(&level.settings().backdrop);
                Some((id, file.map_or_else(Some, |file| self.art.error_of(file))?))
            });
        let tileset = level
            .rows()
            .next()
            .and_then(|(id, _)| Some((id, self.art.error_of(&level.used_tileset(&self.catalog)?.image)?)));
        diagnostics.extend(backdrop.into_iter().chain(tileset).map(|(id, message)| {
            Diagnostic::of_statement(id, &level.line_numbers(), Code::BadSprite, message)
        }));
        diagnostics.sort_by_key(|diagnostic| diagnostic.problem.line);
        diagnostics
    }
}

fn levels_folder(storage: &Storage, root: &Path) -> PathBuf {
    Some(root.join(LEVELS)).filter(|folder| storage.is_folder(folder)).unwrap_or_else(|| root.to_owned())
}

fn visible_files(storage: &Storage, folder: &Path) -> Vec<PathBuf> {
    let mut paths = storage.walk(folder, usize::MAX, |name| !name.starts_with('.'));
    paths.retain(|path| storage.is_file(path));
    paths
}

fn files_in(storage: &Storage, folder: &Path, extension: &str) -> Vec<PathBuf> {
    visible_files(storage, folder).into_iter().filter(|path| has_extension(path, extension)).collect()
}

fn stamps(root: Option<&Path>) -> Vec<Stamp> {
    let folders = root.into_iter().flat_map(|root| [root.join(PREFABS), root.join(ASSETS)]);
    let stamp = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((path, metadata.len(), metadata.modified().ok()))
    };
    folders.flat_map(|folder| visible_files(&Storage::Disk, &folder)).filter_map(stamp).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_reads_alike_from_memory_and_from_a_folder() {
        let picture = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;
        let files = [
            ("project.ron", r#"(order: ["levels/b.txt"])"#),
            ("levels/a.txt", "own 600 618 0\n"),
            ("levels/b.txt", "gate 1 2\n"),
            ("prefabs/own.ron", r#"(prefabs: { "own": (health: 99, sprite: "own.svg") })"#),
            ("prefabs/structures/gate.txt", "wood-post 0 0 0\n"),
            ("assets/own.svg", picture),
        ];
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        for project in [Project::in_memory(files), Project::around(folder.path())] {
            let levels = project.levels();
            assert_eq!(levels.iter().map(LevelSource::name).collect::<Vec<_>>(), ["b", "a"]);
            assert_eq!(project.check(&levels[1].read(None).unwrap()), []);
            assert_eq!(project.catalog.prefab("own").unwrap().health, Some(99.0));
            assert_eq!(project.art.source("own.svg").unwrap().1, picture.as_bytes());
            assert!(project.structures.contains_key("gate") && project.structures.contains_key("hut"));
        }
    }
}

//! A project as it is loaded: its prefabs, structures and art.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::location::{STRUCTURES, in_other_case, walk_prefabs};
use super::project_file::order::Order;
use super::{Format, GameLook, Location, LookKey, PROJECT_FILE, parse_as};
use crate::media::assets::Art;
use crate::runtime::level::Level;
use crate::runtime::prefab::{Catalog, PrefabFile};
use crate::runtime::syntax::{Code, Name, Problem};
use crate::storage::{
    ASSETS, FileError, FileStamp, PREFABS, Storage, built_in_folder, catalog_with, has_extension,
};

/// A folder with `prefabs/`, `levels/` or `assets/`, whose content adds to the built-in.
#[derive(Clone)]
pub struct Project {
    storage: Storage,
    /// Its folder. `None` for just what is built in.
    root: Option<PathBuf>,
    /// Its folder was asked for by name, and is not just where a level lies.
    pub(crate) was_named: bool,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) art: Arc<Art>,
    /// Where the level lies that it is set up for.
    pub(super) location: Location,
    /// The project's own, each in the last version that was good.
    pub(super) files: Vec<PrefabFile>,
    /// What is wrong with the files that are not in use as they are stored.
    broken: Vec<(PathBuf, Problem)>,
    /// Each with its file, unless it is built in.
    pub(crate) structures: BTreeMap<Name, (Option<PathBuf>, Level)>,
    /// What is wrong with `project.ron`.
    order_problems: Vec<(PathBuf, Problem)>,
    /// Of its simulated players, once they have been fitted to a play-test.
    pub(crate) fitted_skill: Option<f64>,
    pub(crate) look: GameLook,
    /// Finding them decodes its pictures, which most commands have no need of.
    look_problems: OnceLock<Vec<(PathBuf, Problem)>>,
    /// What the files of `prefabs/`, and those of `assets/`, looked like when they were read.
    stamps: [Vec<FileStamp>; 2],
}

impl Project {
    /// The project that `path`, a level or a folder, lies in; or else just what is built in.
    pub(crate) fn containing(storage: &Storage, path: &Path) -> Self {
        let location = Location::of(storage, path);
        Self::at(storage, location.root.clone()).for_level(&location).into_owned()
    }

    /// Its materials and prefabs, with the built-in ones.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// With the pictures of each `assets/` between the project's folder and the level's.
    pub(crate) fn for_level(&self, location: &Location) -> Cow<'_, Self> {
        let (inner, own) = (location.inner_assets.iter().cloned(), self.root().map(|root| root.join(ASSETS)));
        let folders = own.into_iter().chain(inner);
        let has_the_art = folders.clone().eq(self.art.folders());
        if has_the_art && location.other_root.is_none() && self.location.other_root.is_none() {
            return Cow::Borrowed(self);
        }
        let built_in = || Art::built_in().with_launcher(self.art.launcher.clone());
        let layered = || folders.fold(built_in(), |art, folder| art.with_folder(&self.storage, folder));
        let art = if has_the_art { self.art.clone() } else { Arc::new(layered()) };
        Cow::Owned(Self { art, location: location.clone(), ..self.clone() })
    }

    pub(crate) fn at(storage: &Storage, root: Option<PathBuf>) -> Self {
        let art = root.iter().fold(Art::built_in(), |art, root| art.with_folder(storage, root.join(ASSETS)));
        Self::load(storage, root, Arc::new(art), &[])
    }

    /// The project that `folder` is or lies in. Any other folder is a project of the levels in it.
    pub(crate) fn of_folder(storage: &Storage, folder: &Path) -> Self {
        Self { was_named: true, ..Self::at(storage, Location::of(storage, folder).root_or_folder) }
    }

    /// The project as it is stored now, if that has changed. A file that has gained an error is
    /// reported, and its last good version stays in use.
    pub(crate) fn reloaded(&self) -> Option<Self> {
        let (storage, root) = (&self.storage, self.root()?);
        if [walk_prefabs(storage, root).stamps(storage), self.art.stamps()] != self.stamps {
            return Some(self.reread());
        }
        let (order_problems, fitted_skill, look) = read_project_file(storage, root);
        if look != self.look {
            return Some(self.reread());
        }
        (order_problems != self.order_problems || fitted_skill != self.fitted_skill).then(|| Self {
            order_problems,
            fitted_skill,
            ..self.clone()
        })
    }

    pub(crate) fn reread(&self) -> Self {
        // Drawing every picture again is slow, so that waits until one has changed.
        let has_same_art = self.art.stamps() == self.stamps[1];
        let art = if has_same_art { self.art.clone() } else { Arc::new(self.art.reloaded()) };
        Self {
            location: self.location.clone(),
            was_named: self.was_named,
            ..Self::load(&self.storage, self.root.clone(), art, &self.files)
        }
    }

    fn load(home: &Storage, own_root: Option<PathBuf>, art: Arc<Art>, previous: &[PrefabFile]) -> Self {
        let storage = if own_root.is_some() { home.clone() } else { Storage::empty() };
        let root = own_root.clone().unwrap_or_default();
        let stamps = [walk_prefabs(&storage, &root).stamps(&storage), art.stamps()];
        let last_good = |path: &Path| previous.iter().find(|file| file.path == path);
        let (mut files, walk) = (Vec::new(), walk_prefabs(&storage, &root));
        let unreadable = walk.unreadable.iter().map(|entry| {
            FileError::unreadable(
                entry,
                if storage.may_hide(&entry.path, &["ron"]) { Code::UnreadableFile } else { Code::Skipped },
            )
        });
        let misspelled = in_other_case(&storage, &root);
        let misspelled = misspelled.iter().filter_map(|path| {
            let name = path.file_name()?.to_string_lossy().to_lowercase();
            let message =
                format!("this system does not take this for the project's `{name}`; rename it to that");
            (!storage.exists(&root.join(name))).then(|| FileError::new(path, Code::Skipped, message))
        });
        let skipped = art.unreadable.iter().map(|entry| FileError::unreadable(entry, Code::Skipped));
        let mut broken: Vec<_> =
            unreadable.chain(skipped).chain(misspelled).map(|error| (error.path, error.problem)).collect();
        for path in walk.files.iter().filter(|path| has_extension(path, "ron")) {
            match storage
                .read_limited(path)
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
        let mut catalog = catalog_with(&files);
        let mut has_fallen_back = false;
        for (path, problem) in catalog.problems().iter().filter(|(_, problem)| problem.is_error()) {
            if let (Some(good), Some(file)) =
                (last_good(path), files.iter_mut().find(|file| file.path == *path))
            {
                (*file, has_fallen_back) = (good.clone(), true);
                broken.push((path.clone(), problem.clone()));
            }
        }
        if has_fallen_back {
            catalog = catalog_with(&files);
            // A file that was broken from the start has no better version.
            broken.retain(|problem| !catalog.problems().contains(problem));
        }

        let mut structures = BTreeMap::new();
        let built_in = Storage::built_in().walk(&built_in_folder(STRUCTURES), 1, &mut |_| true).files;
        let own = walk.files.into_iter().filter(|path| path.starts_with(root.join(STRUCTURES))).collect();
        for (storage, paths) in [(Storage::built_in(), built_in), (&storage, own)] {
            for path in paths.into_iter().filter(|path| has_extension(path, "txt")) {
                let read = storage.read_limited(&path);
                match read.and_then(|bytes| parse_as(Some(Format::Text), &path, &bytes, None)) {
                    Ok(level) => {
                        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
                        structures.insert(name, ((!storage.is_read_only()).then_some(path), level));
                    }
                    Err(error) => broken.push((error.path, error.problem)),
                }
            }
        }
        let (order_problems, fitted_skill, look) = read_project_file(&storage, &root);
        let launcher = look.get(LookKey::Launcher).cloned();
        let art =
            if art.launcher == launcher { art } else { Arc::new(art.reloaded().with_launcher(launcher)) };
        Self {
            storage: home.clone(),
            root: own_root,
            was_named: false,
            catalog: Arc::new(catalog),
            art,
            location: Location::default(),
            files,
            broken,
            structures,
            order_problems,
            fitted_skill,
            look,
            look_problems: OnceLock::new(),
            stamps,
        }
    }

    /// What to say beside a rating, if that is not of the usual players.
    pub(crate) fn note_on_audience(&self) -> Option<String> {
        Some(format!("for players fitted to this project's play-test (skill {})", self.fitted_skill?))
    }

    /// Where its own files are, and any that are saved from it.
    pub(crate) fn storage(&self) -> &Storage {
        &self.storage
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// From the project's folder, if it lies there.
    pub(crate) fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        self.root().and_then(|root| path.strip_prefix(root).ok()).unwrap_or(path)
    }

    pub(crate) fn describe(&self, FileError { path, problem }: &FileError) -> String {
        problem.in_file(self.relative(path).display())
    }

    pub(crate) fn prefab_files(&self) -> &[PrefabFile] {
        &self.files
    }

    /// `project.ron`, and the prefab files and structures that are stored, broken ones too.
    pub(crate) fn definition_paths(&self) -> Vec<PathBuf> {
        let paths = self.root().into_iter().flat_map(|root| walk_prefabs(&self.storage, root).files);
        let paths = paths.filter(|path| has_extension(path, "ron") || has_extension(path, "txt"));
        paths.chain(self.root().map(|root| root.join(PROJECT_FILE))).collect()
    }

    /// Puts `file` in use, whatever is stored.
    pub(crate) fn use_prefab_file(&mut self, file: PrefabFile) {
        self.files.retain(|old| old.path != file.path);
        self.files.push(file);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.catalog = Arc::new(catalog_with(&self.files));
    }

    /// Where the editor puts the prefabs and materials that it makes.
    pub(crate) fn own_prefabs_path(&self) -> Option<PathBuf> {
        Some(self.root()?.join(PREFABS).join(PROJECT_FILE))
    }

    pub(crate) fn structure_path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root()?.join(STRUCTURES).join(format!("{name}.txt")))
    }

    /// What is wrong in `project.ron` and the prefab files.
    pub(crate) fn file_problems(&self) -> impl Iterator<Item = &(PathBuf, Problem)> {
        self.order_problems.iter().chain(&self.broken).chain(self.catalog.problems())
    }

    /// What is wrong in its prefab files, its sound files and `project.ron`, each with its file. While there is an error,
    /// the catalog lacks that file's definitions, and so may give a level the wrong values.
    pub fn problems(&self) -> impl Iterator<Item = (&Path, &Problem)> {
        self.file_problems().chain(self.asset_problems()).map(|(path, problem)| (&**path, problem))
    }

    /// What is wrong with its sounds, and with the files of its look.
    pub(crate) fn asset_problems(&self) -> impl Iterator<Item = &(PathBuf, Problem)> {
        self.look_problems().iter().chain(self.art.sounds.problems())
    }

    pub(crate) fn look_problems(&self) -> &[(PathBuf, Problem)] {
        let find = || self.order().0.file.look_problems(&self.art);
        if self.look == GameLook::default() { &[] } else { self.look_problems.get_or_init(find) }
    }

    /// Fails while a level could get the wrong values, so that nothing is written or rated with them.
    pub(crate) fn ensure_valid(&self) -> Result<(), FileError> {
        // A structure is copied into a level when it is placed, so a broken one spoils none.
        let spoils =
            |(path, problem): &&(PathBuf, Problem)| problem.is_error() && !has_extension(path, "txt");
        self.file_problems()
            .find(spoils)
            .cloned()
            .map_or(Ok(()), |(path, problem)| Err(FileError { path, problem }))
    }
}

/// Its problems, its skill and its look.
fn read_project_file(storage: &Storage, root: &Path) -> (Vec<(PathBuf, Problem)>, Option<f64>, GameLook) {
    match Order::read(storage, root) {
        Ok(order) => (order.problems().collect(), order.file.fitted_skill(), order.file.look()),
        Err(error) => (vec![(error.path, error.problem)], None, GameLook::default()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::LevelSource;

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
            let levels = project.listing().levels;
            assert_eq!(levels.iter().map(LevelSource::name).collect::<Vec<_>>(), ["b", "a"]);
            assert_eq!(project.check(&levels[1].read().unwrap()), []);
            assert_eq!(project.catalog.prefab("own").unwrap().health, Some(99.0));
            assert_eq!(project.art.source("own.svg").unwrap().1, picture.as_bytes());
            assert!(project.structures.contains_key("gate") && project.structures.contains_key("hut"));
        }
    }
}

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use fnv::FnvHashSet;

use super::level_file::read_limited;
use super::listing::levels_within;
use super::order::{PROJECT_FILE, order_problem};
use super::{LevelFile, LevelSource, built_in_levels};
use crate::runtime::level::{Diagnostic, Level};
use crate::runtime::prefab::{Catalog, PrefabFile};
use crate::runtime::syntax::{Code, Fault, Name, Problem};
use crate::scene::Art;

pub const PREFABS: &str = "prefabs";
pub const LEVELS: &str = "levels";
pub const ASSETS: &str = "assets";
const STRUCTURES: &str = "prefabs/structures";

/// A folder with `prefabs/`, `levels/` or `assets/`, whose content adds to the built-in.
#[derive(Clone)]
pub struct Project {
    root: Option<PathBuf>,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) art: Arc<Art>,
    /// The project's own, each in the last version that was good.
    files: Vec<PrefabFile>,
    /// What is wrong with the files that are not in use as they are on disk.
    broken: Vec<(PathBuf, Problem)>,
    /// Each with its file, unless it is built in.
    pub(crate) structures: BTreeMap<Name, (Option<PathBuf>, Level)>,
    /// What the files of `prefabs/` and `assets/` looked like when they were read.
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
        let art = Art::new(root.as_ref().map(|root| root.join(ASSETS)));
        Self::load(root, art, &[])
    }

    /// The project as it is on disk now, if that has changed. A file that has gained an error is
    /// reported, and its last good version stays in use.
    pub(crate) fn reloaded(&self) -> Option<Self> {
        (stamps(self.root()) != self.stamps)
            .then(|| Self::load(self.root.clone(), self.art.reloaded(), &self.files))
    }

    fn load(root: Option<PathBuf>, art: Art, previous: &[PrefabFile]) -> Self {
        let stamps = stamps(root.as_deref());
        let paths_in = |folder: &str, ending: &'static str| {
            let folder = root.as_ref().map(|root| root.join(folder)).unwrap_or_default();
            let is_wanted = move |path: &&PathBuf| {
                path.starts_with(&folder)
                    && path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
            };
            stamps.iter().map(|stamp| &stamp.0).filter(is_wanted)
        };
        let last_good = |path: &Path| previous.iter().find(|file| file.path == path);
        let (mut files, mut broken) = (Vec::new(), Vec::from_iter(root.as_deref().and_then(order_problem)));
        for path in paths_in(PREFABS, "ron") {
            match read_limited(path)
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

        let name_of = |path: &Path| Name::from(path.file_stem().unwrap_or_default().to_string_lossy());
        let built_in = Catalog::built_in_structures()
            .filter_map(|(path, bytes)| Some((name_of(path), (None, Level::parse(bytes).ok()?))));
        let mut structures: BTreeMap<_, _> = built_in.collect();
        for path in paths_in(STRUCTURES, "txt") {
            match LevelFile::open(path) {
                Ok((_, level)) => _ = structures.insert(name_of(path), (Some(path.clone()), level)),
                Err(error) => broken.push((error.path, error.problem)),
            }
        }
        Self { root, catalog: Arc::new(catalog), art: Arc::new(art), files, broken, structures, stamps }
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub(crate) fn prefab_files(&self) -> &[PrefabFile] {
        &self.files
    }

    /// Puts `file` in use, whatever is on disk.
    pub(crate) fn use_prefab_file(&mut self, file: PrefabFile) {
        self.files.retain(|old| old.path != file.path);
        self.files.push(file);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.catalog = Arc::new(Catalog::with_files(&self.files));
    }

    /// Where the editor puts the prefabs and materials that it makes.
    pub(crate) fn own_prefabs_path(&self) -> Option<PathBuf> {
        Some(self.root()?.join(PREFABS).join("project.ron"))
    }

    pub(crate) fn structure_path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root()?.join(STRUCTURES).join(format!("{name}.txt")))
    }

    /// Where new levels belong.
    pub(crate) fn levels_folder(&self) -> Option<PathBuf> {
        let root = self.root.as_ref()?;
        Some(Some(root.join(LEVELS)).filter(|folder| folder.is_dir()).unwrap_or_else(|| root.clone()))
    }

    /// In the order of play.
    pub(crate) fn levels(&self) -> Vec<LevelSource> {
        match self.levels_folder() {
            Some(folder) => {
                // A folder with no `levels/` may be a home folder, which is too much to search.
                let depth = if folder.ends_with(LEVELS) { usize::MAX } else { 2 };
                levels_within(&folder, depth).into_iter().map(LevelSource::File).collect()
            }
            None => built_in_levels(),
        }
    }

    /// What is wrong in the prefab files.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &(PathBuf, Problem)> {
        self.broken.iter().chain(self.catalog.problems())
    }

    /// What the reader finds in `level`, and the pictures that it wants and cannot have.
    pub(crate) fn check(&self, level: &Level) -> Vec<Diagnostic> {
        let mut seen = FnvHashSet::default();
        let mut findings = level.check_also(&self.catalog, |spec| {
            let message = spec
                .pictures()
                .filter(|file| seen.insert(Arc::clone(file)))
                .find_map(|file| self.art.fault(file))?;
            Some(Fault::new(Code::BadSprite, message))
        });
        let backdrop =
            level.setting_lines().rfind(|(_, line)| line.get("backdrop").is_some()).and_then(|(id, _)| {
                let file = self.art.backdrop_file(&level.settings().backdrop);
                Some((id, file.map_or_else(Some, |file| self.art.fault(file))?))
            });
        let tileset = level
            .rows()
            .next()
            .and_then(|(id, _)| Some((id, self.art.fault(&level.used_tileset(&self.catalog)?.image)?)));
        findings.extend(backdrop.into_iter().chain(tileset).map(|(id, message)| {
            Diagnostic::of_statement(id, &level.line_numbers(), Code::BadSprite, message)
        }));
        findings.sort_by_key(|finding| finding.problem.line);
        findings
    }
}

fn stamps(root: Option<&Path>) -> Vec<Stamp> {
    let folders = root.into_iter().flat_map(|root| [root.join(PREFABS), root.join(ASSETS)]);
    let entries =
        folders.flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten());
    let stamp = |entry: walkdir::DirEntry| {
        let metadata = entry.path().metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
    };
    entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')).filter_map(stamp).collect()
}

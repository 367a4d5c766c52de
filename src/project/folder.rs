use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::level_file::read_limited;
use super::{FileError, LevelSource, built_in_levels, levels_under};
use crate::level::{Finding, Level};
use crate::notation::{Code, Fault, Problem};
use crate::prefab::{Catalog, PrefabFile};
use crate::scene::Art;

const PREFABS: &str = "prefabs";
const LEVELS: &str = "levels";
const ASSETS: &str = "assets";

/// A folder with `prefabs/`, `levels/` or `assets/`, whose content adds to the built-in.
#[derive(Clone)]
pub struct Project {
    root: Option<PathBuf>,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) art: Arc<Art>,
    /// The prefab files that could not be read.
    broken: Vec<(PathBuf, Problem)>,
}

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
        let is_root =
            |folder: &&Path| [PREFABS, LEVELS, ASSETS].iter().any(|name| folder.join(name).is_dir());
        path.ancestors().find(is_root).map(Path::to_owned)
    }

    pub(crate) fn at(root: Option<PathBuf>) -> Self {
        let (mut files, mut broken) = (Vec::new(), Vec::new());
        for path in root.iter().flat_map(|root| prefab_paths(root)) {
            let read = read_limited(&path).map_err(|FileError { problem, .. }| problem);
            match read.and_then(|bytes| PrefabFile::read(path.clone(), &bytes)) {
                Ok(file) => files.push(file),
                Err(problem) => broken.push((path, problem)),
            }
        }
        let art = Arc::new(Art::new(root.as_ref().map(|root| root.join(ASSETS))));
        Self { root, catalog: Arc::new(Catalog::with_files(&files)), art, broken }
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Where new levels belong.
    pub(crate) fn levels_folder(&self) -> Option<PathBuf> {
        let root = self.root.as_ref()?;
        Some(Some(root.join(LEVELS)).filter(|folder| folder.is_dir()).unwrap_or_else(|| root.clone()))
    }

    /// In the order of play.
    pub(crate) fn levels(&self) -> Vec<LevelSource> {
        match self.levels_folder() {
            Some(folder) => levels_under(&folder).into_iter().map(LevelSource::File).collect(),
            None => built_in_levels(),
        }
    }

    /// What is wrong in the prefab files.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &(PathBuf, Problem)> {
        self.broken.iter().chain(self.catalog.problems())
    }

    /// What the reader finds in `level`, and the pictures that it wants and cannot have.
    pub(crate) fn check(&self, level: &Level) -> Vec<Finding> {
        let mut findings = level.check(&self.catalog);
        let lines = level.line_numbers();
        let mut seen = std::collections::HashSet::new();
        let sprites = level.objects().filter_map(|(id, object)| {
            let spec = self.catalog.resolve(&object.prefab, &object.overrides)?;
            let finish = &spec.material.finish;
            let files = [&spec.sprite, &finish.texture, &finish.trim].into_iter().flatten();
            Some((
                id,
                files.filter(|file| seen.insert(Arc::clone(file))).find_map(|file| self.art.fault(file))?,
            ))
        });
        let backdrop =
            level.setting_lines().rfind(|(_, line)| line.get("backdrop").is_some()).and_then(|(id, _)| {
                let file = self.art.backdrop_file(&level.settings().backdrop);
                Some((id, file.map_or_else(Some, |file| self.art.fault(file))?))
            });
        findings.extend(sprites.chain(backdrop).map(|(id, message)| Finding {
            subject: Some(id),
            problem: Fault::new(Code::BadSprite, message).at(lines.of(id), 1),
        }));
        findings.sort_by_key(|finding| finding.problem.line);
        findings
    }
}

fn prefab_paths(root: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(root.join(PREFABS)).sort_by_file_name().into_iter().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let is_ron = |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    visible.map(walkdir::DirEntry::into_path).filter(move |path| is_ron(path) && path.is_file())
}

//! Which files are levels, and in what order.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::order::apply_order;
use super::{FileError, Format, LevelFile, Project};
use crate::interop::science_birds::Sizes;
use crate::runtime::level::{Level, RuleSetName};
use crate::runtime::syntax::{Choice, Severity};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels");

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// Folders and files that a project has beside its levels.
const NOT_LEVELS: [&str; 5] = ["assets", "prefabs", "target", "readme.txt", "license.txt"];

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LevelSource {
    File(PathBuf),
    BuiltIn(&'static Path),
}

impl LevelSource {
    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::BuiltIn(path) => path,
        }
    }

    /// Its file's name, without the ending.
    pub fn name(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_import(&self) -> bool {
        Format::of(self.path()) == Some(Format::ScienceBirds)
    }

    /// The level, and the file to save it to, unless it is built in or imported.
    pub fn open(&self) -> Result<(Option<LevelFile>, Level), FileError> {
        match self {
            Self::File(path) if self.is_import() => Ok((None, import(path, None)?)),
            Self::File(path) => LevelFile::open(path).map(|(file, level)| (Some(file), level)),
            Self::BuiltIn(path) => Level::parse(BUILT_IN.get_file(path).map_or(&[], |file| file.contents()))
                .map(|level| (None, level))
                .map_err(|error| FileError { path: path.into(), problem: error.0 }),
        }
    }
}

/// An XML level as a text level of its own, whose lines are no longer those of the file.
pub fn import(path: &Path, sizes: Option<Sizes>) -> Result<Level, FileError> {
    let (_, mut level) = LevelFile::open_with(path, sizes)?;
    if let Some(import) = level.import.as_mut().map(Arc::make_mut) {
        import.lines.clear();
        for problem in &mut import.problems {
            problem
                .line
                .take()
                .inspect(|line| problem.message = format!("line {line} of the XML: {}", problem.message));
            // What could not be read is gone, so it cannot be mended here and must not keep the rest from playing.
            problem.severity = Severity::Warning;
        }
    }
    Ok(level)
}

pub fn built_in_levels() -> Vec<LevelSource> {
    let games = BUILT_IN.dirs().filter(|folder| folder.path() != Path::new("samples"));
    let mut folders: Vec<_> = games.chain([&BUILT_IN]).collect();
    folders.sort_by_key(|folder| folder.path());
    folders.into_iter().flat_map(|folder| built_in(Some(folder))).collect()
}

/// The levels that each show one thing about the physics.
pub fn samples() -> Vec<LevelSource> {
    built_in(BUILT_IN.get_dir("samples"))
}

fn built_in(folder: Option<&'static Dir<'_>>) -> Vec<LevelSource> {
    let mut paths: Vec<&Path> = folder
        .into_iter()
        .flat_map(Dir::files)
        .map(|file| file.path())
        .filter(|path| is_level(path))
        .collect();
    paths.sort_by(|a, b| by_name(a, b));
    paths.into_iter().map(LevelSource::BuiltIn).collect()
}

/// The levels in `folder` and below it, in the project's order or else by name, with `level2`
/// before `level10`.
pub fn levels_under(folder: &Path) -> Vec<PathBuf> {
    levels_within(folder, usize::MAX)
}

pub(super) fn levels_within(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() == 0 || !(name.starts_with('.') || NOT_LEVELS.contains(&name.as_str()))
    };
    let entries =
        walkdir::WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(is_wanted).flatten();
    let mut paths: Vec<_> =
        entries.map(walkdir::DirEntry::into_path).filter(|path| is_level(path) && path.is_file()).collect();
    paths.sort_by(|a, b| by_name(a, b));
    if let Some(root) = Project::root_of(folder) {
        apply_order(&root, &mut paths);
    }
    paths
}

fn is_level(path: &Path) -> bool {
    matches!(Format::of(path), Some(Format::Text | Format::ScienceBirds))
}

/// A folder's own levels come before those of its subfolders.
fn by_name(a: &Path, b: &Path) -> std::cmp::Ordering {
    let compare = |part: fn(&Path) -> Option<&std::ffi::OsStr>| {
        let [a, b] = [a, b].map(|path| part(path).unwrap_or_default().to_string_lossy());
        natord::compare_ignore_case(&a, &b)
    };
    compare(|path| path.parent().map(Path::as_os_str)).then(compare(Path::file_stem)).then(a.cmp(b))
}

/// What a new level starts as.
pub fn template(rules: RuleSetName) -> Level {
    let file = TEMPLATES.get_file(format!("{}.txt", rules.name()));
    file.and_then(|file| Level::parse(file.contents()).ok()).unwrap_or_default()
}

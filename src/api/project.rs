//! Loading a project, and the built-in content.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

use super::value::own_fields;
use super::{Scene, Value};
use crate::project::{CampaignLevel, LevelSource, Project};
use crate::runtime::game::LevelErrors;
use crate::runtime::level::{Level, ReadError};
use crate::runtime::prefab::{Catalog, FieldTarget};
use crate::runtime::syntax::Choice as _;
use crate::storage::{FileError, Storage, built_in_catalog};

/// One of a project's levels.
#[derive(Clone)]
#[non_exhaustive]
pub struct LevelEntry {
    /// Its path within `levels/`, in lower case and with no extension.
    pub name: String,
    /// The title of the world that it is in.
    pub world: String,
    /// Empty if it has none.
    pub title: String,
    /// `slingshot`, `hockey`, `chase`, `runner` or `sandbox`.
    pub rules: &'static str,
    /// The scores that earn one, two and three stars. With all three at 0, a win earns them all.
    pub stars: [u64; 3],
    /// Its values of the project's own fields, defaults included.
    pub fields: BTreeMap<String, Value>,
    /// The level itself.
    pub level: Level,
    /// With the pictures that lie beside the level.
    project: Project,
}

impl LevelEntry {
    /// Starts [`Self::level`], or returns its errors.
    pub fn start(&self) -> Result<Scene, LevelErrors> {
        Scene::new(&self.project, &self.level)
    }
}

impl fmt::Debug for LevelEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("LevelEntry")
            .field("name", &self.name)
            .field("title", &self.title)
            .finish_non_exhaustive()
    }
}

/// Its message names the file, since a caller may not know which it was.
pub(super) fn with_file(FileError { path, mut problem }: FileError) -> ReadError {
    problem.message = format!("in {}: {}", path.display(), problem.message);
    ReadError(problem)
}

impl Catalog {
    /// The materials and prefabs that come with Topple.
    pub fn built_in() -> Self {
        built_in_catalog().clone()
    }
}

impl Project {
    /// The project that `path`, a level or a folder, lies in; or else just what is built in.
    pub fn around(path: &Path) -> Self {
        Self::containing(Storage::disk(), path)
    }

    /// Just the prefabs, the art and the levels that come with Topple.
    pub fn built_in() -> Self {
        Self::at(Storage::disk(), None)
    }

    /// The project that `folder` is or lies in. Any other folder is a project of the levels in it.
    pub fn open(folder: impl AsRef<Path>) -> io::Result<Self> {
        Storage::disk().list(folder.as_ref()).map(|_| Self::of_folder(Storage::disk(), folder.as_ref()))
    }

    /// What its game is called.
    pub fn title(&self) -> String {
        self.campaign(Vec::new()).title
    }

    /// World by world, in the order of play. Each is read when the iterator reaches it.
    ///
    /// ```
    /// let project = topple::Project::in_memory([
    ///     ("project.ron", r#"(title: "Farm", order: ["levels/barn.txt"])"#),
    ///     ("prefabs/own.ron", r#"(fields: { "hint": (on: "level") })"#),
    ///     ("levels/a.txt", "pig 900 618 0"),
    ///     ("levels/barn.txt", "@level title=Barn stars=(1,2,3) hint=Lob"),
    /// ]);
    /// let levels = project.levels().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!((&*project.title(), &*levels[0].title, levels[0].stars), ("Farm", "Barn", [1, 2, 3]));
    /// assert_eq!(levels[0].fields["hint"], "Lob".into());
    /// assert_eq!(topple::Project::open("levels")?.levels().next().ok_or("none")??.name, "level1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn levels(&self) -> impl Iterator<Item = Result<LevelEntry, ReadError>> {
        self.campaign(self.listing().levels).levels.into_iter().map(|listed: CampaignLevel| {
            let level = listed.source.read().map_err(with_file)?;
            let settings = level.settings_in(&self.catalog);
            Ok(LevelEntry {
                name: listed.key(),
                title: settings.title.to_string(),
                rules: settings.rules.name(),
                stars: settings.stars.0,
                fields: own_fields(&self.catalog, FieldTarget::Level, &settings.custom),
                level,
                project: self.for_source(&listed.source),
                world: listed.world,
            })
        })
    }

    /// Reads a text level, Science Birds XML or a Tiled map, by its extension. A project in memory is looked in first,
    /// and then the disk. A map's tilesets and pictures join the project, in memory. [`Level::problems`] lists what
    /// was left out.
    ///
    /// ```
    /// let xml = r#"<Level><Birds><Bird type="BirdRed"/></Birds>
    ///     <GameObjects><Pig type="BasicSmall" x="3" y="-3.2" rotation="0"/></GameObjects></Level>"#;
    /// let mut project = topple::Project::in_memory([("one.xml", xml)]);
    /// assert_eq!(project.import("one.xml")?.list_objects().count(), 1);
    ///
    /// let map = project.import("tests/data/tiled/csv.tmx")?;
    /// assert!(topple::Scene::new(&project, &map).is_ok());
    /// # Ok::<(), topple::ReadError>(())
    /// ```
    pub fn import(&mut self, path: impl AsRef<Path>) -> Result<Level, ReadError> {
        let storage = if self.storage().is_file(path.as_ref()) { self.storage() } else { Storage::disk() };
        let source = LevelSource::new(storage, path.as_ref());
        let level =
            if source.is_map() { self.read_map(&source) } else { source.read() }.map_err(with_file)?;
        *self = self.with_dependencies_of(&level).into_owned();
        Ok(level)
    }

    /// A project that needs no disk. Each file has its path within the project, as a folder would hold it.
    ///
    /// ```
    /// let prefabs = br#"(prefabs: { "long-plank": (extends: "wood-plank", size: (300, 20)) })"#;
    /// let project = topple::Project::in_memory([("prefabs/own.ron", prefabs)]);
    /// assert!(project.catalog().prefab_names().any(|name| name == "long-plank"));
    /// ```
    pub fn in_memory(files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>) -> Self {
        let relative = |path: &Path| {
            path.components()
                .skip_while(|part| matches!(part, Component::Prefix(_) | Component::RootDir))
                .collect::<PathBuf>()
        };
        let files = files.into_iter().map(|(path, bytes)| (relative(path.as_ref()), bytes));
        Self::of_folder(&Storage::in_memory(files), Path::new(""))
    }
}

//! Loading a project, and the built-in content.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::project::Project;
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Problem;
use crate::storage::{Storage, built_in_catalog};

impl Catalog {
    /// The materials and prefabs that come with Topple.
    pub fn built_in() -> Self {
        built_in_catalog().clone()
    }
}

impl Project {
    /// What is wrong in its prefab files, its sound files and `project.ron`, each with its file. While there is an error,
    /// the catalog lacks that file's definitions, and so may give a level the wrong values.
    pub fn problems(&self) -> impl Iterator<Item = (&Path, &Problem)> {
        self.file_problems().chain(self.art.sounds.problems()).map(|(path, problem)| (&**path, problem))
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
            path.components().filter(|part| matches!(part, std::path::Component::Normal(_))).collect()
        };
        let files =
            files.into_iter().map(|(path, bytes)| (relative(path.as_ref()), Cow::Owned(bytes.into())));
        Self::stored_in(Storage::in_memory(files), PathBuf::new())
    }
}

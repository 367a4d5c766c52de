//! The levels, prefabs, templates and art that are compiled in, so that Topple runs from any folder.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, DirEntry, include_dir};

use super::{ASSETS, LEVELS, PREFABS, Storage};
use crate::runtime::prefab::{Catalog, PrefabFile};

static BUILT_IN: OnceLock<Storage> = OnceLock::new();

impl Storage {
    /// Its files are under [`built_in_folder`].
    pub fn built_in() -> &'static Self {
        BUILT_IN.get_or_init(|| if cfg!(bundled) { Self::empty() } else { compiled_in() })
    }

    /// The browser's player has nothing compiled in. It takes that from its bundle's `files`, and returns the rest.
    #[cfg(bundled)]
    pub fn take_built_in<'a>(files: Vec<(&'a String, &'a [u8])>) -> Vec<(&'a String, &'a [u8])> {
        let (built_in, rest): (Vec<_>, _) =
            files.into_iter().partition(|(path, _)| Path::new(path).starts_with(built_in_folder("")));
        BUILT_IN.get_or_init(|| {
            Self::read_only(built_in.into_iter().map(|(path, bytes)| (path.into(), bytes.to_vec().into())))
        });
        rest
    }
}

fn compiled_in() -> Storage {
    static FOLDERS: [(&str, Dir<'_>); 4] = [
        (ASSETS, include_dir!("$CARGO_MANIFEST_DIR/assets")),
        (LEVELS, include_dir!("$CARGO_MANIFEST_DIR/levels")),
        (PREFABS, include_dir!("$CARGO_MANIFEST_DIR/prefabs")),
        ("templates", include_dir!("$CARGO_MANIFEST_DIR/templates")),
    ];
    let order: &[u8] = include_bytes!("../../project.ron");
    let mut files = vec![(built_in_folder("project.ron"), Cow::Borrowed(order))];
    for (name, folder) in &FOLDERS {
        let mut entries: Vec<_> = folder.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(inner) => entries.extend(inner.entries()),
                DirEntry::File(file) => {
                    files.push((built_in_folder(name).join(file.path()), Cow::Borrowed(file.contents())))
                }
            }
        }
    }
    Storage::read_only(files)
}

/// The pages of the manual and their pictures.
#[cfg(all(feature = "editor", not(web)))]
pub fn manual_file(path: &str) -> Option<&'static [u8]> {
    static DOCS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");
    Some(DOCS.get_file(path)?.contents())
}

#[cfg(web)]
pub fn manual_file(path: &str) -> Option<&'static [u8]> {
    super::late_file(&format!("docs/{path}"))
}

pub fn built_in_folder(name: &str) -> PathBuf {
    Path::new("built-in").join(name)
}

/// In the order that the palette shows them.
pub fn built_in_prefab_files() -> &'static [PrefabFile] {
    static FILES: LazyLock<Vec<PrefabFile>> = LazyLock::new(|| {
        let storage = Storage::built_in();
        let read = |path: PathBuf| PrefabFile::read(path.clone(), &storage.read(&path, u64::MAX).ok()?).ok();
        storage.walk(&built_in_folder(PREFABS), 1, &mut |_| true).files.into_iter().filter_map(read).collect()
    });
    &FILES
}

pub fn built_in_catalog() -> &'static Catalog {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| catalog_with(&[]));
    &CATALOG
}

/// The built-in materials and prefabs, added to or replaced by those in `files`.
pub fn catalog_with(files: &[PrefabFile]) -> Catalog {
    Catalog::load(built_in_prefab_files(), files)
}

/// A catalog as its project's own files, for `#[serde(with)]`.
#[cfg(feature = "editor")]
pub mod by_files {
    use std::sync::Arc;

    use serde::de::Error as _;
    use serde::{Deserialize as _, Deserializer, Serialize as _, Serializer};

    use super::{Catalog, PathBuf, PrefabFile, catalog_with};

    pub fn serialize<S: Serializer>(catalog: &Arc<Catalog>, serializer: S) -> Result<S::Ok, S::Error> {
        catalog.sources.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Catalog>, D::Error> {
        let read = |(path, text): (PathBuf, String)| PrefabFile::read(path, text.as_bytes());
        let files: Result<Vec<_>, _> = Vec::deserialize(deserializer)?.into_iter().map(read).collect();
        Ok(Arc::new(catalog_with(&files.map_err(|problem| D::Error::custom(problem.message))?)))
    }
}

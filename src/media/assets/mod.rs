//! Finding and reading the files of `assets/`.

mod fonts;
mod moved;
mod sounds;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub use self::fonts::{check_font, is_font};
#[cfg(web)]
pub use self::sounds::Loading;
pub use self::sounds::{Music, Sounds, is_sound};
use crate::media::DecodeError;
use crate::media::image::{Image, PICTURE_EXTENSIONS};
use crate::runtime::syntax::{Name, excerpt};
use crate::storage::{
    ASSETS, FileStamp, Storage, Unreadable, Walk, built_in_folder, has_extension, with_slashes,
};

const BACKDROPS: &str = "backdrops/";
pub const MAX_PICTURE_BYTES: u64 = 256 * 1024 * 1024;

/// Why a picture that a level names cannot be had.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ArtError {
    #[error("no picture named {} in assets/", excerpt(.0))]
    Missing(String),
    #[error("no backdrop named {}{suggestion}", excerpt(name))]
    MissingBackdrop { name: String, suggestion: String },
    #[error("{} is in assets/, but only PNG, JPEG, WebP and SVG files are drawn", excerpt(.0))]
    NotAPicture(String),
    #[error("cannot draw assets/{0}: {1}")]
    Unreadable(String, DecodeError),
}

/// The pictures and sounds of a project's `assets/` over the built-in ones, each decoded when it is wanted.
pub struct Art {
    /// Each `assets/`, the built-in one first.
    folders: Vec<(Storage, PathBuf)>,
    /// Relative to `assets/`, with `/` between folders. Each has the index of the last folder that holds it.
    names: BTreeMap<String, usize>,
    /// Each of `names`, folded.
    spellings: HashMap<String, String>,
    /// The files that are not pictures, folded.
    others: HashSet<String>,
    /// As `names` has the pictures.
    fonts: BTreeMap<String, usize>,
    /// The picture that takes the place of the slingshot's fork.
    pub launcher: Option<Name>,
    /// The links and folders in `assets/` that could not be followed.
    pub unreadable: Vec<Unreadable>,
    pub sounds: Arc<Sounds>,
    decoded: Mutex<HashMap<Name, Result<Arc<Image>, ArtError>>>,
    /// The last good version of each picture, drawn while its file is broken.
    last_good: HashMap<Name, Arc<Image>>,
}

impl Art {
    pub fn built_in() -> Self {
        Self::of_folders(vec![(Storage::built_in().clone(), built_in_folder(ASSETS))])
    }

    /// These pictures, with those in `folder` over them.
    pub fn with_folder(&self, storage: &Storage, folder: PathBuf) -> Self {
        let folders = [self.folders.clone(), vec![(storage.clone(), folder)]].concat();
        Self::of_folders(folders).with_launcher(self.launcher.clone())
    }

    pub fn with_launcher(self, launcher: Option<Name>) -> Self {
        Self { launcher, ..self }
    }

    fn of_folders(folders: Vec<(Storage, PathBuf)>) -> Self {
        let (mut names, mut unreadable, mut sounds) = (BTreeMap::new(), Vec::new(), Sounds::default());
        let (mut others, mut fonts) = (HashSet::new(), BTreeMap::new());
        for (index, (storage, folder)) in folders.iter().enumerate() {
            let walk = storage.walk(folder, usize::MAX, &mut |path| {
                !path.ends_with("node_modules") && !is_macos_metadata(path)
            });
            sounds.add(storage, folder, &walk.files);
            for path in walk.files.iter().filter_map(|path| path.strip_prefix(folder).ok()) {
                if is_picture(path) {
                    names.insert(with_slashes(path), index);
                } else {
                    others.insert(folded(&with_slashes(path)));
                    fonts.extend(is_font(path).then(|| (with_slashes(path), index)));
                }
            }
            unreadable.extend(walk.unreadable.into_iter().filter(|entry| !Walk::is_hidden(&entry.path)));
        }
        let spellings = names.keys().rev().map(|name| (folded(name), name.clone())).collect();
        Self {
            folders,
            names,
            spellings,
            others,
            fonts,
            launcher: None,
            unreadable,
            sounds: Arc::new(sounds),
            decoded: Mutex::default(),
            last_good: HashMap::new(),
        }
    }

    fn own_folders(&self) -> impl Iterator<Item = &(Storage, PathBuf)> {
        self.folders.iter().filter(|(storage, _)| !storage.is_read_only())
    }

    /// The project's own folders that its pictures come from.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.own_folders().map(|(_, folder)| &**folder)
    }

    pub fn stamps(&self) -> Vec<FileStamp> {
        self.own_folders()
            .flat_map(|(storage, folder)| storage.walk_visible(folder).stamps(storage))
            .collect()
    }

    /// Where the picture `file` is, if it is the project's own.
    pub fn path_of(&self, file: &str) -> Option<PathBuf> {
        let (name, (storage, folder)) = self.find(file)?;
        (!storage.is_read_only()).then(|| folder.join(name))
    }

    pub fn has(&self, file: &str) -> bool {
        self.find(file).is_some()
    }

    pub fn is_built_in(&self, file: &str) -> bool {
        self.find(file).is_some_and(|(name, _)| self.names[name] == 0)
    }

    /// The same folder, read afresh.
    pub fn reloaded(&self) -> Self {
        let mut art = Self::of_folders(self.folders.clone()).with_launcher(self.launcher.clone());
        art.last_good = self.last_good.clone();
        let decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        art.last_good
            .extend(decoded.iter().filter_map(|(file, image)| Some((file.clone(), image.clone().ok()?))));
        art
    }

    /// Why pictures that could be drawn before no longer can.
    pub fn regressions(&self) -> impl Iterator<Item = String> {
        // A picture that is gone may have been renamed. A level that still wants it says so itself.
        self.last_good.keys().filter(|file| self.find(file).is_some()).filter_map(|file| self.error_of(file))
    }

    /// The files that can be sprites.
    pub fn sprite_names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str).filter(|name| !name.starts_with(BACKDROPS))
    }

    /// The backdrops as a level names them, each with its file.
    pub fn backdrops(&self) -> impl Iterator<Item = (&str, &str)> {
        self.names
            .keys()
            .filter_map(|file| Some((file.strip_prefix(BACKDROPS)?.rsplit_once('.')?.0, file.as_str())))
    }

    pub fn backdrop_file(&self, name: &str) -> Result<&str, ArtError> {
        let found = self.backdrops().find(|(known, _)| folded(known) == folded(name));
        found.map(|(_, file)| file).ok_or_else(|| ArtError::MissingBackdrop {
            name: name.into(),
            suggestion: self.suggestion_for_backdrop(name),
        })
    }

    /// Why `file` cannot be drawn, if it cannot.
    pub fn error_of(&self, file: &str) -> Option<String> {
        self.current(file).err().map(|error| error.to_string())
    }

    /// Why `file`, or a part of it, is not drawn.
    pub fn problem_of(&self, file: &str) -> Option<String> {
        self.current(file).map_or_else(
            |error| Some(error.to_string()),
            |image| {
                (!image.omissions.is_empty()).then(|| {
                    format!(
                        "assets/{} is drawn without {}",
                        within_assets(file),
                        image.omissions.join("; and without ")
                    )
                })
            },
        )
    }

    pub fn image(&self, file: &str) -> Result<Arc<Image>, ArtError> {
        let last_good = || self.last_good.get(file).filter(|image| image.is_in_memory()).cloned();
        self.current(file).or_else(|problem| last_good().ok_or(problem))
    }

    fn current(&self, file: &str) -> Result<Arc<Image>, ArtError> {
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = decoded.get(file) {
            return known.clone();
        }
        let image = self.load(file).map(Arc::new);
        decoded.insert(file.into(), image.clone());
        image
    }

    fn load(&self, file: &str) -> Result<Image, ArtError> {
        let (name, (storage, folder)) = self.find(file).ok_or_else(|| self.absence_of(file))?;
        let (storage, folder, own_name) = (storage.clone(), folder.clone(), name.to_owned());
        Image::cached(move || read_within(&storage, &folder, &own_name))
            .map_err(|cause| ArtError::Unreadable(name.into(), cause))
    }

    fn absence_of(&self, file: &str) -> ArtError {
        let is_there = self.others.contains(&folded(&within_assets(file)));
        if is_there { ArtError::NotAPicture(file.into()) } else { ArtError::Missing(file.into()) }
    }

    /// A picture's name as it really is, and its bytes.
    pub fn source(&self, file: &str) -> Result<(&str, Vec<u8>), ArtError> {
        let (name, (storage, folder)) = self.find(file).ok_or_else(|| self.absence_of(file))?;
        read_within(storage, folder, name)
            .map(|bytes| (name, bytes))
            .map_err(|cause| ArtError::Unreadable(name.into(), cause.into()))
    }

    /// The files behind `pictures` and the sounds that can be heard with `sounds` as the objects' own. Each has
    /// the index of its `assets/`, where the built-in one is 0, and its name there.
    pub fn files_of<'a>(
        &'a self,
        pictures: &BTreeSet<Name>,
        sounds: &BTreeSet<&str>,
    ) -> Vec<(usize, &'a str)> {
        let pictures =
            pictures.iter().filter_map(|file| self.find(file)).map(|(name, _)| (self.names[name], name));
        let index_of = |folder: &Path| self.folders.iter().rposition(|(_, own)| own == folder).unwrap_or(0);
        pictures.chain(self.sounds.files_of(sounds).map(|(folder, name)| (index_of(folder), name))).collect()
    }

    /// One of [`Self::files_of`].
    pub fn read(&self, folder: usize, name: &str) -> io::Result<Vec<u8>> {
        read_within(&self.folders[folder].0, &self.folders[folder].1, name)
    }

    /// As [`Self::read`], without the file's metadata. One that is no picture or sound comes out empty. A font is
    /// whole, since its licence may ask for that.
    pub fn read_for_play(&self, folder: usize, name: &str) -> io::Result<Vec<u8>> {
        let bytes = self.read(folder, name)?;
        Ok(if is_picture(Path::new(name)) {
            crate::media::image::without_metadata(bytes)
        } else if is_font(Path::new(name)) {
            bytes
        } else {
            crate::media::sound::without_metadata(&bytes)?
        })
    }

    /// The name in `assets/` for the picture at `path`, and whether it must be copied there. It is never that of
    /// another picture, or one that `is_taken`.
    pub fn name_for(&self, path: &Path, bytes: &[u8], is_taken: impl Fn(&str) -> bool) -> (Name, bool) {
        let within = |(storage, folder): &(Storage, PathBuf)| {
            storage.canonicalize(path).ok()?.strip_prefix(storage.resolved(folder)).ok().map(with_slashes)
        };
        if let Some(name) = self.own_folders().find_map(within) {
            return (name.into(), false);
        }
        let [stem, extension] = [path.file_stem(), path.extension()]
            .map(|part| part.unwrap_or_default().to_string_lossy().replace([':', '\\'], "-"));
        let extension = if is_picture(path) { &extension } else { "png" };
        let names = (1..).map(|number| {
            if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") }
        });
        let choose = |name: String| match self.find(&name) {
            Some(_) => {
                self.source(&name).is_ok_and(|(_, known)| known == bytes).then(|| (name.into(), false))
            }
            None => (!is_taken(&name)).then(|| (name.into(), true)),
        };
        names.into_iter().find_map(choose).unwrap_or_default()
    }

    /// Its name as it really is, and its folder.
    fn find(&self, file: &str) -> Option<(&str, &(Storage, PathBuf))> {
        let wanted = within_assets(file);
        let in_another_case = || self.names.get_key_value(self.spellings.get(&folded(&wanted))?);
        let (name, folder) = self.names.get_key_value(&wanted).or_else(in_another_case)?;
        Some((name, &self.folders[*folder]))
    }
}

/// What macOS leaves beside files in a zip archive, or on a disk of another system.
pub fn is_macos_metadata(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        name.as_encoded_bytes().starts_with(b"._") || name == "__MACOSX" || name == ".DS_Store"
    })
}

pub fn is_picture(path: &Path) -> bool {
    !is_macos_metadata(path) && PICTURE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// The same for a name in any letter case, and with its accents composed or, as macOS writes them, apart.
pub fn folded(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).flat_map(char::to_lowercase).collect()
}

fn within_assets(file: &str) -> String {
    file.replace('\\', "/").trim_start_matches("./").trim_start_matches("assets/").to_owned()
}

fn read_within(storage: &Storage, folder: &Path, name: &str) -> io::Result<Vec<u8>> {
    let path = storage.canonicalize(&folder.join(name))?;
    if !path.starts_with(storage.canonicalize(folder)?) {
        return Err(io::Error::other("it is a link that leads out of assets/"));
    }
    if !storage.is_file(&path) {
        return Err(io::Error::other("it is no plain file"));
    }
    storage.read(&path, MAX_PICTURE_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => io::Error::other("it is past the limit of 256 MiB"),
        _ => error,
    })
}

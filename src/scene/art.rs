use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use include_dir::{Dir, include_dir};

use super::image::Image;
use crate::runtime::syntax::{Name, did_you_mean, excerpt};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");
const BACKDROPS: &str = "backdrops/";
const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// The pictures of a project's `assets/` over the built-in ones, each decoded when first wanted.
pub struct Art {
    folder: Option<PathBuf>,
    /// Relative to `assets/`, with `/` between folders.
    names: BTreeSet<String>,
    decoded: Mutex<HashMap<Name, Result<Arc<Image>, String>>>,
    /// What was on show before the folder last changed, to stand in for a file that is now broken.
    last_good: HashMap<Name, Arc<Image>>,
}

impl Art {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let built_in =
            BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files)).map(|file| file.path().to_owned());
        let own = folder.iter().flat_map(|folder| {
            let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
            entries.filter_map(move |entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned()))
        });
        let is_picture = |path: &PathBuf| {
            path.extension().is_some_and(|ending| {
                ending.eq_ignore_ascii_case("svg") || ending.eq_ignore_ascii_case("png")
            })
        };
        let names = built_in
            .chain(own)
            .filter(is_picture)
            .map(|path| path.to_string_lossy().replace('\\', "/"))
            .collect();
        Self { folder, names, decoded: Mutex::default(), last_good: HashMap::new() }
    }

    /// The same folder, read afresh.
    pub fn reloaded(&self) -> Self {
        let mut art = Self::new(self.folder.clone());
        art.last_good = self.last_good.clone();
        let decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        art.last_good
            .extend(decoded.iter().filter_map(|(file, image)| Some((file.clone(), image.clone().ok()?))));
        art
    }

    /// Why pictures that could be drawn before no longer can.
    pub fn regressions(&self) -> impl Iterator<Item = String> {
        self.last_good.keys().filter_map(|file| self.fault(file))
    }

    /// The files that can be sprites.
    pub fn sprite_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str).filter(|name| !name.starts_with(BACKDROPS))
    }

    /// The backdrops as a level names them, each with its file.
    pub fn backdrops(&self) -> impl Iterator<Item = (&str, &str)> {
        self.names
            .iter()
            .filter_map(|file| Some((file.strip_prefix(BACKDROPS)?.rsplit_once('.')?.0, file.as_str())))
    }

    pub fn backdrop_file(&self, name: &str) -> Result<&str, String> {
        let found = self.backdrops().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, file)| file).ok_or_else(|| {
            let hint = did_you_mean(name, self.backdrops().map(|(known, _)| known));
            format!("no backdrop named {}{hint}", excerpt(name))
        })
    }

    /// Why `file` cannot be drawn, if it cannot.
    pub fn fault(&self, file: &str) -> Option<String> {
        self.current(file).err()
    }

    pub(super) fn image(&self, file: &str) -> Result<Arc<Image>, String> {
        self.current(file).or_else(|fault| self.last_good.get(file).cloned().ok_or(fault))
    }

    fn current(&self, file: &str) -> Result<Arc<Image>, String> {
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = decoded.get(file) {
            return known.clone();
        }
        let image = self.load(file).map(Arc::new);
        decoded.insert(file.into(), image.clone());
        image
    }

    fn load(&self, file: &str) -> Result<Image, String> {
        let (name, bytes) = self.source(file)?;
        Image::decode(&bytes).map_err(|cause| format!("cannot draw assets/{name}: {cause}"))
    }

    /// A picture as a PNG, at twice its own size if it is an SVG.
    pub fn as_png(&self, file: &str) -> Option<Vec<u8>> {
        self.image(file).ok()?.tile(2.0)?.encode_png().ok()
    }

    /// A picture's name as it really is, and its bytes.
    pub fn source(&self, file: &str) -> Result<(&str, Vec<u8>), String> {
        let wanted = file.replace('\\', "/");
        let wanted = wanted.trim_start_matches("./").trim_start_matches("assets/");
        let name = self
            .names
            .get(wanted)
            .or_else(|| self.names.iter().find(|name| name.eq_ignore_ascii_case(wanted)));
        let name = name.ok_or_else(|| {
            format!(
                "no picture named {} in assets/{}",
                excerpt(file),
                did_you_mean(wanted, self.sprite_names())
            )
        })?;
        let bytes = match self.folder.as_deref().filter(|folder| folder.join(name).exists()) {
            Some(folder) => read_within(folder, name),
            None => Ok(BUILT_IN.get_file(name).map(|file| file.contents().to_vec()).unwrap_or_default()),
        };
        bytes
            .map(|bytes| (name.as_str(), bytes))
            .map_err(|cause| format!("cannot draw assets/{name}: {cause}"))
    }
}

fn read_within(folder: &Path, name: &str) -> Result<Vec<u8>, String> {
    let read = || {
        let path = folder.join(name).canonicalize()?;
        if !path.starts_with(folder.canonicalize()?) {
            return Err(std::io::Error::other("it is a link that leads out of assets/"));
        }
        if !path.is_file() || path.metadata()?.len() > MAX_FILE_BYTES {
            return Err(std::io::Error::other("it is no plain file, or past the limit of 256 MiB"));
        }
        std::fs::read(path)
    };
    read().map_err(|error| error.to_string())
}

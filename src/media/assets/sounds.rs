//! The sounds that a project has in `assets/`, over the built-in ones.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::task::Poll;

use super::{folded, read_within};
use crate::media::DecodeError;
use crate::media::sound::{Clip, Decoding, MENU, RECIPES, built_in_clip};
use crate::runtime::prefab::{AUTO, built_in_sounds};
use crate::runtime::syntax::{Code, Problem, UnlocatedProblem, did_you_mean, excerpt};
use crate::storage::{Storage, Walk, has_extension, with_slashes};

const MUSIC: &str = "music";
/// What follows a material's sound in the name of a file.
const OCCASIONS: [&str; 2] = ["-hit", "-break"];

/// Of two files with one name, one from a later group is played.
const EXTENSIONS: [&[&str]; 2] = [&["mp3", "flac", "oga"], &["wav", "ogg"]];
const UNPLAYED_EXTENSIONS: [&str; 11] =
    ["aac", "aif", "aifc", "aiff", "caf", "m4a", "mid", "midi", "opus", "weba", "wma"];

fn rank_of(path: &Path) -> Option<usize> {
    EXTENSIONS.iter().position(|group| group.iter().any(|extension| has_extension(path, extension)))
}

pub fn is_sound(path: &Path) -> bool {
    rank_of(path).is_some()
}

struct File {
    storage: Storage,
    /// Its `assets/`, and its path within that.
    folder: PathBuf,
    name: String,
}

impl File {
    fn problem(&self, message: String) -> (PathBuf, Problem) {
        (self.folder.join(&self.name), UnlocatedProblem::new(Code::BadSound, message).of_whole_file())
    }

    fn decode(&self) -> Result<Clip, DecodeError> {
        Clip::decode(&read_within(&self.storage, &self.folder, &self.name)?)
    }

    /// Goes on from `so_far`, and returns the clip once it is whole.
    fn decode_slice(&self, so_far: &mut Option<Decoding>) -> Result<Option<Clip>, DecodeError> {
        let start = || Decoding::new(&read_within(&self.storage, &self.folder, &self.name)?);
        let mut decoding = so_far.take().map_or_else(start, Ok)?;
        if decoding.advance()? {
            return decoding.finish().map(Some);
        }
        *so_far = Some(decoding);
        Ok(None)
    }
}

/// How far [`Sounds::poll_clip`] has got.
#[derive(Default)]
pub struct Loading {
    /// How many of the files that could give the clip cannot be played.
    failures: usize,
    decoding: Option<Decoding>,
}

#[derive(Default)]
pub struct Sounds {
    /// By the file's name in lower case, with no folder and no ending. The last of each is played.
    files: BTreeMap<String, Vec<File>>,
    /// Those in a format that is not played.
    unplayed: Vec<File>,
    problems: OnceLock<Vec<(PathBuf, Problem)>>,
    clips: Mutex<BTreeMap<String, Option<Arc<Clip>>>>,
}

impl Sounds {
    /// Takes in those of `paths`, within `folder`, that are sounds.
    pub(super) fn add(&mut self, storage: &Storage, folder: &Path, paths: &[PathBuf]) {
        let mut paths: Vec<_> = paths.iter().filter(|path| !Walk::is_hidden(path)).collect();
        paths.sort_by_key(|path| rank_of(path));
        for path in paths {
            let name = with_slashes(path.strip_prefix(folder).unwrap_or(path));
            let file = File { storage: storage.clone(), folder: folder.into(), name };
            if is_sound(path) {
                let stem = folded(&path.file_stem().unwrap_or_default().to_string_lossy());
                self.files.entry(stem).or_default().push(file);
            } else if UNPLAYED_EXTENSIONS.iter().any(|extension| has_extension(path, extension)) {
                self.unplayed.push(file);
            }
        }
    }

    /// What the key `sound` can be.
    pub fn choices(&self) -> impl Iterator<Item = &str> {
        let own: BTreeSet<_> = self.files.keys().map(|name| without_occasion(name)).collect();
        let own = own.into_iter().filter(|name| built_in_sounds().all(|known| known != *name));
        [AUTO, "none"].into_iter().chain(built_in_sounds().map(|name| -> &str { name })).chain(own)
    }

    /// Why an object with this `sound` is silent, if it is not meant to be.
    pub fn error_of(&self, sound: &str) -> Option<String> {
        let wanted = folded(sound);
        (!self.choices().any(|known| known == wanted)).then(|| {
            format!(
                "no sound named {} is built in or in assets/{}",
                excerpt(sound),
                did_you_mean(sound, self.choices())
            )
        })
    }

    /// The files that cannot be played, or that another hides. The first call decodes them all, one at a time.
    pub fn problems(&self) -> &[(PathBuf, Problem)] {
        self.problems.get_or_init(|| {
            let mut problems = Vec::new();
            for files in self.files.values() {
                for file in files {
                    if let Err(cause) = file.decode() {
                        problems.push(file.problem(format!("cannot play assets/{}: {cause}", file.name)));
                    }
                    // An `assets/` nearer to the level is meant to take the place of another.
                    let played = files.iter().rfind(|other| other.folder == file.folder);
                    if let Some(played) = played.filter(|played| played.name != file.name) {
                        problems.push(file.problem(format!(
                            "assets/{} is never played, because assets/{} has the same name; rename one",
                            file.name, played.name
                        )));
                    }
                }
            }
            for file in &self.unplayed {
                let cause = "only WAV, Ogg Vorbis, MP3 and FLAC files are played";
                problems.push(file.problem(format!("cannot play assets/{}: {cause}", file.name)));
            }
            problems
        })
    }

    /// The project's own if that can be played, or else the built-in one. The first call for a name is slow.
    pub fn clip(&self, name: &str) -> Option<Arc<Clip>> {
        let mut loading = Loading::default();
        loop {
            if let Poll::Ready(clip) = self.poll_clip(name, &mut loading) {
                return clip;
            }
        }
    }

    /// As [`Self::clip`], but each call decodes only a slice. `loading` is new for each name.
    pub fn poll_clip(&self, name: &str, loading: &mut Loading) -> Poll<Option<Arc<Clip>>> {
        let name = &*folded(name);
        let clips = || self.clips.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = clips().get(name) {
            return Poll::Ready(known.clone());
        }
        let mut own =
            [name, without_occasion(name)].into_iter().filter_map(|name| self.files.get(name)?.last());
        let clip = match own.nth(loading.failures).map(|file| file.decode_slice(&mut loading.decoding)) {
            None => built_in_clip(name),
            Some(Ok(None)) => return Poll::Pending,
            Some(Ok(clip)) => clip,
            Some(Err(_)) => {
                loading.failures += 1;
                return Poll::Pending;
            }
        };
        Poll::Ready(clips().entry(name.into()).or_insert(clip.map(Arc::new)).clone())
    }

    /// The folder and the name of each file that can be heard with `sounds` as the objects' own.
    pub fn files_of<'a>(&'a self, sounds: &BTreeSet<&str>) -> impl Iterator<Item = (&'a Path, &'a str)> {
        let is_of_the_game =
            |name: &str| [MENU, MUSIC].contains(&name) || RECIPES.iter().any(|recipe| recipe.0 == name);
        let sounds: BTreeSet<_> = sounds.iter().map(|sound| folded(sound)).collect();
        let is_heard = move |name: &str| {
            sounds.contains(without_occasion(name))
                || (name == without_occasion(name) && is_of_the_game(name))
        };
        let heard = self.files.iter().filter(move |(name, _)| is_heard(name));
        heard.filter_map(|(_, files)| files.last()).map(|file| (&*file.folder, &*file.name))
    }
}

fn without_occasion(name: &str) -> &str {
    OCCASIONS.iter().find_map(|occasion| name.strip_suffix(occasion)).unwrap_or(name)
}

/// Where music is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Music {
    Menus,
    Level,
}

impl Music {
    /// A project's `music` plays in the menus too, unless it has a `menu`.
    pub fn name_in(self, sounds: &Sounds) -> &'static str {
        let has = |name| sounds.files.contains_key(name);
        if self == Self::Menus && (has(MENU) || !has(MUSIC)) { MENU } else { MUSIC }
    }
}

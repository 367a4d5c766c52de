//! What tells one game's progress and results from another's.

use std::hash::{BuildHasher as _, RandomState};

use serde::{Deserialize, Serialize};

use super::{ID, ProjectFile};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId {
    /// What new progress and results are kept under.
    pub current: String,
    /// What older ones may be under. These are digests, since a page must not tell a folder's name or an old title.
    former: Vec<String>,
    /// For a level that is bundled with no project to store an id in. It follows from the folder's whole path.
    #[serde(skip)]
    of_folder: String,
}

impl GameId {
    pub fn of(file: &ProjectFile) -> Self {
        let unstored = if file.text_of(ID).is_none() { file.implied_ids() } else { Vec::new() };
        let current =
            file.text_of(ID).or(unstored.first().map(String::as_str)).unwrap_or_default().to_owned();
        let former = file.former_ids().iter().map(|id| &*id.text).chain(unstored.iter().map(String::as_str));
        Self {
            former: former.filter(|id| *id != current).map(digest).collect(),
            current,
            of_folder: digest(&file.path.to_string_lossy()),
        }
    }

    /// With an id that no other folder's game has, in place of one that is only implied.
    pub fn made_unique(mut self) -> Self {
        self.former.insert(0, digest(&self.current));
        Self { current: self.of_folder.clone(), ..self }
    }

    /// Whether results that carry `id` are this game's.
    pub fn owns(&self, id: &str) -> bool {
        id == self.current || id == self.of_folder || self.former.contains(&digest(id))
    }

    /// Part of the name of what is stored for this game, whatever characters its id has.
    pub fn storage_name(&self) -> String {
        digest(&self.current)
    }

    /// The same for each id that it had before, the latest first.
    pub fn former_storage_names(&self) -> &[String] {
        &self.former
    }
}

fn digest(text: &str) -> String {
    format!("{:016x}", crate::playback::digest(text.as_bytes()))
}

/// Sixteen hexadecimal digits that nothing else has.
pub fn random_id() -> String {
    // In a browser, the standard library's keys are the same at every visit.
    #[cfg(web)]
    let seed = [0; 2].map(|_| js_sys::Math::random().to_bits());
    #[cfg(not(web))]
    let seed = 0;
    format!("{:016x}", RandomState::new().hash_one(seed))
}

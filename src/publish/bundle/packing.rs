//! Gathering the files that a game uses.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::media::assets::Art;
use crate::playback::playtest::version_of;
use crate::project::{ARCHIVE_ROOT, ArchiveIndex, ArchivedLevel};
use crate::project::{Campaign, LookKey, PROJECT_FILE, Project};
use crate::publish::stripping::{Needs, level_for_play};
use crate::runtime::level::Level;
use crate::runtime::syntax::Code;
use crate::storage::{
    ASSETS, FileError, LEVELS, PREFABS, built_in_folder, built_in_prefab_files, with_slashes,
};

const MAX_ARCHIVE_BYTES: usize = 256 << 20;
const TOO_LARGE: &str = "the game's levels, pictures and sounds are past the limit of 256 MiB";

pub(super) struct Archive {
    /// In gzip.
    pub packed: Vec<u8>,
    /// The project's pictures and sounds that it was made from.
    pub art_files: Vec<PathBuf>,
}

/// `levels` are those of `campaign`, and have no errors.
pub(super) fn archive(
    project: &Project,
    campaign: &Campaign,
    levels: &[&Level],
    is_playtest: bool,
) -> Result<Archive, FileError> {
    let mut contents = Contents::default();
    for file in built_in_prefab_files() {
        contents.files.insert(with_slashes(&file.path), file.text.as_str().into());
    }
    let (art, look) = (&project.art, project.look.usable_with(&project.art));
    let font = look.get(LookKey::Font).and_then(|font| art.find_font(font));
    for file in art.files_of(&look.pictures().cloned().collect(), &BTreeSet::new()).into_iter().chain(font) {
        contents.add_asset(art, file, ARCHIVE_ROOT)?;
    }
    contents.files.insert(format!("{ARCHIVE_ROOT}/{PROJECT_FILE}"), look.to_project_file().into());
    let (mut entries, mut groups, mut needs) = (Vec::new(), BTreeMap::new(), Needs::default());
    for (index, (entry, level)) in campaign.levels.iter().zip(levels).enumerate() {
        // Levels that have the same `assets/` folders share a folder, with one `assets/` for all of those.
        let count = groups.len();
        let (group, project) =
            groups.entry(entry.source.location().inner_assets).or_insert_with_key(|inner| {
                let layered =
                    if inner.is_empty() { project.clone() } else { project.for_source(&entry.source) };
                (format!("{ARCHIVE_ROOT}/{LEVELS}/{count}"), layered)
            });
        for file in needs.add(project, level) {
            contents.add_asset(&project.art, file, group)?;
        }
        let file = format!("{group}/{index}.txt");
        let text = level_for_play(level, &project.catalog).into_bytes();
        contents.add(file.clone(), text, entry.source.path())?;
        entries.push(ArchivedLevel {
            file,
            path: entry.path.clone(),
            world: entry.world.clone(),
            version: version_of(level, &project.catalog),
        });
    }
    let Contents { mut files, art_files, .. } = contents;
    files.insert(format!("{ARCHIVE_ROOT}/{PREFABS}/own.ron"), needs.definitions(project).into());
    let index = ArchiveIndex {
        id: campaign.id.clone(),
        title: campaign.title.clone(),
        unlocks_in_order: campaign.unlocks_in_order,
        is_playtest,
        levels: entries,
        renames: campaign.renames.clone(),
        files: files.iter().map(|(path, bytes)| (path.clone(), bytes.len())).collect(),
    };
    let packed =
        pack(&index, files).map_err(|error| FileError::io(Path::new(ARCHIVE_ROOT), "pack", &error))?;
    Ok(Archive { packed, art_files })
}

#[derive(Default)]
struct Contents {
    files: BTreeMap<String, Vec<u8>>,
    size: usize,
    art_files: Vec<PathBuf>,
}

impl Contents {
    /// `source` is blamed if it is one too many.
    fn add(&mut self, path: String, bytes: Vec<u8>, source: &Path) -> Result<(), FileError> {
        self.size += bytes.len();
        self.files.insert(path, bytes);
        if self.size > MAX_ARCHIVE_BYTES {
            Err(FileError::new(source, Code::Limit, TOO_LARGE))
        } else {
            Ok(())
        }
    }

    /// One from an `assets/` within the levels goes into that of `group`.
    fn add_asset(&mut self, art: &Art, (folder, name): (usize, &str), group: &str) -> Result<(), FileError> {
        let path = match folder {
            0 => format!("{}/{name}", with_slashes(&built_in_folder(ASSETS))),
            1 => format!("{ARCHIVE_ROOT}/{ASSETS}/{name}"),
            _ => format!("{group}/{ASSETS}/{name}"),
        };
        if self.files.contains_key(&path) {
            return Ok(());
        }
        let shown = Path::new(ASSETS).join(name);
        let bytes = art.read_for_play(folder, name).map_err(|error| FileError::io(&shown, "read", &error))?;
        self.art_files.extend(art.folders().map(|folder| folder.join(name)));
        self.add(path, bytes, &shown)
    }
}

/// Each file is let go once it is packed, so the game is in memory only once.
fn pack(index: &ArchiveIndex, files: BTreeMap<String, Vec<u8>>) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&serde_json::to_vec(index)?)?;
    encoder.write_all(b"\n")?;
    for file in files.into_values() {
        encoder.write_all(&file)?;
    }
    encoder.finish()
}

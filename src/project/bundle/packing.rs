//! Gathering the files that a game uses.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use super::stripping::{Reference, definitions_for_play, level_for_play, references_in};
use super::{Index, IndexedLevel, ROOT};
use crate::playback::playtest::version_of;
use crate::project::{Campaign, FileError, Project};
use crate::runtime::level::Level;
use crate::runtime::prefab::Section;
use crate::runtime::syntax::Code;
use crate::storage::{ASSETS, LEVELS, PREFABS, built_in_folder, built_in_prefab_files, with_slashes};

pub(super) const MAX_ARCHIVE_BYTES: usize = 256 << 20;
pub(super) const TOO_LARGE: &str = "the game's levels, pictures and sounds are past the limit of 256 MiB";

pub(super) struct Archive {
    pub bytes: Vec<u8>,
    /// The pictures and sounds on disk that it was made from.
    pub art_files: Vec<PathBuf>,
}

impl Project {
    /// `levels` are those of `campaign`, and have no errors.
    pub(super) fn archive(
        &self,
        campaign: &Campaign,
        levels: &[&Level],
        is_playtest: bool,
    ) -> Result<Archive, FileError> {
        let mut files: BTreeMap<String, Vec<u8>> = BTreeMap::new();
        for file in built_in_prefab_files() {
            files.insert(with_slashes(&file.path), file.text.as_str().into());
        }
        let (mut entries, mut groups, mut used) = (Vec::new(), BTreeMap::new(), Vec::new());
        let (mut art_files, mut art_bytes) = (Vec::new(), 0);
        for (index, (entry, level)) in campaign.levels.iter().zip(levels).enumerate() {
            // Levels that have the same `assets/` folders share a folder, with one `assets/` for all of those.
            let count = groups.len();
            let (group, project) =
                groups.entry(entry.source.location().inner_assets()).or_insert_with_key(|inner| {
                    let project =
                        if inner.is_empty() { self.clone() } else { self.for_source(&entry.source) };
                    (format!("{ROOT}/{LEVELS}/{count}"), project)
                });
            let (specs, ground) = (project.specs_of(level), level.settings().ground_material);
            let materials =
                level.used_tilesets(&self.catalog).into_iter().map(|(.., tileset)| tileset.material.clone());
            let materials: Vec<_> = materials.chain([self.catalog.material_or_plain(&ground)]).collect();
            let sounds = specs
                .iter()
                .map(|spec| spec.sound())
                .chain(materials.iter().map(|material| &*material.sound));
            for (folder, name) in project.art.files_of(&project.pictures_of(level), &sounds.collect()) {
                let path = match folder {
                    0 => format!("{}/{name}", with_slashes(&built_in_folder(ASSETS))),
                    1 => format!("{ROOT}/{ASSETS}/{name}"),
                    _ => format!("{group}/{ASSETS}/{name}"),
                };
                let Entry::Vacant(file) = files.entry(path) else { continue };
                let shown = Path::new(ASSETS).join(name);
                let bytes = project
                    .art
                    .read_for_play(folder, name)
                    .map_err(|error| FileError::io(&shown, "read", &error))?;
                art_bytes += file.insert(bytes).len();
                if art_bytes > MAX_ARCHIVE_BYTES {
                    return Err(FileError::new(&shown, Code::Limit, TOO_LARGE));
                }
                art_files.extend(project.art.folders().map(|folder| folder.join(name)));
            }
            used.extend(specs.iter().map(|spec| (Section::Prefabs, spec.prefab.clone())));
            used.extend(self.references_of(level));
            let file = format!("{group}/{index}.txt");
            files.insert(file.clone(), level_for_play(level, &self.catalog).into());
            entries.push(IndexedLevel {
                file,
                path: entry.path.clone(),
                world: entry.world.clone(),
                version: version_of(level, &self.catalog),
            });
        }
        let definitions = definitions_for_play(self.prefab_files(), &self.catalog, used);
        files.insert(format!("{ROOT}/{PREFABS}/own.ron"), definitions.into());
        let index = Index {
            id: campaign.id.clone(),
            title: campaign.title.clone(),
            unlocks_in_order: campaign.unlocks_in_order,
            is_playtest,
            levels: entries,
            renames: campaign.renames.clone(),
            files: files.iter().map(|(path, bytes)| (path.clone(), bytes.len())).collect(),
        };
        // Plain numbers and strings always serialise.
        let mut bytes = serde_json::to_vec(&index).unwrap_or_default();
        bytes.push(b'\n');
        for file in files.into_values() {
            bytes.extend_from_slice(&file);
        }
        Ok(Archive { bytes, art_files })
    }

    /// The definitions that `level` names, but for the prefabs of its objects.
    fn references_of(&self, level: &Level) -> Vec<Reference> {
        let ground = (Section::Materials, level.settings_in(&self.catalog).ground_material);
        let layers = level.tile_layer_settings(&self.catalog);
        let tilesets = layers.into_iter().map(|layer| (Section::Tilesets, layer.tileset));
        let of_objects = level.objects().flat_map(|(_, object)| references_in(&object.overrides));
        of_objects.chain(tilesets).chain([ground]).collect()
    }
}

//! Gathering the files that a game uses.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use super::{Index, IndexedLevel, ROOT};
use crate::project::{Campaign, FileError, Project};
use crate::runtime::level::Level;
use crate::storage::{ASSETS, LEVELS, PREFABS, built_in_folder, built_in_prefab_files, with_slashes};

impl Project {
    /// `levels` are those of `campaign`, and have no errors.
    pub(super) fn archive(
        &self,
        campaign: &Campaign,
        levels: &[Level],
        is_playtest: bool,
    ) -> Result<Vec<u8>, FileError> {
        let mut files: BTreeMap<String, Vec<u8>> = BTreeMap::new();
        for file in built_in_prefab_files() {
            files.insert(with_slashes(&file.path), file.text.as_str().into());
        }
        // Their names may tell of the designer's folders, and only their order counts.
        for (index, file) in self.prefab_files().iter().enumerate() {
            files.insert(format!("{ROOT}/{PREFABS}/{index:05}.ron"), file.text.as_str().into());
        }
        let (mut entries, mut groups) = (Vec::new(), BTreeMap::new());
        for (index, (entry, level)) in campaign.levels.iter().zip(levels).enumerate() {
            // Levels that have the same `assets/` folders share a folder, with one `assets/` for all of those.
            let inner: Vec<PathBuf> = entry.source.location().inner_assets();
            let count = groups.len();
            let (group, project) = groups.entry(inner).or_insert_with(|| {
                let has_own_folders = !entry.source.location().inner_assets().is_empty();
                (
                    format!("{ROOT}/{LEVELS}/{count}"),
                    if has_own_folders { self.for_source(&entry.source) } else { self.clone() },
                )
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
                if let Entry::Vacant(file) = files.entry(path) {
                    let bytes = project
                        .art
                        .read_for_play(folder, name)
                        .map_err(|error| FileError::io(&Path::new(ASSETS).join(name), "read", &error))?;
                    file.insert(bytes);
                }
            }
            let file = format!("{group}/{index}.txt");
            files.insert(file.clone(), level.to_bytes());
            entries.push(IndexedLevel { file, path: entry.path.clone(), world: entry.world.clone() });
        }
        let index = Index {
            id: campaign.id.clone(),
            title: campaign.title.clone(),
            unlocks_in_order: campaign.unlocks_in_order,
            is_playtest,
            levels: entries,
            files: files.iter().map(|(path, bytes)| (path.clone(), bytes.len())).collect(),
        };
        // Plain numbers and strings always serialise.
        let index = serde_json::to_vec(&index).unwrap_or_default();
        Ok([index, b"\n".to_vec()].into_iter().chain(files.into_values()).flatten().collect())
    }
}

//! A whole project, written for a game to load.

mod assets;
mod baking;
mod earlier;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use self::assets::Assets;
use self::baking::BakedPictures;
use self::earlier::earlier_files;
use super::Publication;
use crate::project::{
    Inputs, LevelSource, LineCounts, Location, OutputError, PROJECT_FILE, Project, has_definitions,
    levels_within,
};
use crate::publish::json::{JSON_FORMAT, custom_values, level_to_json};
use crate::runtime::game::Game;
use crate::runtime::level::Level;
use crate::runtime::prefab::FieldTarget;
use crate::runtime::syntax::{Choice as _, Code, FieldType as _};
use crate::scene::{Effects, picture_of};
use crate::storage::{ASSETS, Batch, FileError, LEVELS, PREFABS, built_in_folder, with_slashes};

/// How far below an export's folder levels are looked for. It may be a home folder.
const SEARCH_DEPTH: usize = 5;
const THUMBNAILS: &str = "thumbnails";
const INDEX: &str = "project.json";

const THUMBNAIL_SIZE: [u32; 2] = [480, 270];

/// Refuses an `out` that is part of this project, or that holds the work of any.
pub fn check_export_folder(project: &Project, out: &Path) -> Result<(), FileError> {
    let storage = project.storage();
    let refuse = |cause: &str| {
        Err(FileError::new(out, Code::UnreadableFile, format!("{cause}; export to another folder")))
    };
    if project.root() == Some(&storage.resolved(out)) {
        return refuse("this is the project itself");
    }
    let written = ["", LEVELS, ASSETS, THUMBNAILS].map(|name| storage.resolved(&out.join(name)));
    for (root, name) in
        project.root().into_iter().flat_map(|root| [LEVELS, PREFABS, ASSETS].map(|name| (root, name)))
    {
        let own = storage.resolved(&root.join(name));
        if written.iter().any(|folder| folder.starts_with(&own)) {
            return refuse(&format!("this lies in the project's {name}/"));
        }
    }
    let mut levels = levels_within(storage, out, SEARCH_DEPTH).levels.into_iter();
    // A game's folder has other text files, such as licences.
    let is_level = |source: LevelSource| {
        source
            .read()
            .map(|level| LineCounts::of(&level))
            .is_ok_and(|counts| counts.own >= counts.strange.max(1))
    };
    if has_definitions(storage, out) || storage.exists(&out.join(PROJECT_FILE)) {
        refuse("this folder holds a project")
    } else if levels.any(is_level) {
        refuse("this folder holds levels")
    } else {
        Ok(())
    }
}

impl Publication {
    /// Writes all of it or nothing, and returns any warnings. Without `force` it replaces only what an earlier export
    /// wrote. Other files in `out` are left alone.
    pub fn export(&self, out: &Path, force: bool) -> Result<Vec<FileError>, OutputError> {
        let (project, levels, storage) = (&self.project, &self.levels, self.project.storage());
        check_export_folder(project, out)?;
        let locations: Vec<_> = levels.iter().map(|(source, _)| source.location()).collect();
        let projects: Vec<_> = locations.iter().map(|location| project.for_level(location)).collect();
        let mut assets = Assets::default();
        for ((source, level), project) in levels.iter().zip(&projects) {
            for wanted in project.pictures_of(level) {
                assets.add_asset(wanted, &project.art, source.path());
            }
        }

        let names = names_for(project, levels, &locations);
        let files_of = |name: &String| [format!("{LEVELS}/{name}.json"), format!("{THUMBNAILS}/{name}.png")];
        // The levels and prefab files are safe by their kind.
        let inputs = Inputs::new(storage, assets.sources.values().flatten().cloned());
        let mut earlier = earlier_files(storage, out);
        let check = |name: &str| inputs.check_in_export(&out.join(name), force || earlier.contains(name));
        let known = names.iter().flat_map(files_of).chain(assets.files.keys().cloned());
        [INDEX.to_owned()].into_iter().chain(known).try_for_each(|name| check(&name))?;

        let batch = Batch::new(storage);
        let write = |name: &str, bytes: &[u8]| batch.add_with_folders(&out.join(name), bytes);
        let failure = |message: &str| FileError::new(out, Code::UnreadableFile, message);
        let entries = names.par_iter().zip(levels).zip(&projects).map(|((name, (_, level)), project)| {
            let ([file, thumbnail], baked) = (files_of(name), BakedPictures::new(&project.art));
            let json = level_to_json(level, &project.catalog, &|picture, can_be_damaged| {
                baked.bake(picture, can_be_damaged)
            });
            write(&file, &json.map_err(|error| failure(&error.to_string()))?)?;
            let start = Game::despite_errors(level, &project.catalog);
            let picture = picture_of(&start, &project.art, THUMBNAIL_SIZE, false, Effects::NONE);
            write(&thumbnail, &picture.ok_or_else(|| failure("a thumbnail has no pixels"))?)?;
            Ok((index_entry(project, level, name, [file, thumbnail]), baked.sprites.into_inner()))
        });
        let (entries, baked): (Vec<Json>, Vec<_>) = entries.collect::<Result<_, FileError>>()?;
        for (name, sprite) in baked.into_iter().flatten() {
            check(&format!("{ASSETS}/{name}"))?;
            assets.add_baked(name, sprite);
        }
        assets.files.iter().try_for_each(|(name, file)| write(name, &file.bytes()?))?;

        let mut index = index(project, entries, assets.sprites);
        // What an earlier export wrote stays, and a later one may need those names again.
        for name in names.iter().flat_map(files_of).chain(assets.files.into_keys()).chain([INDEX.into()]) {
            earlier.remove(&name);
        }
        earlier.retain(|name| storage.is_file(&out.join(name)));
        for level in earlier.iter().filter(|name| name.starts_with(LEVELS)) {
            let message = "an earlier export wrote this level, and it is no longer one of the project's";
            assets.warnings.push(FileError::new(&out.join(level), Code::Skipped, message));
        }
        if !earlier.is_empty() {
            index["leftovers"] = json!(earlier);
        }
        write(INDEX, format!("{index:#}\n").as_bytes())?;
        batch.commit()?;
        Ok(assets.warnings)
    }
}

fn index(project: &Project, levels: Vec<Json>, sprites: BTreeMap<String, Json>) -> Json {
    let declared = [FieldTarget::Level, FieldTarget::Object]
        .into_iter()
        .flat_map(|target| project.catalog.custom_fields(target));
    let fields: Vec<_> = declared.map(|field| json!({ "key": &*field.key, "on": field.on.name(), "label": &*field.label, "default": field.value_among(&Default::default()) })).collect();
    json!({ "format": JSON_FORMAT, "levels": levels, "fields": fields, "sprites": sprites })
}

fn index_entry(project: &Project, level: &Level, name: &str, [file, thumbnail]: [String; 2]) -> Json {
    let settings = level.settings_in(&project.catalog);
    let backdrop = project.art.backdrop_file(&settings.backdrop).ok();
    let colors = backdrop.and_then(|file| project.art.image(file).ok()).map(|image| image.edge_colors());
    json!({
        "name": name, "title": &*settings.title, "rules": settings.rules.name(), "stars": settings.stars.0,
        "file": file, "thumbnail": thumbnail, "fields": custom_values(&project.catalog, FieldTarget::Level, &settings.custom),
        "backdrop": backdrop, "backdrop_colors": colors.map(|colors| colors.map(|color| color.to_value())),
    })
}

/// Each level's path within the project, with no extension and with no two alike.
fn names_for(project: &Project, levels: &[(LevelSource, Level)], locations: &[Location]) -> Vec<String> {
    let (folder, mut taken) =
        (project.levels_folder().unwrap_or_else(|| built_in_folder(LEVELS)), BTreeSet::new());
    let name = |((source, _), location): (&(LevelSource, Level), &Location)| {
        let path = source.path();
        let whole = if project.root().is_some() { &location.path } else { path };
        let within = whole.strip_prefix(&folder).ok().filter(|within| within.is_relative());
        let stem =
            within.or(path.file_name().map(Path::new)).unwrap_or(Path::new("level")).with_extension("");
        let stem = with_slashes(&stem);
        let mut choices = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        choices.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    levels.iter().zip(locations).map(name).collect()
}

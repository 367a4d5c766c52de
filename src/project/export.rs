//! A whole project, written for a game to load.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::{FileError, Project, write_safely};
use crate::interop::{JSON_FORMAT, custom_values, level_to_json};
use crate::runtime::game::{Game, LevelErrors, props_before_play};
use crate::runtime::level::Level;
use crate::runtime::prefab::FieldTarget;
use crate::runtime::syntax::{Choice as _, Code, Name, UnlocatedProblem};
use crate::scene::{picture_of, pictures_of_prop};
use crate::storage::{LEVELS, built_in_folder};

const THUMBNAIL_SIZE: [u32; 2] = [480, 270];

impl Project {
    /// The errors of `levels`, which keep the project from being exported.
    pub(crate) fn errors_in(&self, levels: &[(PathBuf, Level)]) -> Vec<FileError> {
        let errors = levels
            .iter()
            .filter_map(|(path, level)| Some((path, LevelErrors::check(level, &self.catalog).err()?)));
        errors
            .flat_map(|(path, errors)| {
                errors
                    .problems()
                    .iter()
                    .map(|problem| FileError { path: path.clone(), problem: problem.clone() })
                    .collect::<Vec<_>>()
            })
            .collect()
    }

    /// Writes `levels`, which have no errors, in this order. Other files in `out` are left alone.
    pub(crate) fn export(&self, levels: &[(PathBuf, Level)], out: &Path) -> Result<(), FileError> {
        let refusal = |message: &str| FileError {
            path: out.to_owned(),
            problem: UnlocatedProblem::new(Code::UnreadableFile, message).of_whole_file(),
        };
        if out.canonicalize().is_ok_and(|out| self.root() == Some(&out)) {
            return Err(refusal("this is the project itself; export it to another folder"));
        }
        let write = |name: &str, bytes: &[u8]| {
            let path = out.join(name);
            path.parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| write_safely(&path, bytes))
                .map_err(|error| FileError::io(&path, "write", &error))
        };
        let entries = self.names_for(levels).into_par_iter().zip(levels).map(|(name, (_, level))| {
            let (file, thumbnail) = (format!("levels/{name}.json"), format!("thumbnails/{name}.png"));
            write(&file, &level_to_json(level, &self.catalog).map_err(|error| refusal(&error.to_string()))?)?;
            let picture = picture_of(&Game::despite_errors(level, &self.catalog), &self.art, THUMBNAIL_SIZE, false);
            write(&thumbnail, &picture.ok_or_else(|| refusal("a thumbnail has no pixels"))?)?;
            let settings = level.settings();
            Ok(json!({
                "name": name, "title": &*settings.title, "rules": settings.rules.name(), "stars": settings.stars.0,
                "file": file, "thumbnail": thumbnail, "fields": custom_values(&self.catalog, FieldTarget::Level, &settings.custom),
                "backdrop": self.art.backdrop_file(&settings.backdrop).ok(),
            }))
        });
        let entries: Vec<Json> = entries.collect::<Result<_, FileError>>()?;

        let mut sprites = BTreeMap::new();
        for wanted in levels.iter().flat_map(|(_, level)| self.pictures_of(level)).collect::<BTreeSet<_>>() {
            let Ok((name, bytes)) = self.art.source(&wanted) else { continue };
            let file = format!("assets/{name}");
            write(&file, &bytes)?;
            let drawn = (!name.to_lowercase().ends_with(".png")).then(|| self.art.as_png(name)).flatten();
            let png = if drawn.is_some() { format!("{file}.png") } else { file.clone() };
            drawn.map_or(Ok(()), |bytes| write(&png, &bytes))?;
            sprites.insert(wanted.to_string(), json!({ "file": file, "png": png }));
        }
        let declared = [FieldTarget::Level, FieldTarget::Object]
            .into_iter()
            .flat_map(|target| self.catalog.custom_fields(target));
        let fields: Vec<_> = declared.map(|field| json!({ "key": &*field.key, "on": field.on.name(), "label": &*field.label, "default": field.value_among(&Default::default()) })).collect();
        let index = json!({ "format": JSON_FORMAT, "levels": entries, "fields": fields, "sprites": sprites });
        write("project.json", format!("{index:#}\n").as_bytes())
    }

    /// Each level's path within the project, with no extension and with no two alike.
    fn names_for(&self, levels: &[(PathBuf, Level)]) -> Vec<String> {
        let (folder, mut taken) =
            (self.levels_folder().unwrap_or_else(|| built_in_folder(LEVELS)), BTreeSet::new());
        let name = |(path, _): &(PathBuf, Level)| {
            let whole = path.canonicalize().unwrap_or_else(|_| path.clone());
            let within = whole.strip_prefix(&folder).ok().filter(|within| within.is_relative());
            let stem =
                within.or(path.file_name().map(Path::new)).unwrap_or(Path::new("level")).with_extension("");
            let stem = stem.to_string_lossy().replace('\\', "/");
            let mut choices =
                [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
            choices.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
        };
        levels.iter().map(name).collect()
    }

    /// Every picture that playing `level` can show, and some that may not exist.
    fn pictures_of(&self, level: &Level) -> BTreeSet<Name> {
        let (catalog, settings) = (&self.catalog, level.settings());
        let birds: Vec<_> =
            level.birds().0.iter().filter_map(|name| catalog.prefab(name).ok().cloned()).collect();
        let placed =
            level.objects().filter_map(|(_, object)| catalog.resolve(&object.prefab, &object.overrides));
        let mut specs: Vec<_> = placed.chain(birds).collect();
        specs.extend(catalog.descendants(&specs));
        specs.extend((settings.rules.definition().spawned)(level, &settings, catalog));
        let mut pictures: BTreeSet<Name> = specs.iter().flat_map(|spec| spec.pictures()).cloned().collect();

        let damaged =
            pictures.iter().filter_map(|file| file.rsplit_once('.')).flat_map(|(stem, extension)| {
                ["hurt", "battered"].map(|state| format!("{stem}.{state}.{extension}").into())
            });
        pictures.extend(damaged.collect::<Vec<Name>>());
        pictures.extend(level.used_tileset(catalog).map(|tileset| tileset.image.clone()));
        let ground = catalog
            .material("ground")
            .into_iter()
            .flat_map(|ground| [&ground.appearance.texture, &ground.appearance.trim])
            .flatten()
            .cloned();
        pictures.extend(ground.chain(self.art.backdrop_file(&settings.backdrop).map(Name::from)));
        let props = props_before_play(level, &settings, catalog);
        pictures.extend(props.iter().flat_map(pictures_of_prop).map(|file| Name::from(*file)));
        pictures
    }
}

//! A whole project, written for a game to load.

mod assets;
mod baking;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use self::assets::Assets;
use self::baking::BakedPictures;
use super::listing::levels_within;
use super::root::has_definitions;
use super::{Census, FileError, Inputs, LevelSource, Location, OutputKind, Project, write_output};
use crate::interop::{JSON_FORMAT, custom_values, level_to_json};
use crate::runtime::game::{Game, LevelErrors};
use crate::runtime::level::Level;
use crate::runtime::prefab::FieldTarget;
use crate::runtime::syntax::{Choice as _, Code, FieldType as _};
use crate::scene::{Effects, picture_of};
use crate::storage::{ASSETS, LEVELS, PREFABS, Storage, built_in_folder, resolved, with_slashes};

/// How far below an export's folder levels are looked for. It may be a home folder.
const SEARCH_DEPTH: usize = 5;
const THUMBNAILS: &str = "thumbnails";
const INDEX: &str = "project.json";

const THUMBNAIL_SIZE: [u32; 2] = [480, 270];

impl Project {
    /// Any of them keeps the project from being exported or bundled.
    pub(crate) fn errors_in(&self, path: &Path, level: &Level) -> Vec<FileError> {
        let errors = LevelErrors::check(level, &self.catalog).err();
        let problems = errors.iter().flat_map(LevelErrors::problems);
        problems.map(|problem| FileError { path: path.into(), problem: problem.clone() }).collect()
    }

    /// Refuses an `out` that is part of this project, or that holds the work of any.
    pub(crate) fn check_export_folder(&self, out: &Path) -> Result<(), FileError> {
        let refuse = |cause: &str| {
            Err(FileError::new(out, Code::UnreadableFile, format!("{cause}; export to another folder")))
        };
        if self.root() == Some(&resolved(out)) {
            return refuse("this is the project itself");
        }
        let written = ["", LEVELS, ASSETS, THUMBNAILS].map(|name| resolved(&out.join(name)));
        for (root, name) in
            self.root().into_iter().flat_map(|root| [LEVELS, PREFABS, ASSETS].map(|name| (root, name)))
        {
            let own = resolved(&root.join(name));
            if written.iter().any(|folder| folder.starts_with(&own)) {
                return refuse(&format!("this lies in the project's {name}/"));
            }
        }
        let mut levels = levels_within(&Storage::Disk, out, SEARCH_DEPTH).levels.into_iter();
        // A game's folder has other text files, such as licences.
        let is_level = |source: LevelSource| {
            source
                .read()
                .map(|level| Census::of(&level))
                .is_ok_and(|census| census.own >= census.strange.max(1))
        };
        if has_definitions(out) || out.join("project.ron").exists() {
            refuse("this folder holds a project")
        } else if levels.any(is_level) {
            refuse("this folder holds levels")
        } else {
            Ok(())
        }
    }

    /// Writes `levels`, which have no errors, in this order, and returns any warnings. Other files in
    /// `out` are left alone.
    pub(crate) fn export(
        &self,
        levels: &[(PathBuf, Level)],
        out: &Path,
    ) -> Result<Vec<FileError>, FileError> {
        self.ensure_sound()?;
        self.check_export_folder(out)?;
        let locate =
            |(path, _): &(PathBuf, Level)| self.root().map(|_| Location::of(path)).unwrap_or_default();
        let locations: Vec<_> = levels.iter().map(locate).collect();
        let projects: Vec<_> = locations.iter().map(|location| self.for_level(location)).collect();
        let mut assets = Assets::default();
        for ((path, level), project) in levels.iter().zip(&projects) {
            project
                .pictures_of(level)
                .into_iter()
                .for_each(|wanted| assets.add_picture(wanted, &project.art, path));
        }

        let names = self.names_for(levels, &locations);
        let files_of = |name: &String| [format!("{LEVELS}/{name}.json"), format!("{THUMBNAILS}/{name}.png")];
        // The levels and prefab files are safe by their kind.
        let inputs = Inputs(assets.sources.values().flatten().cloned().collect());
        for name in
            names.iter().flat_map(files_of).chain(assets.files.keys().cloned()).chain([INDEX.to_owned()])
        {
            inputs.check(&out.join(name), OutputKind::Derived)?;
        }
        let write = |name: &str, bytes: &[u8]| {
            let path = out.join(name);
            path.parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .map_err(|error| FileError::io(&path, "write", &error))?;
            write_output(&path, OutputKind::Derived, bytes)
        };
        let failure = |message: &str| FileError::new(out, Code::UnreadableFile, message);
        let entries =
            names.into_par_iter().zip(levels).zip(&projects).map(|((name, (_, level)), project)| {
                let ([file, thumbnail], baked) = (files_of(&name), BakedPictures::new(&project.art));
                let json = level_to_json(level, &self.catalog, &|picture, can_be_damaged| {
                    baked.bake(picture, can_be_damaged)
                });
                write(&file, &json.map_err(|error| failure(&error.to_string()))?)?;
                let start = Game::despite_errors(level, &self.catalog);
                let picture = picture_of(&start, &project.art, THUMBNAIL_SIZE, false, Effects::NONE);
                write(&thumbnail, &picture.ok_or_else(|| failure("a thumbnail has no pixels"))?)?;
                Ok((project.index_entry(level, &name, [file, thumbnail]), baked.sprites.into_inner()))
            });
        let (entries, baked): (Vec<Json>, Vec<_>) = entries.collect::<Result<_, FileError>>()?;
        baked.into_iter().flatten().for_each(|(name, sprite)| assets.add_baked(name, sprite));
        assets.files.iter().try_for_each(|(name, file)| write(name, &file.bytes()?))?;

        let declared = [FieldTarget::Level, FieldTarget::Object]
            .into_iter()
            .flat_map(|target| self.catalog.custom_fields(target));
        let fields: Vec<_> = declared.map(|field| json!({ "key": &*field.key, "on": field.on.name(), "label": &*field.label, "default": field.value_among(&Default::default()) })).collect();
        let index =
            json!({ "format": JSON_FORMAT, "levels": entries, "fields": fields, "sprites": assets.sprites });
        write(INDEX, format!("{index:#}\n").as_bytes()).map(|()| assets.warnings)
    }

    fn index_entry(&self, level: &Level, name: &str, [file, thumbnail]: [String; 2]) -> Json {
        let settings = level.settings_in(&self.catalog);
        let backdrop = self.art.backdrop_file(&settings.backdrop).ok();
        let colors = backdrop.and_then(|file| self.art.image(file).ok()).map(|image| image.edge_colors());
        json!({
            "name": name, "title": &*settings.title, "rules": settings.rules.name(), "stars": settings.stars.0,
            "file": file, "thumbnail": thumbnail, "fields": custom_values(&self.catalog, FieldTarget::Level, &settings.custom),
            "backdrop": backdrop, "backdrop_colors": colors.map(|colors| colors.map(|color| color.to_value())),
        })
    }

    /// Each level's path within the project, with no extension and with no two alike.
    fn names_for(&self, levels: &[(PathBuf, Level)], locations: &[Location]) -> Vec<String> {
        let (folder, mut taken) =
            (self.levels_folder().unwrap_or_else(|| built_in_folder(LEVELS)), BTreeSet::new());
        let name = |((path, _), location): (&(PathBuf, Level), &Location)| {
            let whole = if self.root().is_some() { &location.path } else { path };
            let within = whole.strip_prefix(&folder).ok().filter(|within| within.is_relative());
            let stem =
                within.or(path.file_name().map(Path::new)).unwrap_or(Path::new("level")).with_extension("");
            let stem = with_slashes(&stem);
            let mut choices =
                [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
            choices.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
        };
        levels.iter().zip(locations).map(name).collect()
    }
}

//! The pictures that a level wants, and what is wrong with them.

use std::collections::BTreeSet;
use std::sync::Arc;

use fnv::FnvHashSet;

use super::{Inputs, Project};
use crate::media::image::TileGrid;
use crate::runtime::game::props_before_play;
use crate::runtime::level::{Diagnostic, Level, QuickFix};
use crate::runtime::prefab::Spec;
use crate::runtime::syntax::{Code, MAX_LISTED, Name, UnlocatedProblem};
use crate::scene::pictures_of_prop;

impl Project {
    /// What the reader finds in `level`, the pictures and sounds that it wants and cannot have, and any doubt
    /// about whose files it gets.
    pub(crate) fn check(&self, level: &Level) -> Vec<Diagnostic> {
        let (mut seen, mut heard, mut errors) = (FnvHashSet::default(), FnvHashSet::default(), 0);
        // The messages about pictures that have moved.
        let mut of_moved = FnvHashSet::default();
        let mut error_of = |file: &str| {
            let mut error = self.art.problem_of(file)?;
            errors += 1;
            if errors <= MAX_LISTED {
                error += &self.art.suggestion_for(file);
                of_moved.extend(self.art.moved(file).map(|_| error.clone()));
            }
            Some(error)
        };
        let mut diagnostics = level.check_also(&self.catalog, |spec| {
            let unseen =
                spec.pictures().filter(|file| seen.insert(Arc::clone(file))).find_map(|file| error_of(file));
            let unseen = unseen.or_else(|| {
                let (region, image) = (spec.layout.region()?, self.art.image(spec.sprite.as_ref()?).ok()?);
                let message = || {
                    format!(
                        "`sprite_region` reaches past its picture, which is {} × {} px",
                        image.size.x, image.size.y
                    )
                };
                region.max.cmpgt(image.size).any().then(message)
            });
            let unheard = || {
                let sound = spec
                    .named_sound()
                    .filter(|sound| heard.len() < MAX_LISTED && heard.insert(Arc::clone(sound)))?;
                Some(UnlocatedProblem::new(Code::BadSound, self.art.sounds.error_of(sound)?))
            };
            unseen.map(|message| UnlocatedProblem::new(Code::BadSprite, message)).or_else(unheard)
        });
        let backdrop =
            level.setting_lines().rfind(|(_, line)| line.get("backdrop").is_some()).and_then(|(id, _)| {
                Some((
                    id,
                    self.art
                        .backdrop_file(&level.settings().backdrop)
                        .map_or_else(|error| Some(error.to_string()), &mut error_of)?,
                ))
            });
        let tilesets = level.used_tilesets(&self.catalog).into_iter().filter_map(|(id, _, tileset)| {
            let misfit = || {
                Some(format!(
                    "assets/{} {}",
                    tileset.image,
                    TileGrid::of(tileset).misfit(&*self.art.image(&tileset.image).ok()?)?
                ))
            };
            Some((id, error_of(&tileset.image).or_else(misfit)?))
        });
        diagnostics.extend(backdrop.into_iter().chain(tilesets).map(|(id, message)| {
            Diagnostic::of_statement(id, &level.line_numbers(), Code::BadSprite, message)
        }));
        if diagnostics.iter().any(|diagnostic| diagnostic.problem.code == Code::BadSprite) {
            let backdrop = level.settings().backdrop;
            of_moved.extend(
                self.art
                    .moved_backdrop(&backdrop)
                    .and_then(|_| self.art.backdrop_file(&backdrop).err())
                    .map(|error| error.to_string()),
            );
        }
        for diagnostic in
            diagnostics.iter_mut().filter(|diagnostic| of_moved.contains(&diagnostic.problem.message))
        {
            diagnostic.fix = Some(QuickFix::FollowMovedPictures);
        }
        diagnostics.extend(
            self.doubts_about(level).map(|doubt| Diagnostic::of_level(Code::AmbiguousProject, doubt)),
        );
        diagnostics.sort_by_key(|diagnostic| diagnostic.problem.line);
        diagnostics
    }

    fn doubts_about(&self, level: &Level) -> impl Iterator<Item = String> {
        let linked = self.root().zip(self.location.other_root.as_ref()).map(|(own, other)| {
            let (own, other) = (own.display(), other.display());
            format!("this level is linked from the project {own} into the project {other}; it gets the prefabs of the first")
        });
        let wanted = if self.art.folders().count() > 1 { self.pictures_of(level) } else { BTreeSet::new() };
        let hidden = wanted.into_iter().filter_map(|file| {
            let used = self.art.path_of(&file)?;
            let (name, _) = self.art.source(&file).ok()?;
            let other = self
                .art
                .folders()
                .map(|folder| folder.join(name))
                .find(|other| *other != used && self.storage().is_file(other))?;
            Some(format!("`{name}` could be {} or {}; the first is used", used.display(), other.display()))
        });
        linked.into_iter().chain(hidden)
    }

    /// The project's files that playing or drawing `level` reads.
    pub(crate) fn inputs_of(&self, level: &Level) -> Inputs {
        // Listing a large level's pictures takes a while, and most projects have none of their own.
        let has_own = self
            .art
            .sprite_names()
            .chain(self.art.backdrops().map(|(_, file)| file))
            .any(|file| self.art.path_of(file).is_some());
        let pictures = if has_own { self.pictures_of(level) } else { BTreeSet::new() };
        let pictures = pictures.iter().filter_map(|file| self.art.path_of(file));
        Inputs::new(self.storage(), self.prefab_files().iter().map(|file| file.path.clone()).chain(pictures))
    }

    /// What playing `level` can bring into the world.
    pub(crate) fn specs_of(&self, level: &Level) -> Vec<Arc<Spec>> {
        let (catalog, settings) = (&self.catalog, level.settings_in(&self.catalog));
        // The birds that a level has with no such line come from its rule set.
        let named = level.birds_line().into_iter().flat_map(|(_, birds)| &birds.0);
        let birds = named.filter_map(|name| catalog.prefab(name).ok().cloned());
        let placed =
            level.objects().filter_map(|(_, object)| catalog.resolve(&object.prefab, &object.overrides));
        let mut specs: Vec<_> = placed.chain(birds).collect();
        let definition = settings.rules.definition();
        specs.extend((definition.spawned)(level, &settings, catalog));
        specs.extend(definition.droppable.iter().filter_map(|name| catalog.prefab(name).ok().cloned()));
        specs.extend(catalog.descendants(&specs));
        specs
    }

    /// Every picture that playing `level` can show, and some that may not exist.
    pub(crate) fn pictures_of(&self, level: &Level) -> BTreeSet<Name> {
        let (catalog, settings) = (&self.catalog, level.settings_in(&self.catalog));
        let mut pictures: BTreeSet<Name> =
            self.specs_of(level).iter().flat_map(|spec| spec.pictures()).cloned().collect();

        let damaged =
            pictures.iter().filter_map(|file| file.rsplit_once('.')).flat_map(|(stem, extension)| {
                ["hurt", "battered", "blink"].map(|state| format!("{stem}.{state}.{extension}").into())
            });
        pictures.extend(damaged.collect::<Vec<Name>>());
        pictures.extend(level.used_tilesets(catalog).into_iter().map(|(.., tileset)| tileset.image.clone()));
        let ground = catalog
            .material(&settings.ground_material)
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

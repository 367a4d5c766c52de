//! What levels need of their project, to be played without it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Reference, definitions_for_play, references_in};
use crate::project::Project;
use crate::runtime::level::Level;
use crate::runtime::prefab::{Section, Spec};
use crate::runtime::syntax::Name;

#[derive(Default)]
pub struct Needs {
    used: Vec<Reference>,
    lacking: BTreeSet<Name>,
}

impl Needs {
    /// Returns its pictures and sounds, as `Art::files_of` does.
    pub fn add<'a>(&mut self, project: &'a Project, level: &Level) -> Vec<(usize, &'a str)> {
        let (specs, ground) = (project.specs_of(level), level.settings().ground_material);
        self.used.extend(specs.iter().map(|spec| (Section::Prefabs, spec.prefab.clone())));
        self.used.extend(references_of(project, level));
        self.lacking.extend(names_lacking_in(&specs));
        let materials =
            level.used_tilesets(&project.catalog).into_iter().map(|(.., tileset)| tileset.material.clone());
        let materials: Vec<_> = materials.chain([project.catalog.material_or_plain(&ground)]).collect();
        let sounds =
            specs.iter().map(|spec| spec.sound()).chain(materials.iter().map(|material| &*material.sound));
        project.art.files_of(&project.pictures_of(level), &sounds.collect())
    }

    /// As one prefab file.
    pub fn definitions(self, project: &Project) -> String {
        definitions_for_play(project.prefab_files(), &project.catalog, self.used, self.lacking)
    }
}

/// The definitions that `level` names, but for the prefabs of its objects.
fn references_of(project: &Project, level: &Level) -> Vec<Reference> {
    let ground = (Section::Materials, level.settings_in(&project.catalog).ground_material);
    let layers = level.tile_layer_settings(&project.catalog);
    let tilesets = layers.into_iter().map(|layer| (Section::Tilesets, layer.tileset));
    let of_objects = level.objects().flat_map(|(_, object)| references_in(&object.overrides));
    of_objects.chain(tilesets).chain([ground]).collect()
}

/// The names in `passes`, `zone_for` and `quarry` that none of `specs` has.
fn names_lacking_in(specs: &[Arc<Spec>]) -> Vec<Name> {
    let names: BTreeSet<_> = specs.iter().flat_map(|spec| spec.references().map(|(_, name)| name)).collect();
    let lacking = names.into_iter().filter(|name| !specs.iter().any(|spec| spec.answers_to(name)));
    lacking.cloned().collect()
}

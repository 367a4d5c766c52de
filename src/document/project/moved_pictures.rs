//! Giving levels and prefabs the new names of pictures that have moved within `assets/`.

use crate::document::{DefinitionId, Document, PrefabEditor};
use crate::level_ops::override_field;
use crate::media::assets::Art;
use crate::project::Project;
use crate::runtime::prefab::{MATERIAL_FIELDS, Section, TILESET_FIELDS};
use crate::runtime::syntax::{Kind, Name, Properties, Value, find_field};

impl Document {
    pub fn follow_moved_pictures(&mut self, art: &Art) {
        let ids: Vec<_> = self.level().objects().map(|(id, _)| id).collect();
        self.change_objects(ids, |_, object, catalog| {
            for (key, value) in followed(&object.overrides, |key| catalog.kind_of(key), art) {
                override_field(object, catalog, &key, Some(value));
            }
        });
        let moved = art.moved_backdrop(&self.settings().backdrop);
        if let Some(moved) = moved.filter(|_| self.has_setting("backdrop")) {
            self.set_setting("backdrop", Some(&Value::text(moved)));
        }
    }
}

impl PrefabEditor {
    /// In the project's own prefabs, materials and tilesets. It is left to be committed.
    pub fn follow_moved_pictures(&mut self, project: &mut Project) -> anyhow::Result<()> {
        let mut changes = Vec::new();
        for section in [Section::Prefabs, Section::Materials, Section::Tilesets] {
            let kind_of = |key: &str| match section {
                Section::Materials => find_field(MATERIAL_FIELDS, key).ok().map(|field| field.kind),
                Section::Tilesets => find_field(TILESET_FIELDS, key).ok().map(|field| field.kind),
                _ => project.catalog.kind_of(key),
            };
            for definition in project.prefab_files().iter().flat_map(|file| file.definitions(section)) {
                let subject = DefinitionId { section, name: definition.key.clone() };
                let fields = followed(&subject.written(project).unwrap_or_default(), kind_of, &project.art);
                changes.extend(fields.into_iter().map(|field| (subject.clone(), field)));
            }
        }
        for (subject, (key, value)) in changes {
            self.set_field(project, &subject, &key, Some(value)).inspect_err(|_| self.abort(project))?;
        }
        Ok(())
    }
}

/// Those of `fields` that name a picture which has moved, with their new values.
fn followed(fields: &Properties, kind_of: impl Fn(&str) -> Option<Kind>, art: &Art) -> Vec<(Name, Value)> {
    let follow = |value: &Value| {
        value.to_word().and_then(|file| art.moved(&file).map(Value::text)).unwrap_or(value.clone())
    };
    let pictures =
        fields.iter().filter(|(key, _)| matches!(kind_of(key), Some(Kind::Picture | Kind::Pictures)));
    let changed = pictures.filter_map(|(key, old)| {
        let new = match old {
            Value::List(files) => Value::List(files.iter().map(follow).collect()),
            file => follow(file),
        };
        (new != *old).then(|| (key.clone(), new))
    });
    changed.collect()
}

//! Edits to a project's prefabs, materials and structures. They are saved as they are made, as steps of the project's
//! history.

mod definition_id;
mod levels;
mod pending;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Context as _;
pub use definition_id::DefinitionId;

pub(super) use self::definition_id::checked_name;
use self::definition_id::{free_name, slug};
use super::history::ProjectHistory;
use crate::document::{Document, Fragment};
use crate::level_ops::filter_fields;
use crate::project::Project;
use crate::runtime::level::Object;
use crate::runtime::prefab::{EXTENDS, PrefabFile, SHAPE_KEYS, Section};
use crate::runtime::syntax::{Properties, Value, excerpt};

const NEW_FILE: &str =
    "// This project's prefabs and materials. The editor writes here, and keeps your comments.\n";
const NO_FOLDER: &str = "Save the level first: prefabs are kept in the folder of its project.";
/// The keys that place one object in its level, which a prefab made from it leaves out.
const PLACEMENT_KEYS: [&str; 6] = ["id", "layer", "group", "locked", "hidden", "z"];

pub struct PrefabEditor {
    pub history: ProjectHistory,
    /// In use already, and not yet saved: each file's text before and after.
    pending: BTreeMap<PathBuf, [String; 2]>,
}

impl PrefabEditor {
    /// Sets or reverts one field. Changing a built-in gives the project its own copy of it.
    pub fn set_field(
        &mut self,
        project: &mut Project,
        subject: &DefinitionId,
        key: &str,
        value: Option<Value>,
    ) -> anyhow::Result<()> {
        if !subject.is_defined_in(project) {
            self.define(project, subject, &subject.written(project).unwrap_or_default())?;
        }
        let other_shapes = SHAPE_KEYS.iter().filter(|other| SHAPE_KEYS.contains(&key) && **other != key);
        let value = value.or_else(|| subject.original(key));
        for (key, value) in other_shapes.map(|other| (*other, None)).chain([(key, value.as_ref())]) {
            self.rewrite(project, subject, |file| {
                Some(file.with_field(file.definition(subject.section, &subject.name)?, key, value))
            })?;
        }
        Ok(())
    }

    /// Sets `fields`, and defines it if it is new. One that is there keeps what it extends.
    pub(super) fn set_fields(
        &mut self,
        project: &mut Project,
        subject: &DefinitionId,
        fields: &Properties,
    ) -> anyhow::Result<()> {
        if subject.written(project).is_none() {
            return self.define(project, subject, fields);
        }
        let mut own = fields.iter().filter(|(key, _)| &***key != EXTENDS);
        own.try_for_each(|(key, value)| self.set_field(project, subject, key, Some(value.clone())))
    }

    /// The overrides of `object` that a prefab can hold.
    pub fn prefab_fields(project: &Project, object: &Object) -> Properties {
        let fits_prefab =
            |key: &str| !PLACEMENT_KEYS.contains(&key) && project.catalog.kind_of(key).is_some();
        filter_fields(&object.overrides, fits_prefab)
    }

    /// Makes a prefab of what `object` is now.
    pub fn make_prefab(
        &mut self,
        project: &mut Project,
        name: &str,
        object: &Object,
    ) -> anyhow::Result<DefinitionId> {
        let parent = DefinitionId { section: Section::Prefabs, name: object.prefab.clone() };
        let fields = Self::prefab_fields(project, object);
        self.derive(project, &parent, name, &fields)
    }

    /// Makes a prefab or material called `name` that extends `parent`.
    pub fn derive(
        &mut self,
        project: &mut Project,
        parent: &DefinitionId,
        name: &str,
        fields: &Properties,
    ) -> anyhow::Result<DefinitionId> {
        let has_parent = parent.written(project).is_some();
        anyhow::ensure!(has_parent, "There is no {} to start from.", excerpt(&parent.name));
        let subject = free_name(project, parent.section, name)?;
        let own = fields.iter().map(|(key, value)| (key.clone(), value.clone()));
        let fields = [(EXTENDS.into(), Value::Text(parent.name.clone()))].into_iter().chain(own).collect();
        self.define(project, &subject, &fields)?;
        self.commit(project, &format!("Make {}", subject.name)).map(|_| subject)
    }

    /// Renames it in the prefab files and the structures. Levels are the caller's to change.
    pub fn rename(
        &mut self,
        project: &mut Project,
        subject: &DefinitionId,
        name: &str,
    ) -> anyhow::Result<DefinitionId> {
        let renamed = free_name(project, subject.section, name)?;
        let usage = subject.usage();
        for (section, name, keys) in usage.definitions(project) {
            let user = DefinitionId { section, name };
            for key in keys {
                let value = user
                    .written(project)
                    .and_then(|fields| Some(usage.renamed(fields.get(&key)?, &renamed.name)));
                self.set_field(project, &user, &key, value)?;
            }
        }
        self.rewrite(project, subject, |file| {
            Some(file.with_name(file.definition(subject.section, &subject.name)?, &renamed.name))
        })?;
        for (path, level) in project.structures.clone().into_values() {
            let Some(path) = path.filter(|_| usage.count_in(&level) > 0) else { continue };
            let mut structure = Document::new(level, project.catalog.clone());
            structure.follow_rename(subject, &renamed.name);
            self.stage(project, path, structure.level().to_text())?;
        }
        self.commit(project, &format!("Rename {}", subject.name)).map(|_| renamed)
    }

    /// Takes the project's definition away, which brings back a built-in of that name.
    pub fn delete(&mut self, project: &mut Project, subject: &DefinitionId) -> anyhow::Result<()> {
        self.rewrite(project, subject, |file| {
            Some(file.text.without(file.definition(subject.section, &subject.name)?))
        })?;
        let verb = if subject.is_built_in() { "Reset" } else { "Delete" };
        self.commit(project, &format!("{verb} {}", subject.name)).map(drop)
    }

    pub fn save_structure(
        &mut self,
        project: &mut Project,
        name: &str,
        fragment: &Fragment,
    ) -> anyhow::Result<()> {
        let name = checked_name(name, project.structures.contains_key(&*slug(name)))?;
        self.stage(project, project.structure_path(&name).context(NO_FOLDER)?, fragment.to_text())?;
        self.commit(project, &format!("Save the structure {name}")).map(drop)
    }

    fn define(
        &mut self,
        project: &mut Project,
        subject: &DefinitionId,
        fields: &Properties,
    ) -> anyhow::Result<()> {
        let path = project.own_prefabs_path().context(NO_FOLDER)?;
        let in_use =
            project.prefab_files().iter().find(|file| file.path == path && !file.text.as_str().is_empty());
        let file = match in_use {
            Some(file) => file.clone(),
            None => PrefabFile::read(path.clone(), NEW_FILE.as_bytes()).map_err(anyhow::Error::msg)?,
        };
        self.stage(project, path, file.with_definition(subject.section, &subject.name, fields))
    }

    fn rewrite(
        &mut self,
        project: &mut Project,
        subject: &DefinitionId,
        change: impl FnOnce(&PrefabFile) -> Option<String>,
    ) -> anyhow::Result<()> {
        let Some(file) = subject.file_in(project.prefab_files()) else { return Ok(()) };
        let path = file.path.clone();
        change(file).map_or(Ok(()), |text| self.stage(project, path, text))
    }
}

//! Edits to a project's prefabs, materials and structures. They are saved as they are made, and
//! have an undo history apart from any level's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Document, Fragment};
use crate::level::{Birds, Object};
use crate::notation::{Name, Properties, Value, decode_text, excerpt, lowercase_name};
use crate::prefab::{Catalog, EXTENDS, PrefabFile, SHAPE_KEYS, Section, is_valid_name};
use crate::project::{FileError, Project, Usage, read_limited, write_safely};

const NEW_FILE: &str =
    "// This project's prefabs and materials. The editor writes here, and keeps your comments.\n";
const NO_FOLDER: &str = "Save the level first: prefabs are kept in the folder of its project.";
/// What says where one object is in its level, and so is no part of a prefab made from it.
const PLACEMENT_KEYS: [&str; 6] = ["id", "layer", "group", "locked", "hidden", "z"];

/// A prefab or a material.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub section: Section,
    pub name: Name,
}

impl Subject {
    pub fn usage(&self) -> Usage<'_> {
        Usage { section: self.section, name: &self.name }
    }

    fn file_in<'a>(&self, files: &'a [PrefabFile]) -> Option<&'a PrefabFile> {
        files.iter().rfind(|file| file.definition(self.section, &self.name).is_some())
    }

    pub fn is_built_in(&self) -> bool {
        self.file_in(Catalog::built_in_files()).is_some()
    }

    pub fn is_defined_in(&self, project: &Project) -> bool {
        self.file_in(project.prefab_files()).is_some()
    }

    /// Its own fields as they are written, without what it inherits.
    pub fn written(&self, project: &Project) -> Option<Properties> {
        self.written_in(project.prefab_files()).or_else(|| self.written_in(Catalog::built_in_files()))
    }

    fn written_in(&self, files: &[PrefabFile]) -> Option<Properties> {
        Some(self.file_in(files)?.definition(self.section, &self.name)?.properties())
    }

    /// What reverting `key` leaves: a built-in's own value, and otherwise nothing.
    pub fn original(&self, key: &str) -> Option<Value> {
        self.written_in(Catalog::built_in_files())?.get(key).cloned()
    }
}

/// For each file, its text before and after; `None` where there is no file.
type Step = BTreeMap<PathBuf, [Option<String>; 2]>;

#[derive(Default)]
pub struct PrefabEditor {
    undoable: Vec<Step>,
    redoable: Vec<Step>,
    /// In use already, and not yet on disk.
    pending: Step,
}

impl PrefabEditor {
    pub fn can_undo(&self) -> bool {
        !self.undoable.is_empty() || self.has_pending()
    }

    pub fn can_redo(&self) -> bool {
        !self.redoable.is_empty()
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Sets or reverts one field. Changing a built-in gives the project its own copy of it.
    pub fn set_field(
        &mut self,
        project: &mut Project,
        subject: &Subject,
        key: &str,
        value: Option<Value>,
    ) -> Result<(), String> {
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

    /// Makes a prefab of what `object` is now.
    pub fn make_prefab(
        &mut self,
        project: &mut Project,
        name: &str,
        object: &Object,
    ) -> Result<Subject, String> {
        let own = object
            .overrides
            .iter()
            .filter(|(key, _)| !PLACEMENT_KEYS.contains(&&***key) && project.catalog.kind_of(key).is_some());
        let fields = own.map(|(key, value)| (key.clone(), value.clone())).collect();
        self.derive(
            project,
            &Subject { section: Section::Prefabs, name: object.prefab.clone() },
            name,
            &fields,
        )
    }

    /// Makes a prefab or material called `name` that extends `parent`.
    pub fn derive(
        &mut self,
        project: &mut Project,
        parent: &Subject,
        name: &str,
        fields: &Properties,
    ) -> Result<Subject, String> {
        parent
            .written(project)
            .ok_or_else(|| format!("There is no {} to start from.", excerpt(&parent.name)))?;
        let subject = free_name(project, parent.section, name)?;
        let own = fields.iter().map(|(key, value)| (key.clone(), value.clone()));
        let fields = [(EXTENDS.into(), Value::Text(parent.name.clone()))].into_iter().chain(own).collect();
        self.define(project, &subject, &fields)?;
        self.commit(project).map(|()| subject)
    }

    /// Renames it in the prefab files and the structures. Levels are the caller's to change.
    pub fn rename(
        &mut self,
        project: &mut Project,
        subject: &Subject,
        name: &str,
    ) -> Result<Subject, String> {
        let renamed = free_name(project, subject.section, name)?;
        let usage = subject.usage();
        for (section, name, keys) in usage.definitions(project) {
            let user = Subject { section, name };
            for key in keys {
                self.set_field(project, &user, &key, Some(Value::Text(renamed.name.clone())))?;
            }
        }
        self.rewrite(project, subject, |file| {
            Some(file.with_name(file.definition(subject.section, &subject.name)?, &renamed.name))
        })?;
        for (path, level) in
            project.structures.clone().into_values().filter(|(_, level)| usage.count_in(level) > 0)
        {
            let mut structure = Document::new(level, project.catalog.clone());
            structure.follow_rename(subject, &renamed.name);
            path.map_or(Ok(()), |path| self.stage(project, path, Some(structure.level().to_text())))?;
        }
        self.commit(project).map(|()| renamed)
    }

    /// Takes the project's definition away, which brings back a built-in of that name.
    pub fn delete(&mut self, project: &mut Project, subject: &Subject) -> Result<(), String> {
        self.rewrite(project, subject, |file| {
            Some(file.without(file.definition(subject.section, &subject.name)?))
        })?;
        self.commit(project)
    }

    pub fn save_structure(
        &mut self,
        project: &mut Project,
        name: &str,
        fragment: &Fragment,
    ) -> Result<(), String> {
        let name = checked_name(name, project.structures.contains_key(&*slug(name)))?;
        self.stage(project, project.structure_path(&name).ok_or(NO_FOLDER)?, Some(fragment.to_text()))?;
        self.commit(project)
    }

    fn define(
        &mut self,
        project: &mut Project,
        subject: &Subject,
        fields: &Properties,
    ) -> Result<(), String> {
        let path = project.own_prefabs_path().ok_or(NO_FOLDER)?;
        let file = project.prefab_files().iter().find(|file| file.path == path).cloned();
        let file = file
            .map_or_else(|| PrefabFile::read(path.clone(), NEW_FILE.as_bytes()), Ok)
            .map_err(|problem| problem.to_string())?;
        self.stage(project, path, Some(file.with_definition(subject.section, &subject.name, fields)))
    }

    fn rewrite(
        &mut self,
        project: &mut Project,
        subject: &Subject,
        change: impl FnOnce(&PrefabFile) -> Option<String>,
    ) -> Result<(), String> {
        let Some(file) = subject.file_in(project.prefab_files()) else { return Ok(()) };
        let path = file.path.clone();
        change(file).map_or(Ok(()), |text| self.stage(project, path, Some(text)))
    }

    fn stage(&mut self, project: &mut Project, path: PathBuf, text: Option<String>) -> Result<(), String> {
        let in_use =
            project.prefab_files().iter().find(|file| file.path == path).map(|file| file.text.clone());
        let before =
            if is_prefab_file(&path) { in_use.filter(|text| !text.is_empty()) } else { text_on_disk(&path) };
        put_in_use(project, &path, text.as_deref())?;
        self.pending.entry(path).or_insert([before, None])[1] = text;
        Ok(())
    }

    /// Saves what is pending as one step. If that fails, it is taken back.
    pub fn commit(&mut self, project: &mut Project) -> Result<(), String> {
        self.pending.retain(|_, [before, after]| before != after);
        if self.has_pending() {
            write_step(&self.pending).inspect_err(|_| self.abort(project))?;
            self.undoable.push(std::mem::take(&mut self.pending));
            self.redoable.clear();
        }
        Ok(())
    }

    pub fn abort(&mut self, project: &mut Project) {
        for (path, [before, _]) in std::mem::take(&mut self.pending) {
            // It was in use before, so it can be read.
            let _ = put_in_use(project, &path, before.as_deref());
        }
    }

    pub fn undo(&mut self, project: &mut Project) -> Result<(), String> {
        self.commit(project)?;
        take_back(project, &mut self.undoable, &mut self.redoable)
    }

    pub fn redo(&mut self, project: &mut Project) -> Result<(), String> {
        self.commit(project)?;
        take_back(project, &mut self.redoable, &mut self.undoable)
    }
}

fn take_back(project: &mut Project, from: &mut Vec<Step>, to: &mut Vec<Step>) -> Result<(), String> {
    let Some(step) = from.last() else { return Ok(()) };
    let inverse: Step =
        step.clone().into_iter().map(|(path, [before, after])| (path, [after, before])).collect();
    write_step(&inverse)?;
    inverse.iter().try_for_each(|(path, [_, text])| put_in_use(project, path, text.as_deref()))?;
    from.pop();
    to.push(inverse);
    Ok(())
}

fn write_step(step: &Step) -> Result<(), String> {
    if let Some((path, _)) = step.iter().find(|(path, [before, _])| text_on_disk(path) != *before) {
        return Err(format!(
            "{} has an error or was changed outside the editor, so it was left alone.",
            path.display()
        ));
    }
    step.iter().try_for_each(|(path, [_, text])| {
        let written = match text {
            Some(text) => path
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| write_safely(path, text.as_bytes())),
            None => std::fs::remove_file(path),
        };
        written.map_err(|error| FileError::io(path, "save", &error).to_string())
    })
}

fn text_on_disk(path: &Path) -> Option<String> {
    decode_text(&read_limited(path).ok()?).ok().filter(|text| !text.is_empty())
}

fn is_prefab_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

fn put_in_use(project: &mut Project, path: &Path, text: Option<&str>) -> Result<(), String> {
    if is_prefab_file(path) {
        let file = PrefabFile::read(path.to_owned(), text.unwrap_or_default().as_bytes());
        project.use_prefab_file(file.map_err(|problem| problem.in_file(path.display()))?);
    }
    Ok(())
}

fn slug(name: &str) -> Name {
    lowercase_name(&name.split_whitespace().collect::<Vec<_>>().join("-"))
}

fn checked_name(name: &str, is_taken: bool) -> Result<Name, String> {
    let name = slug(name);
    if !is_valid_name(&name) || name.contains(['/', '.']) {
        Err("A name starts with a letter, and has only letters, digits and dashes.".into())
    } else if is_taken {
        Err(format!("The name {name} is taken."))
    } else {
        Ok(name)
    }
}

fn free_name(project: &Project, section: Section, name: &str) -> Result<Subject, String> {
    let subject = Subject { section, name: slug(name) };
    checked_name(name, subject.written(project).is_some()).map(|_| subject)
}

impl Document {
    /// Makes the level use the new name of a prefab or material, as one step.
    pub fn follow_rename(&mut self, old: &Subject, new: &Name) {
        let ids: Vec<_> = self.level().objects().map(|(id, _)| id).collect();
        let follow = |name: &Name| {
            if old.section == Section::Prefabs && *name == old.name { new.clone() } else { name.clone() }
        };
        self.edit(&format!("Rename {}", old.name), |document| {
            document.change_objects(ids, |_, object, _| {
                object.prefab = follow(&object.prefab);
                for key in old.usage().keys_in(&object.overrides).cloned().collect::<Vec<_>>() {
                    object.overrides.set(&key, Value::Text(new.clone()));
                }
            });
            if let Some((_, birds)) = document.level().birds_line() {
                document.set_birds(Birds(birds.0.iter().map(follow).collect()));
            }
        });
    }

    /// Makes the selected object an instance of the prefab that was just made from it.
    pub fn adopt_prefab(&mut self, prefab: &Name) {
        self.change_objects(self.selection().clone(), |_, object, catalog| {
            let stays = |key: &str| PLACEMENT_KEYS.contains(&key) || catalog.kind_of(key).is_none();
            let kept = object
                .overrides
                .iter()
                .filter(|(key, _)| stays(key))
                .map(|(key, value)| (key.clone(), value.clone()));
            *object = Object { prefab: prefab.clone(), pose: object.pose, overrides: kept.collect() };
        });
    }
}

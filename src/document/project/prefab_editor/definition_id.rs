use crate::project::{Project, Usage};
use crate::runtime::prefab::{PrefabFile, Section, is_valid_name};
use crate::runtime::syntax::{Name, Properties, Value, lowercase_name};
use crate::storage::built_in_prefab_files;

/// A prefab, a material or a tileset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinitionId {
    pub section: Section,
    pub name: Name,
}

impl DefinitionId {
    /// As in "the material wood".
    pub fn described(&self) -> String {
        format!("the {} {}", self.noun(), self.name)
    }

    pub fn noun(&self) -> &'static str {
        self.section.key().trim_end_matches('s')
    }

    /// One like it whose name is free.
    pub fn sibling(&self, project: &Project) -> Self {
        let mut names =
            (2..).map(|number| Self { name: format!("{}-{number}", self.name).into(), ..self.clone() });
        names.find(|free| free.written(project).is_none()).unwrap_or(self.clone())
    }

    pub fn usage(&self) -> Usage<'_> {
        Usage { section: self.section, name: &self.name }
    }

    pub(super) fn file_in<'a>(&self, files: &'a [PrefabFile]) -> Option<&'a PrefabFile> {
        files.iter().rfind(|file| file.definition(self.section, &self.name).is_some())
    }

    pub fn is_built_in(&self) -> bool {
        self.file_in(built_in_prefab_files()).is_some()
    }

    pub fn is_defined_in(&self, project: &Project) -> bool {
        self.file_in(project.prefab_files()).is_some()
    }

    /// Its own fields as they are written, without what it inherits.
    pub fn written(&self, project: &Project) -> Option<Properties> {
        self.written_in(project.prefab_files()).or_else(|| self.written_in(built_in_prefab_files()))
    }

    fn written_in(&self, files: &[PrefabFile]) -> Option<Properties> {
        Some(self.file_in(files)?.definition(self.section, &self.name)?.properties())
    }

    /// What reverting `key` leaves: a built-in's own value, and otherwise nothing.
    pub fn original(&self, key: &str) -> Option<Value> {
        self.written_in(built_in_prefab_files())?.get(key).cloned()
    }
}

pub(super) fn slug(name: &str) -> Name {
    lowercase_name(&name.split_whitespace().collect::<Vec<_>>().join("-"))
}

pub(in crate::document) fn checked_name(name: &str, is_taken: bool) -> anyhow::Result<Name> {
    let name = slug(name);
    anyhow::ensure!(
        is_valid_name(&name) && !name.contains(['/', '.']),
        "A name starts with a letter, and has only letters, digits and dashes."
    );
    anyhow::ensure!(!is_taken, "The name {name} is taken.");
    Ok(name)
}

pub(super) fn free_name(project: &Project, section: Section, name: &str) -> anyhow::Result<DefinitionId> {
    let subject = DefinitionId { section, name: slug(name) };
    checked_name(name, subject.written(project).is_some()).map(|_| subject)
}

//! Where a prefab or a material is used.

use crate::level::Level;
use crate::notation::{Name, Properties, Value, counted};
use crate::prefab::{EXTENDS, Section};

use super::Project;

/// A prefab or a material to look for.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    pub section: Section,
    pub name: &'a str,
}

impl Usage<'_> {
    /// Whether `key` of `properties` names it.
    pub fn is_named_by(self, properties: &Properties, key: &str) -> bool {
        properties.get(key).and_then(Value::to_word).is_some_and(|word| word.to_lowercase() == self.name)
    }

    /// The key by which a definition in `section` would refer to it.
    pub fn referring_key(self, section: Section) -> Option<&'static str> {
        match (self.section, section) {
            (ours, theirs) if ours == theirs => Some(EXTENDS),
            (Section::Materials, Section::Prefabs) => Some("material"),
            _ => None,
        }
    }

    /// How many times `level` names it.
    pub fn count_in(self, level: &Level) -> usize {
        let objects = level.objects().map(|(_, object)| object);
        match self.section {
            Section::Prefabs => {
                let names = objects.map(|object| object.prefab.clone()).chain(level.birds().0);
                names.filter(|name| **name == *self.name).count()
            }
            _ => objects.filter(|object| self.is_named_by(&object.overrides, "material")).count(),
        }
    }

    /// The project's own definitions that refer to it.
    pub fn definitions(self, project: &Project) -> Vec<(Section, Name)> {
        let in_section = |section: Section| {
            let definitions = project.prefab_files().iter().flat_map(move |file| file.definitions(section));
            let refers = move |properties: &Properties| {
                self.referring_key(section).is_some_and(|key| self.is_named_by(properties, key))
            };
            definitions
                .filter(move |definition| refers(&definition.properties()))
                .map(move |definition| (section, definition.key.clone()))
        };
        in_section(Section::Materials).chain(in_section(Section::Prefabs)).collect()
    }

    /// A line for each of `levels`, structure and definition that uses it.
    pub fn places<'a>(
        self,
        project: &'a Project,
        levels: impl Iterator<Item = (String, &'a Level)>,
    ) -> Vec<String> {
        let structures =
            project.structures.iter().map(|(name, (_, level))| (format!("the structure {name}"), level));
        let counts = levels
            .chain(structures)
            .map(|(name, level)| (name, self.count_in(level)))
            .filter(|(_, count)| *count > 0);
        let definitions =
            self.definitions(project).into_iter().map(|(_, name)| format!("the definition of {name}"));
        counts.map(|(name, count)| format!("{name}, {}", counted(count, "time"))).chain(definitions).collect()
    }
}

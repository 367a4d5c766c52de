//! Where a prefab or a material is used.

use super::Project;
use crate::runtime::level::Level;
use crate::runtime::prefab::{EXTENDS, SPEC_FIELDS, Section};
use crate::runtime::syntax::{Kind, Name, Properties, Value, counted, find_field};

/// A prefab or a material to look for.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    pub section: Section,
    pub name: &'a str,
}

impl Usage<'_> {
    /// The keys that name it among `properties`, which are an object's or a definition's.
    pub fn keys_in(self, properties: &Properties) -> impl Iterator<Item = &Name> {
        let refers = move |key: &str| {
            matches!(
                (self.section, find_field(&SPEC_FIELDS, key).map(|field| field.kind)),
                (Section::Prefabs, Ok(Kind::Prefab | Kind::Selector | Kind::Filter | Kind::Selectors))
                    | (Section::Materials, Ok(Kind::Material))
            )
        };
        properties
            .iter()
            .filter(move |(key, value)| {
                (self.is(value) || value.items().iter().any(|item| self.is(item))) && refers(key)
            })
            .map(|(key, _)| key)
    }

    fn is(self, value: &Value) -> bool {
        value.to_word().is_some_and(|word| word.to_lowercase() == self.name)
    }

    /// `value`, which is a name or a list of them, with `new` in place of its name.
    pub fn renamed(self, value: &Value, new: &Name) -> Value {
        match value {
            Value::List(names) => Value::List(names.iter().map(|name| self.renamed(name, new)).collect()),
            name if self.is(name) => Value::Text(new.clone()),
            other => other.clone(),
        }
    }

    /// How many times `level` names it.
    pub fn count_in(self, level: &Level) -> usize {
        let objects = || level.objects().map(|(_, object)| object);
        let prefabs = objects().map(|object| object.prefab.clone()).chain(level.birds().0);
        let prefabs = prefabs.chain(level.rules().flat_map(|(_, rule)| rule.names()).cloned());
        prefabs.filter(|name| self.section == Section::Prefabs && **name == *self.name).count()
            + objects().flat_map(|object| self.keys_in(&object.overrides)).count()
    }

    /// The project's own definitions that refer to it, each with the keys that do.
    pub fn definitions(self, project: &Project) -> Vec<(Section, Name, Vec<Name>)> {
        let in_section = |section: Section| {
            let definitions = project.prefab_files().iter().flat_map(move |file| file.definitions(section));
            definitions.map(move |definition| {
                let properties = definition.properties();
                let extends =
                    section == self.section && properties.get(EXTENDS).is_some_and(|parent| self.is(parent));
                let keys = self.keys_in(&properties).cloned().chain(extends.then(|| EXTENDS.into()));
                (section, definition.key.clone(), keys.collect::<Vec<_>>())
            })
        };
        let all = [Section::Materials, Section::Prefabs, Section::Tilesets].into_iter().flat_map(in_section);
        all.filter(|(.., keys)| !keys.is_empty()).collect()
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
            self.definitions(project).into_iter().map(|(_, name, _)| format!("the definition of {name}"));
        counts.map(|(name, count)| format!("{name}, {}", counted(count, "time"))).chain(definitions).collect()
    }
}

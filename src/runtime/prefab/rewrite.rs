//! Changes to a prefab file's text that leave the rest of it, comments too, as it was.

use super::file::Definition;
use super::{PrefabFile, Section};
use crate::runtime::syntax::{Properties, Value};

impl PrefabFile {
    /// The last definition of `name`, which is the one in use.
    pub fn definition(&self, section: Section, name: &str) -> Option<&Definition> {
        self.definitions(section).filter(|definition| *definition.key == *name).last()
    }

    /// The text with `key` of a definition set, or with `None` taken out.
    pub fn with_field(&self, definition: &Definition, key: &str, value: Option<&Value>) -> String {
        match (definition.value.iter().rfind(|entry| *entry.key == *key), value) {
            (Some(entry), Some(value)) => self.text.spliced(entry.value_span.clone(), &format!("{value:#}")),
            (Some(entry), None) => self.text.without(entry),
            (None, Some(value)) => self.text.appended(
                definition.value_span.end,
                definition.value.last(),
                &format!("{key}: {value:#}"),
            ),
            (None, None) => self.text.as_str().to_owned(),
        }
    }

    pub fn with_definition(&self, section: Section, name: &str, fields: &Properties) -> String {
        let fields: Vec<_> = fields.iter().map(|(key, value)| format!("{key}: {value:#}")).collect();
        let item = format!("\"{name}\": ({})", fields.join(", "));
        match self.sections.iter().rfind(|entry| entry.value.0 == section) {
            Some(entry) => self.text.appended(entry.value_span.end, entry.value.1.last(), &item),
            None => {
                let block = self.text.block(['{', '}'], [item + ","]);
                self.text.with_outermost(self.sections.last(), &format!("{}: {block}", section.key()))
            }
        }
    }

    pub fn with_name(&self, definition: &Definition, name: &str) -> String {
        self.text.spliced(definition.key_span.clone(), &format!("\"{name}\""))
    }
}

impl Definition {
    pub fn properties(&self) -> Properties {
        self.value.iter().map(|entry| (entry.key.clone(), entry.value.clone())).collect()
    }
}

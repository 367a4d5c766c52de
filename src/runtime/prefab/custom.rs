//! Fields that a project declares for its own game, such as a tag or a hint.

use super::SPEC_FIELDS;
use crate::runtime::syntax::{
    Choice, Code, Field, Kind, Name, Properties, Quantity, UnlocatedProblem, Value, choice, field, find_field,
};

/// Whether a field belongs to objects or to levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldTarget {
    Object,
    Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Type {
    Text,
    Number,
    Flag,
    Point,
}

choice!(FieldTarget { Object "object", Level "level" });
choice!(Type { Text "text", Number "number", Flag "flag", Point "point" });

#[derive(Clone, Debug)]
pub struct CustomField {
    pub key: Name,
    pub on: FieldTarget,
    holds: Type,
    pub label: Name,
    pub help: Name,
    default: Option<Value>,
}

static FIELDS: &[Field<CustomField>] = &[
    field!(Editor, on, "On", FieldTarget::KIND, "Whether objects or levels have it"),
    field!(Editor, holds, "Holds", Type::KIND, "The type of its value"),
    field!(Editor, label, "Label", Kind::Text, "What the inspector calls it"),
    field!(Editor, help, "Help", Kind::Text, "Its tooltip"),
];

impl CustomField {
    /// The field that a definition describes, and its problems, by key.
    pub(super) fn read(key: Name, properties: &Properties) -> (Self, Vec<(Name, UnlocatedProblem)>) {
        let mut letters = key.chars();
        let label: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let mut custom = Self {
            key,
            on: FieldTarget::Object,
            holds: Type::Text,
            label: label.into(),
            help: "".into(),
            default: None,
        };
        let mut problems = Vec::new();
        for (key, value) in properties.iter().filter(|(key, _)| &***key != "default") {
            let applied = find_field(FIELDS, key).and_then(|field| field.apply(&mut custom, value));
            problems.extend(applied.err().map(|problem| (key.clone(), problem)));
        }
        match properties.get("default").map(|value| custom.kind().check("default", value)).transpose() {
            Ok(default) => custom.default = default,
            Err(problem) => problems.push(("default".into(), problem)),
        }
        if custom.on == FieldTarget::Object && find_field(&SPEC_FIELDS, &custom.key).is_ok() {
            problems.push((
                "".into(),
                UnlocatedProblem::new(Code::BadPrefab, format!("`{}` is a built-in key", custom.key)),
            ));
        }
        (custom, problems)
    }

    pub fn kind(&self) -> Kind {
        match self.holds {
            Type::Text => Kind::Text,
            Type::Number => Kind::Number(Quantity::new(-1e12, 1e12, "")),
            Type::Flag => Kind::Flag,
            Type::Point => Kind::POINT,
        }
    }

    /// Its value in `values`, or its default.
    pub fn value_among(&self, values: &Properties) -> Value {
        let given = values.get(&self.key).and_then(|value| self.kind().check(&self.key, value).ok());
        given.or_else(|| self.default.clone()).unwrap_or_else(|| match self.holds {
            Type::Text => Value::text(""),
            Type::Number => Value::Number(0.0),
            Type::Flag => Value::Flag(false),
            Type::Point => Value::numbers([0.0, 0.0]),
        })
    }
}

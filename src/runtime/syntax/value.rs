use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::number;

/// A short shared string: a prefab's name, a key, a word.
pub type Name = Arc<str>;

/// How text holds the character 0, which would make its file pass for one that is no text.
pub(super) const ESCAPED_ZERO: &str = r"\u{0}";

/// Names and keys mean the same in any letter case.
pub fn lowercase_name(name: &str) -> Name {
    name.to_lowercase().into()
}

/// Whether `text` reads back as itself with no quotes around it.
pub fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c))
        && !text.contains("//")
        && Value::keyword(text).is_none()
}

/// The value of a key, before it is checked against that key's type.
#[derive(Clone, Debug)]
pub enum Value {
    None,
    Flag(bool),
    Number(f64),
    Text(Name),
    /// `(1,2)`
    Tuple(Vec<Value>),
    /// `[1,2]`
    List(Vec<Value>),
    /// `(a:1,b:2)`
    Record(Vec<(Name, Value)>),
    /// A number or keyword in an unusual spelling, such as `007`, which a key that holds text keeps.
    Spelled(Box<Value>, Name),
}

/// Spelling does not count.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self.unspelled(), other.unspelled()) {
            (Self::None, Self::None) => true,
            (Self::Flag(a), Self::Flag(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Tuple(a), Self::Tuple(b)) | (Self::List(a), Self::List(b)) => a == b,
            (Self::Record(a), Self::Record(b)) => a == b,
            _ => false,
        }
    }
}

impl Value {
    pub fn unspelled(&self) -> &Self {
        if let Self::Spelled(value, _) = self { value } else { self }
    }
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::Tuple(numbers.into_iter().map(Self::Number).collect())
    }

    pub(super) fn keyword(word: &str) -> Option<Self> {
        [("none", Self::None), ("true", Self::Flag(true)), ("false", Self::Flag(false))]
            .into_iter()
            .find_map(|(name, value)| word.eq_ignore_ascii_case(name).then_some(value))
    }

    /// `new`, or this with `new` as that `part` of its several numbers.
    pub fn with_part(&self, part: Option<usize>, new: Self) -> Self {
        let Some(part) = part else { return new };
        let replaced = |(index, item): (usize, &Self)| if index == part { new.clone() } else { item.clone() };
        Self::Tuple(self.items().iter().enumerate().map(replaced).collect())
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self.unspelled() { Some(*number) } else { None }
    }

    pub fn as_text(&self) -> Option<&Name> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The items of a tuple or a list; empty for any other value.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Tuple(items) | Self::List(items) => items,
            _ => &[],
        }
    }

    /// A plain value as a word: `id=7` and `id=07` both name an object "7".
    pub fn to_word(&self) -> Option<Name> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::None | Self::Flag(_) | Self::Number(_) => Some(self.to_string().into()),
            Self::Spelled(value, _) => value.to_word(),
            _ => None,
        }
    }
}

/// `{}` writes the value as a level does, and `{:#}` as a RON file does.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ron = f.alternate();
        let write = |value: &Self| if ron { format!("{value:#}") } else { value.to_string() };
        let comma = if ron { ", " } else { "," };
        let join = |items: &[Self]| items.iter().map(write).collect::<Vec<_>>().join(comma);
        match self {
            Self::None => f.write_str(if ron { "None" } else { "none" }),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Spelled(_, spelling) => f.write_str(spelling),
            Self::Number(value) => f.write_str(&number::format(*value)),
            Self::Text(text) if !ron && is_word(text) => f.write_str(text),
            Self::Text(text) => {
                let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
                write!(
                    f,
                    "\"{}\"",
                    escaped.replace('\n', r"\n").replace('\r', r"\r").replace('\0', ESCAPED_ZERO)
                )
            }
            Self::Tuple(items) => write!(f, "({})", join(items)),
            Self::List(items) => write!(f, "[{}]", join(items)),
            Self::Record(entries) => {
                let entries =
                    entries.iter().map(|(key, value)| format!("{}:{}", Self::text(key), write(value)));
                write!(f, "({})", entries.collect::<Vec<_>>().join(comma))
            }
        }
    }
}

/// As the nearest thing in JSON.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Spelled(value, _) => value.serialize(serializer),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Tuple(items) | Self::List(items) => serializer.collect_seq(items),
            Self::Record(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (&**key, value)))
            }
        }
    }
}

/// `key=value` pairs in the order they were written. Keys are lower case; the last of a key wins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<(Name, Value)>);

impl Properties {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().rev().find(|(name, _)| **name == *key).map(|(_, value)| value)
    }

    pub fn set(&mut self, key: &str, value: Value) {
        match self.0.iter_mut().rev().find(|(name, _)| **name == *key) {
            Some((_, old)) => *old = value,
            None => self.0.push((key.into(), value)),
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.0.retain(|(name, _)| **name != *key);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Calls `apply` with each pair, and returns its errors with their keys.
    pub fn apply_each<E>(&self, mut apply: impl FnMut(&str, &Value) -> Result<(), E>) -> Vec<(Name, E)> {
        self.iter()
            .filter_map(|(key, value)| apply(key, value).err().map(|error| (key.clone(), error)))
            .collect()
    }
}

impl FromIterator<(Name, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

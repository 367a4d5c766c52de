//! The value of a key, without its spelling.

use std::collections::BTreeMap;

use crate::runtime::prefab::{Catalog, FieldTarget};
use crate::runtime::syntax::{self, Properties};

/// The value of a key or of one of a project's own fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// What a level writes as `none`.
    None,
    /// `true` or `false`.
    Flag(bool),
    /// Whole or not.
    Number(f64),
    /// A name, or any words.
    Text(String),
    /// A point, a size, or any other group of values.
    List(Vec<Value>),
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::List(items.map(Into::into).into())
    }
}

impl Value {
    fn of(value: &syntax::Value) -> Self {
        match value.unspelled() {
            syntax::Value::None => Self::None,
            syntax::Value::Flag(flag) => Self::Flag(*flag),
            syntax::Value::Number(number) => Self::Number(*number),
            syntax::Value::Text(text) => Self::Text(text.to_string()),
            group => Self::List(group.items().iter().map(Self::of).collect()),
        }
    }

    /// `None` if a number in it is not finite.
    pub(super) fn written(&self) -> Option<syntax::Value> {
        Some(match self {
            Self::None => syntax::Value::None,
            Self::Flag(flag) => syntax::Value::Flag(*flag),
            Self::Number(number) => syntax::Value::Number(number.is_finite().then_some(*number)?),
            Self::Text(text) => syntax::Value::text(text),
            Self::List(items) => {
                let is_point = !items.is_empty()
                    && items.iter().all(|item| matches!(item, Self::Number(_) | Self::None));
                let items = items.iter().map(Self::written).collect::<Option<_>>()?;
                if is_point { syntax::Value::Tuple(items) } else { syntax::Value::List(items) }
            }
        })
    }
}

/// Each field that the project declares, with its value or its default.
pub(super) fn own_fields(
    catalog: &Catalog,
    target: FieldTarget,
    values: &Properties,
) -> BTreeMap<String, Value> {
    catalog
        .custom_fields(target)
        .map(|field| (field.key.to_string(), Value::of(&field.value_among(values))))
        .collect()
}

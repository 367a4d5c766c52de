//! Which objects a name stands for.

use super::{Role, Spec};
use crate::runtime::syntax::{Choice as _, FieldType, Name, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selector {
    /// Whatever has it among [`Spec::names`].
    Name(Name),
    /// Whatever has the role, or its name as a tag. An id or a prefab of that name does not count, so a `pig` with
    /// `role=block` is a decoy.
    Role(Role),
}

impl Selector {
    pub fn word(&self) -> &str {
        match self {
            Self::Name(name) => name,
            Self::Role(role) => role.name(),
        }
    }

    /// A role as any other name, but for the default role, which is no name.
    pub fn widened_if(&self, widens: bool) -> Self {
        match self {
            Self::Role(role) if widens && *role != Role::Block => Self::Name(role.name().into()),
            _ => self.clone(),
        }
    }

    pub fn matches(&self, spec: &Spec) -> bool {
        match self {
            Self::Name(name) => spec.answers_to(name),
            Self::Role(role) => spec.role == *role || spec.tags.iter().any(|tag| **tag == *role.name()),
        }
    }
}

/// As `zone_for` and `quarry` read it.
impl FieldType for Selector {
    fn to_value(&self) -> Value {
        Value::text(self.word())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let name = value.as_text()?;
        Some(Role::named(name).map_or_else(|| Self::Name(name.clone()), Self::Role))
    }
}

impl Spec {
    /// Its id, tags, prefab and role, other than the default role. One name may come twice.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let own = self.id.iter().chain(&self.tags).chain([&self.prefab]).map(|name| &**name);
        own.chain((self.role != Role::Block).then(|| self.role.name()))
    }

    pub fn answers_to(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// The names by which its keys refer to other things, each with its key.
    pub fn references(&self) -> impl Iterator<Item = (&'static str, &Name)> {
        let behaviours = &*self.behaviours;
        let single = [("zone_for", &behaviours.zone_for), ("quarry", &behaviours.quarry)];
        let single = single.into_iter().filter_map(|(key, selector)| match selector {
            Some(Selector::Name(name)) => Some((key, name)),
            _ => None,
        });
        single.chain(behaviours.passes.iter().map(|name| ("passes", name)))
    }
}

//! `@vary`: a number that the tuner may change, and how far.

use super::{Level, MAX_BIRDS, Placed, Placement, SETTING_FIELDS, StatementId};
use crate::runtime::geometry::Shape;
use crate::runtime::prefab::{Catalog, FieldTarget, SPEC_FIELDS, Spec};
use crate::runtime::syntax::{
    Code, Field, Kind, Name, Quantity, UnlocatedProblem, Value, did_you_mean, excerpt, number,
};

/// The name of the level itself, in a range.
pub const LEVEL: &str = "level";
pub const MAX_RANGES: usize = 100;

/// An `@vary` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub name: Name,
    pub key: Name,
    /// The lower first.
    pub ends: [f64; 2],
}

/// What has a number that varies.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    Level,
    /// In line order, and never empty.
    Objects(Vec<StatementId>),
    Joints(Vec<StatementId>),
}

/// Which of an owner's numbers a key stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    X,
    Y,
    Rotation,
    Width,
    Height,
    Radius,
    Birds,
    /// With which of its numbers, if it has several.
    Field(Name, Option<usize>),
}

impl Key {
    /// 0 or 1, if it is a coordinate.
    pub fn axis(&self) -> Option<usize> {
        [Self::X, Self::Y].iter().position(|key| key == self)
    }
}

/// One number of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub owner: Owner,
    pub key: Key,
    /// The key as a range writes it.
    pub word: Name,
    pub quantity: Quantity,
    /// That of the owner's first. `None` if it is `none`.
    pub value: Option<f64>,
}

impl Number {
    /// Whether setting either would undo the other. A group may move while one of its members moves further.
    fn clashes_with(&self, other: &Self) -> bool {
        let (own, theirs) = (self.owner.members(), other.owner.members());
        self.key == other.key
            && (self.owner == other.owner
                || match self.key {
                    Key::X | Key::Y => false,
                    Key::Rotation => own.first() == theirs.first(),
                    _ => own.iter().any(|id| theirs.binary_search(id).is_ok()),
                })
    }
}

const OBJECT_KEYS: [(&str, Key, Quantity); 6] = [
    ("x", Key::X, Quantity::COORDINATE),
    ("y", Key::Y, Quantity::COORDINATE),
    ("rotation", Key::Rotation, Quantity::ANGLE),
    ("width", Key::Width, Quantity::LENGTH),
    ("height", Key::Height, Quantity::LENGTH),
    ("radius", Key::Radius, Quantity::LENGTH),
];

/// How a range writes `key`, or that `part` of it, as in `wind.y`.
pub fn word_for(key: &str, kind: Kind, part: Option<usize>) -> Name {
    match (key, kind, part) {
        ("size", _, Some(part)) => ["width", "height"][part.min(1)].into(),
        (_, Kind::Numbers(parts), Some(part)) => format!("{key}.{}", parts[part].0.to_lowercase()).into(),
        _ => key.into(),
    }
}

impl Spec {
    /// Whether it is in the group `name`, at any depth.
    pub fn is_in_group(&self, name: &str) -> bool {
        self.group.as_ref().is_some_and(|path| format!("/{path}/").contains(&format!("/{name}/")))
    }
}

impl Owner {
    /// What a range's `name` stands for among the objects, or else among the joints.
    pub fn named(name: &str, level: &Level, placement: &Placement) -> Option<Self> {
        let is_named = |placed: &&Placed| placed.spec.answers_to(name) || placed.spec.is_in_group(name);
        let objects: Vec<_> = placement.all().filter(is_named).map(|placed| placed.id).collect();
        if !objects.is_empty() {
            return Some(Self::Objects(objects));
        }
        let joints = level.joints().filter(|(_, joint)| joint.options().names().any(|own| own == name));
        Some(joints.map(|(id, _)| id).collect::<Vec<_>>()).filter(|ids| !ids.is_empty()).map(Self::Joints)
    }

    pub fn members(&self) -> &[StatementId] {
        match self {
            Self::Level => &[],
            Self::Objects(ids) | Self::Joints(ids) => ids,
        }
    }

    /// All that a range can be about. A project's own field hides a built-in number of its name.
    pub fn numbers(&self, level: &Level, catalog: &Catalog, placement: &Placement) -> Vec<Number> {
        let mut numbers = Numbers { owner: self, all: Vec::new() };
        match self {
            Self::Level => {
                let settings = level.settings_in(catalog);
                let own = catalog.custom_fields(FieldTarget::Level);
                for field in own.filter(|field| catalog.owns_key(FieldTarget::Level, &field.key)) {
                    numbers.add_field(&field.key, field.kind(), &field.value_among(&settings.custom));
                }
                if let Some(birds) = settings.rules.birds(level).filter(|birds| !birds.0.is_empty()) {
                    let quantity = Quantity::whole(1.0, MAX_BIRDS as f64);
                    numbers.add("birds".into(), Key::Birds, quantity, Some(birds.0.len() as f64));
                }
                let is_built_in = |field: &&Field<_>| !catalog.owns_key(FieldTarget::Level, field.key);
                numbers.add_fields(SETTING_FIELDS.iter().filter(is_built_in), &settings);
            }
            Self::Objects(ids) => {
                let mut objects = ids.iter().filter_map(|id| placement.get(*id)).peekable();
                let Some(&Placed { spec, pose, .. }) = objects.peek() else { return Vec::new() };
                let own = catalog.custom_fields(FieldTarget::Object);
                for field in own.filter(|field| catalog.owns_key(FieldTarget::Object, &field.key)) {
                    numbers.add_field(&field.key, field.kind(), &field.value_among(&spec.custom));
                }
                let are_round = objects.all(|placed| matches!(placed.spec.shape, Shape::Circle { .. }));
                let size = spec.shape.local_bounds().size();
                let values = [pose.position.x, pose.position.y, pose.rotation, size.x, size.y, size.x / 2.0];
                for ((word, key, quantity), value) in OBJECT_KEYS.into_iter().zip(values) {
                    if key != Key::Radius || are_round {
                        numbers.add(word.into(), key, quantity, Some(quantity.quantize(value)));
                    }
                }
                let is_other = |field: &&Field<_>| {
                    !["size", "radius"].contains(&field.key)
                        && !catalog.owns_key(FieldTarget::Object, field.key)
                };
                numbers.add_fields(SPEC_FIELDS.iter().filter(is_other), spec);
            }
            Self::Joints(ids) => {
                let joints = level.joints().filter(|(id, _)| ids.binary_search(id).is_ok());
                let joints: Vec<_> = joints.map(|(_, joint)| joint).collect();
                let Some(first) = joints.first() else { return Vec::new() };
                let is_shared = |field: &&Field<_>| {
                    joints.iter().all(|joint| joint.kind.fields().iter().any(|own| own.key == field.key))
                };
                numbers.add_fields(first.kind.fields().iter().filter(is_shared), &first.options());
            }
        }
        numbers.all
    }

    pub fn number(
        &self,
        word: &str,
        level: &Level,
        catalog: &Catalog,
        placement: &Placement,
    ) -> Option<Number> {
        self.numbers(level, catalog, placement).into_iter().find(|number| &*number.word == word)
    }
}

struct Numbers<'a> {
    owner: &'a Owner,
    all: Vec<Number>,
}

impl Numbers<'_> {
    fn add(&mut self, word: Name, key: Key, quantity: Quantity, value: Option<f64>) {
        self.all.push(Number { owner: self.owner.clone(), key, word, quantity, value });
    }

    fn add_field(&mut self, key: &str, kind: Kind, value: &Value) {
        match kind {
            Kind::Number(quantity) => {
                self.add(key.into(), Key::Field(key.into(), None), quantity, value.as_number());
            }
            Kind::Numbers(parts) => {
                for (part, ((_, quantity), item)) in parts.iter().zip(value.items()).enumerate() {
                    let word = word_for(key, kind, Some(part));
                    self.add(word, Key::Field(key.into(), Some(part)), *quantity, item.as_number());
                }
            }
            _ => {}
        }
    }

    fn add_fields<'f, T: 'f>(&mut self, fields: impl Iterator<Item = &'f Field<T>>, of: &T) {
        for field in fields {
            self.add_field(field.key, field.kind, &(field.get)(of));
        }
    }
}

/// Why a range does not count.
pub enum BadRange {
    /// At this word of its line, counted from 0.
    Invalid(usize, UnlocatedProblem),
    /// This later one is about the same number.
    Repeated(StatementId),
}

impl Level {
    /// Each range up to the limit, with the number that it is about.
    pub fn numbers_of_ranges(
        &self,
        catalog: &Catalog,
        placement: &Placement,
    ) -> Vec<(StatementId, &Range, Result<Number, BadRange>)> {
        let ranges = self.ranges().take(MAX_RANGES);
        let mut all: Vec<_> =
            ranges.map(|(id, range)| (id, range, range.number(self, catalog, placement))).collect();
        for index in (0..all.len()).rev() {
            let Ok(number) = &all[index].2 else { continue };
            let later = all[index + 1..]
                .iter()
                .find(|(.., other)| other.as_ref().is_ok_and(|other| number.clashes_with(other)));
            if let Some(&(id, ..)) = later {
                all[index].2 = Err(BadRange::Repeated(id));
            }
        }
        all
    }
}

impl Range {
    fn number(&self, level: &Level, catalog: &Catalog, placement: &Placement) -> Result<Number, BadRange> {
        let (name, key) = (excerpt(&self.name), excerpt(&self.key));
        let owners = (&*self.name == LEVEL).then_some(Owner::Level).into_iter();
        let owners: Vec<_> = owners.chain(Owner::named(&self.name, level, placement)).collect();
        if owners.is_empty() {
            let hint = self.hint_at_name(level, placement);
            let message = format!("no object, joint or group of this level is called {name}{hint}");
            return Err(BadRange::Invalid(1, UnlocatedProblem::new(Code::UnknownName, message)));
        }
        let mut numbers: Vec<_> =
            owners.iter().flat_map(|owner| owner.numbers(level, catalog, placement)).collect();
        let Some(found) = numbers.iter().position(|number| number.word == self.key) else {
            let words = || numbers.iter().map(|number| &*number.word);
            let parts = words().filter(|word| word.split('.').next() == Some(&self.key));
            let hint = match &parts.collect::<Vec<_>>()[..] {
                [] if ["size", "radius"].contains(&&*self.key) => "; write `width` or `height`".into(),
                [] => did_you_mean(&self.key, words()),
                parts => format!("; write `{}`", parts.join("` or `")),
            };
            let message = format!("{name} has no single number called {key}{hint}");
            return Err(BadRange::Invalid(2, UnlocatedProblem::new(Code::BadRange, message)));
        };
        let found = numbers.swap_remove(found);
        for (word, end) in (3..).zip(self.ends) {
            let checked = found.quantity.never_none().check(&self.key, &Value::Number(end));
            checked.map_err(|problem| {
                BadRange::Invalid(word, UnlocatedProblem::new(Code::BadRange, problem.message))
            })?;
        }
        Ok(found)
    }

    fn hint_at_name(&self, level: &Level, placement: &Placement) -> String {
        if ["ground", "bird", "birds"].contains(&&*self.name) {
            let key = if &*self.name == "ground" { "ground" } else { "birds" };
            return format!("; the level has a number of its own, as in `@vary level {key} MIN MAX`");
        }
        let of_objects =
            placement.all().flat_map(|placed| placed.spec.names().chain(placed.spec.group.as_deref()));
        let joints: Vec<_> = level.joints().map(|(_, joint)| joint.options()).collect();
        let known: std::collections::BTreeSet<_> =
            of_objects.chain(joints.iter().flat_map(|joint| joint.names())).chain([LEVEL]).collect();
        did_you_mean(&self.name, known)
    }

    /// As in "900 to 1100".
    pub fn span(&self) -> String {
        self.ends.map(number::format).join(" to ")
    }
}

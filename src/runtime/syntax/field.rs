//! A field is described once, and that description serves the readers, the inspector, the
//! messages, the JSON, the hashes of replays and verdicts, and the manual's tables.

use super::{Code, Kind, Name, UnlocatedProblem, Value, did_you_mean, excerpt};
use crate::runtime::geometry::{Point, Rect, point};

/// What a change of a field's value can change. Each includes the ones after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// How a run goes, so replays and verdicts go stale.
    Play,
    /// What the analysis says of the same runs.
    Verdicts,
    Looks,
    /// Only how the editor lists, finds or selects things.
    Editor,
}

/// The part of the inspector that shows a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Main,
    /// An object has one of these keys, and only that one shows.
    Shape,
    Physics,
    Motion,
    Look,
    Naming,
    /// Shown under a behaviour, while the object has that.
    Behaviour,
    /// Of a level: what can also be dragged on the canvas.
    Stage,
    /// How damage and turns are reckoned.
    Rules,
    /// Set in the palette or the outline.
    Elsewhere,
}

/// One named, typed part of a `T`.
pub struct Field<T> {
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub help: &'static str,
    pub effect: Effect,
    pub heading: Heading,
    pub get: fn(&T) -> Value,
    /// Takes a value that `kind` has checked.
    pub set: fn(&mut T, &Value),
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<T> {}

impl<T> Field<T> {
    /// Checks `value` and, if it suits, stores it.
    pub fn apply(&self, target: &mut T, value: &Value) -> Result<(), UnlocatedProblem> {
        (self.set)(target, &self.kind.check(self.key, value)?);
        Ok(())
    }

    /// Passes over a missing or invalid value. Checking the level reports an invalid one.
    pub fn apply_if_valid(&self, target: &mut T, value: Option<&Value>) {
        if let Some(Ok(value)) = value.map(|value| self.kind.check(self.key, value)) {
            (self.set)(target, &value);
        }
    }
}

/// A row of a table of fields: `EFFECT [in HEADING], MEMBER, LABEL, KIND, HELP [, via GETTER]`.
///
/// The key is the member's last name, as in `health` or `appearance.color`, or is given as `key = member`.
/// A getter is for a member that may be left unset.
macro_rules! field {
    ($effect:ident, $($rest:tt)*) => { field!($effect in Main, $($rest)*) };
    ($effect:ident in $heading:ident, $part:ident . $member:ident, $($rest:tt)*) => {
        field!(@at $effect $heading [$part.$member] $member, $($rest)*)
    };
    ($effect:ident in $heading:ident, $key:ident = $($path:ident).+, $($rest:tt)*) => {
        field!(@at $effect $heading [$($path).+] $key, $($rest)*)
    };
    ($effect:ident in $heading:ident, $member:ident, $($rest:tt)*) => {
        field!(@at $effect $heading [$member] $member, $($rest)*)
    };
    (@at $effect:ident $heading:ident [$($path:tt)*] $key:ident, $label:literal, $kind:expr, $help:literal) => {
        field!(@at $effect $heading [$($path)*] $key, $label, $kind, $help, via |target| target.$($path)*)
    };
    (
        @at $effect:ident $heading:ident [$($path:tt)*] $key:ident, $label:literal, $kind:expr, $help:literal,
        via |$target:ident| $get:expr
    ) => {
        $crate::runtime::syntax::Field {
            key: stringify!($key),
            label: $label,
            kind: $kind,
            help: $help,
            effect: $crate::runtime::syntax::Effect::$effect,
            heading: $crate::runtime::syntax::Heading::$heading,
            get: |$target| $crate::runtime::syntax::FieldType::to_value(&$get),
            set: |target, value| {
                if let Some(value) = $crate::runtime::syntax::FieldType::from_value(value) {
                    target.$($path)* = value;
                }
            },
        }
    };
}
pub(crate) use field;

/// Lets an enum be a field, written as one of the given words.
macro_rules! choice {
    ($type:ty { $($variant:ident $name:literal),* $(,)? }) => {
        impl $crate::runtime::syntax::Choice for $type {
            const ALL: &[Self] = &[$(Self::$variant),*];
            const KIND: $crate::runtime::syntax::Kind = $crate::runtime::syntax::Kind::Choice(&[$($name),*]);

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }
        }
    };
}
pub(crate) use choice;

/// An enum whose variants have names in files. See [`choice`].
pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    const KIND: Kind;
    fn name(self) -> &'static str;
    fn named(name: &str) -> Option<Self>;
}

impl<T: Choice> FieldType for T {
    fn to_value(&self) -> Value {
        if self.name() == "none" { Value::None } else { Value::text(self.name()) }
    }

    fn from_value(value: &Value) -> Option<Self> {
        Self::named(value.as_text()?)
    }
}

/// The field called `key`, or a warning that suggests the closest.
pub fn find_field<T>(fields: &'static [Field<T>], key: &str) -> Result<&'static Field<T>, UnlocatedProblem> {
    let known = fields.iter().map(|field| field.key);
    fields.iter().find(|field| field.key == key).ok_or_else(|| unknown_key(key, known))
}

pub fn unknown_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> UnlocatedProblem {
    let hint = did_you_mean(key, known);
    UnlocatedProblem::new(
        Code::UnknownKey,
        format!("unknown key {} is kept but has no effect{hint}", excerpt(key)),
    )
}

/// A Rust type that a field can be stored as.
pub trait FieldType: Sized {
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

impl FieldType for f64 {
    fn to_value(&self) -> Value {
        Value::Number(*self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_number()
    }
}

impl FieldType for u32 {
    fn to_value(&self) -> Value {
        Value::Number((*self).into())
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_number().map(|number| number as Self)
    }
}

impl FieldType for bool {
    fn to_value(&self) -> Value {
        Value::Flag(*self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(*value == Value::Flag(true))
    }
}

impl FieldType for Name {
    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_text().cloned()
    }
}

impl FieldType for Point {
    fn to_value(&self) -> Value {
        Value::numbers(self.to_array())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let [x, y] = value.items() else { return None };
        Some(point(x.as_number()?, y.as_number()?))
    }
}

/// As `(X,Y,W,H)`.
impl FieldType for Rect {
    fn to_value(&self) -> Value {
        Value::numbers([self.min.x, self.min.y, self.size().x, self.size().y])
    }

    fn from_value(value: &Value) -> Option<Self> {
        let [x, y, width, height] = value.items() else { return None };
        let min = point(x.as_number()?, y.as_number()?);
        Some(Self { min, max: min + point(width.as_number()?, height.as_number()?) })
    }
}

impl<T: FieldType> FieldType for Vec<T> {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(value.items().iter().filter_map(T::from_value).collect())
    }
}

/// As `(NAME,NUMBER)`.
impl FieldType for (Name, f64) {
    fn to_value(&self) -> Value {
        Value::Tuple(vec![self.0.to_value(), self.1.to_value()])
    }

    fn from_value(value: &Value) -> Option<Self> {
        let [name, number] = value.items() else { return None };
        Some((Name::from_value(name)?, number.as_number()?))
    }
}

/// As `(A,B)`.
impl<T: FieldType> FieldType for [T; 2] {
    fn to_value(&self) -> Value {
        Value::Tuple(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let [a, b] = value.items() else { return None };
        Some([T::from_value(a)?, T::from_value(b)?])
    }
}

impl<T: FieldType> FieldType for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(T::from_value(value))
    }
}

/// Red, green, blue and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// From `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    pub const fn with_opacity(self, opacity: f32) -> Self {
        let Self([red, green, blue, _]) = self;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    pub fn hex(self) -> String {
        let channels = if self.0[3] == u8::MAX { &self.0[..3] } else { &self.0 };
        let digits: Vec<_> = channels.iter().map(|channel| format!("{channel:02X}")).collect();
        format!("#{}", digits.concat())
    }

    /// From `#RRGGBB` or `#RRGGBBAA`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.chars().all(|c| c.is_ascii_hexdigit()))?;
        let hex = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::rgb(hex)),
            8 => Some(Self(hex.to_be_bytes())),
            _ => None,
        }
    }
}

impl FieldType for Color {
    fn to_value(&self) -> Value {
        Value::text(&self.hex())
    }

    fn from_value(value: &Value) -> Option<Self> {
        Self::parse(value.as_text()?)
    }
}

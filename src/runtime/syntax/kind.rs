//! The types that a field can have, and whether a value suits one.

use std::fmt::Display;

use super::{
    Code, Color, FieldType, Name, UnlocatedProblem, Value, did_you_mean, excerpt, lowercase_name, number,
};
use crate::runtime::geometry::{Point, polygon, spline};

pub const MAX_POINTS: usize = 4096;
/// In px²: the area of the smallest box.
const MIN_POLYGON_AREA: f64 = 0.25;

/// A number's range, unit and precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    pub min: f64,
    pub max: f64,
    pub unit: &'static str,
    /// Whether `none` may stand in its place.
    pub optional: bool,
    precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Precision {
    Whole,
    Hundredths,
    SixDigits,
}

impl Quantity {
    pub const COORDINATE: Self = Self::hundredths(-1e6, 1e6, "px");
    pub const LENGTH: Self = Self::hundredths(0.5, 1e6, "px");
    pub const ANGLE: Self = Self::hundredths(-1e6, 1e6, "°");

    pub const FACTOR: Self = Self::new(0.0, 1e6, "×");

    pub const fn new(min: f64, max: f64, unit: &'static str) -> Self {
        Self { min, max, unit, optional: false, precision: Precision::SixDigits }
    }

    pub const fn whole(min: f64, max: f64) -> Self {
        Self { precision: Precision::Whole, ..Self::new(min, max, "") }
    }

    pub const fn hundredths(min: f64, max: f64, unit: &'static str) -> Self {
        Self { precision: Precision::Hundredths, ..Self::new(min, max, unit) }
    }

    pub const fn of(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn or_none(self) -> Self {
        Self { optional: true, ..self }
    }

    pub const fn never_none(self) -> Self {
        Self { optional: false, ..self }
    }

    /// How much dragging by a pixel changes `value`.
    pub fn step_near(self, value: f64) -> f64 {
        match self.precision {
            Precision::Hundredths => 1.0,
            Precision::Whole if value.abs() >= 100.0 => 10.0,
            Precision::SixDigits if self.min < 0.0 => 1.0,
            Precision::SixDigits if value <= 2.0 => 0.01,
            _ => 0.1,
        }
    }

    pub fn is_whole(self) -> bool {
        self.precision == Precision::Whole
    }

    /// An edited number as it is played and saved: in range, and rounded.
    pub fn quantize(self, edited: f64) -> f64 {
        let edited = if edited.is_nan() { 0.0 } else { edited }.clamp(self.min, self.max);
        match self.precision {
            Precision::Whole => edited.round() + 0.0,
            Precision::Hundredths => number::round_to_hundredths(edited),
            Precision::SixDigits => number::round_to_six_digits(edited),
        }
    }

    pub fn check(self, what: impl Display, value: &Value) -> Result<Value, UnlocatedProblem> {
        let quoted = value.as_text().and_then(|text| number::parse(text.trim()));
        match value.as_number().or(quoted) {
            Some(n) if (self.min..=self.max).contains(&n) && (!self.is_whole() || n.fract() == 0.0) => {
                Ok(Value::Number(n))
            }
            None if self.optional && is_none(value) => Ok(Value::None),
            _ => Err(mismatch(what, &self.describe(), value)),
        }
    }

    fn describe(self) -> String {
        let whole = if self.is_whole() { "whole " } else { "" };
        let or_none = if self.optional { ", or `none`" } else { "" };
        format!("a {whole}number within the limits {} to {}{or_none}", self.min, self.max)
    }
}

/// What a field holds. The inspector picks its widget by this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(Quantity),
    /// Several numbers in brackets, each with its label.
    Numbers(&'static [(&'static str, Quantity)]),
    Flag,
    Choice(&'static [&'static str]),
    /// A name that stands for things in a level, or `none`.
    Selector,
    /// A selector whose `none` sets no limit, so the inspector shows it as "everything".
    Filter,
    /// Any number of names that stand for things in a level.
    Selectors,
    /// Any number of words, each of which becomes such a name.
    Tags,
    Text,
    /// A word that means the same in any letter case.
    Name,
    Material,
    /// A picture in `assets/`, or `none`.
    Picture,
    /// A picture in `assets/backdrops/`, without its ending.
    Backdrop,
    /// A built-in sound, or one in `assets/` without its ending.
    Sound,
    /// The name of a tileset.
    Tileset,
    Polygon,
    /// The points that a smooth outline goes through.
    Spline,
    /// Any number of points.
    Points,
    /// A prefab's name.
    Prefab,
    /// Any number of pictures in `assets/`.
    Pictures,
    /// Any number of materials, each with a factor.
    Multipliers,
    Color,
}

impl Kind {
    /// The value in its normal form, or why the field `key` cannot hold it.
    pub fn check(self, key: &str, value: &Value) -> Result<Value, UnlocatedProblem> {
        let what = format!("`{key}`");
        let expected = |description: &str| mismatch(&what, description, value);
        let word = value.to_word();
        let name = word.as_deref().map(lowercase_name);
        match self {
            Self::Number(quantity) => quantity.check(&what, value),
            Self::Numbers([(_, Quantity { optional: true, .. }), _]) if is_none(value) => {
                Ok(Value::Tuple(vec![Value::None; 2]))
            }
            Self::Numbers(parts) if parts.len() == value.items().len() => parts
                .iter()
                .zip(value.items())
                .map(|((label, quantity), item)| quantity.check(format_args!("{label} of {what}"), item))
                .collect::<Result<_, _>>()
                .map(Value::Tuple),
            Self::Numbers(parts) => {
                let labels: Vec<_> = parts.iter().map(|(label, _)| label.to_uppercase()).collect();
                Err(expected(&format!("`({})`", labels.join(","))))
            }
            Self::Flag => match name.as_deref() {
                Some("true") => Ok(Value::Flag(true)),
                Some("false") => Ok(Value::Flag(false)),
                _ => Err(expected("`true` or `false`")),
            },
            Self::Choice(choices) => match name {
                Some(name) if choices.contains(&&*name) => Ok(Value::Text(name)),
                _ => {
                    let mut problem = expected(&format!("one of `{}`", choices.join("`, `")));
                    problem.message += &did_you_mean(&name.unwrap_or_default(), choices.iter().copied());
                    Err(problem)
                }
            },
            Self::Text if let Value::Spelled(_, spelling) = value => Ok(Value::Text(spelling.clone())),
            Self::Text => word.map(Value::Text).ok_or_else(|| expected("text")),
            Self::Prefab | Self::Selector | Self::Filter if is_none(value) => Ok(Value::None),
            Self::Selector | Self::Filter => name.map(Value::Text).ok_or_else(|| expected("a name")),
            Self::Selectors | Self::Tags => {
                names_in(value).ok_or_else(|| expected("names, as in `[fruit,red]`"))
            }
            Self::Name | Self::Material | Self::Backdrop | Self::Sound | Self::Tileset | Self::Prefab => {
                name.map(Value::Text).ok_or_else(|| expected("a name"))
            }
            Self::Picture if is_none(value) => Ok(Value::None),
            Self::Picture => match word.map(with_backslashes) {
                Some(path) if stays_in_folder(&path) => Ok(Value::Text(path)),
                _ => Err(expected("the name of a file inside assets/")),
            },
            Self::Polygon => check_outline(&what, value, <[Point]>::to_vec),
            Self::Spline => check_outline(&what, value, spline::flatten),
            Self::Points => check_points(&what, value).map(|points| points.to_value()),
            Self::Pictures if word.is_some() && !is_none(value) => {
                Err(expected("a list, as in `[a.svg,b.svg]`"))
            }
            Self::Pictures => value
                .items()
                .iter()
                .map(|file| Self::Picture.check(key, file))
                .collect::<Result<_, _>>()
                .map(Value::List),
            Self::Multipliers => {
                let wrong = || expected("materials with factors, as in `[(wood,2),(stone,0.5)]`");
                let pair = |item: &Value| {
                    let [material, factor] = item.items() else { return Err(wrong()) };
                    Ok(Value::Tuple(vec![
                        Self::Material.check(key, material)?,
                        Quantity::FACTOR.check(&what, factor)?,
                    ]))
                };
                if !is_none(value) && !matches!(value, Value::List(_) | Value::Tuple(_)) {
                    return Err(wrong());
                }
                value.items().iter().map(pair).collect::<Result<_, _>>().map(Value::List)
            }
            Self::Color => match word {
                Some(hex) if Color::parse(&hex).is_some() => Ok(Value::Text(hex)),
                _ => Err(expected("a colour such as \"#D9A05B\"")),
            },
        }
    }

    /// An edited value as it is played and saved: see [`Quantity::quantize`].
    pub fn quantize(self, edited: Value) -> Value {
        let quantize = |quantity: Quantity, value: &Value| {
            value.as_number().map_or_else(|| value.clone(), |n| Value::Number(quantity.quantize(n)))
        };
        match self {
            Self::Number(quantity) => quantize(quantity, &edited),
            Self::Numbers(parts) => Value::Tuple(
                parts.iter().zip(edited.items()).map(|(part, item)| quantize(part.1, item)).collect(),
            ),
            Self::Polygon | Self::Spline | Self::Points => {
                Value::List(edited.items().iter().map(|p| Self::POINT.quantize(p.clone())).collect())
            }
            _ => edited,
        }
    }

    pub const POINT: Self = Self::Numbers(&[("X", Quantity::COORDINATE), ("Y", Quantity::COORDINATE)]);
}

fn is_none(value: &Value) -> bool {
    *value == Value::None || value.as_text().is_some_and(|text| text.eq_ignore_ascii_case("none"))
}

/// A list of names, from a list or from text with commas between them.
fn names_in(value: &Value) -> Option<Value> {
    let words: Vec<Name> = match value {
        _ if is_none(value) => Vec::new(),
        Value::List(items) | Value::Tuple(items) => {
            items.iter().map(Value::to_word).collect::<Option<_>>()?
        }
        _ => value.to_word()?.split(',').map(|word| word.trim().into()).collect(),
    };
    let names = words.iter().filter(|word| !word.is_empty()).map(|word| Value::Text(lowercase_name(word)));
    Some(Value::List(names.collect()))
}

/// In a path such as `art\tree.svg`, what reads as an escape was meant as a separator.
pub fn with_backslashes(path: Name) -> Name {
    if !path.contains(char::is_control) {
        return path;
    }
    path.replace('\t', r"\t").replace('\n', r"\n").replace('\r', r"\r").replace('\0', r"\0").into()
}

fn stays_in_folder(path: &str) -> bool {
    !path.contains(':') && path.split(['/', '\\']).all(|part| !part.is_empty() && part != "..")
}

fn mismatch(what: impl Display, expected: &str, found: &Value) -> UnlocatedProblem {
    UnlocatedProblem::new(
        Code::BadValue,
        format!("{what} must be {expected}, not {}", excerpt(&found.to_string())),
    )
}

fn check_points(what: &str, value: &Value) -> Result<Vec<Point>, UnlocatedProblem> {
    let items = value.items();
    if items.len() > MAX_POINTS {
        let message = format!("{what} has {} points; the limit is 4,096", items.len());
        return Err(UnlocatedProblem::new(Code::Limit, message));
    }
    if !is_none(value) && !matches!(value, Value::List(_) | Value::Tuple(_)) {
        return Err(mismatch(what, "points, as in `[(0,-100),(200,-100)]`", value));
    }
    let point = |item: &Value| {
        Ok(Point::from_value(&Kind::POINT.check(what.trim_matches('`'), item)?).unwrap_or_default())
    };
    items.iter().map(point).collect()
}

/// `outline_of` gives the polygon that the points stand for.
fn check_outline(
    what: &str,
    value: &Value,
    outline_of: fn(&[Point]) -> Vec<Point>,
) -> Result<Value, UnlocatedProblem> {
    if value.items().len() < 3 {
        return Err(mismatch(what, "three or more points, as in `[(-40,20),(40,20),(0,-40)]`", value));
    }
    let given = check_points(what, value)?;
    let points = outline_of(&given);
    let problem = |message: String| Err(UnlocatedProblem::new(Code::BadValue, message));
    if let Some(at) = polygon::self_crossing(&points) {
        return problem(format!(
            "{what} crosses itself near ({:.0},{:.0}); reorder or move its points",
            at.x, at.y
        ));
    }
    if polygon::signed_area(&points).abs() < MIN_POLYGON_AREA {
        return problem(format!("{what} encloses no area"));
    }
    Ok(given.to_value())
}

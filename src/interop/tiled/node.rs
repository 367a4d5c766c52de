//! A part of a map, in the shape of Tiled's JSON. What is missing reads as empty or as 0, as Tiled has it.

use serde_json::Value as Json;

use crate::runtime::geometry::{Point, point};
use crate::runtime::syntax::{
    Code, Kind, Problem, Scanner, UnlocatedProblem, Value, decode_text, first_conflict, number,
};

/// The line of the XML that a node began on.
pub const LINE: &str = "topple:line";

/// A map, a tileset or a template, in either form.
pub fn parse(bytes: &[u8]) -> Result<Json, Problem> {
    let unreadable = |message: String| UnlocatedProblem::new(Code::UnreadableFile, message);
    let text = decode_text(bytes).map_err(|error| unreadable(error.to_string()).of_whole_file())?;
    let parsed = if text.trim_start().starts_with('<') {
        super::xml::parse(&text).map_err(|error| {
            unreadable(format!("this is not well-formed XML: {error}")).at(error.pos().row, error.pos().col)
        })
    } else {
        serde_json::from_str(&text).map_err(|error| {
            unreadable(format!("this is neither XML nor valid JSON: {error}"))
                .at(error.line().max(1) as u32, error.column().max(1) as u32)
        })
    };
    parsed.map_err(|problem| first_conflict(&text).unwrap_or(problem))
}

#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a Json);

impl<'a> Node<'a> {
    pub fn get(self, key: &str) -> Option<Self> {
        self.0.get(key).map(Self)
    }

    pub fn text(self, key: &str) -> &'a str {
        self.0[key].as_str().unwrap_or_default()
    }

    /// The XML has numbers as text.
    pub fn number_or(self, key: &str, default: f64) -> f64 {
        self.0[key]
            .as_f64()
            .or_else(|| number::parse(self.text(key).trim()))
            .filter(|number| number.is_finite())
            .unwrap_or(default)
    }

    pub fn number(self, key: &str) -> f64 {
        self.number_or(key, 0.0)
    }

    pub fn flag_or(self, key: &str, default: bool) -> bool {
        self.0[key].as_bool().unwrap_or_else(|| self.number_or(key, default.into()) != 0.0)
    }

    pub fn point(self, x: &str, y: &str) -> Point {
        point(self.number(x), self.number(y))
    }

    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.0[key].as_array().into_iter().flatten().map(Self)
    }

    /// Tiled 1.9 alone calls it `class`.
    pub fn class(self) -> &'a str {
        Some(self.text("class").trim()).filter(|class| !class.is_empty()).unwrap_or(self.text("type").trim())
    }

    pub fn line(self) -> Option<u32> {
        self.0[LINE].as_u64().map(|line| line as u32)
    }

    pub fn locate(self, problem: UnlocatedProblem) -> Problem {
        match self.line() {
            Some(line) => problem.at(line, 1),
            None => problem.of_whole_file(),
        }
    }

    /// A property's value, for a key of `kind`.
    pub fn value_as(self, kind: Kind) -> Value {
        let text = self.0["value"].as_str().map_or_else(|| self.0["value"].to_string(), str::to_owned);
        let is_text = matches!(kind, Kind::Text | Kind::Picture);
        Scanner::whole_value(&text).ok().filter(|_| !is_text).unwrap_or_else(|| Value::text(&text))
    }
}

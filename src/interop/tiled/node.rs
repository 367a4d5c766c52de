//! A part of a map, in the shape of Tiled's JSON. What is missing reads as empty or as 0, as Tiled has it.
//!
//! Each attribute remembers whether it has been read, so that the rest can be named as left out.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::runtime::geometry::{Point, point};
use crate::runtime::syntax::{Kind, Problem, Scanner, UnlocatedProblem, Value, excerpt, number};

pub enum Data {
    /// Numbers and flags too, since the XML has them as text.
    Text(String),
    Child(Rc<Node>),
    List(Vec<Rc<Node>>),
}

pub struct Attribute {
    pub data: Data,
    pub is_read: Cell<bool>,
}

impl Attribute {
    pub fn text(&self) -> &str {
        if let Data::Text(text) = &self.data { text } else { "" }
    }

    pub fn children(&self) -> &[Rc<Node>] {
        match &self.data {
            Data::Text(_) => &[],
            Data::Child(child) => std::slice::from_ref(child),
            Data::List(items) => items,
        }
    }

    /// Flags count as 0 and 1.
    pub fn number(&self) -> Option<f64> {
        match self.text().trim() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            text => number::parse(text).filter(|number| number.is_finite()),
        }
    }

    fn mark(&self, is_read: bool) {
        self.is_read.set(is_read);
        for child in self.children() {
            child.mark(is_read);
        }
    }
}

#[derive(Default)]
pub struct Node {
    /// Only XML has one.
    pub line: Option<u32>,
    attributes: BTreeMap<String, Attribute>,
    /// Of an object: what it has wherever it says nothing itself.
    template: OnceCell<Rc<Node>>,
}

impl Node {
    pub fn at(line: u32) -> Self {
        Self { line: Some(line), ..Self::default() }
    }

    /// Of two with one key the first counts, and the other is kept under a key that nothing reads.
    pub fn insert(&mut self, key: &str, data: Data) {
        let key = if self.attributes.contains_key(key) { format!("second {key}") } else { key.into() };
        self.attributes.insert(key, Attribute { data, is_read: Cell::new(false) });
    }

    pub fn push(&mut self, key: &str, item: Self) {
        match self.attributes.get_mut(key) {
            Some(Attribute { data: Data::List(items), .. }) => items.push(item.into()),
            _ => self.insert(key, Data::List(vec![item.into()])),
        }
    }

    pub fn inherit(&self, template: &Rc<Self>) {
        self.template.get_or_init(|| template.clone());
    }

    /// Its own attributes, without marking them.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &Attribute)> {
        self.attributes.iter().map(|(key, attribute)| (key.as_str(), attribute))
    }

    /// Its own, and then its template's.
    fn all(&self, key: &str) -> impl DoubleEndedIterator<Item = &Attribute> + use<'_> {
        let inherited = self.template.get().and_then(|template| template.attributes.get(key));
        self.attributes.get(key).into_iter().chain(inherited)
    }

    /// Text for a message, which does not count as using it.
    pub fn peek(&self, key: &str) -> &str {
        self.all(key).map(Attribute::text).find(|text| !text.is_empty()).unwrap_or_default()
    }

    pub fn has(&self, key: &str) -> bool {
        self.all(key).next().is_some()
    }

    pub fn has_own(&self, key: &str) -> bool {
        self.attributes.contains_key(key)
    }

    pub fn is_read(&self, key: &str) -> bool {
        self.all(key).any(|attribute| attribute.is_read.get())
    }

    /// Marks `key` and all within it.
    pub fn set_read(&self, key: &str, is_read: bool) {
        for attribute in self.all(key) {
            attribute.mark(is_read);
        }
    }

    /// Marks all of it, once it has been named as a whole.
    pub fn dismiss(&self) {
        self.mark(true);
    }

    fn mark(&self, is_read: bool) {
        for attribute in self.attributes.values() {
            attribute.mark(is_read);
        }
    }

    pub fn text(&self, key: &str) -> &str {
        for attribute in self.all(key).filter(|attribute| matches!(attribute.data, Data::Text(_))) {
            attribute.is_read.set(true);
        }
        self.peek(key)
    }

    /// A value that is no number stays unread.
    pub fn number_or(&self, key: &str, default: f64) -> f64 {
        let Some(number) = self.all(key).next().and_then(Attribute::number) else { return default };
        self.set_read(key, true);
        number
    }

    pub fn number(&self, key: &str) -> f64 {
        self.number_or(key, 0.0)
    }

    pub fn flag_or(&self, key: &str, default: bool) -> bool {
        self.number_or(key, default.into()) != 0.0
    }

    pub fn point(&self, x: &str, y: &str) -> Point {
        point(self.number(x), self.number(y))
    }

    /// Its template's come first, so that its own replace them.
    pub fn list(&self, key: &str) -> impl Iterator<Item = &Rc<Self>> + use<'_> {
        let lists = self.all(key).rev().filter(|attribute| !matches!(attribute.data, Data::Text(_)));
        lists.inspect(|list| list.is_read.set(true)).flat_map(Attribute::children)
    }

    pub fn child(&self, key: &str) -> Option<&Rc<Self>> {
        self.list(key).next()
    }

    /// Tiled 1.9 alone calls it `class`.
    pub fn class(&self) -> &str {
        let [class, kind] = ["class", "type"].map(|key| self.text(key).trim());
        if class.is_empty() { kind } else { class }
    }

    pub fn locate(&self, problem: UnlocatedProblem) -> Problem {
        problem.on_line(self.line)
    }

    /// The key that a property stands for.
    pub fn key(&self) -> String {
        self.text("name").trim().to_lowercase()
    }

    /// A property's value, for a key of `kind`. `None` for a class or a list, which no key holds.
    pub fn value_as(&self, kind: Kind) -> Option<Value> {
        let is_text = self.all("value").any(|value| matches!(value.data, Data::Text(_)));
        if !is_text || ["class", "list"].contains(&self.peek("type")) {
            return None;
        }
        let text = self.text("value");
        let parsed = Scanner::whole_value(text).ok().filter(|_| !matches!(kind, Kind::Text | Kind::Picture));
        Some(parsed.unwrap_or_else(|| Value::text(text)))
    }
}

/// What a message calls an object.
pub fn title_of(object: &Node) -> String {
    let id = object.peek("id").parse::<u32>().unwrap_or_default();
    match object.peek("name") {
        "" => format!("object {id}"),
        name => format!("object {id} ({})", excerpt(name)),
    }
}

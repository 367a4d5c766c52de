//! `project.ron`, which keeps the order of play, as paths relative to the project's folder, and the curve of
//! difficulty that it should follow.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{FileError, read_limited};
#[cfg(feature = "editor")]
use super::{OutputKind, write_output};
use crate::runtime::syntax::{
    Code, Commas, Entry, Kind, Name, Problem, Quantity, RonText, Scanner, SyntaxError, UnlocatedProblem,
    Value, did_you_mean, excerpt, with_backslashes,
};
use crate::storage::Storage;

pub const PROJECT_FILE: &str = "project.ron";
const ORDER: &str = "order";
const CURVE: &str = "curve";

/// The difficulty that is wanted at each place in the order of play.
pub type Curve = Vec<Option<f64>>;

enum Setting {
    Order(Vec<Item>),
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor reads it"))]
    Curve(Curve),
    Unknown,
}

/// One path of the order.
#[derive(Clone)]
pub(super) struct Item {
    pub path: Name,
    pub span: Range<usize>,
}

pub(super) struct ProjectFile {
    pub path: PathBuf,
    pub text: RonText,
    entries: Vec<Entry<Setting>>,
}

impl ProjectFile {
    /// A missing file reads as an empty one.
    pub fn read(storage: &Storage, root: &Path) -> Result<Self, FileError> {
        let path = root.join(PROJECT_FILE);
        let is_there =
            storage.is_file(&path) || (*storage == Storage::Disk && path.symlink_metadata().is_ok());
        let bytes = if is_there { read_limited(storage, &path)? } else { Default::default() };
        match RonText::read(&bytes, Code::UnreadableFile, read_value) {
            Ok((text, entries)) => Ok(Self { path, text, entries }),
            Err(problem) => Err(FileError { path, problem }),
        }
    }

    fn entry(&self, key: &str) -> Option<&Entry<Setting>> {
        self.entries.iter().rfind(|entry| &*entry.key == key && !matches!(entry.value, Setting::Unknown))
    }

    pub fn order(&self) -> &[Item] {
        if let Some(Entry { value: Setting::Order(items), .. }) = self.entry(ORDER) { items } else { &[] }
    }

    /// The keys that have no effect.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        let in_use = [ORDER, CURVE].map(|key| self.entry(key).map(|entry| &entry.key_span));
        self.entries.iter().filter(move |entry| !in_use.contains(&Some(&entry.key_span))).map(|entry| {
            let (key, hint) = (excerpt(&entry.key), did_you_mean(&entry.key, [ORDER, CURVE]));
            let problem = match (&entry.value, &*entry.key) {
                (Setting::Unknown, CURVE) => UnlocatedProblem::new(
                    Code::UnknownKey,
                    "`curve` has no effect unless it is a list of numbers from 0 to 1, or `None`",
                ),
                (Setting::Unknown, _) => UnlocatedProblem::new(
                    Code::UnknownKey,
                    format!("unknown key {key} is kept but has no effect{hint}"),
                ),
                _ => UnlocatedProblem::new(
                    Code::Repeated,
                    format!("{key} is given again, and the last one counts"),
                ),
            };
            self.text.locate(entry.key_span.start, problem)
        })
    }
}

#[cfg(feature = "editor")]
impl ProjectFile {
    /// Saves `paths` as the order. Each has the index of the item that it was, whose comments go with it.
    pub fn save_order(&self, paths: &[(&str, Option<usize>)]) -> Result<(), FileError> {
        let (entry, items) = (self.entry(ORDER), self.order());
        let inside = entry.map_or(0..0, |entry| entry.value_span.start + 1..entry.value_span.end - 1);
        let comments_before = |index: usize| {
            let start = index.checked_sub(1).map_or(inside.start, |before| items[before].span.end);
            self.text.comments_in(start..items.get(index).map_or(inside.end, |item| item.span.start))
        };
        let owned = |comments: Vec<&str>| comments.into_iter().map(str::to_owned).collect::<Vec<_>>();
        let [heading, _] = comments_before(0);
        let mut lines = owned(heading);
        for (path, old) in paths {
            let [_, above] = old.map(comments_before).unwrap_or_default();
            let [beside, _] = old.map(|index| comments_before(index + 1)).unwrap_or_default();
            lines.extend(owned(above));
            lines.push([vec![quoted(path) + ","], owned(beside)].concat().join(" "));
        }
        let [_, below] = comments_before(items.len());
        let list = self.text.block(['[', ']'], lines.into_iter().chain(owned(below)));
        self.save_value(ORDER, &list)
    }

    fn save_value(&self, key: &str, value: &str) -> Result<(), FileError> {
        self.save(&match self.entry(key) {
            Some(entry) => self.text.spliced(entry.value_span.clone(), value),
            None => self.text.with_outermost(self.entries.last(), &format!("{key}: {value}")),
        })
    }

    pub fn save_with(&self, item: &Item, path: &str) -> Result<(), FileError> {
        self.save(&self.text.spliced(item.span.clone(), &quoted(path)))
    }

    fn save(&self, text: &str) -> Result<(), FileError> {
        write_output(&self.path, OutputKind::Definitions, text.as_bytes())
    }
}

/// Empty if the project has none, or its file cannot be read.
#[cfg(feature = "editor")]
pub fn read_curve(root: &Path) -> Curve {
    match ProjectFile::read(&Storage::Disk, root).ok().as_ref().and_then(|file| file.entry(CURVE)) {
        Some(Entry { value: Setting::Curve(curve), .. }) => curve.clone(),
        _ => Curve::new(),
    }
}

#[cfg(feature = "editor")]
pub fn store_curve(root: &Path, curve: &Curve) -> Result<(), FileError> {
    ProjectFile::read(&Storage::Disk, root)?
        .save_value(CURVE, &format!("{:#}", crate::runtime::syntax::FieldType::to_value(curve)))
}

/// A file of format 1 may have a `curve` of its own, so any other value is only unknown.
fn read_curve_value(scanner: &mut Scanner<'_>) -> Result<Setting, SyntaxError> {
    let value = { *scanner }.spelled_value(Commas::Separate);
    scanner.skip_value()?;
    let Ok(Value::List(items)) = value else { return Ok(Setting::Unknown) };
    let share =
        |item: &Value| Some(Quantity::new(0.0, 1.0, "").or_none().check(CURVE, item).ok()?.as_number());
    Ok(items.iter().map(share).collect::<Option<_>>().map_or(Setting::Unknown, Setting::Curve))
}

#[cfg(feature = "editor")]
fn quoted(path: &str) -> String {
    format!("{:#}", Value::text(path))
}

fn read_value(scanner: &mut Scanner<'_>, key: &str, _: usize) -> Result<Setting, SyntaxError> {
    let mut items = Vec::new();
    if key == CURVE {
        return read_curve_value(scanner);
    } else if key != ORDER {
        return scanner.skip_value().map(|()| Setting::Unknown);
    } else if !matches!(scanner.peek(), Some('[' | '(')) {
        return Err(scanner.expected("a list, as in `[\"levels/a.txt\"]`"));
    }
    scanner.each_item(|scanner| {
        let (start, not_a_path) = (scanner.offset, *scanner);
        let value = Kind::Text.check(ORDER, &scanner.spelled_value(Commas::Separate)?);
        let path = value
            .ok()
            .and_then(|value| value.to_word())
            .ok_or_else(|| not_a_path.expected("a level's path"))?;
        items.push(Item { path: with_backslashes(path), span: start..scanner.offset });
        Ok(())
    })?;
    Ok(Setting::Order(items))
}

//! `project.ron`, which keeps the order of play as paths relative to the project's folder.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{FileError, read_limited};
#[cfg(feature = "editor")]
use super::{OutputKind, write_output};
use crate::runtime::syntax::{
    Code, Commas, Entry, Kind, Name, Problem, RonText, Scanner, SyntaxError, UnlocatedProblem, did_you_mean,
    excerpt, with_backslashes,
};
use crate::storage::Storage;

pub const PROJECT_FILE: &str = "project.ron";
const ORDER: &str = "order";

/// One path of the order.
#[derive(Clone)]
pub(super) struct Item {
    pub path: Name,
    pub span: Range<usize>,
}

pub(super) struct ProjectFile {
    pub path: PathBuf,
    pub text: RonText,
    /// Only those of the order have items.
    entries: Vec<Entry<Vec<Item>>>,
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

    fn order_entry(&self) -> Option<&Entry<Vec<Item>>> {
        self.entries.iter().rfind(|entry| &*entry.key == ORDER)
    }

    pub fn order(&self) -> &[Item] {
        self.order_entry().map_or(&[], |entry| &entry.value)
    }

    /// The keys that have no effect.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        let in_use = self.order_entry().map(|entry| &entry.key_span);
        self.entries.iter().filter(move |entry| Some(&entry.key_span) != in_use).map(|entry| {
            let (key, hint) = (excerpt(&entry.key), did_you_mean(&entry.key, [ORDER]));
            let problem = match &*entry.key {
                ORDER => {
                    UnlocatedProblem::new(Code::Repeated, "`order` is given again, and the last one counts")
                }
                _ => UnlocatedProblem::new(
                    Code::UnknownKey,
                    format!("unknown key {key} is kept but has no effect{hint}"),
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
        let (entry, items) = (self.order_entry(), self.order());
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
        self.save(&match entry {
            Some(entry) => self.text.spliced(entry.value_span.clone(), &list),
            None => self.text.with_outermost(self.entries.last(), &format!("{ORDER}: {list}")),
        })
    }

    pub fn save_with(&self, item: &Item, path: &str) -> Result<(), FileError> {
        self.save(&self.text.spliced(item.span.clone(), &quoted(path)))
    }

    fn save(&self, text: &str) -> Result<(), FileError> {
        write_output(&self.path, OutputKind::Definitions, text.as_bytes())
    }
}

#[cfg(feature = "editor")]
fn quoted(path: &str) -> String {
    format!("{:#}", crate::runtime::syntax::Value::text(path))
}

fn read_value(scanner: &mut Scanner<'_>, key: &str, _: usize) -> Result<Vec<Item>, SyntaxError> {
    let mut items = Vec::new();
    if key != ORDER {
        return scanner.skip_value().map(|()| items);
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
    Ok(items)
}

//! Changes to `project.ron`, which keep the rest of it as it was, comments too.

use std::ops::Range;
use std::path::Path;

use super::{CURVE, Curve, FITTED_SKILL, ID, Item, ORDER, ProjectFile, TITLE, UNLOCK_IN_ORDER, WORLDS};
use crate::project::{FileError, OutputKind, write_output};
use crate::runtime::syntax::{Entry, FieldType as _, Value};
use crate::storage::Storage;

type Changed = Result<ProjectFile, FileError>;

impl ProjectFile {
    pub fn save(&self) -> Result<(), FileError> {
        write_output(&self.path, OutputKind::Definitions, self.text.as_str().as_bytes())
    }

    fn with_text(&self, text: &str) -> Changed {
        Self::parse(self.path.clone(), text.as_bytes())
    }

    fn with_value(&self, key: &str, value: &str) -> Changed {
        self.with_text(&match self.entry(key) {
            Some(entry) => self.text.spliced(entry.value_span.clone(), value),
            None => self.text.with_outermost(self.entries.last(), &format!("{key}: {value}")),
        })
    }

    /// Each of `paths` has the index of the item that it was, whose comments go with it.
    pub fn with_order(&self, paths: &[(&str, Option<usize>)]) -> Changed {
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
        self.with_value(ORDER, &self.text.block(['[', ']'], lines.into_iter().chain(owned(below))))
    }

    /// With `text` in place of each of `items`, or without them.
    pub fn with_items<'a>(&self, items: impl IntoIterator<Item = &'a Item>, text: Option<&str>) -> Changed {
        let mut spans: Vec<_> = items.into_iter().map(|item| item.span.clone()).collect();
        spans.sort_by_key(|span| std::cmp::Reverse(span.start));
        spans.into_iter().try_fold(self.with_text(self.text.as_str())?, |file, span| {
            file.with_text(&text.map_or_else(
                || file.text.without(&entry_at(&span)),
                |text| file.text.spliced(span.clone(), &quoted(text)),
            ))
        })
    }

    /// With `path` in the world called `title`, which is added if it is new.
    pub fn with_path_in_world(&self, path: &str, title: &str) -> Changed {
        let world = format!("({TITLE}: {}, levels: [{}])", quoted(title), quoted(path));
        let (known, last) =
            (self.worlds().iter().find(|world| world.title.text.trim() == title), self.worlds().last());
        match (known, self.entry(WORLDS)) {
            (Some(known), _) => {
                let last = known.levels.last().map(|item| entry_at(&item.span));
                self.with_text(&self.text.appended(known.levels_end, last.as_ref(), &quoted(path)))
            }
            (None, Some(all)) => self.with_text(&self.text.appended(
                all.value_span.end,
                last.map(|last| entry_at(&last.span)).as_ref(),
                &world,
            )),
            (None, None) => self.with_value(WORLDS, &self.text.block(['[', ']'], [world + ","])),
        }
    }

    pub fn without_empty_worlds(self) -> Changed {
        match self.worlds().iter().find(|world| world.levels.is_empty()) {
            Some(empty) => self.with_text(&self.text.without(&entry_at(&empty.span)))?.without_empty_worlds(),
            None => Ok(self),
        }
    }
}

/// An item of a list, as the edits of a record want it.
fn entry_at(span: &Range<usize>) -> Entry<()> {
    Entry { key: "".into(), key_span: span.clone(), value: (), value_span: span.clone() }
}

fn quoted(text: &str) -> String {
    format!("{:#}", Value::text(text))
}

pub fn store_curve(root: &Path, curve: &Curve) -> Result<(), FileError> {
    ProjectFile::read(&Storage::Disk, root)?.with_value(CURVE, &format!("{:#}", curve.to_value()))?.save()
}

/// A game that was known by its old title gets that as its id, so that its players keep their progress.
pub fn store_title(root: &Path, title: &str) -> Result<(), FileError> {
    let mut file = ProjectFile::read(&Storage::Disk, root)?;
    if let (None, Some(old)) = (file.text_of(ID), file.text_of(TITLE)) {
        file = file.with_value(ID, &quoted(old))?;
    }
    file.with_value(TITLE, &quoted(title))?.save()
}

pub fn store_unlocking(root: &Path, is_in_order: bool) -> Result<(), FileError> {
    ProjectFile::read(&Storage::Disk, root)?.with_value(UNLOCK_IN_ORDER, &is_in_order.to_string())?.save()
}

/// With none, the simulated players are the usual ones again.
pub fn store_skill(root: &Path, skill: Option<f64>) -> Result<(), FileError> {
    let file = ProjectFile::read(&Storage::Disk, root)?;
    match (skill, file.entry(FITTED_SKILL)) {
        (Some(skill), _) => file.with_value(FITTED_SKILL, &skill.to_string())?.save(),
        (None, Some(entry)) => file.with_text(&file.text.without(entry))?.save(),
        (None, None) => Ok(()),
    }
}

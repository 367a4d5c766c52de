//! Changes to `project.ron`, which keep the rest of it as it was, comments too.

use std::ops::Range;
use std::path::Path;

use super::{
    CURVE, Curve, FITTED_SKILL, FORMER_IDS, ID, Item, LookChanges, ORDER, ProjectFile, RENAMED, TITLE,
    UNLOCK_IN_ORDER, WORLDS, random_id,
};
use crate::runtime::syntax::{Entry, FieldType as _, Value};
use crate::storage::FileError;

type Changed = Result<ProjectFile, FileError>;

impl ProjectFile {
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
        match self.worlds().iter().find(|world| world.title.text.trim() == title) {
            Some(known) => {
                let last = known.levels.last().map(|item| entry_at(&item.span));
                self.with_text(&self.text.appended(known.levels_end, last.as_ref(), &quoted(path)))
            }
            None => self.with_appended(WORLDS, self.worlds().last().map(|last| &last.span), &world),
        }
    }

    /// With `item` at the end of the list `key`, whose last item stands at `last`.
    fn with_appended(&self, key: &str, last: Option<&Range<usize>>, item: &str) -> Changed {
        match self.entry(key) {
            Some(list) => {
                self.with_text(&self.text.appended(list.value_span.end, last.map(entry_at).as_ref(), item))
            }
            None => self.with_value(key, &self.text.block(['[', ']'], [format!("{item},")])),
        }
    }

    pub fn with_rename(&self, from: &str, to: &str) -> Changed {
        let last = self.rename_entries().last().map(|last| &last.span);
        self.with_appended(RENAMED, last, &format!("({}, {})", quoted(from), quoted(to)))
    }

    /// A game with no id gets one. What stood for it becomes a former id, so its progress and results stay its own.
    pub fn with_id(self) -> Changed {
        if self.text_of(ID).is_some() {
            return Ok(self);
        }
        let known = self.former_ids().iter().map(|id| id.text.to_string());
        self.with_ids(&random_id(), self.implied_ids().into_iter().chain(known))
    }

    fn with_ids(&self, id: &str, former: impl Iterator<Item = String>) -> Changed {
        let (file, former) =
            (self.with_value(ID, &quoted(id))?, former.map(|id| quoted(&id)).collect::<Vec<_>>());
        if former.is_empty() {
            Ok(file)
        } else {
            file.with_value(FORMER_IDS, &format!("[{}]", former.join(", ")))
        }
    }

    pub fn with_title(&self, title: &str) -> Changed {
        self.with_value(TITLE, &quoted(title))
    }

    pub fn with_curve(&self, curve: &Curve) -> Changed {
        self.with_value(CURVE, &format!("{:#}", curve.to_value()))
    }

    pub fn with_unlocking(&self, is_in_order: bool) -> Changed {
        self.with_value(UNLOCK_IN_ORDER, &is_in_order.to_string())
    }

    pub fn with_skill(&self, skill: Option<f64>) -> Changed {
        self.with_optional(FITTED_SKILL, skill.map(|skill| skill.to_string()))
    }

    pub fn with_look(self, changes: &LookChanges) -> Changed {
        changes
            .iter()
            .try_fold(self, |file, (key, value)| file.with_optional(key.key(), value.as_deref().map(quoted)))
    }

    fn with_optional(&self, key: &str, value: Option<String>) -> Changed {
        match (value, self.entry(key)) {
            (Some(value), _) => self.with_value(key, &value),
            (None, Some(entry)) => self.with_text(&self.text.without(entry))?.with_optional(key, None),
            (None, None) => Ok(self.clone()),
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

/// `older`, a version of the `project.ron` at `path`, with the id that `newer` has gained since. `None` if it has gained
/// none. An id may have gone out in a page, so no undo takes it away.
pub fn with_id_of(path: &Path, older: &[u8], newer: &[u8]) -> Option<Vec<u8>> {
    let [older, newer] = [older, newer].map(|bytes| ProjectFile::parse(path.into(), bytes).ok());
    let (older, newer) = (older.filter(|older| older.text_of(ID).is_none())?, newer?);
    let former = newer.former_ids().iter().map(|id| id.text.to_string());
    Some(older.with_ids(newer.text_of(ID)?, former).ok()?.text.as_str().into())
}

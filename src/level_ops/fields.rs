//! Writing a key of an object or of the level, and only where it differs from what would hold without it.

use crate::runtime::level::{Content, Level, Object, SETTING_FIELDS, Settings, StatementId};
use crate::runtime::prefab::{Catalog, SHAPE_KEYS};
use crate::runtime::syntax::{Kind, Properties, Value, find_field};

/// Those of `fields` whose key `is_kept`.
pub fn filter_fields(fields: &Properties, is_kept: impl Fn(&str) -> bool) -> Properties {
    fields.iter().filter(|(key, _)| is_kept(key)).map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// Writes `key` only where it differs from what the object would have without it.
pub fn override_field(object: &mut Object, catalog: &Catalog, key: &str, value: Option<Value>) {
    let replaced: &[&str] = if SHAPE_KEYS.contains(&key) { &SHAPE_KEYS } else { &[key] };
    let others = filter_fields(&object.overrides, |other| !replaced.contains(&other));
    let value = value.map(|value| catalog.kind_of(key).map_or(value.clone(), |kind| kind.quantize(value)));
    let inherited = || Some(catalog.value_of(&*catalog.resolve(&object.prefab, &others)?, key));
    // A name cannot be `none`, so an emptied one is removed.
    let is_emptied = |value: &Value| *value == Value::None && catalog.kind_of(key) == Some(Kind::Name);
    match value.filter(|value| !is_emptied(value) && inherited().as_ref() != Some(value)) {
        Some(value) => {
            for other in replaced.iter().filter(|other| **other != key) {
                object.overrides.remove(other);
            }
            object.overrides.set(key, value);
        }
        None => object.overrides = others,
    }
}

/// What becomes of each `@level` line when `key` is set. A line with no id is new, and one with no keys goes.
/// `None`, or the default, takes the setting out of the file.
pub fn setting_edits(
    level: &Level,
    key: &str,
    value: Option<&Value>,
) -> Vec<(Option<StatementId>, Option<Properties>)> {
    let field = find_field(SETTING_FIELDS, key).ok();
    let value =
        value.map(|value| field.map_or_else(|| value.clone(), |field| field.kind.quantize(value.clone())));
    let value = value.filter(|value| {
        field.is_none_or(|field| (field.get)(&Settings::defaults_under(level.settings().rules)) != *value)
    });
    // A long list gets a line of its own, so that the other settings stay easy to read.
    let shared =
        level.setting_lines().next().filter(|_| field.is_none_or(|field| field.kind != Kind::Points));
    let home = level.setting_lines().rfind(|(_, line)| line.get(key).is_some()).or(shared).map(|(id, _)| id);
    let new = value.clone().filter(|_| home.is_none());
    let new = new.map(|value| (None, Some([(key.into(), value)].into_iter().collect())));
    let edited = level.setting_lines().map(|(id, line)| {
        let mut line = line.clone();
        match value.clone().filter(|_| home == Some(id)) {
            Some(value) => line.set(key, value),
            None => line.remove(key),
        }
        let has_comment = level.statement(id).is_some_and(|statement| statement.has_comment());
        (Some(id), (has_comment || !line.is_empty()).then_some(line))
    });
    new.into_iter().chain(edited).collect()
}

pub fn set_setting(level: &mut Level, key: &str, value: &Value) {
    for (id, line) in setting_edits(level, key, Some(value)) {
        match (id, line) {
            (Some(id), None) => drop(level.swap(id, None)),
            (id, line) => revise(level, id, Content::Settings(line.unwrap_or_default())),
        }
    }
}

/// As [`Level::put`], but a statement that would stay the same is left as the very same.
pub fn revise(level: &mut Level, id: Option<StatementId>, content: Content) {
    if id.and_then(|id| level.statement(id)).is_none_or(|old| *old.content() != content) {
        level.put(id, content);
    }
}

pub fn change_object(level: &mut Level, id: StatementId, change: impl FnOnce(&mut Object)) {
    if let Some(mut object) = level.object(id).cloned() {
        change(&mut object);
        revise(level, Some(id), Content::Object(object));
    }
}

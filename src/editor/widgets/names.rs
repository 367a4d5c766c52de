//! Choosing among the names that a level's things have.

use egui::{Button, RichText, ScrollArea, Ui};

use super::form::{MIXED, dropdown_ui, shared};
use super::{Change, Row};
use crate::document::{Document, members_of};
use crate::runtime::level::NameIndex;
use crate::runtime::syntax::{FieldType, Kind, Name, Value};
use crate::ui::theme::FIELD;

const MENU_HEIGHT: f32 = 320.0;

/// The lines of a menu, each with how many things have the name. Returns the one that was clicked.
pub fn names_menu_ui(ui: &mut Ui, index: &NameIndex, is_chosen: impl Fn(&Name) -> bool) -> Option<Name> {
    let (names, mut clicked): (Vec<_>, _) = (index.names().collect(), None);
    ScrollArea::vertical().max_height(MENU_HEIGHT).show_rows(ui, FIELD, names.len(), |ui, rows| {
        for name in &names[rows] {
            let count = index.get(name).map_or(0, |named| members_of(named).count());
            let count =
                RichText::new(if count > 1 { format!("{count}") } else { String::new() }).small().weak();
            let line =
                Button::selectable(is_chosen(name), &***name).right_text(count).min_size([0.0, FIELD].into());
            if ui.add(line).accessible_name(&***name).clicked() {
                clicked = Some((*name).clone());
            }
        }
    });
    clicked
}

/// The value of a field that names things of the level. In a list, a click adds a name or takes it out.
pub fn selector_ui(ui: &mut Ui, row: &Row<'_>, document: &Document) -> Option<Change> {
    let (common, is_list) = (shared(row.values.iter()), row.kind == Kind::Selectors);
    let mut names: Vec<Name> = match common {
        Some(Value::Text(name)) => vec![name.clone()],
        other => other.and_then(FieldType::from_value).unwrap_or_default(),
    };
    let none = if row.kind == Kind::Filter { "everything" } else { "nothing" };
    let shown = match common {
        None => MIXED.into(),
        Some(_) if names.is_empty() => none.into(),
        Some(_) => names.join(", "),
    };
    let mut is_changed = false;
    dropdown_ui(ui, row.label, &shown, |ui| {
        if ui.selectable_label(shown == none, none).clicked() {
            (names, is_changed) = (Vec::new(), true);
        }
        if let Some(name) = names_menu_ui(ui, document.names(), |name| names.contains(name)) {
            let is_taken_out = is_list && names.contains(&name);
            names.retain(|other| is_list && *other != name);
            names.extend((!is_taken_out).then_some(name));
            is_changed = true;
        }
    });
    is_changed.then(|| Change::to(if is_list { names.to_value() } else { names.pop().to_value() }))
}

//! Ranges in the inspector: the menu on a number, the range under its field, and the list of them all.

use egui::{Align, Button, Layout, Popup, PopupAnchor, Response, RichText, SetOpenCommand, Ui};
use lucide_icons::Icon;

use super::apply;
use crate::document::Document;
use crate::editor::commands::{Commands, SolverCommand};
use crate::editor::widgets::{icon_clicked, icon_label, inline_number_ui, labelled_row};
use crate::runtime::level::{MAX_RANGES, Owner, StatementId, word_for};
use crate::runtime::syntax::{Kind, Name, counted};
use crate::ui::theme::Theme;
use crate::ui::{caption, fold, space_as_menu};

const SMALL_BUTTON: f32 = 18.0;
/// A larger selection is not offered ranges.
pub const MAX_VARIED: usize = 1000;

/// How a range writes each number of the field `key`.
pub fn words_of(key: &str, kind: Kind) -> Vec<Name> {
    match kind {
        Kind::Number(_) => vec![key.into()],
        Kind::Numbers(parts) => (0..parts.len()).map(|part| word_for(key, kind, Some(part))).collect(),
        _ => Vec::new(),
    }
}

/// Shows a row, whose numbers `owner` has by these `words`, with their ranges under it.
pub fn with_ranges<T>(
    ui: &mut Ui,
    document: &mut Document,
    owner: Option<&Owner>,
    words: &[Name],
    row_ui: impl FnOnce(&mut Ui) -> T,
) -> T {
    let Some(owner) = owner.filter(|_| !words.is_empty() && document.settings().rules.takes_moves()) else {
        return row_ui(ui);
    };
    let row = ui.scope(row_ui);
    under_row(ui, &row.response, document, owner, words);
    row.inner
}

/// The same, for a row that has been shown.
pub fn under_row(ui: &mut Ui, row: &Response, document: &mut Document, owner: &Owner, words: &[Name]) {
    menu_ui(ui, row, document, owner, words);
    for word in words {
        if let Some(id) = document.range_of(owner, word).map(|range| range.id) {
            let label = if words.len() == 1 { "varies".into() } else { format!("{} varies", part_of(word)) };
            labelled_row(
                ui,
                &format!("   {label}"),
                "The tuner may set it to anything between these",
                |ui, _| ends_ui(ui, document, id),
            );
        }
    }
}

fn part_of(word: &str) -> &str {
    word.rsplit('.').next().unwrap_or(word)
}

/// Opens at a right click anywhere on the row.
fn menu_ui(ui: &Ui, row: &Response, document: &mut Document, owner: &Owner, words: &[Name]) {
    let is_asked = ui.input(|input| input.pointer.secondary_clicked()) && ui.rect_contains_pointer(row.rect);
    let menu = Popup::menu(row)
        .anchor(PopupAnchor::PointerFixed)
        .open_memory(is_asked.then_some(SetOpenCommand::Bool(true)));
    menu.show(|ui| {
        space_as_menu(ui);
        let name = |word: &Name| if words.len() == 1 { "this".into() } else { part_of(word).to_owned() };
        for word in words {
            if let Some(id) = document.range_of(owner, word).map(|range| range.id) {
                if ui.button(format!("Keep {} fixed", name(word))).on_hover_text("Remove its range").clicked()
                {
                    document.edit("Remove range", |document| document.remove(id));
                }
            } else if ui
                .button(format!("Let {} vary", name(word)))
                .on_hover_text("Give it a range for the tuner and for variations")
                .clicked()
            {
                document.edit("Let it vary", |document| document.let_vary(owner, word));
            }
        }
        ui.separator();
        for word in words {
            if ui
                .button(format!("Sweep {}", name(word)))
                .on_hover_text("Plot the difficulty along its range")
                .clicked()
            {
                document.range_to_sweep =
                    document.edit("Let it vary", |document| document.let_vary(owner, word));
            }
        }
    });
}

fn ends_ui(ui: &mut Ui, document: &mut Document, id: StatementId) {
    let Some((range, live)) = document.range(id).cloned().zip(document.live_range(id)) else { return };
    let (quantity, name) =
        (live.variable.number.quantity.never_none().of(""), format!("{} {}", range.name, range.key));
    ui.push_id(id, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let width = ((ui.available_width() - SMALL_BUTTON - 12.0) / 2.0).min(80.0);
            for (end, word) in ["Least", "Most"].into_iter().enumerate() {
                let label = format!("{word} {name}");
                let change = inline_number_ui(ui, &label, quantity, range.ends[end], Some(width));
                apply(document, "the range", change, |document, patch| {
                    if let Some(value) = patch.and_then(|patch| patch.value.as_number()) {
                        document.set_range_end(id, end, value);
                    }
                });
            }
            remove_ui(ui, document, id, &name);
        })
    });
}

fn remove_ui(ui: &mut Ui, document: &mut Document, id: StatementId, name: &str) {
    if icon_clicked(ui, Icon::X, &format!("Remove the range of {name}"), "Remove the range", SMALL_BUTTON) {
        document.edit("Remove range", |document| document.remove(id));
    }
}

/// All of the level's, if it has any. Returns the one that the pointer is on.
pub fn list_ui(ui: &mut Ui, document: &mut Document) -> Option<StatementId> {
    let ranges: Vec<_> = document
        .level()
        .ranges()
        .take(MAX_RANGES + 1)
        .map(|(id, range)| (id, format!("{} {}", range.name, range.key)))
        .collect();
    let mut pointed = None;
    if ranges.is_empty() {
        return None;
    }
    fold(ui, "Ranges", &counted(ranges.len(), "range"), true, |ui| {
        for (id, name) in ranges {
            let row = ui.scope(|ui| {
                labelled_row(ui, name.trim_start_matches("level "), &name, |ui, _| {
                    match document.live_range(id) {
                        Some(_) => ends_ui(ui, document, id),
                        None => {
                            ui.label(RichText::new("Not in use").color(Theme::of(ui).error))
                                .on_hover_text("Problems says why");
                            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                                remove_ui(ui, document, id, &name)
                            });
                        }
                    }
                });
            });
            pointed = pointed.or(ui.rect_contains_pointer(row.response.rect).then_some(id));
        }
        caption(ui, "The tuner changes only these.");
        let info = SolverCommand::MakeVariations.info();
        if ui.add(Button::new(icon_label(info.icon, info.name))).accessible_name(info.name).clicked() {
            Commands::post(ui, SolverCommand::MakeVariations);
        }
    });
    ui.add_space(8.0);
    pointed
}

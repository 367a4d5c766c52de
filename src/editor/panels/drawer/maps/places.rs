//! Chooses the piece whose map lies over the level.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use crate::analysis::{Names, Sheet, percent, spelled};
use crate::playback::words::capitalised;
use crate::playtests::LevelReport;
use crate::runtime::level::Move;
use crate::runtime::syntax::number;
use crate::ui::{list_row, scale_ui};

/// Returns a win with a piece, if that is to be watched.
pub(super) fn show(
    ui: &mut Ui,
    sheets: &[&Sheet],
    chosen: &mut usize,
    names: Names<'_>,
    testers: Option<&LevelReport>,
) -> Option<Vec<Move>> {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        scale_ui(ui, "Far off", "Wins");
    });
    let mut watched = None;
    ScrollArea::vertical().id_salt("pieces").auto_shrink(false).show(ui, |ui| {
        for (index, sheet) in sheets.iter().enumerate() {
            let name = capitalised(&sheet.target.map(|piece| names.of_part(piece)).unwrap_or_default());
            let wins: Vec<_> =
                sheet.results().filter(|(_, result)| result.is_won).map(|(cell, _)| cell).collect();
            let share = match wins.len() as f64 / sheet.results().count().max(1) as f64 {
                0.0 => "wins nowhere".into(),
                ..0.01 => "wins in under 1% of places".into(),
                share => format!("wins in {} of places", percent(share)),
            };
            let row = list_row(ui, &format!("Map of {name}"), index == *chosen, |ui, _| {
                let sure = wins.iter().filter(|cell| sheet.result(**cell).is_some()).collect::<Vec<_>>();
                if let Some(cell) = sure.get(sure.len() / 2)
                    && ui.small_button("Watch").accessible_name(format!("Watch a win with {name}")).clicked()
                {
                    watched = Some(sheet.plan_at(**cell));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(format!("{name} {share}")).truncate().selectable(false))
                });
            });
            if row.clicked() {
                *chosen = index;
            }
        }
        ui.add_space(4.0);
        ui.label(RichText::new(note_on(sheets[*chosen], testers)).small().weak());
    });
    watched
}

fn note_on(sheet: &Sheet, testers: Option<&LevelReport>) -> String {
    let mut note = "The canvas shows where its middle can go".to_owned();
    if let Move::Place { rotation: Some(rotation), .. } = sheet.varied() {
        note += &format!(", turned to {}°", number::format(*rotation));
    }
    let others = sheet.others().concat();
    if !others.is_empty() {
        note += &format!(", along with {}", spelled(&others).join(" "));
    }
    let has_testers = testers.is_some_and(|report| report.figures.attempts > 0);
    note + if has_testers { ". Dots are testers' places, white for a win." } else { "." }
}

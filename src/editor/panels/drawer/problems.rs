use eframe::egui::{Align, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::theme::{FIELD, Theme};
use crate::editor::widgets::{icon_text, list_row};
use crate::editor::workspace::Tab;
use crate::project::Project;

pub fn show(ui: &mut Ui, tab: &mut Tab, project: &Project) {
    let findings = tab.findings(project).to_vec();
    if findings.is_empty() {
        ui.weak("Nothing is wrong with this level.");
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, FIELD, findings.len(), |ui, visible| {
        for finding in &findings[visible] {
            let (problem, theme) = (&finding.problem, Theme::of(ui));
            let row = list_row(ui, &problem.message, false, |ui, _| {
                let (icon, color) = if problem.is_error() {
                    (Icon::CircleX, theme.error)
                } else {
                    (Icon::TriangleAlert, theme.warning)
                };
                ui.label(icon_text(icon).size(14.0).color(color));
                ui.weak(problem.line.map(|line| format!("Line {line}")).unwrap_or_default());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(id) = finding.subject.filter(|_| problem.is_error())
                        && ui.small_button("Delete the line").clicked()
                    {
                        tab.document.edit("Delete a line", |document| document.remove(id));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(&problem.message));
                });
            });
            if row.clicked() {
                tab.document.select(finding.subject);
                tab.reveal(tab.document.selection_bounds());
            }
        }
    });
}

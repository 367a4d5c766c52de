use egui::{Align, Button, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::workspace::Tab;
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{icon_text, list_row};

/// A click selects the culprit, and a button makes the obvious mend.
pub fn show(ui: &mut Ui, tab: &mut Tab) {
    let (count, is_current) =
        (tab.insight.issues().count(), tab.insight.review.current(&tab.document).is_some());
    if count == 0 {
        ui.weak(if is_current { "Nothing is wrong with this level." } else { "Checking…" });
    }
    let mut chosen = None;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, FIELD, count, |ui, visible| {
        for issue in tab.insight.issues().skip(visible.start).take(visible.len()) {
            let (problem, theme) = (&issue.problem, Theme::of(ui));
            let is_selected = issue.subject.is_some_and(|id| tab.document.selection().contains(&id));
            let row = list_row(ui, &problem.message, is_selected, |ui, _| {
                let (icon, color) = if problem.is_error() {
                    (Icon::CircleX, theme.error)
                } else {
                    (Icon::TriangleAlert, theme.warning)
                };
                ui.label(icon_text(icon).size(14.0).color(color));
                problem.line.inspect(|line| _ = ui.weak(format!("Line {line}")));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(mend) = issue.mend.filter(|mend| {
                        ui.add_enabled(is_current, Button::new(mend.label()).small()).clicked()
                    }) {
                        chosen = Some((issue.subject, Some(mend)));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.label(problem.message.replace('`', ""))
                    });
                });
            });
            chosen = chosen.or(row.clicked().then_some((issue.subject, None)));
        }
    });
    match chosen {
        Some((subject, Some(mend))) => tab.document.mend(mend, subject),
        Some((subject, None)) => {
            tab.document.commit();
            tab.document.select(subject);
            tab.reveal(tab.document.selection_bounds());
        }
        None => {}
    }
}

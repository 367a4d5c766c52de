use egui::{Align, Button, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::document::label_of_fix;
use crate::editor::commands::{ArrangeCommand, Commands, Request};
use crate::editor::workspace::Tab;
use crate::runtime::level::QuickFix;
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{icon_text, list_row};

/// A click selects the culprit, and a button makes the obvious fix.
pub fn show(ui: &mut Ui, tab: &mut Tab, commands: &mut Commands) {
    let (count, is_current) =
        (tab.analysis.diagnostics().count(), tab.analysis.review.current(&tab.document).is_some());
    if count == 0 {
        ui.weak(if is_current {
            "Nothing is wrong with this level."
        } else if tab.analysis.review.is_cancelled() {
            "The check was cancelled. It starts again with the next edit."
        } else {
            "Checking…"
        });
    }
    let mut chosen = None;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, FIELD, count, |ui, visible| {
        for diagnostic in tab.analysis.diagnostics().skip(visible.start).take(visible.len()) {
            let (problem, theme) = (&diagnostic.problem, Theme::of(ui));
            let is_selected = diagnostic.subject.is_some_and(|id| tab.document.selection().contains(&id));
            let row = list_row(ui, &problem.message, is_selected, |ui, _| {
                let (icon, color) = if problem.is_error() {
                    (Icon::CircleX, theme.error)
                } else {
                    (Icon::TriangleAlert, theme.warning)
                };
                ui.label(icon_text(icon).size(14.0).color(color));
                if let Some(line) = problem.line {
                    ui.weak(format!("Line {line}"));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(fix) = diagnostic.fix
                        && ui.add_enabled(is_current, Button::new(label_of_fix(fix)).small()).clicked()
                    {
                        chosen = Some((diagnostic.subject, Some(fix)));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.label(problem.message.replace('`', ""))
                    });
                });
            });
            chosen = chosen.or(row.clicked().then_some((diagnostic.subject, None)));
        }
    });
    match chosen {
        // The command says what it knocks down.
        Some((_, Some(QuickFix::Settle))) => commands.send(ArrangeCommand::Settle),
        Some((_, Some(QuickFix::FollowMovedPictures))) => commands.queue.push(Request::FollowMovedPictures),
        Some((subject, Some(fix))) => tab.document.fix(fix, subject),
        Some((subject, None)) => {
            tab.document.commit();
            tab.document.select(subject);
            tab.reveal_selection();
        }
        None => {}
    }
}

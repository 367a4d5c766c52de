use eframe::egui::{Align, Button, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::commands::{Command, Commands};
use crate::editor::theme::Theme;
use crate::editor::widgets::icon_text;
use crate::editor::workspace::Workspace;
use crate::notation::counted;

pub struct StatusBar<'a> {
    pub hint: &'a str,
    pub workspace: &'a mut Workspace,
    pub commands: &'a mut Commands,
}

impl StatusBar<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if self.commands.is_enabled(Command::Problems) {
                self.verdicts_ui(ui);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(4.0);
                ui.add(Label::new(RichText::new(self.hint).weak()).truncate());
            });
        });
    }

    fn verdicts_ui(&mut self, ui: &mut Ui) {
        let (theme, (tab, open)) = (Theme::of(ui), self.workspace.tab_and_project());
        let findings = tab.findings(&open.project);
        let (icon, color, text) = match findings.len() {
            0 => (Icon::Check, theme.good, "No problems".into()),
            count if findings.iter().any(|finding| finding.problem.is_error()) => {
                (Icon::CircleX, theme.error, counted(count, "problem"))
            }
            count => (Icon::TriangleAlert, theme.warning, counted(count, "problem")),
        };
        let label = (icon_text(icon).size(14.0).color(color), text);
        self.commands.button_ui(ui, Command::Problems, Button::new(label).frame_when_inactive(false));
        ui.weak(counted(tab.document.placement().count(), "object"));
        if let Some(at) = tab.pointer_at {
            ui.weak(format!("{:.0}, {:.0}  ", at.x, at.y));
        }
    }
}

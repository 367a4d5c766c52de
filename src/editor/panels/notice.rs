//! The strip of messages over the canvas.

use egui::{Align2, Frame, Label, Margin, Rect, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::commands::{Commands, Request};
use crate::editor::widgets::icon_clicked;
use crate::editor::workspace::{Notices, Tone};
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{floating, icon_text};

pub fn notice_ui(ui: &Ui, canvas: Rect, notices: &mut Notices, commands: &mut Commands) {
    let Some(notice) = notices.newest().cloned() else { return };
    let theme = Theme::of(ui);
    let (icon, color) = match notice.tone {
        Tone::Tip => (Icon::Lightbulb, theme.muted),
        Tone::Warning => (Icon::TriangleAlert, theme.warning),
        Tone::Error => (Icon::CircleX, theme.error),
    };
    let edge = if notice.tone == Tone::Tip { theme.hover } else { color };
    let margin = Margin::symmetric(12, 6);
    let frame = Frame::new().fill(theme.panel).stroke((1.0, edge)).corner_radius(8).inner_margin(margin);
    floating(ui, "notice", (Align2::CENTER_TOP, canvas.center_top() + vec2(0.0, 52.0)), frame, |ui| {
        ui.set_max_width((canvas.width() - 48.0).clamp(120.0, 760.0));
        ui.horizontal(|ui| {
            ui.label(icon_text(icon).color(color));
            ui.scope(|ui| {
                ui.set_max_width((ui.available_width() - FIELD - 8.0).max(40.0));
                ui.add(Label::new(&notice.text).wrap());
            });
            if icon_clicked(ui, Icon::X, "Dismiss", "Dismiss", FIELD) {
                notices.withdraw(notice.topic);
            }
        });
        if !notice.actions.is_empty() {
            ui.horizontal(|ui| {
                ui.add_space(24.0);
                for action in notice.actions {
                    if ui.button(action.label()).clicked() {
                        commands.queue.push(Request::NoticeAction(action));
                    }
                }
            });
        }
    });
}

use egui::{RichText, Ui};
use lucide_icons::Icon;

use crate::ui::{icon_button, icon_text};

/// Shows an icon button that is no switch. `name` is what a screen reader says.
pub fn icon_clicked(ui: &mut Ui, icon: Icon, name: &str, tooltip: &str, side: f32) -> bool {
    icon_button(ui, icon, name, false, side).on_hover_text(tooltip).clicked()
}

/// The contents of a button that has an icon before its words.
pub fn icon_label(icon: Icon, text: &str) -> (RichText, &str) {
    (icon_text(icon).size(14.0), text)
}

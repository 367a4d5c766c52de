//! The log of a run. A click goes to that moment and selects that body.

use egui::{Color32, ScrollArea, Ui};
use lucide_icons::Icon;

use super::jump::Jump;
use crate::playback::{Happening, Timeline};
use crate::runtime::physics::STEP_SECONDS;
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{icon_text, list_row};

pub fn seconds_at(step: u32) -> String {
    format!("{:.2} s", f64::from(step) * STEP_SECONDS)
}

pub fn sign_of(happening: &Happening, theme: &Theme) -> (Icon, Color32) {
    match happening {
        Happening::Shot(_) => (Icon::Send, theme.good),
        Happening::Tap => (Icon::Pointer, theme.good),
        Happening::Broke(_) => (Icon::Unlink, theme.error),
        Happening::Collected { .. } => (Icon::Star, theme.warning),
        Happening::Hit(_) => (Icon::Zap, theme.muted),
        Happening::Destroyed(_) => (Icon::X, theme.error),
        Happening::TimedOut(_) => (Icon::Timer, theme.warning),
    }
}

pub fn show(ui: &mut Ui, timeline: &Timeline) -> Option<Jump> {
    let (chronicle, mut jump) = (timeline.chronicle(), None);
    if chronicle.log.is_empty() {
        ui.weak("Shots, hits and what they destroy appear here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_rows(
        ui,
        FIELD,
        chronicle.log.len(),
        |ui, visible| {
            for (step, happening) in &chronicle.log[visible] {
                let text = chronicle.describe(happening);
                let row = list_row(ui, &text, *step == timeline.cursor(), |ui, _| {
                    let (icon, color) = sign_of(happening, Theme::of(ui));
                    ui.multiply_opacity(if *step > timeline.cursor() { 0.5 } else { 1.0 });
                    ui.weak(seconds_at(*step));
                    ui.label(icon_text(icon).size(13.0).color(color));
                    ui.label(&text);
                });
                jump = jump.or(row
                    .clicked()
                    .then(|| Jump { step: Some(*step), body: chronicle.subject_of(happening) }));
            }
        },
    );
    jump
}

//! The log of a run. A click goes to that moment and selects that body.

use egui::{Color32, ScrollArea, Ui};
use lucide_icons::Icon;

use super::jump::Jump;
use crate::playback::{LogEntry, Timeline};
use crate::runtime::physics::STEP_SECONDS;
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{icon_text, list_row};

pub fn seconds_at(step: u32) -> String {
    format!("{:.2} s", f64::from(step) * STEP_SECONDS)
}

pub fn sign_of(entry: &LogEntry, theme: &Theme) -> (Icon, Color32) {
    match entry {
        LogEntry::Shot(_) => (Icon::Send, theme.good),
        LogEntry::Go => (Icon::Play, theme.good),
        LogEntry::Refused(_) => (Icon::Ban, theme.error),
        LogEntry::Fired { .. } => (Icon::ToggleRight, theme.warning),
        LogEntry::Ended(..) => (Icon::Flag, theme.text),
        LogEntry::Tap | LogEntry::Move(..) | LogEntry::PutBack(_) => (Icon::Pointer, theme.good),
        LogEntry::Broke(_) => (Icon::Unlink, theme.error),
        LogEntry::Collected { .. } => (Icon::Star, theme.warning),
        LogEntry::Hit(..) => (Icon::Zap, theme.muted),
        LogEntry::Destroyed(..) => (Icon::X, theme.error),
        LogEntry::TimedOut(_) => (Icon::Timer, theme.warning),
    }
}

pub fn show(ui: &mut Ui, timeline: &Timeline) -> Option<Jump> {
    let (run_log, mut jump) = (timeline.run_log(), None);
    if run_log.entries.is_empty() {
        ui.weak("Shots, hits and what they destroy appear here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, FIELD, run_log.entries.len(), |ui, visible| {
        for (step, entry) in &run_log.entries[visible] {
            let text = run_log.describe(entry);
            let row = list_row(ui, &text, *step == timeline.cursor(), |ui, _| {
                let (icon, color) = sign_of(entry, Theme::of(ui));
                ui.multiply_opacity(if *step > timeline.cursor() { 0.5 } else { 1.0 });
                ui.weak(seconds_at(*step));
                ui.label(icon_text(icon).size(13.0).color(color));
                ui.label(&text);
            });
            jump =
                jump.or(row.clicked().then(|| Jump { step: Some(*step), body: run_log.subject_of(entry) }));
        }
    });
    jump
}

//! The log of a run. A click goes to that moment and selects that body.

use egui::{Color32, ScrollArea, Ui};
use lucide_icons::Icon;

use super::jump::Jump;
use crate::playback::LogEntry;
use crate::player::Session;
use crate::runtime::game::{Action, EntityId, World};
use crate::runtime::level::RuleKind;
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
        LogEntry::Move(Action::Place(..), _) => (Icon::ArrowDownToDot, theme.good),
        LogEntry::Move(Action::Cut(_), _) => (Icon::Scissors, theme.good),
        LogEntry::PutBack(_) => (Icon::Undo2, theme.muted),
        LogEntry::Ability | LogEntry::Move(..) => (Icon::Pointer, theme.good),
        LogEntry::Broke(_) => (Icon::Unlink, theme.error),
        LogEntry::Collected { .. } => (Icon::Star, theme.warning),
        LogEntry::Hit(..) => (Icon::Zap, theme.muted),
        LogEntry::Destroyed(..) => (Icon::X, theme.error),
        LogEntry::TimedOut(_) => (Icon::Timer, theme.warning),
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) -> Option<Jump> {
    let (timeline, run_log, mut clicked) = (&session.timeline, session.timeline.run_log(), None);
    if run_log.entries.is_empty() {
        ui.weak("Moves, switches, hits and what they destroy appear here.");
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
            if row.clicked() {
                clicked = Some((*step, entry.clone()));
            }
        }
    });
    let (step, entry) = clicked?;
    // A move is made just before its step, so a placed piece is there only after that.
    let step = step + u32::from(matches!(entry, LogEntry::Move(Action::Place(..), _)));
    session.go_to(step);
    let body =
        session.timeline.run_log().subject_of(&entry).or_else(|| subject_in(session.game().world(), &entry));
    Some(Jump { step: Some(step), body })
}

/// The body to select for an entry that names none itself, in the world as it was then.
fn subject_in(world: &World, entry: &LogEntry) -> Option<EntityId> {
    let index = match *entry {
        LogEntry::Move(Action::Cut(joint), _) => {
            return world.joint(joint)?.entity_ids.into_iter().flatten().next();
        }
        LogEntry::Move(Action::Place(piece, _), _) => {
            let mut living = world.living();
            return Some(
                living.find(|(entity, _)| entity.origin == Some(world.tray()[piece].origin))?.1.entity_id(),
            );
        }
        LogEntry::Fired { rule, .. } | LogEntry::Ended(_, _, Some(rule)) => rule,
        LogEntry::Ended(..) => {
            let wins = || world.conditions().of_kind(RuleKind::Win);
            wins().find(|index| !world.conditions().holds(*index)).or(wins().next())?
        }
        _ => return None,
    };
    let rule = &world.conditions().rules()[index];
    let subjects = rule.subjects.map(|group| world.groups().get(group));
    let named =
        subjects.into_iter().flat_map(|group| group.living.iter().chain(&group.destroyed).chain(&group.out));
    let acted_on = || {
        let name = rule.rule.target()?;
        Some(world.living().find(|(entity, _)| entity.spec.answers_to(name))?.1.entity_id())
    };
    world.meeting(index).into_iter().chain(named.copied()).find_map(|thing| thing.object()).or_else(acted_on)
}

//! Asking for a difficulty, and choosing among the changes that reach it.

use egui::{Align, Label, Layout, ProgressBar, RichText, ScrollArea, Slider, Ui, vec2};

use crate::analysis::{MAX_TRIES, Target, Tuned};
use crate::editor::commands::{Commands, SolverCommand};
use crate::editor::widgets::choice_ui;
use crate::editor::workspace::Tab;
use crate::project::Project;
use crate::runtime::syntax::counted;
use crate::ui::list_row;
use crate::ui::theme::{FIELD, Theme};

const KINDS: [&str; 2] = ["Difficulty", "Tries"];

pub fn show(ui: &mut Ui, tab: &mut Tab, project: &Project, commands: &mut Commands) {
    let (theme, tuning) = (Theme::of(ui), &mut tab.analysis.tuning);
    ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
    ui.horizontal(|ui| {
        let is_idle = !tuning.is_running();
        ui.add_enabled_ui(is_idle, |ui| target_ui(ui, &mut tuning.target));
        if tuning.is_running() {
            if ui.button("Cancel").clicked() {
                tuning.cancel();
            }
            let progress = tuning.result.as_ref().map_or(0.02, |tuned| tuned.progress as f32);
            ui.add(ProgressBar::new(progress).corner_radius(4).desired_height(8.0));
        } else {
            commands.labelled_ui(ui, SolverCommand::Tune, "Tune");
            ui.add(
                Label::new(
                    RichText::new(match (tab.document.ranges().len(), tab.document.selection().len()) {
                        (0, 0) => "With no ranges, it changes whatever is not locked".into(),
                        (0, count) => format!("Changes only the {} selected", counted(count, "object")),
                        (count, _) => format!("Changes only its {}", counted(count, "range")),
                    })
                    .weak(),
                )
                .truncate(),
            );
        }
    });
    super::reasons::audience_ui(ui, project);
    let Some(tuned) = &tuning.result else {
        ui.weak(if tuning.is_running() {
            "Rating the level as it is…"
        } else {
            "Set how many of the players should lose, and Topple looks for small changes that do it."
        });
        return;
    };
    let (is_good, verdict) = verdict_of(tuned, tuning.is_running());
    ui.colored_label(if is_good { theme.text } else { theme.warning }, verdict);
    let mut accepted = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, suggestion) in tuned.suggestions.iter().enumerate() {
            let text = format!("{}: {}", tuned.target.figure(suggestion.losing), suggestion.words);
            let row = list_row(ui, &format!("Suggestion {}", index + 1), false, |ui, _| {
                if ui.button("Accept").accessible_name(format!("Accept suggestion {}", index + 1)).clicked() {
                    accepted = Some(suggestion);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(text));
            });
            tuning.hovered = tuning.hovered.or(row.contains_pointer().then_some(index));
        }
    });
    if let Some(suggestion) = accepted {
        tab.tool.cancel(&mut tab.document);
        tab.document.take_variant(&format!("Tune: {}", suggestion.words), &suggestion.level);
    }
}

fn target_ui(ui: &mut Ui, target: &mut Target) {
    ui.visuals_mut().widgets.inactive.bg_fill = Theme::of(ui).hover;
    let current = KINDS[usize::from(target.tries > 1)];
    match ui
        .allocate_ui(vec2(92.0, FIELD), |ui| choice_ui(ui, "Kind of target", Some(current), KINDS.into()))
        .inner
    {
        Some(kind) if kind == current => {}
        Some(kind) => *target = if kind == KINDS[0] { Target::difficulty(0.5) } else { Target::tries(3) },
        None => {}
    }
    let (slider, name, tip) = match target.tries {
        1 => (
            Slider::new(&mut target.losing, 0.0..=1.0).step_by(0.01).fixed_decimals(2),
            "Target difficulty",
            "The share of players who should lose at their first try",
        ),
        _ => (
            Slider::new(&mut target.tries, 2..=MAX_TRIES),
            "Target tries",
            "Half the players should win within so many",
        ),
    };
    ui.add(slider.trailing_fill(true)).accessible_name(name).on_hover_text(tip);
}

/// Also whether that is good news.
fn verdict_of(tuned: &Tuned, is_running: bool) -> (bool, String) {
    let (is_good, rest) = match tuned.suggestions.len() {
        0 if is_running && !tuned.is_there_already() => (true, "Trying changes…".into()),
        0 if tuned.progress < 1.0 && !tuned.is_there_already() => (false, "The search was cancelled.".into()),
        _ => (tuned.is_reached(), tuned.verdict()),
    };
    (is_good, format!("{} {rest}", tuned.now("")))
}

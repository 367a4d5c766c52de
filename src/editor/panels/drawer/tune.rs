//! Asking for a difficulty, and choosing among the changes that reach it.

use egui::{Align, Layout, ProgressBar, ScrollArea, Slider, Ui, vec2};

use crate::analysis::{TOLERANCE, Tuned};
use crate::editor::commands::{Commands, SolverCommand};
use crate::editor::workspace::Tab;
use crate::project::Project;
use crate::runtime::syntax::counted;
use crate::ui::list_row;
use crate::ui::theme::Theme;

pub fn show(ui: &mut Ui, tab: &mut Tab, project: &Project, commands: &mut Commands) {
    let (theme, tuning) = (Theme::of(ui), &mut tab.analysis.tuning);
    ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
    ui.horizontal(|ui| {
        ui.label("Target");
        ui.visuals_mut().widgets.inactive.bg_fill = theme.hover;
        let is_idle = !tuning.is_running();
        let slider =
            Slider::new(&mut tuning.target, 0.0..=1.0).step_by(0.01).fixed_decimals(2).trailing_fill(true);
        ui.add_enabled(is_idle, slider)
            .accessible_name("Target difficulty")
            .on_hover_text("The share of players who should lose at their first try");
        if tuning.is_running() {
            if ui.button("Cancel").clicked() {
                tuning.cancel();
            }
            let progress = tuning.result.as_ref().map_or(0.02, |tuned| tuned.progress as f32);
            ui.add(ProgressBar::new(progress).corner_radius(4).desired_height(8.0));
        } else {
            commands.labelled_ui(ui, SolverCommand::Tune, "Tune");
            ui.weak(match tab.document.selection().len() {
                0 => "Changes the birds, and whatever is not locked".into(),
                count => format!("Changes only the {} selected", counted(count, "object")),
            });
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
            let text = format!("{}: {:.2}", suggestion.words, suggestion.rating.difficulty.value);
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

/// Also whether that is good news.
fn verdict_of(tuned: &Tuned, is_running: bool) -> (bool, String) {
    let (now, target) = (tuned.rating.difficulty.value, tuned.target);
    let (is_good, rest) = match tuned.suggestions.len() {
        _ if tuned.is_there_already() => (true, format!("That is within {TOLERANCE} of {target:.2}.")),
        0 if is_running => (true, "Trying changes…".into()),
        0 if tuned.progress < 1.0 => (false, "The search was cancelled.".into()),
        0 => (
            false,
            format!("No change was found that comes nearer to {target:.2}, stands and has a forgiving win."),
        ),
        _ if tuned.is_reached() => {
            (true, format!("Each of these reaches {target:.2}. Point at one to see it."))
        }
        _ => (false, format!("No change comes within {TOLERANCE} of {target:.2}. This is the nearest.")),
    };
    (is_good, format!("The level is at {now:.2}. {rest}"))
}

//! What the solver makes of the level.

use egui::{ProgressBar, RichText, Ui};

use crate::analysis::{DEFAULT_BUDGET, Names, counted_moves, spelled};
use crate::editor::commands::{Commands, SolverCommand};
use crate::editor::workspace::Tab;
use crate::ui::theme::Theme;

const MAX_UNREACHED_NAMED: usize = 5;

pub fn show(ui: &mut Ui, tab: &Tab, names: Names<'_>, commands: &mut Commands) {
    let (answer, theme) = (&tab.analysis.solved, Theme::of(ui));
    ui.horizontal(|ui| {
        if !answer.is_running() && tab.analysis.mapped.is_running() && answer.value.is_none() {
            commands.labelled_ui(ui, SolverCommand::Solve, "Solve");
            commands.labelled_ui(ui, SolverCommand::CancelSolving, "Cancel");
        } else if answer.is_running() {
            commands.labelled_ui(ui, SolverCommand::CancelSolving, "Cancel");
            let tries = answer.trials_so_far().min(DEFAULT_BUDGET);
            let bar = ProgressBar::new(tries as f32 / DEFAULT_BUDGET as f32).corner_radius(4);
            ui.add(bar.text(RichText::new(format!("Searching, {tries} tries")).color(theme.text)));
        } else {
            commands.labelled_ui(ui, SolverCommand::Solve, "Solve");
            commands.labelled_ui(ui, SolverCommand::WatchSolution, "Watch");
            commands.labelled_ui(ui, SolverCommand::StoreSolution, "Store");
            commands.labelled_ui(ui, SolverCommand::StoreStars, "Store stars");
        }
    });
    if answer.has_failed() {
        ui.colored_label(theme.error, "The search stopped on an internal error.");
    }
    let Some(solved) = &answer.value else { return };
    ui.set_opacity(if answer.current(&tab.document).is_some() { 1.0 } else { 0.45 });
    ui.add_space(2.0);
    let solution = &solved.solution;
    let moves = spelled(&solution.moves).join("  ");
    if solution.solved {
        let forgives =
            solution.tolerance.words().map(|slips| format!(", forgives {slips}")).unwrap_or_default();
        let (color, note) = if solution.is_narrow {
            (theme.warning, ". Every win found is this narrow")
        } else {
            (theme.good, "")
        };
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(color, format!("Won with {}{forgives}{note}", counted_moves(&solution.moves)));
            ui.weak(&moves).on_hover_text(format!("Scores {}", solution.score));
        });
        if !solution.narrower.is_empty() {
            ui.weak(format!("A narrower win takes {}", counted_moves(&solution.narrower)))
                .on_hover_text(spelled(&solution.narrower).join("  "));
        }
    } else {
        ui.colored_label(theme.warning, format!("No solution found in {} tries", solution.tries));
        if let Some(shortfall) = solution.shortfall.as_ref().filter(|_| !moves.is_empty()) {
            ui.weak(format!("The best attempt, {moves}, {shortfall}"));
        }
        for part in solution.unreached.iter().take(MAX_UNREACHED_NAMED) {
            ui.weak(format!("Nothing reached {}", names.with_line(*part)));
        }
    }
}

use egui::{Align, Button, Color32, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::Rating;
use crate::editor::commands::{Command, Commands, SolverCommand, ViewCommand};
use crate::editor::workspace::Workspace;
use crate::runtime::syntax::counted;
use crate::ui::theme::Theme;
use crate::ui::{OverlayCommand, Overlays, icon_text};

pub struct StatusBar<'a> {
    pub hint: &'a str,
    pub overlays: Overlays,
    pub workspace: &'a Workspace,
    pub commands: &'a mut Commands,
}

impl StatusBar<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if self.commands.is_enabled(ViewCommand::Problems) {
                self.verdicts_ui(ui);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if self.commands.is_enabled(OverlayCommand::DebugView) {
                    self.overlays.legend_ui(ui);
                }
                ui.add(Label::new(RichText::new(self.hint).weak()).truncate());
            });
        });
    }

    /// Laid out from the right. Each opens the drawer, and dims while it is out of date.
    fn verdicts_ui(&mut self, ui: &mut Ui) {
        let (theme, tab) = (Theme::of(ui), self.workspace.tab());
        let (analysis, document) = (&tab.analysis, &tab.document);
        let mut verdict = |ui: &mut Ui,
                           command: Command,
                           is_current: bool,
                           (icon, color, text): (Icon, Color32, String)| {
            let dim = |color: Color32| color.gamma_multiply(if is_current { 1.0 } else { 0.45 });
            let button = Button::new((
                icon_text(icon).size(14.0).color(dim(color)),
                RichText::new(&text).color(dim(theme.text)),
            ));
            if ui
                .add(button.frame_when_inactive(false))
                .accessible_name(text)
                .on_hover_text(command.info().help)
                .clicked()
            {
                self.commands.send(command);
            }
        };
        let (good, bad) = (
            |text: String| (Icon::Check, theme.good, text),
            |text: String| (Icon::TriangleAlert, theme.warning, text),
        );
        ui.spacing_mut().item_spacing.x = 0.0;
        let is_solved = analysis.solved.current(document).is_some();
        if let Some(Rating { difficulty, .. }) = &analysis.rated.value {
            let text = format!(
                "Difficulty {:.2} ± {:.2}{}",
                difficulty.value,
                difficulty.margin(),
                if self.workspace.project().project.fitted_skill.is_some() { ", fitted" } else { "" }
            );
            verdict(
                ui,
                ViewCommand::Shots.into(),
                analysis.rated.current(document).is_some(),
                (Icon::Gauge, theme.muted, text),
            );
        }
        match &analysis.solved.value {
            Some(solved) => {
                let won =
                    format!("Won in {} of {}", solved.solution.shots.len(), document.level().birds().0.len());
                verdict(
                    ui,
                    ViewCommand::Shots.into(),
                    is_solved,
                    if solved.solution.solved && solved.solution.shots.is_empty() {
                        bad("Wins itself".into())
                    } else if solved.is_final && solved.solution.is_narrow() {
                        bad(format!("{won}, narrowly"))
                    } else if solved.solution.solved {
                        good(won)
                    } else {
                        bad("No solution found".into())
                    },
                );
            }
            None if analysis.solved.is_running() => verdict(
                ui,
                ViewCommand::Shots.into(),
                false,
                (Icon::Hourglass, theme.muted, "Solving…".into()),
            ),
            None if analysis.can_be_shot_at(document) => verdict(
                ui,
                SolverCommand::Solve.into(),
                true,
                (Icon::Sparkles, theme.muted, "Find a win".into()),
            ),
            None => {}
        }
        let is_reviewed = analysis.review.current(document).is_some();
        if let Some(review) = &analysis.review.value {
            if let Some(stability) = &review.stability {
                verdict(
                    ui,
                    ViewCommand::Problems.into(),
                    analysis.knows_stability(document),
                    if stability.is_stable() { good("Stands".into()) } else { bad("Does not stand".into()) },
                );
            }
            let problems = match analysis.diagnostics().count() {
                0 => good("No problems".into()),
                count if review.stability.is_none() => {
                    (Icon::CircleX, theme.error, counted(count, "problem"))
                }
                count => bad(counted(count, "problem")),
            };
            verdict(ui, ViewCommand::Problems.into(), is_reviewed, problems);
        }
        if let Some(at) = tab.pointer_at {
            ui.weak(format!("  {:.0}, {:.0}    ", at.x, at.y));
        }
    }
}

use egui::{Align, Button, Color32, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::{MoveKind, counted_moves};
use crate::editor::commands::{Command, Commands, SolverCommand, ViewCommand};
use crate::editor::workspace::Workspace;
use crate::runtime::syntax::counted;
use crate::ui::theme::Theme;
use crate::ui::{OverlayCommand, Overlays, icon_text};

/// A verdict's icon, that icon's colour, and its words.
type Badge = (Icon, Color32, String);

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
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut verdict = |command: Command, is_current: bool, (icon, color, text): Badge| {
            let dim = |color: Color32| color.gamma_multiply(if is_current { 1.0 } else { 0.45 });
            let icon = icon_text(icon).size(14.0).color(dim(color));
            let button = Button::new((icon, RichText::new(&text).color(dim(theme.text))));
            let button = ui.add(button.frame_when_inactive(false)).accessible_name(text);
            if button.on_hover_text(command.info().help).clicked() {
                self.commands.send(command);
            }
        };
        let good = |text: &str| (Icon::Check, theme.good, text.to_owned());
        let bad = |text: &str| (Icon::TriangleAlert, theme.warning, text.to_owned());
        let plain = |icon: Icon, text: &str| (icon, theme.muted, text.to_owned());
        let (shots, problems) = (ViewCommand::Shots.into(), ViewCommand::Problems.into());
        if let Some(rating) = &analysis.rated.value {
            let fitted =
                if self.workspace.project().project.fitted_skill.is_some() { ", fitted" } else { "" };
            let text = rating.headline(tab.playtests.first_tries()) + fitted;
            verdict(shots, analysis.rated.current(document).is_some(), plain(Icon::Gauge, &text));
        }
        if let Some(solved) = &analysis.solved.value {
            let solution = &solved.solution;
            let won = match &analysis.review.value {
                Some(review) if review.moves == [MoveKind::Shot] => {
                    format!("Won in {} of {}", solution.moves.len(), document.level().birds().0.len())
                }
                _ => format!("Won with {}", counted_moves(&solution.moves)),
            };
            let badge = if solution.solved && solution.moves.is_empty() {
                bad("Wins itself")
            } else if solution.is_narrow {
                bad(&format!("{won}, narrowly"))
            } else if solution.solved {
                good(&won)
            } else {
                bad("No solution found")
            };
            verdict(shots, analysis.solved.current(document).is_some(), badge);
        } else if analysis.solved.is_running() {
            verdict(shots, false, plain(Icon::Hourglass, "Solving…"));
        } else if analysis.can_be_played(document) {
            verdict(SolverCommand::Solve.into(), true, plain(Icon::Sparkles, "Find a win"));
        }
        if let Some(review) = &analysis.review.value {
            if let Some(stability) = &review.stability {
                let badge = if stability.is_stable() { good("Stands") } else { bad("Does not stand") };
                verdict(problems, analysis.knows_stability(document), badge);
            }
            let badge = match analysis.diagnostics().count() {
                0 => good("No problems"),
                count if review.stability.is_none() => {
                    (Icon::CircleX, theme.error, counted(count, "problem"))
                }
                count => bad(&counted(count, "problem")),
            };
            verdict(problems, analysis.review.current(document).is_some(), badge);
        }
        if let Some(at) = tab.pointer_at {
            ui.weak(format!("  {:.0}, {:.0}    ", at.x, at.y));
        }
    }
}

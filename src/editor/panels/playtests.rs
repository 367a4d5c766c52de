//! A project's play-test, beside its simulated players in the list of levels.

use egui::{Align, Align2, Layout, Popup, PopupCloseBehavior, ProgressBar, RichText, ScrollArea, Ui};
use egui_plot::{Line, MarkerShape, PlotPoint, PlotUi, Points, Text};

use crate::editor::commands::{Commands, SolverCommand};
use crate::editor::jobs::PlaytestAnalysis;
use crate::editor::workspace::OpenProject;
use crate::playtests::Comment;
use crate::runtime::syntax::{counted, printable};
use crate::ui::caption;
use crate::ui::theme::Theme;

const MAX_COMMENTS: usize = 300;
const MAX_PROBLEMS_SHOWN: usize = 12;
/// In levels: how far to the right of the simulated players' mark the testers' stands.
const BESIDE: f64 = 0.14;
/// On the plot's axis of difficulty.
pub const GAVE_UP_HEIGHT: f64 = 1.22;

pub fn checking_ui(ui: &mut Ui, analysis: &PlaytestAnalysis) {
    if let Some([done, due]) = analysis.checked {
        progress_ui(ui, done as f64 / due as f64, format!("Replaying attempts: {done} of {due}"));
    }
}

fn progress_ui(ui: &mut Ui, share: f64, text: String) {
    let text = RichText::new(text).color(Theme::of(ui).text);
    ui.add(ProgressBar::new(share as f32).corner_radius(4).desired_width(260.0).text(text));
}

pub fn comments_ui(ui: &mut Ui, comments: &[Comment]) {
    for comment in comments.iter().take(MAX_COMMENTS) {
        let vote = comment.vote.map(|vote| vote.words().to_lowercase());
        let notes =
            [Some(printable(&comment.tester)), vote, comment.older.then(|| "of an older version".into())];
        ui.add_space(4.0);
        ui.label(format!("“{}”", printable(&comment.text)));
        ui.label(RichText::new(notes.into_iter().flatten().collect::<Vec<_>>().join(", ")).weak().small());
    }
    if comments.len() > MAX_COMMENTS {
        ui.weak(format!("and {} more, which topple playtests lists", comments.len() - MAX_COMMENTS));
    }
}

/// A button that shows the results whose levels the project no longer has, if there are any.
pub fn unmatched_ui(ui: &mut Ui, analysis: &PlaytestAnalysis) {
    let unmatched = &analysis.report.unmatched;
    if unmatched.is_empty() {
        return;
    }
    let button = ui.button(format!("Results of {}", counted(unmatched.len(), "missing level")));
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(360.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        caption(ui, "These were deleted, or both renamed and edited outside the editor.");
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (key, level) in unmatched.iter().take(MAX_COMMENTS) {
                ui.add_space(6.0);
                ui.strong(format!("{}: {}", printable(key), counted(level.attempts, "attempt")));
                comments_ui(ui, &level.comments);
            }
        });
    });
}

/// The line under the plot.
pub fn summary_ui(ui: &mut Ui, open: &OpenProject, commands: &mut Commands) {
    let (analysis, report, audience) =
        (&open.playtests, &open.playtests.report, open.project.note_on_audience());
    if report.testers == 0 && report.problems.is_empty() && analysis.checked.is_none() && audience.is_none() {
        return;
    }
    ui.horizontal(|ui| {
        checking_ui(ui, analysis);
        if report.testers > 0 {
            let attempts = report.levels.values().map(|level| level.attempts.len()).sum();
            let (attempts, testers) = (counted(attempts, "attempt"), counted(report.testers, "tester"));
            caption(ui, format!("Squares are people, with their number: {attempts} by {testers}."));
        }
        if !report.problems.is_empty() {
            let lines: Vec<_> =
                report.problems.iter().take(MAX_PROBLEMS_SHOWN).map(|problem| printable(problem)).collect();
            let count = RichText::new(format!("{}.", counted(report.problems.len(), "warning")));
            ui.label(count.small().color(Theme::of(ui).warning))
                .on_hover_text(format!("{}\n\ntopple playtests lists them all.", lines.join("\n")));
        }
        unmatched_ui(ui, analysis);
        if let Some(note) = &audience {
            caption(ui, format!("Circles are {note}."));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if analysis.is_fitting() {
                commands.labelled_ui(ui, SolverCommand::CancelSolving, "Cancel");
                return progress_ui(ui, analysis.share_fitted, "Fitting…".into());
            }
            commands.labelled_ui(ui, SolverCommand::Fit, "Fit to these players");
            if audience.is_some() {
                commands.labelled_ui(ui, SolverCommand::UndoFit, "Undo the fit");
            }
        });
    });
}

pub fn plot_testers(plot: &mut PlotUi<'_>, open: &OpenProject, theme: &Theme) {
    for (card, place) in open.cards().iter().zip((1..).map(f64::from)) {
        let Some(level) = open.playtests.report.levels.get(card.source.path()) else { continue };
        let (figures, x) = (&level.figures, place + BESIDE);
        let Some(rated) = figures.difficulty() else { continue };
        plot.line(Line::new("People's interval", vec![[x, rated.low], [x, rated.high]]).color(theme.muted));
        let square = Points::new("People", [x, rated.value]).shape(MarkerShape::Square);
        plot.points(square.radius(4.5).color(theme.text));
        let number = RichText::new(format!("  {}", figures.first_try_testers)).small();
        let number = Text::new("Testers", PlotPoint::new(x, rated.value), number);
        plot.text(number.anchor(Align2::LEFT_CENTER).color(theme.text));
        if figures.gave_up > 0 {
            let words = RichText::new(format!("{} gave up", figures.gave_up)).small();
            let words = Text::new("Gave up", PlotPoint::new(place, GAVE_UP_HEIGHT), words);
            plot.text(words.anchor(Align2::CENTER_TOP).color(theme.error));
        }
    }
}

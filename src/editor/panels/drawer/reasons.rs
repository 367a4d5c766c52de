//! How hard the level is, and why.

use egui::{RichText, Ui};

use crate::analysis::{Names, Rating, percent};
use crate::editor::widgets::tries_ui;
use crate::editor::workspace::Tab;
use crate::playback::words::capitalised;
use crate::project::Project;
use crate::runtime::level::Move;
use crate::runtime::syntax::counted;
use crate::ui::theme::Theme;

const MAX_BIRDS_LISTED: usize = 5;

pub fn audience_ui(ui: &mut Ui, project: &Project) {
    if let Some(note) = project.note_on_audience() {
        ui.weak(format!("Ratings are {note}"));
    }
}

/// Returns the moves of an approach that is to be watched.
pub fn show(ui: &mut Ui, tab: &Tab, names: Names<'_>, project: &Project) -> Option<Vec<Move>> {
    let (rating, theme) = (tab.analysis.rated.value.as_ref()?, Theme::of(ui));
    let is_current = tab.analysis.rated.current(&tab.document).is_some();
    ui.set_opacity(if is_current { 1.0 } else { 0.45 });
    ui.add_space(4.0);
    figures_ui(ui, tab, rating);
    audience_ui(ui, project);
    for (rank, (words, is_trouble)) in rating.sentences(names).into_iter().enumerate() {
        let text = RichText::new(words);
        ui.label(if rank == 0 && is_trouble { text.color(theme.warning) } else { text.weak() });
    }
    birds_ui(ui, rating);
    let mut watched = None;
    for approach in &rating.reasons.approaches {
        ui.horizontal(|ui| {
            let words = approach.words(names);
            let watch = ui.add_enabled(is_current, egui::Button::new("Watch").small());
            if watch.accessible_name(format!("Watch: {words}")).clicked() {
                watched = Some(approach.moves.clone());
            }
            let text = RichText::new(format!("{words}: {} of wins", percent(approach.share))).weak();
            ui.add(egui::Label::new(text).truncate());
        });
    }
    let solved =
        tab.analysis.solved.value.as_ref().map(|solved| &solved.solution).filter(|solution| solution.solved);
    if let Some(stars) = rating.stars(names.level, solved.map(|solution| solution.score)) {
        ui.weak(stars.words());
    }
    watched
}

fn figures_ui(ui: &mut Ui, tab: &Tab, rating: &Rating) {
    let (theme, testers, difficulty) = (Theme::of(ui), tab.playtests.first_tries(), rating.difficulty);
    let of_testers = tab.playtests.report.as_ref().and_then(|report| report.figures.won_by_attempt);
    let curves = [("players", rating.won_by_attempt, theme.good), ("testers", of_testers, theme.accent)];
    let curves: Vec<_> =
        curves.into_iter().filter_map(|(who, curve, color)| Some((who, curve?, color))).collect();
    ui.horizontal_top(|ui| {
        tries_ui(ui, &curves);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(format!("{}: difficulty {:.2}", rating.word(testers), difficulty.value)).on_hover_text(format!(
                "The share of {} simulated players who lose at their first try. With more of them it would lie between {:.2} and {:.2}.",
                rating.players, difficulty.low, difficulty.high
            ));
            if rating.won_by_attempt.is_none() && tab.analysis.rated.is_running() {
                ui.weak(format!("{} have played so far…", rating.players));
            }
            for (who, curve, color) in &curves {
                ui.colored_label(*color, capitalised(&curve.words(who)));
            }
            ui.weak(rating.words_of_people(testers)).on_hover_text(
                "People have fallen within such a range in four levels out of five. Your own testers' results narrow it.",
            );
        });
    });
}

fn birds_ui(ui: &mut Ui, rating: &Rating) {
    let (listed, rest) = rating.wins_by_birds.split_at(rating.wins_by_birds.len().min(MAX_BIRDS_LISTED));
    let wins = listed.iter().zip(1..).map(|(share, birds)| match birds {
        1 => format!("{} win with {}", percent(*share), counted(1, "bird")),
        _ => format!("{} with {birds}", percent(*share)),
    });
    let more = (!rest.is_empty()).then(|| format!("{} with more", percent(rest.iter().sum())));
    if !listed.is_empty() {
        ui.weak(wins.chain(more).collect::<Vec<_>>().join(", "));
    }
}

//! How hard the level is, and why.

use egui::{RichText, Ui};

use crate::analysis::{Names, Rating};
use crate::editor::workspace::Tab;
use crate::project::Project;
use crate::runtime::level::Shot;
use crate::runtime::syntax::counted;
use crate::ui::theme::Theme;

const MAX_PIGS_LISTED: usize = 4;
const MAX_BIRDS_LISTED: usize = 5;

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub fn audience_ui(ui: &mut Ui, project: &Project) {
    if let Some(note) = project.note_on_audience() {
        ui.weak(format!("Ratings are {note}"));
    }
}

/// Returns the shots of an approach that is to be watched.
pub fn show(ui: &mut Ui, tab: &Tab, project: &Project) -> Option<Vec<Shot>> {
    let (rating, document) = (tab.analysis.rated.value.as_ref()?, &tab.document);
    let is_current = tab.analysis.rated.current(document).is_some();
    ui.set_opacity(if is_current { 1.0 } else { 0.45 });
    ui.add_space(4.0);
    let difficulty = rating.difficulty;
    ui.label(format!("Estimated difficulty {:.2}, between {:.2} and {:.2}", difficulty.value, difficulty.low, difficulty.high))
        .on_hover_text(format!("The share of {} simulated players who lose at their first try, with its 95% interval. Real players may differ by more than that.", rating.players));
    audience_ui(ui, project);
    birds_ui(ui, rating);

    let names = Names { placement: document.placement(), lines: &document.level().line_numbers() };
    for (rank, fate) in rating.pigs.iter().take(MAX_PIGS_LISTED).enumerate() {
        let Some(cause) = fate.cause else { break };
        let (share, pig) = (percent(fate.survives), names.of(fate.pig));
        let text = RichText::new(format!("{share} lose to {pig}, which {}", cause.words()));
        ui.label(if rank == 0 { text.color(Theme::of(ui).warning) } else { text.weak() });
    }
    let mut watched = None;
    for approach in &rating.approaches {
        ui.horizontal(|ui| {
            let words = names.of_approach(approach);
            let watch = ui.add_enabled(is_current, egui::Button::new("Watch").small());
            if watch.accessible_name(format!("Watch: {words}")).clicked() {
                watched = Some(approach.shots.clone());
            }
            let text = RichText::new(format!("{words}: {} of wins", percent(approach.share))).weak();
            ui.add(egui::Label::new(text).truncate());
        });
    }
    let solved =
        tab.analysis.solved.value.as_ref().map(|solved| &solved.solution).filter(|solution| solution.solved);
    if let Some([one, two, three]) = rating.stars(solved.map(|solution| solution.score)) {
        ui.weak(format!("Stars at {one}, {two} and {three}"));
    }
    watched
}

fn birds_ui(ui: &mut Ui, rating: &Rating) {
    let (listed, rest) = rating.wins_by_birds.split_at(rating.wins_by_birds.len().min(MAX_BIRDS_LISTED));
    let wins = listed.iter().zip(1..).map(|(share, birds)| match birds {
        1 => format!("{} win with {}", percent(*share), counted(1, "bird")),
        _ => format!("{} with {birds}", percent(*share)),
    });
    let more = (!rest.is_empty()).then(|| format!("{} with more", percent(rest.iter().sum())));
    ui.weak(wins.chain(more).collect::<Vec<_>>().join(", "));
    let fewer = rating.with_birds(rating.wins_by_birds.len() - 1);
    ui.weak(format!("One bird fewer gives {fewer:.2}, and one more {:.2}", rating.with_spare_bird));
}

//! Difficulty across a project's levels, in the order of play.

use egui::Ui;
use egui_plot::{AxisHints, Line, MarkerShape, Points, uniform_grid_spacer};

use crate::editor::widgets::fixed_plot;
use crate::editor::workspace::OpenProject;
use crate::ui::caption;
use crate::ui::theme::Theme;

pub fn show(ui: &mut Ui, open: &OpenProject) {
    let (theme, analysis, count) = (Theme::of(ui), &open.analysis, open.cards().len());
    let verdicts =
        open.cards().iter().zip(1..).filter_map(|(card, place)| {
            Some((f64::from(place), *analysis.verdicts.get(card.source.path())?))
        });
    let curve: Vec<_> =
        verdicts.clone().filter_map(|(place, verdict)| Some([place, verdict.difficulty()?])).collect();
    let flagged: Vec<_> = verdicts
        .filter(|(_, verdict)| verdict.flag().is_some())
        .map(|(place, verdict)| [place, verdict.difficulty().unwrap_or(1.0)])
        .collect();
    caption(
        ui,
        format!(
            "Difficulty, in the order of play. A diamond marks a level that falls or is unsolved.{}",
            if analysis.is_running() { " Checking…" } else { "" }
        ),
    );
    let plot = fixed_plot("difficulty").height(120.0);
    let plot = plot
        .x_grid_spacer(uniform_grid_spacer(|_| [1.0, 5.0, 25.0]))
        .y_grid_spacer(uniform_grid_spacer(|_| [0.5, 1.0, 2.0]))
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(16.0..=24.0)])
        .x_axis_formatter(
            |mark, _| {
                if mark.value.fract() == 0.0 { mark.value.to_string() } else { String::new() }
            },
        );
    plot.custom_y_axes(vec![
        AxisHints::new_y().min_thickness(24.0).formatter(|mark, _| format!("{:.1}", mark.value)),
    ])
    .show(ui, |plot| {
        plot.set_plot_bounds_x(0.5..=count as f64 + 0.5);
        plot.set_plot_bounds_y(-0.1..=1.1);
        plot.line(Line::new("Difficulty", curve.clone()).color(theme.good));
        plot.points(Points::new("Levels", curve).radius(3.5).color(theme.good));
        plot.points(
            Points::new("Flagged", flagged).shape(MarkerShape::Diamond).radius(7.0).color(theme.warning),
        );
    });
    if !analysis.changes.is_empty() {
        ui.colored_label(
            theme.warning,
            format!("Since the prefabs last changed: {}.", analysis.changes.join("; ")),
        );
    }
    ui.add_space(12.0);
}

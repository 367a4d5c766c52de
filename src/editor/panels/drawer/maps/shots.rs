//! The heat map of first shots.

use egui::{Mesh, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use egui_plot::{AxisHints, PlotPoint, uniform_grid_spacer};

use super::Pointed;
use crate::analysis::{Cell, Sheet, spelled};
use crate::editor::canvas::tester_dot;
use crate::editor::widgets::{fixed_plot, tenths_axis};
use crate::playtests::LevelReport;
use crate::runtime::level::{Move, Shot};
use crate::scene::viridis;
use crate::ui::theme::Theme;
use crate::ui::{caption, color32, scale_ui};

pub(super) fn show(
    ui: &mut Ui,
    sheet: &Sheet,
    by_score: &mut bool,
    testers: Option<&LevelReport>,
) -> Option<Pointed> {
    let best_score = sheet.results().map(|(_, result)| result.points).max().unwrap_or(0);
    *by_score &= best_score > 0;
    ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if best_score > 0 {
                ui.selectable_value(by_score, false, "Goal")
                    .on_hover_text("How much of the goal each first shot meets, with power up and angle across");
                ui.selectable_value(by_score, true, "Score");
                ui.add_space(8.0);
            }
            if *by_score { scale_ui(ui, "0", &best_score.to_string()) } else { scale_ui(ui, "Far off", "Wins") }
            ui.add_space(8.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            if testers.is_some_and(|testers| testers.figures.attempts > 0) {
                caption(ui, "Dots: testers").on_hover_text(
                    "The first shot of each attempt. A white dot went on to win, and a dark one did not. A shot beyond the map is on its edge.",
                );
            }
            if let before @ [_, ..] = sheet.others()[0] {
                caption(ui, format!("After {}", spelled(before).join(" ")));
            }
        });
    let heat = |result: Cell| if *by_score { result.points as f64 / best_score as f64 } else { result.heat };
    let half = sheet.spacing().map(|step| step / 2.0);
    let shot_at = |[column, row]: [usize; 2]| Shot::new(sheet.columns[column], sheet.rows[row]);
    let (first, last) = (shot_at([0, 0]), shot_at([sheet.columns.len() - 1, sheet.rows.len() - 1]));
    let plot = fixed_plot("shot map")
        .min_size(vec2(40.0, 40.0))
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(24.0..=32.0)])
        .x_axis_formatter(|mark, _| format!("{}°", mark.value))
        .x_grid_spacer(uniform_grid_spacer(|_| [15.0, 30.0, 90.0]))
        .y_grid_spacer(uniform_grid_spacer(|_| [0.2, 0.4, 1.0]))
        .custom_y_axes(vec![tenths_axis()]);
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(first.angle - half[0]..=last.angle + half[0]);
        plot.set_plot_bounds_y(first.power - half[1]..=last.power + half[1]);
    });
    let area_of = |shot: Shot| {
        let [a, b] = [-1.0, 1.0].map(|side| {
            let corner = PlotPoint::new(shot.angle + side * half[0], shot.power + side * half[1]);
            shown.transform.position_from_point(&corner)
        });
        Rect::from_two_pos(a, b)
    };
    let mut cells = Mesh::default();
    for (cell, result) in sheet.results() {
        cells.add_colored_rect(area_of(shot_at(cell)), color32(viridis(heat(result))));
    }
    ui.painter().add(cells);
    for (moves, is_won) in testers.into_iter().flat_map(LevelReport::moves) {
        if let Some(shot) = moves.iter().find_map(Move::shot) {
            tester_dot(ui.painter(), shown.transform.frame().clamp(area_of(shot).center()), is_won);
        }
    }

    let response = ui.interact(*shown.transform.frame(), shown.response.id.with("cells"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Shot map"));
    let pointer = response.hover_pos()?;
    let cell = sheet.all_cells().find(|cell| area_of(shot_at(*cell)).contains(pointer))?;
    ui.painter().rect_stroke(area_of(shot_at(cell)), 0, (1.5, Theme::of(ui).text), StrokeKind::Outside);
    Some(Pointed::at(sheet, cell, response))
}

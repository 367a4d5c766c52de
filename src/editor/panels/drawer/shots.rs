//! The heat map of first shots, and what the solver and the simulated players make of the level.

use egui::{
    Align, Color32, Layout, Mesh, ProgressBar, Rect, RichText, Role, ScrollArea, Sense, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use egui_plot::{AxisHints, PlotPoint, uniform_grid_spacer};

use crate::analysis::{DEFAULT_BUDGET, ShotMap, Trial};
use crate::editor::commands::{Commands, SolverCommand};
use crate::editor::widgets::{fixed_plot, tenths_axis};
use crate::editor::workspace::Tab;
use crate::playback::playtest::Ending;
use crate::playtests::LevelReport;
use crate::project::Project;
use crate::runtime::level::Shot;
use crate::runtime::syntax::counted;
use crate::scene::viridis;
use crate::ui::theme::{DARK, Theme};
use crate::ui::{caption, color32, scale_ui};

const VERDICT_WIDTH: f32 = 400.0;

#[derive(Default)]
pub struct ShotsView {
    by_score: bool,
}

impl ShotsView {
    /// Returns the shots that are to be played.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tab: &mut Tab,
        project: &Project,
        commands: &mut Commands,
    ) -> Option<Vec<Shot>> {
        ui.spacing_mut().item_spacing = vec2(8.0, 2.0);
        let mut watched = None;
        let map_size = vec2((ui.available_width() - VERDICT_WIDTH - 16.0).max(120.0), ui.available_height());
        let down = Layout::top_down(Align::Min);
        let both = ui.horizontal_top(|ui| {
            let pointed = ui.allocate_ui_with_layout(map_size, down, |ui| {
                ui.take_available_space();
                let map = tab.analysis.mapped.value.as_ref().map(|mapped| &mapped.map);
                self.map_ui(ui, map, tab.playtests.report.as_deref())
            });
            ui.add_space(8.0);
            ui.with_layout(down, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    verdict_ui(ui, tab, commands);
                    watched = super::reasons::show(ui, tab, project);
                })
            });
            pointed.inner
        });
        tab.analysis.hovered = both.inner.map(|(shot, _)| shot);
        both.inner.and_then(|(shot, is_clicked)| is_clicked.then_some(vec![shot])).or(watched)
    }

    /// Returns the shot under the pointer, and whether it was clicked.
    fn map_ui(
        &mut self,
        ui: &mut Ui,
        map: Option<&ShotMap>,
        playtests: Option<&LevelReport>,
    ) -> Option<(Shot, bool)> {
        let Some(map) = map else {
            ui.weak("Trying first shots…");
            return None;
        };
        let by_score = self.by_score;
        let value = |trial: &Trial| {
            if by_score { trial.score } else { map.pigs.saturating_sub(trial.pigs_left).into() }
        };
        let greatest = if by_score { map.results().map(value).max().unwrap_or(0) } else { map.pigs.into() };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.selectable_value(&mut self.by_score, false, "Pigs")
                .on_hover_text("What each first shot destroys, with power up and angle across");
            ui.selectable_value(&mut self.by_score, true, "Score");
            ui.add_space(8.0);
            scale_ui(ui, "0", &greatest.to_string());
            if playtests.is_some_and(|playtests| playtests.figures.attempts > 0) {
                ui.add_space(8.0);
                caption(ui, "Dots: testers").on_hover_text(
                    "The first shot of each attempt. A white dot went on to win, and a dark one did not. A shot beyond the map is on its edge.",
                );
            }
        });
        let half = [map.angles[1] - map.angles[0], map.powers[1] - map.powers[0]].map(|step| step / 2.0);
        let first = map.shot_at([0, 0]);
        let last = map.shot_at([map.angles.len() - 1, map.powers.len() - 1]);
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
        for (cell, trial) in map.all_cells().filter_map(|cell| Some((cell, map.result_near(cell)?))) {
            let color = color32(viridis(value(trial) as f64 / greatest.max(1) as f64));
            cells.add_colored_rect(area_of(map.shot_at(cell)), color);
        }
        ui.painter().add(cells);
        let attempts = playtests.iter().flat_map(|playtests| &playtests.attempts);
        for checked in attempts.filter(|checked| checked.run.is_some()) {
            let Some(Ok(shot)) = checked.attempt.shots.first().map(|shot| shot.parse::<Shot>()) else {
                continue;
            };
            let [fill, edge] = if checked.attempt.outcome == Ending::Won {
                [Color32::WHITE, DARK.bars]
            } else {
                [DARK.bars, Color32::WHITE]
            };
            let at = shown.transform.frame().clamp(area_of(shot).center());
            ui.painter().circle(at, 2.5, fill, (1.0, edge));
        }

        let response = ui.interact(*shown.transform.frame(), shown.response.id.with("cells"), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Shot map"));
        let pointer = response.hover_pos()?;
        let cell = map.all_cells().find(|cell| area_of(map.shot_at(*cell)).contains(pointer))?;
        let shot = map.shot_at(cell);
        ui.painter().rect_stroke(area_of(shot), 0, (1.5, Theme::of(ui).text), StrokeKind::Outside);
        let known = map.result_near(cell).filter(|trial| trial.shot == shot);
        let result = known.map(|trial| {
            let pigs = counted(trial.pigs_left as usize, "pig");
            format!(" leaves {pigs} and scores {} before any bonus", trial.score)
        });
        let tip = format!("{shot}{}. Click to play it.", result.unwrap_or_default());
        Some((shot, response.on_hover_text_at_pointer(tip).clicked()))
    }
}

fn verdict_ui(ui: &mut Ui, tab: &Tab, commands: &mut Commands) {
    let (answer, theme) = (&tab.analysis.solved, Theme::of(ui));
    ui.horizontal(|ui| {
        if !answer.is_running() && tab.analysis.mapped.is_running() && answer.value.is_none() {
            commands.labelled_ui(ui, SolverCommand::Solve, "Solve");
            commands.labelled_ui(ui, SolverCommand::CancelSolving, "Cancel");
        } else if answer.is_running() {
            commands.labelled_ui(ui, SolverCommand::CancelSolving, "Cancel");
            let shots = answer.shots_so_far();
            let bar = ProgressBar::new(shots as f32 / DEFAULT_BUDGET as f32).corner_radius(4);
            ui.add(bar.text(RichText::new(format!("Searching, {shots} shots")).color(theme.text)));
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
    let (solution, lines) = (&solved.solution, tab.document.level().line_numbers());
    let notation = |shots: &[Shot]| shots.iter().map(ToString::to_string).collect::<Vec<_>>().join("  ");
    let shots = notation(&solution.shots);
    if solution.solved {
        let mut text = format!("Won with {}", counted(solution.shots.len(), "bird"));
        if solved.is_final {
            text += &format!(", forgives ±{}°", solution.tolerance_deg);
        }
        let is_narrow = solved.is_final && solution.is_narrow();
        let (color, note) =
            if is_narrow { (theme.warning, ". Every win found is this narrow") } else { (theme.good, "") };
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(color, text + note);
            ui.weak(&shots).on_hover_text(format!("Scores {}", solution.score));
        });
        if let Some(narrower) = &solution.narrower {
            ui.weak(format!("A narrower win takes {}", counted(narrower.len(), "bird")))
                .on_hover_text(notation(narrower));
        }
    } else {
        ui.colored_label(theme.warning, format!("No solution found in {} shots", solution.shots_tried));
        ui.weak(format!("Best attempt: {shots}, leaving {}", counted(solution.pigs_left as usize, "pig")));
        for pig in solution.unreached.iter().take(5) {
            ui.weak(format!("Nothing reached the pig on line {}", lines.of(*pig)));
        }
    }
}

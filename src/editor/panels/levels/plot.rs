//! Difficulty across a project's levels, in the order of play, and the curve that it should follow.

use egui::{Align, Align2, Button, CursorIcon, Layout, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};
use egui_plot::{
    AxisHints, Line, LineStyle, MarkerShape, PlotPoint, PlotTransform, PlotUi, Points, uniform_grid_spacer,
};

use super::worlds::color_of;
use crate::editor::commands::Commands;
use crate::editor::panels::playtests;
use crate::editor::widgets::{difficulty_axis, fixed_plot};
use crate::editor::workspace::{OpenProject, Workspace};
use crate::project::Curve;
use crate::ui::caption;
use crate::ui::theme::Theme;

#[derive(Default)]
pub struct DifficultyPlot {
    /// The curve while it is being drawn, and where the pointer last was.
    stroke: Option<(Curve, PlotPoint)>,
}

impl DifficultyPlot {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, commands: &mut Commands) {
        heading_ui(ui, workspace);
        let (theme, open) = (Theme::of(ui), workspace.project());
        let (count, curve) =
            (open.cards().len(), self.stroke.as_ref().map_or(open.curve(), |(curve, _)| curve));
        let has_testers = open.playtests.report.testers > 0;
        let plot = difficulty_axis(fixed_plot("difficulty"))
            .height(if has_testers { 160.0 } else { 130.0 })
            .x_grid_spacer(uniform_grid_spacer(|_| [1.0, 5.0, 25.0]))
            .custom_x_axes(vec![AxisHints::new_x().label_spacing(16.0..=24.0)])
            .x_axis_formatter(
                |mark, _| if mark.value.fract() == 0.0 { mark.value.to_string() } else { String::new() },
            );
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds_x(0.5..=count as f64 + 0.5);
            plot.set_plot_bounds_y(
                -0.1..=if has_testers {
                    playtests::GAVE_UP_HEIGHT
                } else if open.campaign().worlds().nth(1).is_some() {
                    1.3
                } else {
                    1.1
                },
            );
            let targets = curve.iter().take(count).zip(1..);
            let wanted: Vec<_> =
                targets.filter_map(|(target, place)| Some([f64::from(place), (*target)?])).collect();
            let line = Line::new("Curve", wanted.clone());
            plot.line(line.color(theme.accent).style(LineStyle::dashed_loose()));
            plot.points(Points::new("Targets", wanted).radius(2.0).color(theme.accent));
            plot_levels(plot, open, theme);
            playtests::plot_testers(plot, open, theme);
        });
        worlds_ui(ui, open, &shown.transform);
        playtests::summary_ui(ui, open, commands);
        if let Some((changes, is_good)) = open.analysis.changes() {
            let color = if is_good { theme.good } else { theme.warning };
            ui.colored_label(color, format!("Since the prefabs last changed: {changes}."));
        }
        ui.add_space(12.0);

        let response = ui.interact(*shown.transform.frame(), shown.response.id.with("curve"), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Difficulty curve"));
        if let Some(pointer) = response.on_hover_cursor(CursorIcon::Crosshair).interact_pointer_pos() {
            let to = shown.transform.value_from_position(pointer);
            let (curve, from) = self.stroke.get_or_insert_with(|| (open.curve().clone(), to));
            draw(curve, count, [std::mem::replace(from, to), to]);
        } else if let Some((curve, _)) = self.stroke.take() {
            workspace.set_curve(curve);
        }
    }
}

fn heading_ui(ui: &mut Ui, workspace: &mut Workspace) {
    ui.horizontal(|ui| {
        let open = workspace.project();
        let (is_running, has_curve) = (open.analysis.is_running(), open.curve().iter().any(Option::is_some));
        let note = match (0..open.cards().len()).filter_map(|index| open.missed_target(index)).count() {
            _ if is_running => "Checking…".into(),
            _ if !has_curve => "Drag across the plot to draw the curve that it should follow.".into(),
            0 => "Every level is on the curve.".into(),
            off => format!("{off} off the curve."),
        };
        let help =
            "Difficulty in the order of play, with the range for people. A diamond falls or is unsolved.";
        caption(ui, format!("{help} {note}"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(!is_running, Button::new("Sort by difficulty")).clicked() {
                workspace.sort_levels();
            }
            if has_curve && ui.button("Clear the curve").clicked() {
                workspace.set_curve(Curve::new());
            }
        });
    });
}

/// A band of its colour and its title for each, if there are several.
fn worlds_ui(ui: &Ui, open: &OpenProject, transform: &PlotTransform) {
    let (levels, frame, mut first) = (&open.campaign().levels, *transform.frame(), 0);
    for (place, world) in
        levels.chunk_by(|a, b| a.world == b.world).enumerate().filter(|(_, world)| world.len() < levels.len())
    {
        let [left, right] =
            [first, first + world.len()].map(|edge| transform.position_from_point_x(edge as f64 + 0.5));
        let band = frame.with_min_x(left + 1.0).with_max_x(right - 1.0);
        let painter = ui.painter_at(band);
        painter.rect_filled(band, 0, color_of(place).gamma_multiply(0.1));
        painter.rect_filled(band.with_max_y(band.top() + 3.0), 0, color_of(place));
        let font = TextStyle::Small.resolve(ui.style());
        painter.text(band.min + vec2(4.0, 5.0), Align2::LEFT_TOP, &world[0].world, font, Theme::of(ui).text);
        first += world.len();
    }
}

fn plot_levels(plot: &mut PlotUi<'_>, open: &OpenProject, theme: &Theme) {
    let (mut line, levels) = (Vec::new(), &open.campaign().levels);
    for (index, card) in open.cards().iter().enumerate() {
        let Some(verdict) = open.analysis.verdicts.get(card.source.path()) else { continue };
        let place = index as f64 + 1.0;
        let color = if open.missed_target(index).is_some() { theme.warning } else { theme.good };
        if let Some(rating) = verdict.rating() {
            let report = open.playtests.report.levels.get(card.source.path());
            if let Some(range) =
                rating.people(report.map(|report| report.figures.first_tries()).unwrap_or_default())
            {
                let bar = Line::new("People", vec![[place, range.low], [place, range.high]]);
                plot.line(bar.width(5.0).color(color.gamma_multiply(0.3)));
            }
            line.push((&levels[index].world, [place, rating.difficulty.value]));
            // A rough figure is hollow.
            let point = Points::new("Level", [place, rating.difficulty.value])
                .filled(rating.won_by_attempt.is_some());
            plot.points(point.radius(3.5).color(color));
        }
        if verdict.problem().is_some() {
            let at = [place, verdict.difficulty().map_or(1.0, |rated| rated.value)];
            let diamond = Points::new("Flagged", at).shape(MarkerShape::Diamond);
            plot.points(diamond.radius(7.0).color(theme.warning));
        }
    }
    // Each world rises by itself.
    for world in line.chunk_by(|a, b| a.0 == b.0) {
        let line: Vec<_> = world.iter().map(|(_, at)| *at).collect();
        plot.line(Line::new("Difficulty", line).color(theme.good.gamma_multiply(0.6)));
    }
}

/// Sets the target of each level that a move of the pointer passes over or ends near.
fn draw(curve: &mut Curve, count: usize, [from, to]: [PlotPoint; 2]) {
    curve.resize(count, None);
    for (target, place) in curve.iter_mut().zip((1..).map(f64::from)) {
        let is_passed = (place - from.x) * (place - to.x) < 0.0;
        let is_near = place == to.x.round();
        let share = if is_passed { (place - from.x) / (to.x - from.x) } else { 1.0 };
        if is_passed || (is_near && ((place - to.x) * (to.x - from.x) >= 0.0 || target.is_none())) {
            *target = Some(((from.y + (to.y - from.y) * share).clamp(0.0, 1.0) * 100.0).round() / 100.0);
        }
    }
}

//! A run's figures over time, all with the timeline's cursor.

use egui::{Role, Sense, Ui, WidgetInfo};
use egui_plot::{AxisHints, Line, VLine};

use super::jump::Jump;
use crate::editor::widgets::fixed_plot;
use crate::playback::{Sample, Timeline, Tracker};
use crate::runtime::physics::STEP_SECONDS;
use crate::ui::caption;
use crate::ui::theme::Theme;

/// A longer run is thinned to this many points, keeping the peaks.
const MAX_POINTS: usize = 400;

struct Chart<'a> {
    title: &'a str,
    unit: &'a str,
    decimals: usize,
    value_at: Box<dyn Fn(usize) -> Option<f64> + 'a>,
}

pub fn show(ui: &mut Ui, timeline: &Timeline, tracker: Option<&Tracker>) -> Option<Jump> {
    let samples = &timeline.run_log().samples;
    let of_run = |title, unit, decimals, read: fn(&Sample) -> f64| Chart {
        title,
        unit,
        decimals,
        value_at: Box::new(move |step| samples.get(step).map(read)),
    };
    let reading = move |step: usize| *tracker?.readings.get(step)?;
    let run_charts = [
        of_run("Awake bodies", "", 0, |sample| sample.awake.into()),
        of_run("Kinetic energy", " J", 1, |sample| sample.energy.into()),
        of_run("Score", "", 0, |sample| sample.score as f64),
        of_run("Step time", " ms", 2, |sample| f64::from(sample.seconds) * 1000.0),
    ];
    let body_charts = [
        Chart {
            title: "Body's speed",
            unit: " px/s",
            decimals: 1,
            value_at: Box::new(move |step| Some(reading(step)?.speed.into())),
        },
        Chart {
            title: "Body's health",
            unit: "",
            decimals: 2,
            value_at: Box::new(move |step| Some(reading(step)?.health?.into())),
        },
    ];
    let charts = run_charts
        .iter()
        .map(|chart| (chart, true))
        .chain(body_charts.iter().map(|chart| (chart, tracker.is_some())));
    ui.spacing_mut().item_spacing.x = 20.0;
    let step = ui.columns(run_charts.len() + body_charts.len(), |columns| {
        let clicked = charts.zip(columns).filter_map(|((chart, has_data), ui)| {
            if has_data {
                return chart_ui(ui, chart, timeline);
            }
            caption(ui, chart.title);
            ui.weak(crate::ui::keys::with_own_keys(ui, "Alt-click a body to chart it."));
            None
        });
        clicked.last()
    });
    step.map(|step| Jump { step: Some(step), body: None })
}

/// Returns the step that was clicked or dragged to.
fn chart_ui(ui: &mut Ui, chart: &Chart<'_>, timeline: &Timeline) -> Option<u32> {
    let (theme, count) = (Theme::of(ui), timeline.end() as usize + 1);
    let now = (chart.value_at)(timeline.cursor() as usize)
        .map_or("none".into(), |value| format!("{value:.*}{}", chart.decimals, chart.unit));

    let stride = count.div_ceil(MAX_POINTS);
    let peak = |first: usize| {
        (first..first + stride)
            .filter_map(&chart.value_at)
            .reduce(f64::max)
            .map(|value| [first as f64 * STEP_SECONDS, value])
    };
    let points: Vec<[f64; 2]> = (0..count).step_by(stride).filter_map(peak).collect();
    caption(ui, format!("{}: {now}", chart.title));
    caption(
        ui,
        format!("peak {:.*}", chart.decimals, points.iter().map(|point| point[1]).fold(0.0, f64::max)),
    );
    let plot = fixed_plot(chart.title);
    let plot = plot.show_axes([true, false]);
    let plot = plot
        .grid_spacing(8.0..=60.0)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(20.0..=30.0)])
        .x_axis_formatter(|mark, _| format!("{} s", mark.value))
        .include_x(0.0)
        .include_x((count as f64 * STEP_SECONDS).max(1.0))
        .include_y(0.0);
    let shown = plot.min_size([20.0, 20.0].into()).show(ui, |plot| {
        plot.line(Line::new(chart.title, points).color(theme.good).fill(0.0).allow_hover(false));
        plot.vline(
            VLine::new("Cursor", f64::from(timeline.cursor()) * STEP_SECONDS)
                .color(theme.accent)
                .allow_hover(false),
        );
    });
    let response =
        ui.interact(shown.response.rect, shown.response.id.with("scrub"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, format!("{} chart", chart.title)));
    Some((shown.transform.value_from_position(response.interact_pointer_pos()?).x / STEP_SECONDS).round()
        as u32)
}

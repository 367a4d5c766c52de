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
    value_at: &'a dyn Fn(usize) -> Option<f64>,
}

pub fn show(ui: &mut Ui, timeline: &Timeline, tracker: Option<&Tracker>) -> Option<Jump> {
    let samples: &[Sample] = &timeline.run_log().samples;
    let reading = |step: usize| *tracker?.readings.get(step)?;
    let awake = |step: usize| Some(samples.get(step)?.awake.into());
    let energy = |step: usize| Some(samples.get(step)?.energy.into());
    let score = |step: usize| Some(samples.get(step)?.score as f64);
    let step_time = |step: usize| Some(f64::from(samples.get(step)?.seconds) * 1000.0);
    let speed = |step| Some(reading(step)?.speed.into());
    let health = |step| Some(reading(step)?.health?.into());
    // Each with whether it has anything to show.
    let charts = [
        (Chart { title: "Awake bodies", unit: "", decimals: 0, value_at: &awake }, true),
        (Chart { title: "Kinetic energy", unit: " J", decimals: 1, value_at: &energy }, true),
        (Chart { title: "Score", unit: "", decimals: 0, value_at: &score }, true),
        (Chart { title: "Step time", unit: " ms", decimals: 2, value_at: &step_time }, true),
        (Chart { title: "Body's speed", unit: " px/s", decimals: 1, value_at: &speed }, tracker.is_some()),
        (Chart { title: "Body's health", unit: "", decimals: 2, value_at: &health }, tracker.is_some()),
    ];
    ui.spacing_mut().item_spacing.x = 20.0;
    let mut step = None;
    ui.columns(charts.len(), |columns| {
        for ((chart, has_data), ui) in charts.iter().zip(columns) {
            if *has_data {
                step = chart_ui(ui, chart, timeline).or(step);
            } else {
                caption(ui, chart.title);
                ui.weak(crate::ui::keys::with_own_keys(ui, "Alt-click a body to chart it."));
            }
        }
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
        let highest = (first..first + stride).filter_map(chart.value_at).reduce(f64::max)?;
        Some([first as f64 * STEP_SECONDS, highest])
    };
    let points: Vec<[f64; 2]> = (0..count).step_by(stride).filter_map(peak).collect();
    caption(ui, format!("{}: {now}", chart.title));
    let highest = points.iter().map(|point| point[1]).fold(0.0, f64::max);
    caption(ui, format!("peak {highest:.*}", chart.decimals));
    let plot = fixed_plot(chart.title)
        .show_axes([true, false])
        .grid_spacing(8.0..=60.0)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(20.0..=30.0)])
        .x_axis_formatter(|mark, _| format!("{} s", mark.value))
        .include_x(0.0)
        .include_x((count as f64 * STEP_SECONDS).max(1.0))
        .include_y(0.0);
    let shown = plot.min_size([20.0, 20.0].into()).show(ui, |plot| {
        plot.line(Line::new(chart.title, points).color(theme.good).fill(0.0).allow_hover(false));
        let now = f64::from(timeline.cursor()) * STEP_SECONDS;
        plot.vline(VLine::new("Cursor", now).color(theme.accent).allow_hover(false));
    });
    let response =
        ui.interact(shown.response.rect, shown.response.id.with("scrub"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, format!("{} chart", chart.title)));
    let seconds = shown.transform.value_from_position(response.interact_pointer_pos()?).x;
    Some((seconds / STEP_SECONDS).round() as u32)
}

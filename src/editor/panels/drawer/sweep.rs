//! The difficulty against one number of the level.

use egui::{Role, Sense, Ui, WidgetInfo};
use egui_plot::{Line, Points, VLine};

use crate::editor::widgets::{difficulty_axis, fixed_plot};
use crate::editor::workspace::Tab;
use crate::ui::caption;
use crate::ui::theme::Theme;

pub fn show(ui: &mut Ui, tab: &mut Tab) {
    let Some(sweeping) = &mut tab.analysis.sweeping else {
        ui.weak("Right-click a number in the inspector and choose Sweep, to see how the difficulty depends on it.");
        return;
    };
    let (theme, variants) = (Theme::of(ui), &sweeping.variants);
    let values: Vec<f64> = variants.levels.iter().map(|(value, _)| *value).collect();
    let progress = if sweeping.is_running() { " Rating…" } else { "" };
    let label = variants.label.to_lowercase();
    caption(ui, format!("Estimated difficulty against {label}. Click to set it.{progress}"));
    let rated = values.iter().zip(&sweeping.difficulties);
    let rated: Vec<_> = rated.filter_map(|(value, rated)| Some((*value, (*rated)?))).collect();
    let [first, last] = [values.first(), values.last()].map(|value| value.copied().unwrap_or_default());
    let margin = ((last - first) * 0.04).max(1e-6);
    let shown = difficulty_axis(fixed_plot("sweep")).min_size([40.0, 40.0].into()).show(ui, |plot| {
        plot.set_plot_bounds_x(first - margin..=last + margin);
        plot.set_plot_bounds_y(-0.08..=1.08);
        plot.vline(VLine::new("Now", variants.current).color(theme.accent));
        let line: Vec<_> = rated.iter().map(|(value, rated)| [*value, rated.value]).collect();
        for (value, rated) in &rated {
            let ends = vec![[*value, rated.low], [*value, rated.high]];
            plot.line(Line::new("Interval", ends).color(theme.muted));
        }
        plot.line(Line::new("Difficulty", line.clone()).color(theme.good));
        plot.points(Points::new("Values", line).radius(3.5).color(theme.good));
    });

    let response = ui.interact(*shown.transform.frame(), shown.response.id.with("values"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Sweep plot"));
    let Some(pointer) = response.hover_pos() else { return };
    let at = shown.transform.value_from_position(pointer).x;
    let distance = |index: &usize| (values[*index] - at).abs();
    let Some(index) = (0..values.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return };
    let difficulty =
        sweeping.difficulties[index].map(|rated| format!(": {:.2} ± {:.2}", rated.value, rated.margin()));
    let tip = format!("{} {} {}", variants.label, values[index], variants.unit).trim_end().to_owned()
        + &difficulty.unwrap_or_default();
    if response.on_hover_text_at_pointer(tip).clicked() {
        tab.tool.cancel(&mut tab.document);
        sweeping.choose(index, &mut tab.document);
    }
}

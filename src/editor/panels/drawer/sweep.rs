//! The difficulty along one of the level's ranges.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};
use egui_plot::{Line, Points, VLine};

use crate::editor::widgets::{choice_ui, difficulty_axis, fixed_plot};
use crate::editor::workspace::Tab;
use crate::ui::caption;
use crate::ui::theme::{FIELD, Theme};

pub fn show(ui: &mut Ui, tab: &mut Tab) {
    if tab.document.ranges().is_empty() {
        ui.weak("Right-click a number in the inspector and choose Sweep, to see how the difficulty depends on it.");
        return;
    }
    let swept = tab.analysis.sweeping.as_ref().map(|sweeping| sweeping.range);
    ui.horizontal(|ui| {
        let ranges =
            tab.document.ranges().iter().filter_map(|live| Some((live.id, tab.document.range(live.id)?)));
        let names: Vec<_> = ranges.map(|(id, range)| (id, format!("{} {}", range.name, range.key))).collect();
        let current = names.iter().find(|(id, _)| Some(*id) == swept).map_or("", |(_, name)| name);
        let chosen = ui.allocate_ui(vec2(180.0, FIELD), |ui| {
            choice_ui(ui, "Range to sweep", Some(current), names.iter().map(|(_, name)| &**name).collect())
        });
        if let Some((id, _)) = names.iter().find(|(_, name)| Some(&**name) == chosen.inner) {
            tab.analysis.swept = Some(*id);
        }
        let progress = if tab.analysis.sweeping.as_ref().is_none_or(|sweeping| sweeping.is_running()) {
            " Rating…"
        } else {
            ""
        };
        caption(ui, format!("Estimated difficulty along this range. Click to set it.{progress}"));
    });
    tab.pointed_range = swept;
    plot_ui(ui, tab);
}

fn plot_ui(ui: &mut Ui, tab: &mut Tab) {
    let Some(sweeping) = &mut tab.analysis.sweeping else { return };
    let Some(number) = tab.document.live_range(sweeping.range).map(|range| range.variable.number.clone())
    else {
        return;
    };
    let (theme, values) =
        (Theme::of(ui), sweeping.levels.iter().map(|(value, _)| *value).collect::<Vec<_>>());
    let rated = values.iter().zip(&sweeping.difficulties);
    let rated: Vec<_> = rated.filter_map(|(value, rated)| Some((*value, (*rated)?))).collect();
    let [first, last] = [values.first(), values.last()].map(|value| value.copied().unwrap_or_default());
    let margin = ((last - first) * 0.04).max(1e-6);
    let shown = difficulty_axis(fixed_plot("sweep")).min_size([40.0, 40.0].into()).show(ui, |plot| {
        plot.set_plot_bounds_x(first - margin..=last + margin);
        plot.set_plot_bounds_y(-0.08..=1.08);
        if let Some(now) = number.value {
            plot.vline(VLine::new("Now", now).color(theme.accent));
        }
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
    let tip = format!("{} {} {}", number.word, values[index], number.quantity.unit).trim_end().to_owned()
        + &difficulty.unwrap_or_default();
    if response.on_hover_text_at_pointer(tip).clicked() {
        tab.tool.cancel(&mut tab.document);
        sweeping.choose(index, &mut tab.document);
    }
}

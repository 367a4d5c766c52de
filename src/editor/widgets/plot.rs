use egui_plot::{AxisHints, Plot, uniform_grid_spacer};

/// Gives `plot` a y axis for difficulties.
pub fn difficulty_axis(plot: Plot<'_>) -> Plot<'_> {
    plot.y_grid_spacer(uniform_grid_spacer(|_| [0.5, 1.0, 2.0])).custom_y_axes(vec![tenths_axis()])
}

/// A y axis that is labelled to one decimal.
pub fn tenths_axis<'a>() -> AxisHints<'a> {
    let axis = AxisHints::new_y().min_thickness(24.0).label_spacing(8.0..=12.0);
    axis.formatter(|mark, _| format!("{:.1}", mark.value))
}

/// A plot that is only looked at: it does not pan or zoom, and has no grid or crosshair.
pub fn fixed_plot<'a>(name: &str) -> Plot<'a> {
    Plot::new(name)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_grid(false)
        .show_x(false)
        .show_y(false)
}

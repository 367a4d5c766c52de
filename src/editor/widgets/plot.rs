use egui_plot::Plot;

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

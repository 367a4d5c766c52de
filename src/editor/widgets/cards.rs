use egui::{Response, ScrollArea, Sense, Ui, vec2};

const GAP: f32 = 16.0;

/// Fills the rest of `ui` with `count` cards in rows, each a picture of a level over a caption. Only those in view
/// are drawn.
pub fn card_grid(
    ui: &mut Ui,
    count: usize,
    min_width: f32,
    caption_height: f32,
    mut card_ui: impl FnMut(&mut Ui, usize, &Response),
) {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let columns = ((ui.available_width() + GAP) / (min_width + GAP)).floor().max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor();
    let (size, columns) = (vec2(width, (width * 9.0 / 16.0).round() + caption_height), columns as usize);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, size.y, count.div_ceil(columns), |ui, rows| {
        for row in rows {
            ui.horizontal(|ui| {
                for index in (row * columns..count).take(columns) {
                    let (_, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
                    card_ui(ui, index, &response);
                }
            });
        }
    });
}

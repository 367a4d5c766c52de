use std::ops::Range;

use egui::{Rect, Response, Sense, Ui, Vec2, vec2};

const GAP: f32 = 16.0;

/// The cards with these `indices` in rows, each a picture of a level over a caption. Only those in view are drawn.
pub fn card_grid(
    ui: &mut Ui,
    indices: Range<usize>,
    min_width: f32,
    caption_height: f32,
    mut card_ui: impl FnMut(&mut Ui, usize, &Response),
) {
    let columns = ((ui.available_width() + GAP) / (min_width + GAP)).floor().max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor();
    let (size, columns) = (vec2(width, (width * 9.0 / 16.0).round() + caption_height), columns as usize);
    let pitch = size + Vec2::splat(GAP);
    let (_, area) = ui.allocate_space(vec2(
        ui.available_width(),
        (pitch.y * indices.len().div_ceil(columns) as f32 - GAP).max(0.0),
    ));
    // What is placed on a card must not move what follows the grid.
    let mut ui = ui.new_child(egui::UiBuilder::new().id_salt(indices.start).max_rect(area));
    for (place, index) in indices.enumerate() {
        let rect = Rect::from_min_size(
            area.min + pitch * vec2((place % columns) as f32, (place / columns) as f32),
            size,
        );
        let id = ui.scope_id().with(("card", index));
        if ui.is_rect_visible(rect) || ui.is_being_dragged(id) {
            let response = ui.interact(rect, id, Sense::click_and_drag());
            card_ui(&mut ui, index, &response);
        }
    }
}

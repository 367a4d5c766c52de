//! Showing a picture, and choosing one.

use std::hash::Hash;
use std::sync::Arc;

use egui::{
    Button, Color32, ColorImage, Id, Popup, PopupCloseBehavior, Rect, Role, ScrollArea, Sense, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::editor::commands::{Commands, FileCommand};
use crate::media::assets::Art;
use crate::media::image::Image;
use crate::ui::search_box;
use crate::ui::theme::{FIELD, Theme};

const COLUMNS: usize = 4;
const CELL: Vec2 = vec2(76.0, 76.0);

/// Draws `image` as large as fits in `area`, and returns where. Its texture is kept under `key`.
pub fn picture_ui(ui: &Ui, key: impl Hash + std::fmt::Debug, image: &Arc<Image>, area: Rect) -> Rect {
    let size = vec2(image.size.x as f32, image.size.y as f32);
    let shown = Rect::from_center_size(area.center(), size * (area.size() / size).min_elem());
    let id = Id::unique(("picture", key));
    let side = (shown.size().max_elem() * ui.pixels_per_point()).clamp(1.0, 2048.0) as u32;
    if !ui.is_rect_visible(shown) {
        return shown;
    }
    let known = ui
        .data(|data| data.get_temp::<(Arc<Image>, u32, TextureHandle)>(id))
        .filter(|known| Arc::ptr_eq(&known.0, image) && known.1 == side);
    let texture = known.map(|known| known.2).or_else(|| {
        let pixmap = image.fitted(side)?;
        let size = [pixmap.width() as usize, pixmap.height() as usize];
        let pixels = ColorImage::from_rgba_premultiplied(size, pixmap.data());
        let texture = ui.load_texture("picture", pixels, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, (image.clone(), side, texture.clone())));
        Some(texture)
    });
    if let Some(texture) = texture {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), shown, whole, Color32::WHITE);
    }
    shown
}

/// A button that opens `choices`, each a name and its file, as thumbnails.
pub fn picker_ui<'a>(
    ui: &mut Ui,
    label: &str,
    text: &str,
    art: &Art,
    mut choices: Vec<(&'a str, &'a str)>,
) -> Option<&'a str> {
    let button = ui
        .add(Button::new((text, egui::Atom::grow())).truncate().min_size(vec2(ui.available_width(), FIELD)))
        .accessible_name(label);
    let shown = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(COLUMNS as f32 * (CELL.x + 2.0) + 12.0);
        let mut search: String =
            ui.data(|data| data.get_temp(button.id)).filter(|_| !button.clicked()).unwrap_or_default();
        search_box(ui, &mut search, "Search pictures").request_focus();
        let wanted = search.to_lowercase();
        ui.data_mut(|data| data.insert_temp(button.id, search));
        choices.retain(|(name, _)| wanted.split_whitespace().all(|word| name.to_lowercase().contains(word)));
        // The project's own come before the built-in.
        choices.sort_by_cached_key(|(_, file)| (art.has(file), art.path_of(file).is_none()));
        let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
        let mut chosen = choices.first().filter(|_| is_entered).map(|(name, _)| *name);
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        let area = ScrollArea::vertical().max_height(3.5 * CELL.y).min_scrolled_height(3.5 * CELL.y);
        area.auto_shrink(false).show_rows(ui, CELL.y, choices.len().div_ceil(COLUMNS), |ui, rows| {
            for row in choices.chunks(COLUMNS).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for (name, file) in row {
                        if cell_ui(ui, name, file, art, *name == text) {
                            chosen = Some(name);
                        }
                    }
                });
            }
        });
        if ui.button("Import pictures…").clicked() {
            Commands::post(ui, FileCommand::ImportPictures);
            ui.close();
        }
        chosen.inspect(|_| ui.close())
    });
    shown?.inner
}

/// Returns whether it was clicked.
fn cell_ui(ui: &mut Ui, name: &str, file: &str, art: &Art, is_current: bool) -> bool {
    let (theme, (rect, response)) = (Theme::of(ui), ui.allocate_exact_size(CELL, Sense::click()));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let fill = if is_current {
        theme.selected_fill()
    } else if response.hovered() {
        theme.hover
    } else {
        theme.field
    };
    ui.painter().rect_filled(rect, 6, fill);
    if let Ok(image) = art.image(file) {
        picture_ui(ui, file, &image, rect.with_max_y(rect.max.y - 14.0).shrink(6.0));
    }
    crate::ui::cell_label(ui, rect, name.rsplit('/').next().unwrap_or(name));
    response.on_hover_text(name).clicked()
}

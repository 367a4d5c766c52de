//! Themed buttons, rows and small containers.

use egui::{
    Align, Align2, Area, Button, Frame, Id, Layout, Margin, Order, Popup, PopupCloseBehavior, Pos2, Rect,
    Response, RichText, Role, Sense, TextEdit, TextStyle, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::ui::theme::{FIELD, ROW, Theme, icon_font, paint_icon};

pub fn icon_text(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(16.0))
}

pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().color(Theme::of(ui).muted))
}

/// Fills a panel with `contents`, which cannot make it grow: nothing shown may move the canvas.
pub fn confined<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.take_available_space();
    contents(&mut ui.new_child(UiBuilder::new()))
}

/// Frameless until hovered. `name` is what a screen reader says; the caller adds the tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, is_on: bool, side: f32) -> Response {
    // Tab goes from field to field, past the small buttons between them.
    let sense = if side < FIELD { Sense::CLICK } else { Sense::click() };
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let theme = Theme::of(ui);
    if response.hovered() || response.has_focus() || is_on {
        ui.painter().rect_filled(rect, 4, if is_on { theme.selected_fill() } else { theme.hover });
    }
    let color = if is_on {
        theme.accent
    } else if side < ROW && !response.hovered() {
        theme.muted
    } else {
        theme.text
    };
    paint_icon(ui.painter(), rect.center(), icon, if side < ROW { 14.0 } else { 16.0 }, color);
    response
}

/// A word that switches between the pages of a panel.
pub fn tab_button(ui: &mut Ui, text: &str, is_active: bool) -> Response {
    let theme = Theme::of(ui);
    let label = RichText::new(text).color(if is_active { theme.text } else { theme.muted });
    let response = ui.add(Button::new(label).frame_when_inactive(false));
    if is_active {
        let rect = response.rect;
        ui.painter().hline(rect.x_range().shrink(6.0), rect.bottom() + 1.0, (2.0, theme.accent));
    }
    response
}

pub fn search_box(ui: &mut Ui, text: &mut String, name: &'static str) -> Response {
    let lens = icon_text(Icon::Search).size(13.0).color(Theme::of(ui).muted);
    let field =
        TextEdit::singleline(text).id_salt(name).hint_text(name).prefix(lens).margin(Margin::symmetric(6, 4));
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(name)
}

/// A full-width row of a list, whose contents are laid out from the left.
pub fn list_row(
    ui: &mut Ui,
    name: &str,
    is_selected: bool,
    contents: impl FnOnce(&mut Ui, bool),
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), FIELD), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, name));
    let (theme, is_hovered) = (Theme::of(ui), response.contains_pointer());
    if is_selected || is_hovered {
        ui.painter().rect_filled(rect, 4, if is_selected { theme.selected_fill() } else { theme.field });
    }
    let builder = UiBuilder::new().id_salt(response.id).max_rect(rect.shrink2(vec2(4.0, 0.0)));
    let mut inside = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    inside.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    contents(&mut inside, is_hovered);
    response
}

/// A small name at the foot of `cell`, cut to its width.
pub fn cell_label(ui: &Ui, cell: Rect, name: &str) {
    let color = Theme::of(ui).muted;
    let mut job =
        egui::text::LayoutJob::simple_singleline(name.to_owned(), egui::FontId::proportional(11.0), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(cell.width() - 4.0);
    let label = ui.painter().layout_job(job);
    let place = Align2::CENTER_BOTTOM.anchor_size(cell.center_bottom() - vec2(0.0, 3.0), label.size());
    ui.painter().galley(place.min, label, color);
}

/// A section that folds away, with a summary beside its title.
pub fn fold(ui: &mut Ui, title: &str, summary: &str, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    let id = Id::unique(("fold", title));
    let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(starts_open);
    ui.add_space(4.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), FIELD), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
    let (theme, painter) = (Theme::of(ui), ui.painter());
    let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    let chevron_color = if response.hovered() { theme.text } else { theme.muted };
    painter.text(rect.left_center(), Align2::LEFT_CENTER, chevron.unicode(), icon_font(14.0), chevron_color);
    let (body, small) = (TextStyle::Body.resolve(ui.style()), TextStyle::Small.resolve(ui.style()));
    painter.text(rect.left_center() + vec2(18.0, 0.0), Align2::LEFT_CENTER, title, body, theme.text);
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, summary, small, theme.muted);
    if response.clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_open));
    }
    if is_open {
        contents(ui);
    }
}

/// Contents over the canvas, with their corner `pivot` at `at`.
pub fn floating<T>(
    ui: &Ui,
    name: &str,
    (pivot, at): (Align2, Pos2),
    frame: Frame,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let area = Area::new(Id::unique(name)).order(Order::Middle).pivot(pivot).fixed_pos(at).fade_in(false);
    area.show(ui.ctx(), |ui| frame.show(ui, contents).inner).inner
}

/// A row of controls in a corner of the canvas.
pub fn pill<T>(ui: &Ui, name: &str, canvas: Rect, corner: Align2, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(Theme::of(ui).panel).corner_radius(8).inner_margin(4);
    floating(ui, name, (corner, corner.pos_in_rect(&canvas.shrink(8.0))), frame, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().interact_size.y = ROW;
        ui.horizontal(contents).inner
    })
}

/// A button that opens switches below it, which stay open while they are used.
pub fn popover(ui: &mut Ui, icon: Icon, title: &str, contents: impl FnOnce(&mut Ui)) {
    let chevron = icon_text(Icon::ChevronDown).size(12.0).color(Theme::of(ui).muted);
    let button = Button::new((icon_text(icon), title, chevron)).frame_when_inactive(false);
    let button = ui.add(button).accessible_name(title);
    Popup::menu(&button).gap(8.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(contents);
}

pub fn space_as_menu(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = 6.0;
}

/// The head of a drawer: a tab for each page, and a button that closes it.
pub fn pages_ui<T: Copy + PartialEq>(ui: &mut Ui, open: &mut Option<T>, pages: &[(T, &str)]) {
    ui.horizontal(|ui| {
        for &(page, name) in pages {
            if tab_button(ui, name, *open == Some(page)).accessible_name(format!("{name} page")).clicked() {
                *open = Some(page);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::X, "Close the drawer", false, FIELD).on_hover_text("Close").clicked() {
                *open = None;
            }
        });
    });
}

//! The look of all that a player reads and presses: cream cards with the art's outline, and large round buttons.

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Color32, FontId, Frame, Pos2, Rect, Response, Role, Sense, Shape, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::ui::floating;
use crate::ui::theme::paint_icon;

pub const INK: Color32 = Color32::from_rgb(0x33, 0x28, 0x3A);
pub const FADED_INK: Color32 = Color32::from_rgb(0x75, 0x66, 0x72);
pub const CREAM: Color32 = Color32::from_rgb(0xFB, 0xEF, 0xD9);
pub const SHADE: Color32 = Color32::from_rgb(0xE6, 0xD2, 0xB0);
pub const GOLD: Color32 = Color32::from_rgb(0xF5, 0xB8, 0x4A);
pub const CORAL: Color32 = Color32::from_rgb(0xEE, 0x6F, 0x5E);
pub const TEAL: Color32 = Color32::from_rgb(0x2F, 0x8F, 0x9D);
pub const OUTLINE: (f32, Color32) = (2.0, INK);
/// Of the smallest button.
pub const RADIUS: f32 = 24.0;

pub fn card(ui: &Ui, rect: Rect, corner: u8) {
    let painter = ui.painter();
    painter.rect_filled(rect, corner, SHADE);
    painter.rect_filled(rect.with_max_y(rect.bottom() - 5.0), corner, CREAM);
    painter.rect_stroke(rect, corner, OUTLINE, StrokeKind::Inside);
}

/// Bold words, cut short where they do not fit.
#[derive(Clone, Copy)]
pub struct HeavyText<'a> {
    pub text: &'a str,
    pub size: f32,
    pub color: Color32,
    pub width: f32,
    pub rows: usize,
    pub align: Align,
}

impl<'a> HeavyText<'a> {
    pub fn new(text: &'a str, size: f32) -> Self {
        Self { text, size, color: INK, width: f32::INFINITY, rows: 1, align: Align::Center }
    }

    pub fn within(self, width: f32, rows: usize) -> Self {
        Self { width, rows, ..self }
    }

    pub fn flush_left(self) -> Self {
        Self { align: Align::Min, ..self }
    }

    /// In any colour but ink's, they get an outline.
    pub fn colored(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    fn galley(self, ui: &Ui) -> std::sync::Arc<egui::Galley> {
        let mut job =
            LayoutJob::simple(self.text.into(), FontId::proportional(self.size), self.color, self.width);
        (job.halign, job.wrap.max_rows) = (self.align, self.rows);
        for section in &mut job.sections {
            section.format.extra_letter_spacing = self.size * 0.035;
        }
        ui.painter().layout_job(job)
    }

    pub fn size_in(self, ui: &Ui) -> Vec2 {
        self.galley(ui).size()
    }

    /// They are painted and not a widget, so that the game still gets the pointer under them.
    pub fn show(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let galley = self.galley(ui);
        let rect = anchor.anchor_size(at, galley.size());
        // Text is drawn on whole pixels, so each line must start on one to come out equally heavy.
        let pixel = 1.0 / ui.pixels_per_point();
        let top = if self.align == Align::Center { rect.center_top() } else { rect.left_top() };
        let origin = (top / pixel).round() * pixel + Vec2::splat(0.25 * pixel);
        let stamp = |spread: f32, count: u8, color: Color32| {
            for index in 0..count {
                let offset =
                    Vec2::angled(std::f32::consts::TAU * f32::from(index) / f32::from(count)) * spread;
                ui.painter().galley_with_override_text_color(origin + offset, galley.clone(), color);
            }
        };
        if ![INK, FADED_INK].contains(&self.color) {
            stamp(self.size * 0.04 + 2.0, 16, INK);
        }
        let (spread, count) = if self.size > 20.0 { (0.04, 8) } else { (0.02, 4) };
        stamp(self.size * spread, count, self.color);
        describe(ui, rect, self.text);
        rect
    }

    pub fn centred(self, ui: &Ui, centre: Pos2) -> Rect {
        self.show(ui, Align2::CENTER_CENTER, centre)
    }

    /// On a card that just fits them.
    pub fn on_card(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let rect = anchor.anchor_size(at, self.size_in(ui) + vec2(28.0, 18.0));
        card(ui, rect, 14);
        self.centred(ui, rect.center() - vec2(0.0, 2.0));
        rect
    }
}

/// Tells a screen reader what is painted in `rect`.
pub fn describe(ui: &Ui, rect: Rect, text: &str) {
    let id = ui.scope_id().with((text, rect.left() as i32, rect.top() as i32));
    ui.interact(rect, id, Sense::empty()).widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

#[derive(Clone, Copy)]
pub struct RoundButton<'a> {
    pub name: &'a str,
    /// With none, its name is written on it.
    pub icon: Option<Icon>,
    pub radius: f32,
    pub fill: Color32,
    /// With one, its name shows below it.
    pub caption_width: Option<f32>,
    /// In a game the keys play, so no button may take them.
    pub sense: Sense,
}

impl<'a> RoundButton<'a> {
    pub fn new(name: &'a str, icon: Icon) -> Self {
        Self {
            name,
            icon: Some(icon),
            radius: RADIUS,
            fill: CREAM,
            caption_width: None,
            sense: Sense::click(),
        }
    }

    pub fn show(self, ui: &Ui, centre: Pos2) -> Response {
        let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * self.radius));
        let response = ui.interact(rect, ui.scope_id().with(self.name), self.sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.name));
        if let Some(width) = self.caption_width {
            let caption = HeavyText::new(self.name, 13.0).within(width, 2);
            caption.show(ui, Align2::CENTER_TOP, rect.center_bottom() + vec2(0.0, 4.0));
        }
        let growth = if response.hovered() { 1.5 } else { 0.0 };
        let radius = self.radius + if response.is_pointer_button_down_on() { -2.0 } else { growth };
        let painter = ui.painter();
        if response.has_focus() {
            painter.circle(centre, radius + 3.5, GOLD, (1.5, INK));
        }
        painter.circle_filled(centre, radius - 1.0, self.fill.lerp_to_gamma(INK, 0.18));
        painter.circle_filled(centre - vec2(0.0, 1.8), radius - 3.0, self.fill);
        painter.circle_stroke(centre, radius - 2.0, OUTLINE);
        let color = if [CREAM, GOLD].contains(&self.fill) { INK } else { CREAM };
        let middle = centre - vec2(0.0, 1.0);
        if let Some(icon) = self.icon {
            paint_icon(painter, middle, icon, self.radius, color);
        } else {
            HeavyText::new(self.name, 0.75 * self.radius).colored(color).centred(ui, middle);
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    /// Over a game, which then keeps the keys and does not get the press.
    pub fn was_pressed_in_game(self, ui: &Ui, centre: Pos2) -> bool {
        floating(ui, self.name, (Align2::CENTER_CENTER, centre), Frame::NONE, |ui| {
            let (_, place) = ui.allocate_space(Vec2::splat(2.0 * self.radius));
            Self { sense: Sense::CLICK, ..self }.show(ui, place.center()).clicked()
        })
    }
}

pub fn star(ui: &Ui, centre: Pos2, radius: f32, is_earned: bool) {
    let corner = |tenth: u8| {
        let direction = Vec2::angled((f32::from(tenth) / 10.0 - 0.25) * std::f32::consts::TAU);
        centre + direction * radius * [1.0, 0.52][usize::from(tenth % 2)]
    };
    let (fill, edge) = if is_earned { (GOLD, INK) } else { (SHADE, FADED_INK) };
    let mut mesh = egui::Mesh::default();
    mesh.colored_vertex(centre, fill);
    for tenth in 0..10 {
        mesh.colored_vertex(corner(tenth), fill);
        mesh.add_triangle(0, u32::from(tenth) + 1, u32::from(tenth + 1) % 10 + 1);
    }
    ui.painter().add(mesh);
    ui.painter().add(Shape::closed_line((0..10).map(corner).collect(), ((radius / 7.0).min(2.0), edge)));
}

/// Three in a row, with the first `earned` in gold.
pub fn stars(ui: &Ui, centre: Pos2, radius: f32, earned: usize) {
    for (index, offset) in [-2.1, 0.0, 2.1].into_iter().enumerate() {
        star(ui, centre + vec2(offset * radius, 0.0), radius, index < earned);
    }
    describe(ui, Rect::from_center_size(centre, vec2(6.2, 2.0) * radius), &format!("{earned} of 3 stars"));
}

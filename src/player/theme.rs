//! The look of all that a player reads and presses: outlined cards and large round buttons, in the game's colours.

use std::sync::{Arc, Weak};

use egui::{
    Align2, Color32, Context, Frame, Id, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::text::HeavyText;
use crate::media::assets::Art;
use crate::project::{GameLook, LookKey};
use crate::runtime::syntax::Name;
use crate::ui::theme::{paint_icon, set_fonts};
use crate::ui::{color32, floating};

/// Of the smallest button.
pub const RADIUS: f32 = 24.0;
/// What is laid over the level to darken it.
pub const DUSK: Color32 = Color32::from_rgb(0x33, 0x28, 0x3A);
const STAR_GOLD: Color32 = Color32::from_rgb(0xF5, 0xB8, 0x4A);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Card,
    Ink,
    Heading,
    Button,
    MainButton,
    /// The side of a card, and what is sunk into one.
    Shade,
    FadedInk,
}

impl Tone {
    pub fn of(self, context: &Context) -> Color32 {
        let colors @ [card, ink, ..] = LookInForce::of(context).colors;
        match self {
            Self::Shade => card.lerp_to_gamma(ink, 0.1).lerp_to_gamma(colors[Self::Heading as usize], 0.12),
            Self::FadedInk => ink.lerp_to_gamma(card, 0.3),
            set => colors[set as usize],
        }
    }

    /// Ink or the card's, whichever stands out more against it.
    pub fn outline(self, context: &Context) -> Self {
        let contrast = |other: Self| (other.of(context).intensity() - self.of(context).intensity()).abs();
        if contrast(Self::Card) > 1.5 * contrast(Self::Ink) { Self::Card } else { Self::Ink }
    }

    pub fn stroke(self, context: &Context, width: f32) -> Stroke {
        Stroke::new(width, self.of(context))
    }
}

/// What is in force of a game's look.
#[derive(Clone, Copy)]
pub struct LookInForce {
    /// Of the first tones, in their order.
    colors: [Color32; 5],
    pub has_own_font: bool,
}

impl LookInForce {
    fn new(look: &GameLook, has_own_font: bool) -> Self {
        let keys = [
            LookKey::CardColor,
            LookKey::TextColor,
            LookKey::HeadingColor,
            LookKey::ButtonColor,
            LookKey::MainButtonColor,
        ];
        Self { colors: keys.map(|key| color32(look.color(key))), has_own_font }
    }

    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_else(|| Self::new(&GameLook::default(), false))
    }
}

/// Puts `look` in force. It is quick while the font and `art` stay the same.
pub fn apply_look(context: &Context, look: &GameLook, art: &Arc<Art>) {
    type Source = Option<(Name, Weak<Art>)>;
    let source: Source = look.get(LookKey::Font).map(|file| (file.clone(), Arc::downgrade(art)));
    let before = context
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<Source>(Id::NULL), source.clone()));
    let key = |source: Source| source.map(|(file, art)| (file, art.as_ptr()));
    let mut has_own_font = LookInForce::of(context).has_own_font;
    if key(before) != key(source) {
        // The project reports a font that cannot be used.
        let font = look.get(LookKey::Font).and_then(|file| art.font(file).ok());
        has_own_font = font.is_some();
        set_fonts(context, font);
        context.request_repaint();
    }
    context.data_mut(|data| data.insert_temp(Id::NULL, LookInForce::new(look, has_own_font)));
}

pub fn card(ui: &Ui, rect: Rect, corner: u8) {
    let painter = ui.painter();
    painter.rect_filled(rect, corner, Tone::Shade.of(ui));
    painter.rect_filled(rect.with_max_y(rect.bottom() - 5.0), corner, Tone::Card.of(ui));
    painter.rect_stroke(rect, corner, Tone::Ink.stroke(ui, 2.0), StrokeKind::Inside);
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
    pub fill: Tone,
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
            fill: Tone::Card,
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
            painter.circle(centre, radius + 3.5, Tone::Heading.of(ui), Tone::Ink.stroke(ui, 1.5));
        }
        let fill = self.fill.of(ui);
        painter.circle_filled(centre, radius - 1.0, fill.lerp_to_gamma(DUSK, 0.18));
        painter.circle_filled(centre - vec2(0.0, 1.8), radius - 3.0, fill);
        painter.circle_stroke(centre, radius - 2.0, Tone::Ink.stroke(ui, 2.0));
        let is_ink_light = Tone::Ink.of(ui).intensity() > Tone::Card.of(ui).intensity();
        let color = if (fill.intensity() > 0.68) == is_ink_light { Tone::Card } else { Tone::Ink };
        let middle = centre - vec2(0.0, 1.0);
        if let Some(icon) = self.icon {
            paint_icon(painter, middle, icon, self.radius, color.of(ui));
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
    let (fill, edge) =
        if is_earned { (STAR_GOLD, DUSK) } else { (Tone::Shade.of(ui), Tone::FadedInk.of(ui)) };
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

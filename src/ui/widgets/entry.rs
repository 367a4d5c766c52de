//! A box to type a value in.
//!
//! What is typed takes effect at once, as part of a gesture that ends when the box loses the focus.
//! So nothing half typed is ever left over to land on whatever is selected next.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align2, CursorIcon, Frame, Id, Key, Rect, Response, Sense, StrokeKind, TextEdit, TextStyle, Ui, vec2,
};

use crate::ui::theme::{FIELD, Theme};

const INSET: f32 = 6.0;

pub enum Typed {
    Changed(String),
    /// Enter, Tab or a click elsewhere.
    Finished(String),
    /// Escape.
    Cancelled,
}

pub struct Entry<'a> {
    pub id: Id,
    /// For screen readers.
    pub name: &'a str,
    pub shown: String,
    /// Shows while it is empty.
    pub hint: &'a str,
    pub prefix: &'a str,
    pub unit: &'a str,
    pub width: f32,
}

impl<'a> Entry<'a> {
    pub fn new(ui: &Ui, name: &'a str, shown: String) -> Self {
        let id = ui.make_persistent_id(name);
        Self { id, name, shown, hint: "", prefix: "", unit: "", width: ui.available_width() }
    }

    /// Also returns the prefix, which can be dragged.
    pub fn show(self, ui: &mut Ui, is_valid: impl Fn(&str) -> bool) -> (Option<Typed>, Option<Response>) {
        let (rect, _) = ui.allocate_exact_size(vec2(self.width, FIELD), Sense::hover());
        let (theme, small) = (Theme::of(ui), TextStyle::Small.resolve(ui.style()));
        let has_focus = ui.memory(|memory| memory.has_focus(self.id));
        let was_typing = has_focus || ui.memory(|memory| memory.had_focus_last_frame(self.id));
        let typed = ui.data(|data| data.get_temp::<String>(self.id)).filter(|_| was_typing);
        let edge = match &typed {
            Some(text) if !is_valid(text) => theme.error,
            _ if has_focus => theme.accent,
            _ => ui.visuals().widgets.inactive.bg_stroke.color,
        };
        let painter = ui.painter();
        painter.rect(rect, 4, theme.field, (1.0, edge), StrokeKind::Inside);
        let inside = rect.shrink2(vec2(INSET, 0.0));
        let prefix =
            painter.text(inside.left_center(), Align2::LEFT_CENTER, self.prefix, small.clone(), theme.muted);
        let unit = painter.text(inside.right_center(), Align2::RIGHT_CENTER, self.unit, small, theme.muted);
        let left = prefix.right() + if self.prefix.is_empty() { 0.0 } else { 4.0 };

        let mut text = typed.clone().unwrap_or(self.shown);
        let area = Rect::from_x_y_ranges(left..=unit.left().max(left + 8.0), rect.y_range());
        let field =
            TextEdit::singleline(&mut text).id(self.id).hint_text(self.hint.to_owned()).frame(Frame::NONE);
        let response = ui
            .place(area, field.margin(0).desired_width(area.width()).align(Align2::LEFT_CENTER))
            .accessible_name(self.name);
        let handle = (!self.prefix.is_empty()).then(|| {
            ui.interact(rect.with_max_x(left), self.id.with("scrub"), Sense::DRAG)
                .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
        });
        if response.gained_focus() || (response.clicked() && typed.is_none()) {
            select_all(ui, self.id, &text);
        }
        let event = if response.lost_focus() {
            ui.data_mut(|data| data.remove::<String>(self.id));
            let was_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
            let ending = if was_cancelled { Typed::Cancelled } else { Typed::Finished(text) };
            (typed.is_some() || response.changed()).then_some(ending)
        } else if response.changed() {
            ui.data_mut(|data| data.insert_temp(self.id, text.clone()));
            Some(Typed::Changed(text))
        } else {
            if !was_typing {
                ui.data_mut(|data| data.remove::<String>(self.id));
            }
            None
        };
        (event, handle)
    }
}

pub fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), id);
}

/// A name that is retyped in place. Once the typing is over, says whether to keep the name.
pub fn rename_ui(ui: &mut Ui, text: &mut String, name: &str) -> Option<bool> {
    let field = ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).accessible_name(name);
    if field.lost_focus() {
        return Some(!ui.input(|input| input.key_pressed(Key::Escape)));
    }
    if !field.has_focus() {
        field.request_focus();
        select_all(ui, field.id, text);
    }
    None
}

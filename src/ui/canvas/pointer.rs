//! What the pointer does over a canvas, in editing and in Play alike.

use egui::{
    CursorIcon, Event, Key, PointerButton, Popup, Pos2, Response, Role, Sense, TouchPhase, Ui, WidgetInfo,
};

use super::Viewport;
use crate::ui::Fingers;

/// Takes all the space that is left, as the widget "Canvas".
pub fn allocate(ui: &mut Ui) -> Response {
    let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
    response
}

/// Pans and zooms. Returns whether the primary button is taken up with panning.
pub fn navigate(ui: &Ui, response: &Response, viewport: &mut Viewport, space_pans: bool) -> bool {
    let holds_space = space_pans && !ui.text_edit_focused() && ui.input(|input| input.key_down(Key::Space));
    if response.dragged_by(PointerButton::Middle) || (holds_space && response.dragged()) {
        viewport.camera.pan(response.drag_delta());
        ui.set_cursor_icon(CursorIcon::Grabbing);
    } else if holds_space && response.hovered() {
        ui.set_cursor_icon(CursorIcon::Grab);
    }
    if let Some(at) = response.hover_pos() {
        let (scroll, zoom) = ui.input(|input| (input.translation_delta(), input.zoom_delta()));
        viewport.camera.pan(scroll);
        if zoom != 1.0 {
            viewport.camera.zoom_about(viewport.level_from_screen(at), zoom.into());
        }
    }
    holds_space
}

#[derive(Clone, Copy, Debug)]
pub enum PointerEvent {
    Press(Pos2),
    Move(Pos2),
    Release(Pos2),
    SecondaryPress(Pos2),
    /// Of a finger, while another is down.
    LaterPress(Pos2),
    /// The system has taken a finger away. A release follows.
    Cancel,
}

/// This frame's events in order, so that a click within one slow frame is not lost. Presses count
/// only on the canvas, and not when they close a menu.
pub fn pointer_events(ui: &Ui, response: &Response) -> Vec<PointerEvent> {
    let is_on_canvas = |at: Pos2| response.rect.contains(at) && ui.layer_id_at(at) == Some(ui.layer_id());
    let is_ours = |at: Pos2| is_on_canvas(at) && !ui.dragging_something_else(response.id);
    let takes_presses = !Popup::is_any_open(ui) && ui.memory(|memory| memory.top_modal_layer().is_none());
    let convert = |event: &Event| match *event {
        Event::PointerMoved(at) => Some(PointerEvent::Move(at)),
        Event::Touch { phase: TouchPhase::Cancel, .. } => Some(PointerEvent::Cancel),
        Event::PointerButton { pos, button, pressed, .. } => match (button, pressed) {
            (PointerButton::Primary, true) if takes_presses => Some(PointerEvent::Press(pos)),
            (PointerButton::Primary, false) => Some(PointerEvent::Release(pos)),
            (PointerButton::Secondary, true) => Some(PointerEvent::SecondaryPress(pos)),
            _ => None,
        },
        _ => None,
    };
    let mut events: Vec<_> = ui.input(|input| input.events.iter().filter_map(convert).collect());
    events.retain(
        |event| !matches!(*event, PointerEvent::Press(at) | PointerEvent::SecondaryPress(at) if !is_ours(at)),
    );
    let later = Fingers::of(ui).later_presses.into_iter().filter(|at| takes_presses && is_on_canvas(*at));
    events.extend(later.map(PointerEvent::LaterPress));
    events
}

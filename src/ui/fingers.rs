//! Making one pointer of the first finger, and keeping track of the others.
//!
//! In a browser, eframe reports each touch both as a pointer and as a touch, presses again for every further finger,
//! lets go when any of them lifts, and never lets go of one that is cancelled.

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, TouchId, TouchPhase, vec2};

#[derive(Clone, Default)]
pub struct Fingers {
    /// Where each is now.
    pub down: Vec<(TouchId, Pos2)>,
    /// Where those after the first have come down in this frame.
    pub later_presses: Vec<Pos2>,
    /// The screen has been touched since a mouse last moved.
    pub are_in_use: bool,
    /// The one that is the pointer.
    first: Option<TouchId>,
    is_pressed: bool,
}

impl Fingers {
    pub fn of(context: &Context) -> Self {
        context.with_plugin(|fingers: &mut Self| fingers.clone()).unwrap_or_default()
    }

    /// Returns whether `event` is to be passed on. `has_touches` is whether it came together with any.
    fn admits(&mut self, event: &Event, has_touches: bool) -> bool {
        let is_held = self.is_pressed && self.first.is_some();
        match *event {
            Event::PointerButton { button: PointerButton::Primary, pressed: true, .. } => {
                !std::mem::replace(&mut self.is_pressed, true) || !(has_touches || self.are_in_use)
            }
            // Which of several has lifted is known only from its touch.
            Event::PointerButton { button: PointerButton::Primary, .. } if is_held && self.down.len() > 1 => {
                false
            }
            Event::PointerButton { button: PointerButton::Primary, .. } => {
                std::mem::take(&mut self.is_pressed) || !has_touches
            }
            Event::PointerMoved(_) => {
                self.are_in_use &= has_touches || !self.down.is_empty();
                !(is_held && has_touches)
            }
            Event::PointerGone => !is_held,
            _ => true,
        }
    }

    /// Returns what it does to the pointer. A press that moves by `slop` is no click.
    fn follow(&mut self, id: TouchId, phase: TouchPhase, at: Pos2, slop: f32) -> Vec<Event> {
        self.down.retain(|(other, _)| *other != id);
        if matches!(phase, TouchPhase::Start | TouchPhase::Move) {
            self.down.push((id, at));
        }
        let release = |pos| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: false,
            modifiers: Modifiers::NONE,
        };
        match phase {
            TouchPhase::Start => {
                self.are_in_use = true;
                self.later_presses.extend((*self.first.get_or_insert(id) != id).then_some(at));
                Vec::new()
            }
            _ if self.first != Some(id) => Vec::new(),
            TouchPhase::Move => vec![Event::PointerMoved(at)],
            TouchPhase::End | TouchPhase::Cancel => {
                self.first = None;
                let at = if phase == TouchPhase::Cancel { at + vec2(0.0, 2.0 * slop + 1.0) } else { at };
                let events = vec![Event::PointerMoved(at), release(at), Event::PointerGone];
                if std::mem::take(&mut self.is_pressed) { events } else { Vec::new() }
            }
        }
    }
}

impl egui::Plugin for Fingers {
    fn debug_name(&self) -> &'static str {
        "fingers"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let slop = context.options(|options| options.input_options.max_click_dist);
        let has_touches = input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        self.later_presses.clear();
        for event in std::mem::take(&mut input.events) {
            if let Event::Touch { id, phase, pos, .. } = event {
                input.events.push(event);
                input.events.extend(self.follow(id, phase, pos, slop));
            } else if self.admits(&event, has_touches) {
                input.events.push(event);
            }
        }
    }
}

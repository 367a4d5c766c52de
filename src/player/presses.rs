//! Keeping a run of presses from spilling over into whatever comes next.

use egui::{Context, Event, Id, Key};

/// In seconds: presses with a shorter gap are one run, and two that are this near are a double press.
const RUN_GAP: f64 = 0.6;
const DOUBLE_GAP: f64 = 0.3;

/// What a press would be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Move,
    /// A shot is under way.
    Turn,
    /// The game is over, and no card has come yet.
    Ending,
    Menu,
}

#[derive(Clone, Copy)]
struct Run {
    /// `None` for the pointer.
    key: Option<Key>,
    meant_for: Occasion,
    /// When a press stops being a part of it.
    until: f64,
}

/// Takes away the presses of Space and Enter that only repeat, or that were meant for an earlier occasion than `now`.
/// Returns whether the last press, of the pointer too, was meant for an earlier one.
pub fn ignore_left_over_presses(context: &Context, now: Occasion) -> bool {
    let (time, mut run) =
        (context.time(), context.data(|data| data.get_temp::<Option<Run>>(Id::NULL)).flatten());
    let mut is_wanted = |event: &Event| {
        let key = match *event {
            Event::Key { key: Key::Space | Key::Enter, pressed: true, repeat: true, .. } => return false,
            Event::Key { key, pressed: true, .. } => Some(key),
            Event::PointerButton { pressed: true, .. } => None,
            _ => return true,
        };
        let earlier = run.filter(|run| run.key == key && time < run.until && run.meant_for != now);
        // A shot's ability may be wanted at once.
        let earlier = earlier.filter(|run| (run.meant_for, now) != (Occasion::Move, Occasion::Turn));
        let gap = if now == Occasion::Menu { DOUBLE_GAP } else { RUN_GAP };
        run = Some(match earlier {
            Some(earlier) if earlier.meant_for == Occasion::Menu => earlier,
            Some(earlier) => Run { until: time + RUN_GAP, ..earlier },
            None => Run { key, meant_for: now, until: time + gap },
        });
        earlier.is_none() || !matches!(key, Some(Key::Space | Key::Enter))
    };
    context.input_mut(|input| input.events.retain(&mut is_wanted));
    context.data_mut(|data| data.insert_temp(Id::NULL, run));
    run.is_some_and(|run| run.meant_for != now)
}

//! One body's state at the cursor, and the hits that it has taken.

use std::collections::BTreeMap;

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::jump::Jump;
use super::log::seconds_at;
use crate::playback::{LogEntry, Timeline, Tracker};
use crate::runtime::game::EntityId;
use crate::runtime::physics::{Body, BodyKind, Hit};
use crate::runtime::syntax::Choice as _;
use crate::ui::{caption, list_row};

const MAX_HITS_SHOWN: usize = 30;

pub fn show(ui: &mut Ui, timeline: &Timeline, tracker: &Tracker, height: f32) -> Option<Jump> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 19.0;
    let contents = |ui: &mut Ui| {
        let world = timeline.game().world();
        let jump = match world.body(tracker.body) {
            Some(body) => {
                state_ui(ui, timeline, tracker, body);
                contacts_ui(ui, timeline, tracker.body)
            }
            None => {
                let has_existed = (tracker.body.0 as usize) < world.entity_count();
                ui.weak(if has_existed { "Gone by now." } else { "Not in the world yet." });
                None
            }
        };
        hits_ui(ui, timeline, tracker.body).or(jump)
    };
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents).inner
}

fn state_ui(ui: &mut Ui, timeline: &Timeline, tracker: &Tracker, body: Body<'_>) {
    let (world, pose) = (timeline.game().world(), body.pose());
    let (velocity, spin) = world.physics().seen_motion(body);
    let entity = world.entity(tracker.body);
    let state = match body.kind() {
        BodyKind::Dynamic if body.is_asleep() => "asleep",
        BodyKind::Dynamic if body.is_moving() => "moving",
        BodyKind::Dynamic => "still, but awake",
        kind => kind.name(),
    };
    let tidy = |number: f64| (number * 10.0).round() / 10.0 + 0.0;
    let [x, y, rotation] = [pose.position.x, pose.position.y, pose.rotation].map(tidy);
    let health = entity.health.zip(entity.spec.health);
    let at_rest = tracker.steps_at_rest(timeline.cursor());
    let rows = [
        ("State", state.to_owned()),
        ("Position", format!("{x:.1}, {y:.1} px, {rotation:.1}°")),
        ("Velocity", format!("{:.1}, {:.1} px/s", tidy(velocity.x), tidy(velocity.y))),
        ("Spin", format!("{:.1} °/s", tidy(spin))),
        ("Mass", format!("{:.2} kg", entity.spec.mass_in_kg())),
        ("Health", health.map_or("indestructible".into(), |(left, whole)| format!("{left:.2} of {whole}"))),
        ("Load", format!("{:.1} N", world.physics().load_on(entity.body))),
        ("At rest for", at_rest.map_or("…".into(), |steps| seconds_at(steps as u32))),
    ];
    for (label, value) in rows {
        ui.horizontal(|ui| {
            ui.weak(label);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(value));
        });
    }
}

/// A row with its figure at the right. Returns whether it was clicked.
fn row_ui(ui: &mut Ui, text: &str, figure: &str) -> bool {
    let row = list_row(ui, text, false, |ui, _| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(figure).weak());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(text));
        });
    });
    row.clicked()
}

fn other_of(entity_ids: [EntityId; 2], id: EntityId) -> EntityId {
    entity_ids[usize::from(entity_ids[0] == id)]
}

fn contacts_ui(ui: &mut Ui, timeline: &Timeline, id: EntityId) -> Option<Jump> {
    let world = timeline.game().world();
    let mut forces: BTreeMap<EntityId, f64> = BTreeMap::new();
    for contact in world.physics().contacts_of(world.entity(id).body) {
        *forces.entry(other_of(contact.entity_ids, id)).or_default() += contact.force;
    }
    ui.add_space(8.0);
    caption(ui, if forces.is_empty() { "Touches nothing" } else { "Touches" });
    let mut row = |(other, force): &(EntityId, f64)| {
        let motion = if world.body(*other).is_some_and(Body::is_moving) { "moves, " } else { "" };
        row_ui(ui, &timeline.run_log().name_of(*other), &format!("{motion}{force:.1} N"))
    };
    forces.into_iter().filter(&mut row).last().map(|(other, _)| Jump { step: None, body: Some(other) })
}

fn hits_ui(ui: &mut Ui, timeline: &Timeline, id: EntityId) -> Option<Jump> {
    let run_log = timeline.run_log();
    let taken = run_log.between(0, timeline.cursor()).iter().rev().filter_map(|(step, entry)| match entry {
        LogEntry::Hit(hit, damage) => {
            Some((*step, hit, damage[hit.entity_ids.iter().position(|other| *other == id)?]))
        }
        _ => None,
    });
    let hits: Vec<_> = taken.take(MAX_HITS_SHOWN).collect();
    ui.add_space(8.0);
    caption(ui, if hits.is_empty() { "No hits taken" } else { "Hits taken, last first" });
    let takes_damage = !hits.is_empty() && timeline.game().world().entity(id).health.is_some();
    let figure = |hit: &Hit, damage: f64| {
        if takes_damage { format!("-{damage:.2}") } else { format!("{:.0} px/s", hit.speed) }
    };
    let clicked = hits.into_iter().filter(|(step, hit, damage)| {
        let text = format!("{}  {}", seconds_at(*step), run_log.name_of(other_of(hit.entity_ids, id)));
        row_ui(ui, &text, &figure(hit, *damage))
    });
    clicked.last().map(|(step, ..)| Jump { step: Some(step), body: None })
}

//! The card that says what a level asks for and how it stands: its goals, and the moves and the time that are left.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::{Align2, Pos2, Rect, Shape, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::text::HeavyText;
use super::theme::{Tone, card, describe, star};
use crate::runtime::game::{Game, Puzzle};
use crate::runtime::level::RuleKind;
use crate::runtime::prefab::Spec;
use crate::scene::{GoalLine, Hud};
use crate::ui::ScenePainter;
use crate::ui::theme::paint_icon;

const MAX_GOALS_SHOWN: usize = 7;
const PADDING: Vec2 = vec2(12.0, 7.0);
const GAP: Vec2 = vec2(14.0, 3.0);
/// The width that a sign takes.
const SIGN: f32 = 21.0;
const LINE: f32 = 16.0;
const TEXT_SIZE: f32 = 13.0;

enum Sign {
    None,
    Icon(Icon),
    NextBird(Option<Arc<Spec>>),
    Goal(GoalLine),
}

struct Entry {
    sign: Sign,
    text: String,
    color: Tone,
    /// Room is kept for this too, since the text can grow.
    spare: &'static str,
    starts_row: bool,
}

/// As many in every state of a game. One that is empty at the start is left out.
fn entries_of(game: &Game, untitled: &str) -> Vec<Entry> {
    let (hud, settings) = (Hud::of(game), game.settings());
    let entry = |sign, text: String, spare| Entry { sign, text, color: Tone::Ink, spare, starts_row: false };
    let title = Some(&*settings.title).filter(|title| !title.is_empty()).unwrap_or(untitled);
    let birds = Some(hud.supplies_note).filter(|_| game.puzzle().is_some_and(Puzzle::has_birds));
    let mut entries = vec![
        entry(Sign::None, title.into(), ""),
        entry(Sign::NextBird(hud.supplies.first().cloned()), birds.unwrap_or_default(), ""),
        entry(Sign::Icon(Icon::Pointer), hud.moves_left, "s"),
        entry(Sign::Icon(Icon::Timer), hud.clock, "0"),
        entry(Sign::Icon(Icon::Trophy), hud.headline, "00,000"),
    ];
    // Many goals follow on from the figures, to leave the view its height.
    let has_few_goals = hud.goals.len() <= 3;
    let more = hud.goals.len().checked_sub(MAX_GOALS_SHOWN + 1).map(|more| format!("and {} more", more + 1));
    for (index, goal) in hud.goals.into_iter().take(MAX_GOALS_SHOWN).enumerate() {
        let text =
            if goal.count.is_empty() { goal.text.clone() } else { format!("{}  {}", goal.text, goal.count) };
        let color = if goal.kind == RuleKind::Star { Tone::FadedInk } else { Tone::Ink };
        entries.push(Entry {
            color,
            starts_row: index == 0 && has_few_goals,
            ..entry(Sign::Goal(goal), text, "")
        });
    }
    let faded = |text, starts_row| Entry { color: Tone::FadedInk, starts_row, ..entry(Sign::None, text, "") };
    entries.extend([faded(more.unwrap_or_default(), false), faded(settings.caption.to_string(), true)]);
    entries
}

impl Entry {
    fn indent(&self) -> f32 {
        if matches!(self.sign, Sign::None) { 0.0 } else { SIGN }
    }

    fn words<'a>(&self, text: &'a str, width: f32) -> HeavyText<'a> {
        let rows = if self.indent() == 0.0 { 6 } else { 3 };
        HeavyText::new(text, TEXT_SIZE).colored(self.color).within(width - self.indent(), rows).flush_left()
    }
}

pub struct GoalCard {
    pub rect: Rect,
    /// Of the widest row that it could have.
    width: f32,
    places: Vec<Option<Pos2>>,
}

impl GoalCard {
    /// Its entries flow in rows from `corner`, within `width`.
    pub fn new(ui: &Ui, start: &Game, untitled: &str, corner: Pos2, width: f32) -> Self {
        let (first, width) = (corner + PADDING, (width - 2.0 * PADDING.x).max(2.0 * SIGN));
        let (mut at, mut filled) = (first, Rect::from_pos(first));
        let mut place = |entry: &Entry| {
            let longest = entry.text.clone() + entry.spare;
            let size =
                entry.words(&longest, width).size_in(ui).max(vec2(0.0, LINE)) + vec2(entry.indent(), 0.0);
            if at != first && (entry.starts_row || at.x + size.x > first.x + width) {
                at = Pos2::new(first.x, filled.bottom() + GAP.y);
            }
            let place = at;
            filled = filled.union(Rect::from_min_size(at, size));
            at.x += size.x + GAP.x;
            place
        };
        let entries = entries_of(start, untitled);
        let places = entries.iter().map(|entry| (!entry.text.is_empty()).then(|| place(entry))).collect();
        Self { rect: Rect::from_min_max(corner, filled.max + PADDING + vec2(0.0, 4.0)), width, places }
    }

    pub fn show(&self, ui: &Ui, painter: &mut ScenePainter, game: &Game, untitled: &str) {
        card(ui, self.rect, 12);
        for (entry, place) in entries_of(game, untitled).iter().zip(&self.places) {
            let Some(place) = *place else { continue };
            entry.words(&entry.text, self.width).show(
                ui,
                Align2::LEFT_TOP,
                place + vec2(entry.indent(), 0.0),
            );
            let square = Rect::from_min_size(place, Vec2::splat(LINE));
            match &entry.sign {
                Sign::Icon(icon) => paint_icon(ui.painter(), square.center(), *icon, 15.0, Tone::Ink.of(ui)),
                Sign::NextBird(Some(spec)) => painter.prefab_thumbnail(ui, square, spec, 1.0),
                Sign::Goal(goal) => goal_sign_ui(ui, square, goal),
                Sign::None | Sign::NextBird(None) => {}
            }
        }
    }
}

/// A ring that fills as a `for` counts, a warning, or a star.
fn goal_sign_ui(ui: &Ui, square: Rect, goal: &GoalLine) {
    let (painter, centre) = (ui.painter(), square.center());
    let color = if goal.kind == RuleKind::Lose { Tone::MainButton } else { Tone::Button }.of(ui);
    match goal.kind {
        RuleKind::Star => star(ui, centre, 8.5, goal.holds()),
        RuleKind::Lose if goal.held == 0.0 => {
            paint_icon(painter, centre, Icon::TriangleAlert, 15.0, Tone::Ink.of(ui))
        }
        _ if goal.holds() => {
            painter.circle(centre, 7.5, color, (1.5, Tone::Ink.of(ui)));
            paint_icon(
                painter,
                centre,
                if goal.kind == RuleKind::Lose { Icon::X } else { Icon::Check },
                11.0,
                Tone::Card.of(ui),
            );
        }
        _ => {
            painter.circle(centre, 7.5, Tone::Shade.of(ui), (1.5, Tone::Ink.of(ui)));
            let along = |part: u8| {
                centre + 4.0 * Vec2::angled(TAU * (goal.held as f32 * f32::from(part) / 24.0 - 0.25))
            };
            if goal.held > 0.0 {
                painter.add(Shape::line((0..=24).map(along).collect(), (5.0, color)));
            }
        }
    }
    if goal.holds() && goal.kind != RuleKind::Lose {
        describe(ui, square, &format!("Done: {}", goal.text));
    }
}

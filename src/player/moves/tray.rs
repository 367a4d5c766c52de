//! The tray of pieces, and the buttons beside it.

use egui::{Align2, Pos2, Rect, StrokeKind, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::hand::Target;
use crate::playback::words;
use crate::player::Session;
use crate::player::text::HeavyText;
use crate::player::theme::{RADIUS, RoundButton, Tone, card, describe};
use crate::runtime::game::{Game, Outcome, TrayPiece, World};
use crate::runtime::geometry::{Point, Pose};
use crate::ui::ScenePainter;

/// The side of a stack's place, which shrinks if the tray would otherwise take more than its share of the window.
const SLOT: f32 = 60.0;
/// It shrinks to this, which a finger still hits, to save a lane.
const SNUG_SLOT: f32 = 48.0;
const LEAST_SLOT: f32 = 20.0;
const MAX_SHARE: f32 = 0.35;
const PADDING: f32 = 4.0;
/// Of Go and of the button beside it.
const BUTTON_PITCH: f32 = 64.0;

/// Pieces that differ only in their ids lie on one stack, unless a rule tells them apart by those.
pub(super) fn stacks_of(world: &World) -> Vec<Vec<usize>> {
    let is_named =
        |id: &_| world.conditions().rules().iter().any(|rule| rule.rule.names().any(|name| name == id));
    let kind_of = |piece: &TrayPiece| {
        let mut spec = (*piece.spec).clone();
        spec.id = spec.id.filter(is_named);
        (spec, piece.home.rotation)
    };
    let mut stacks: Vec<(_, Vec<usize>)> = Vec::new();
    for (index, kind) in world.tray().iter().map(kind_of).enumerate() {
        match stacks.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, stack)) => stack.push(index),
            None => stacks.push((kind, vec![index])),
        }
    }
    stacks.into_iter().map(|(_, stack)| stack).collect()
}

pub struct TrayLayout {
    /// With the buttons.
    pub area: Rect,
    pub card: Rect,
    /// One for each stack.
    pub slots: Vec<Rect>,
    pub go: Pos2,
    restore: Pos2,
}

impl TrayLayout {
    /// Down the right edge of `free`, or along its bottom. `None` for a level with no pieces and no Go.
    pub fn new(start: &Game, stacks: usize, free: Rect, is_upright: bool) -> Option<Self> {
        let buttons = if start.stands_still() { 2.0 } else { f32::from(u8::from(stacks > 0)) };
        if buttons == 0.0 {
            return None;
        }
        let (along, across) = if is_upright { (Vec2::Y, Vec2::X) } else { (Vec2::X, Vec2::Y) };
        let length = free.size().dot(along) - buttons * BUTTON_PITCH - 2.0 * PADDING;
        let grid = |side: f32| {
            let in_lane = ((length / side) as usize).clamp(1, stacks.max(1));
            (side, in_lane, stacks.div_ceil(in_lane))
        };
        let sides = (0..).map(|step| SLOT - 4.0 * step as f32).take_while(|side| *side >= LEAST_SLOT);
        let fits = |(side, _, lanes): &(f32, usize, usize)| {
            side * *lanes as f32 <= MAX_SHARE * free.size().dot(across)
                && (*side <= SNUG_SLOT || *lanes == grid(SNUG_SLOT).2)
        };
        let (side, in_lane, lanes) = sides.map(grid).find(fits).unwrap_or(grid(LEAST_SLOT));
        let size = (along * in_lane as f32 + across * lanes as f32) * side + Vec2::splat(2.0 * PADDING);
        let depth = size.dot(across).max(BUTTON_PITCH);
        let area = Rect::from_min_max(free.min + across * (free.size().dot(across) - depth), free.max);
        let card = Rect::from_min_size(area.min, size);
        let slot = |index: usize| {
            let cell = along * (index % in_lane) as f32 + across * (index / in_lane) as f32;
            Rect::from_min_size(card.min + Vec2::splat(PADDING) + cell * side, Vec2::splat(side))
        };
        let go = area.max - Vec2::splat(BUTTON_PITCH / 2.0);
        Some(Self {
            area,
            card,
            slots: (0..stacks).map(slot).collect(),
            go,
            restore: go - along * BUTTON_PITCH,
        })
    }
}

impl Session {
    pub fn tray_layout(&self) -> Option<&TrayLayout> {
        self.layout.as_ref()?.tray.as_ref()
    }

    fn left_in<'a>(&'a self, stack: &'a [usize]) -> impl Iterator<Item = usize> {
        stack.iter().copied().filter(|index| self.placement(*index).is_none())
    }

    /// The piece that would be taken from `stack`.
    pub(super) fn top_of(&self, stack: &[usize]) -> Option<usize> {
        self.left_in(stack).find(|index| self.can_place(*index))
    }

    /// Each piece that can be taken, with its stack's place.
    pub fn pieces_on_offer(&self) -> impl Iterator<Item = (usize, Rect)> {
        let slots = self.tray_layout().into_iter().flat_map(|tray| &tray.slots);
        self.hand.stacks.iter().zip(slots).filter_map(|(stack, slot)| Some((self.top_of(stack)?, *slot)))
    }

    pub(super) fn tray_piece_at(&self, on_screen: Pos2) -> Option<usize> {
        self.pieces_on_offer().find(|(_, slot)| slot.contains(on_screen)).map(|(index, _)| index)
    }

    pub fn tray_ui(&self, ui: &Ui, painter: &mut ScenePainter) {
        let Some(tray) = self.tray_layout().filter(|tray| !tray.slots.is_empty()) else { return };
        card(ui, tray.card, 14);
        let (pieces, held) = (self.game().world().tray(), self.hand.held.map(|held| held.index));
        let choice = self.choice();
        for (stack, slot) in self.hand.stacks.iter().zip(&tray.slots) {
            let (TrayPiece { spec, home, .. }, top) = (&pieces[stack[0]], self.top_of(stack));
            let count = self.left_in(stack).filter(|index| Some(*index) != held).count();
            let well = slot.shrink(3.0);
            ui.painter().rect_filled(well, 10, Tone::Shade.of(ui));
            painter.piece_thumbnail(
                ui,
                well.shrink(0.1 * slot.width()),
                spec,
                Pose::new(Point::ZERO, home.rotation),
            );
            if count == 0 || top.is_none() {
                ui.painter().rect_filled(well, 10, Tone::Shade.of(ui).gamma_multiply(0.8));
            } else if spec.behaviours.turnable {
                crate::ui::theme::paint_icon(
                    ui.painter(),
                    well.right_top() + vec2(-9.0, 9.0),
                    Icon::RotateCw,
                    11.0,
                    Tone::Ink.of(ui),
                );
            }
            if stack.len() > 1 {
                let corner = well.right_bottom() - vec2(3.0, 1.0);
                HeavyText::new(&format!("×{count}"), 13.0).colored(Tone::Card).show(
                    ui,
                    Align2::RIGHT_BOTTOM,
                    corner,
                );
            }
            if held.is_none() && top.is_some_and(|top| choice == Some(Target::Piece(top))) {
                for stroke in [(6.0, Tone::Ink.of(ui)), (3.0, Tone::Heading.of(ui))] {
                    ui.painter().rect_stroke(well, 10, stroke, StrokeKind::Middle);
                }
            }
            describe(ui, *slot, &format!("{} in the tray", words::count_of(count, &spec.prefab)));
        }
    }

    pub fn tray_buttons_ui(&mut self, ui: &Ui) {
        let tray = self.tray_layout().filter(|_| self.game().outcome() == Outcome::Playing);
        let Some(&TrayLayout { go, restore, .. }) = tray else { return };
        let is_waiting_in_hand = self.hand.held.is_some() && self.input.gesture().is_none();
        let (name, icon) =
            if self.game().stands_still() { ("Go", None) } else { ("Put down", Some(Icon::Check)) };
        let button = RoundButton {
            radius: RADIUS + 6.0,
            fill: Tone::MainButton,
            icon,
            ..RoundButton::new(name, Icon::Check)
        };
        if (self.game().stands_still() || is_waiting_in_hand) && button.was_pressed_in_game(ui, go) {
            self.go();
        }
        let button = RoundButton::new("Pieces as before", Icon::History);
        if !self.pieces_to_restore().is_empty() && button.was_pressed_in_game(ui, restore) {
            self.restore_pieces();
        }
    }
}

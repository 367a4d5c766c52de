//! The levels as cards, a world or a part of one to a page.

use std::ops::Range;

use egui::{Align2, Color32, Rect, Role, Sense, StrokeKind, Vec2, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu, Thumbnails, save_results};
use crate::player::playthrough::Playthrough;
use crate::player::text::HeavyText;
use crate::player::theme::{DUSK, RADIUS, RoundButton, Tone, card, star, stars};
use crate::runtime::syntax::grouped;
use crate::ui::ScenePainter;
use crate::ui::theme::paint_icon;

const HEADER: f32 = 66.0;
/// For the arrows.
const SIDE: f32 = 2.0 * RADIUS + 14.0;
const GAP: f32 = 10.0;
/// A card's least and greatest width, and the height under its picture.
const WIDTHS: [f32; 2] = [118.0, 230.0];
const CAPTION: f32 = 46.0;

fn card_size(width: f32) -> Vec2 {
    vec2(width, (width - 12.0) * 0.56 + 6.0 + CAPTION)
}

pub struct LevelSelect {
    /// Its page is shown, and it has the keys at first.
    pub index: usize,
}

impl LevelSelect {
    pub fn show(
        &mut self,
        menu: &mut Menu<'_>,
        playthrough: &Playthrough,
        painter: &mut ScenePainter,
        thumbnails: &mut Thumbnails,
    ) {
        let (ui, screen, world) = (menu.ui, menu.screen, playthrough.world_of(self.index));
        let margin = if is_narrow(screen) { vec2(GAP, SIDE) } else { vec2(SIDE, GAP) };
        let room = Rect::from_min_max(screen.min + vec2(margin.x, HEADER), screen.max - margin);
        let arrows = if is_narrow(screen) { screen.bottom() - SIDE / 2.0 } else { room.center().y };
        let gap = Vec2::splat(GAP);
        let most = ((room.size() + gap) / (card_size(WIDTHS[0]) + gap)).floor().max(Vec2::splat(1.0));
        let (columns, per_page) = (most.x as usize, (most.x * most.y) as usize);
        let first = world.start + (self.index - world.start) / per_page * per_page;
        let page = first..world.end.min(first + per_page);
        header(menu, playthrough, world.clone());

        // As large as the page's cards can be.
        let grid_for = |columns: usize| vec2(columns as f32, page.len().div_ceil(columns) as f32);
        let width_for = |columns: usize| {
            let cell = (room.size() + gap) / grid_for(columns) - gap;
            cell.x.min((cell.y - 6.0 - CAPTION) / 0.56 + 12.0).min(WIDTHS[1])
        };
        let columns =
            (1..=columns.min(page.len())).max_by(|a, b| width_for(*a).total_cmp(&width_for(*b))).unwrap_or(1);
        let size = card_size(width_for(columns));
        let corner = room.center() - (grid_for(columns) * (size + gap) - gap) / 2.0;
        for (place, index) in page.clone().enumerate() {
            let cell = vec2((place % columns) as f32, (place / columns) as f32);
            let rect = Rect::from_min_size(corner + cell * (size + gap), size);
            self.card(menu, playthrough, index, rect, |picture| {
                thumbnails.thumbnail(ui, painter, playthrough, index, picture)
            });
        }
        let next = Some(page.end).filter(|next| *next < playthrough.count());
        let turns = [
            ("Previous page", Icon::ChevronLeft, screen.left() + SIDE / 2.0, page.start.checked_sub(1)),
            ("Next page", Icon::ChevronRight, screen.right() - SIDE / 2.0, next),
        ];
        for (name, icon, x, index) in turns {
            if let Some(index) = index
                && menu.button(RoundButton::new(name, icon), pos2(x, arrows), false)
            {
                self.index = index;
            }
        }
        menu.note_on_progress(playthrough);
    }

    fn card(
        &self,
        menu: &mut Menu<'_>,
        playthrough: &Playthrough,
        index: usize,
        rect: Rect,
        thumbnail: impl FnOnce(Rect),
    ) {
        let (ui, is_open, number) = (menu.ui, playthrough.is_open(index), playthrough.number(index));
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_open, format!("Level {number}")));
        if response.has_focus() || (is_open && response.hovered()) {
            let fill = if response.has_focus() { Tone::Heading } else { Tone::Card }.of(ui);
            ui.painter().rect(rect.expand(4.0), 15, fill, (1.5, Tone::Ink.of(ui)), StrokeKind::Inside);
        }
        card(ui, rect, 11);
        let picture = Rect::from_min_max(rect.min + Vec2::splat(6.0), rect.max - vec2(6.0, CAPTION));
        thumbnail(picture);
        if !is_open {
            ui.painter().rect_filled(picture, 0, DUSK.gamma_multiply(0.7));
            paint_icon(ui.painter(), picture.center(), Icon::Lock, 26.0, Color32::WHITE);
        }
        // It rounds the picture's corners.
        ui.painter().rect_stroke(picture, 6, (3.0, Tone::Card.of(ui)), StrokeKind::Outside);
        ui.painter().rect_stroke(picture, 6, (1.5, Tone::Ink.of(ui)), StrokeKind::Inside);
        let badge = picture.min + Vec2::splat(11.0);
        ui.painter().circle(badge, 11.0, Tone::Card.of(ui), Tone::Ink.stroke(ui, 2.0));
        HeavyText::new(&number.to_string(), 12.0).centred(ui, badge);

        let title = playthrough.level(index).map_or("Closed".into(), |level| level.settings().title);
        let title = if title.is_empty() { format!("Level {number}") } else { title.to_string() };
        let title = HeavyText::new(&title, 12.5).within(picture.width(), 1);
        title.show(ui, Align2::CENTER_TOP, picture.center_bottom() + vec2(0.0, 3.0));
        let (best, line) = (playthrough.best(index), rect.bottom() - 17.0);
        if playthrough.can_be_won(index) {
            let x = if best.is_some() { picture.left() + 25.0 } else { rect.center().x };
            stars(ui, pos2(x, line), 7.5, best.unwrap_or_default().stars);
        }
        if let Some(best) = best.filter(|best| best.score > 0) {
            let end = pos2(picture.right() - 2.0, line);
            HeavyText::new(&grouped(best.score), 11.5).colored(Tone::FadedInk).show(
                ui,
                Align2::RIGHT_CENTER,
                end,
            );
        }
        if menu.was_pressed(&response, index == self.index) && is_open {
            menu.choice = Some(Choice::Play(index));
        }
    }
}

/// Then the arrows and Save results are along the bottom.
fn is_narrow(screen: Rect) -> bool {
    screen.width() < 600.0
}

fn header(menu: &mut Menu<'_>, playthrough: &Playthrough, world: Range<usize>) {
    let (screen, line) = (menu.screen, menu.screen.top() + HEADER / 2.0);
    if menu.button(RoundButton::new("Title", Icon::House), pos2(screen.left() + SIDE / 2.0, line), false) {
        menu.choice = Some(Choice::Back);
    }
    let mut taken = 250.0;
    if let Some((name, _, choice)) = save_results(playthrough) {
        let is_below = is_narrow(screen);
        let centre = if is_below {
            screen.center_bottom() - vec2(0.0, SIDE / 2.0)
        } else {
            pos2(screen.left() + SIDE + 58.0, line)
        };
        taken = if is_below { taken } else { 370.0 };
        if menu.chip(Rect::from_center_size(centre, vec2(116.0, 48.0)), name, false) {
            menu.choice = Some(choice);
        }
    }
    let size = if screen.width() < 500.0 { 18.0 } else { 30.0 };
    let title = HeavyText::new(&playthrough.campaign.levels[world.start].world, size).colored(Tone::Card);
    title.within(screen.width() - taken, 1).centred(menu.ui, pos2(screen.center().x, line));
    let [earned, most] = playthrough.stars_in(world);
    if most > 0 {
        let text = format!("{earned} / {most}");
        let words = HeavyText::new(&text, 15.0);
        let count = Align2::RIGHT_CENTER
            .anchor_size(pos2(screen.right() - GAP, line), vec2(words.size_in(menu.ui).x + 50.0, 38.0));
        card(menu.ui, count, 14);
        words.show(menu.ui, Align2::LEFT_CENTER, count.left_center() + vec2(36.0, -2.0));
        star(menu.ui, count.left_center() + vec2(20.0, -2.0), 10.0, true);
    }
}

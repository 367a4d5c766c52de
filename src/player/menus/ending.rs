//! What follows the last level.

use std::collections::BTreeSet;

use egui::{Rect, Shape, Vec2, pos2, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu, credits, save_results};
use crate::player::playthrough::Playthrough;
use crate::player::text::HeavyText;
use crate::player::theme::{Tone, star};
use crate::runtime::geometry::Rng;
use crate::ui::ScenePainter;

const CONFETTI_SECONDS: f32 = 6.0;
const MAX_BIRDS: usize = 5;

impl Menu<'_> {
    pub fn ending(&mut self, playthrough: &Playthrough, painter: &mut ScenePainter, since: f64) {
        let seconds = ((self.ui.time() - since) as f32).min(CONFETTI_SECONDS);
        let card = self.card(vec2(380.0, 300.0), "The end", Tone::Heading);
        let top = card.center_top();
        HeavyText::new("Thank you for playing!", 16.0).centred(self.ui, top + vec2(0.0, 72.0));

        // The game's birds take a bow.
        let levels = (0..playthrough.count()).filter_map(|index| playthrough.level(index));
        let queues = levels.filter_map(|level| level.settings().rules.birds(level));
        let names: BTreeSet<_> = queues.flat_map(|birds| birds.0).collect();
        let birds = names.iter().filter_map(|name| playthrough.project.catalog.prefab(name).ok());
        let birds: Vec<_> = birds.take(MAX_BIRDS).collect();
        for (index, bird) in birds.iter().enumerate() {
            let jump =
                libm::sinf(seconds * 5.0 + index as f32).abs() * 12.0 * (CONFETTI_SECONDS - seconds).min(1.0);
            let centre = top + vec2((index as f32 - (birds.len() - 1) as f32 / 2.0) * 54.0, 122.0 - jump);
            painter.prefab_thumbnail(self.ui, Rect::from_center_size(centre, Vec2::splat(42.0)), bird, 1.2);
        }
        let [earned, most] = playthrough.stars_in(0..playthrough.count());
        let words =
            HeavyText::new(&format!("{earned} of {most}"), 22.0).centred(self.ui, top + vec2(18.0, 172.0));
        star(self.ui, words.left_center() - vec2(22.0, 0.0), 15.0, true);
        let buttons = [("Title", Icon::House, Choice::Back), ("Levels", Icon::LayoutGrid, Choice::Levels)];
        let buttons: Vec<_> = buttons.into_iter().chain(save_results(playthrough)).collect();
        let first = buttons.len() - 1;
        self.row(card, &[buttons, credits(playthrough).into_iter().collect()].concat(), first);
        if seconds < CONFETTI_SECONDS {
            self.confetti(seconds);
        }
    }

    fn confetti(&self, seconds: f32) {
        let mut rng = Rng(1);
        for color in [Tone::Heading, Tone::MainButton, Tone::Button, Tone::Card]
            .map(|tone| tone.of(self.ui))
            .into_iter()
            .cycle()
            .take(120)
        {
            let [x, delay, speed, turn] = [(); 4].map(|()| rng.uniform() as f32);
            let at = self.screen.lerp_inside([x, (seconds - 2.5 * delay) * (0.32 + 0.25 * speed) - 0.05]);
            let at = pos2(at.x + 14.0 * libm::sinf(seconds * 3.0 + 9.0 * turn), at.y);
            let axis = Vec2::angled(9.0 * turn + seconds * 4.0) * 5.0;
            self.ui.painter().add(Shape::line_segment([at - axis, at + axis], (5.0, color)));
        }
        self.ui.request_repaint();
    }
}

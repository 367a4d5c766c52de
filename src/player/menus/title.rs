use egui::{Align2, Rect, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu};
use crate::player::journey::Journey;
use crate::player::theatre::{GOLD, Words, card};

impl Menu<'_> {
    pub fn title(&mut self, journey: &Journey) {
        let width = (self.screen.width() - 64.0).min(480.0);
        let fits = |size: &f32| Words::new(&journey.campaign.title, *size).size_in(self.ui).x < width;
        let size = [64.0, 48.0].into_iter().find(fits).unwrap_or(36.0);
        let title = Words::new(&journey.campaign.title, size).colored(GOLD).within(width, 2);
        let words = title.size_in(self.ui);
        let rect = Rect::from_center_size(
            self.screen.lerp_inside([0.5, 0.42]),
            vec2(words.x.max(250.0) + 56.0, words.y + 146.0),
        );
        card(self.ui, rect, 26);
        title.show(self.ui, Align2::CENTER_TOP, rect.center_top() + vec2(0.0, 22.0));
        let buttons = [
            ("Settings", Icon::Settings, Choice::Settings),
            ("Play", Icon::Play, Choice::Levels),
            ("Quit", Icon::Power, Choice::Quit),
        ];
        self.row(rect, &buttons, 1);
        self.note_on_progress(journey);
    }

    pub(super) fn note_on_progress(&self, journey: &Journey) {
        if !journey.progress.is_kept {
            let note = Words::new("Your progress cannot be kept here", 13.0);
            note.on_card(self.ui, Align2::CENTER_BOTTOM, self.screen.center_bottom() - vec2(0.0, 4.0));
        }
    }
}

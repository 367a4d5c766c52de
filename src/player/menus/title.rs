use egui::{Align2, Rect, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu, quit, save_results};
use crate::player::playthrough::Playthrough;
use crate::player::theme::{GOLD, HeavyText, card};

impl Menu<'_> {
    pub fn title(&mut self, playthrough: &Playthrough) {
        let width = (self.screen.width() - 64.0).min(480.0);
        let fits = |size: &f32| HeavyText::new(&playthrough.campaign.title, *size).size_in(self.ui).x < width;
        let size = [64.0, 48.0].into_iter().find(fits).unwrap_or(36.0);
        let title = HeavyText::new(&playthrough.campaign.title, size).colored(GOLD).within(width, 2);
        let words = title.size_in(self.ui);
        let card_size = vec2(words.x.max(288.0) + 56.0, words.y + 146.0);
        let rect = Rect::from_center_size(self.screen.lerp_inside([0.5, 0.42]), card_size);
        card(self.ui, rect, 26);
        title.show(self.ui, Align2::CENTER_TOP, rect.center_top() + vec2(0.0, 22.0));
        let buttons = [("Settings", Icon::Settings, Choice::Settings), ("Play", Icon::Play, Choice::Levels)];
        let buttons: Vec<_> = buttons.into_iter().chain(save_results(playthrough)).chain(quit()).collect();
        self.row(rect, &buttons, 1);
        self.note_on_progress(playthrough);
    }

    pub(super) fn note_on_progress(&self, playthrough: &Playthrough) {
        let note = match &playthrough.recorder {
            Some(recorder) if !recorder.is_kept => "Nothing can be kept here: save results before you leave",
            _ if !playthrough.progress.is_kept => "Your progress cannot be kept here",
            _ => return,
        };
        let note = HeavyText::new(note, 13.0).within(self.screen.width() - 40.0, 2);
        note.on_card(self.ui, Align2::CENTER_BOTTOM, self.screen.center_bottom() - vec2(0.0, 4.0));
    }
}

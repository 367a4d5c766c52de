use egui::{Align2, ScrollArea, Ui, UiBuilder, vec2};

use super::Menu;
use crate::player::playthrough::Playthrough;
use crate::player::text::HeavyText;
use crate::player::theme::Tone;
use crate::project::LookKey;

impl Menu<'_> {
    pub fn credits(&mut self, playthrough: &Playthrough) {
        let text = playthrough.project.look.get(LookKey::Credits).map_or("", |text| text);
        let width = (self.screen.width() - 16.0).min(480.0);
        let words = HeavyText::new(text, 15.0).within(width - 56.0, usize::MAX);
        let height = words.size_in(self.ui).y;
        self.dim(0.3);
        let card = self.card(
            vec2(width, (height + 100.0).min(self.screen.height() - 16.0)),
            "Credits",
            Tone::Heading,
        );
        let room = card.with_min_y(card.top() + 56.0).shrink(16.0);
        let builder = UiBuilder::new().layer_id(self.ui.layer_id()).max_rect(room);
        let mut ui = Ui::new(self.ui.ctx().clone(), self.ui.scope_id().with("credits"), builder);
        ScrollArea::vertical().show(&mut ui, |ui| {
            let (_, place) = ui.allocate_space(vec2(room.width(), height));
            words.show(ui, Align2::CENTER_TOP, place.center_top());
        });
        self.done_button(card);
    }
}

use egui::{Align2, Rect, Vec2, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu, credits, quit, save_results};
use crate::player::playthrough::Playthrough;
use crate::player::text::HeavyText;
use crate::player::theme::{Tone, card, describe};
use crate::project::LookKey;
use crate::ui::ScenePainter;

const MAX_LOGO_HEIGHT: f32 = 150.0;

impl Menu<'_> {
    pub fn title(&mut self, playthrough: &Playthrough, painter: &mut ScenePainter) {
        let (project, name, width) =
            (&playthrough.project, &playthrough.campaign.title, (self.screen.width() - 64.0).min(480.0));
        let fits = |size: &f32| HeavyText::new(name, *size).size_in(self.ui).x < width;
        let size = [64.0, 48.0].into_iter().find(fits).unwrap_or(36.0);
        let title = HeavyText::new(name, size).colored(Tone::Heading).within(width, 2);
        let logo =
            project.look.get(LookKey::Logo).and_then(|file| Some((file, project.art.image(file).ok()?.size)));
        let top = logo.map_or(title.size_in(self.ui), |(_, size)| {
            let size = vec2(size.x as f32, size.y as f32);
            size * (vec2(width.min(400.0), MAX_LOGO_HEIGHT) / size).min_elem()
        });
        let buttons = [("Settings", Icon::Settings, Choice::Settings), ("Play", Icon::Play, Choice::Levels)];
        let buttons: Vec<_> = buttons
            .into_iter()
            .chain(save_results(playthrough))
            .chain(credits(playthrough))
            .chain(quit())
            .collect();
        let size = self.room_for_buttons(buttons.len(), top.x.max(288.0) + 56.0) + vec2(0.0, top.y + 44.0);
        let rect = Rect::from_center_size(self.screen.lerp_inside([0.5, 0.42]), size);
        let rect = rect.translate(Vec2::Y * (self.screen.top() + 8.0 - rect.top()).max(0.0));
        card(self.ui, rect, 26);
        let place = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 22.0), top);
        if let Some(logo) = logo {
            painter.scenery(self.ui, logo, place, place);
            describe(self.ui, place, name);
        } else {
            title.show(self.ui, Align2::CENTER_TOP, place.center_top());
        }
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

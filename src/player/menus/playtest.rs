//! What a play-test adds to the menus: its notice, and the question after a level.

use egui::{Align2, FontId, Frame, Rect, Role, Sense, StrokeKind, TextEdit, UiBuilder, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::{Choice, Menu};
use crate::playback::playtest::{MAX_COMMENT, MAX_NAME, Vote};
use crate::player::playtest::{AttemptInPlay, Recorder};
use crate::player::playthrough::Playthrough;
use crate::player::theme::{CREAM, FADED_INK, GOLD, HeavyText, INK, OUTLINE, SHADE, TEAL, card};

const NOTICE: &str = "This game records each try at a level: your moves, how it ends and how long it takes. It also \
    keeps any vote, comment or name that you give. Nothing is sent: when you are done, press Save results and send \
    that file to the designer.";
const QUESTION: egui::Vec2 = vec2(300.0, 236.0);
/// The largest that the card beside the question gets, with a gap.
const BESIDE: f32 = 322.0;

impl Menu<'_> {
    pub fn notice(&mut self, playthrough: &mut Playthrough) {
        let Some(recorder) = &mut playthrough.recorder else { return };
        self.dim(0.3);
        let width = (self.screen.width() - 16.0).min(500.0);
        let notice = HeavyText::new(NOTICE, 14.0).within(width - 40.0, 12);
        let card = self.card(vec2(width, notice.size_in(self.ui).y + 236.0), "A play-test", GOLD);
        let words = notice.show(self.ui, Align2::CENTER_TOP, card.center_top() + vec2(0.0, 66.0));
        let field = Rect::from_center_size(words.center_bottom() + vec2(0.0, 36.0), vec2(260.0, 44.0));
        let mut name = recorder.name().to_owned();
        if self.field(field, "Your name, if you like", TextEdit::singleline(&mut name).char_limit(MAX_NAME)) {
            recorder.set_name(name);
        }
        self.row(card, &[("Start", Icon::Play, Choice::Back)], 0);
        self.note_on_progress(playthrough);
    }

    /// Returns the room that it leaves for the card that ends the level.
    pub(super) fn opinion(&mut self, attempt: &AttemptInPlay, recorder: &mut Recorder) -> Rect {
        let is_wide = self.screen.aspect_ratio() >= 1.0;
        let (way, length) = if is_wide { (vec2(1.0, 0.0), QUESTION.x) } else { (vec2(0.0, 1.0), QUESTION.y) };
        let rect = Rect::from_center_size(self.screen.center() + way * BESIDE / 2.0, QUESTION);
        card(self.ui, rect, 22);
        HeavyText::new("How was this level?", 18.0).centred(self.ui, rect.center_top() + vec2(0.0, 30.0));
        let before = recorder.opinion(&attempt.level);
        let mut opinion = before.clone();
        for (vote, offset) in Vote::ALL.into_iter().zip([-92.0, 0.0, 92.0]) {
            let place = Rect::from_center_size(rect.center_top() + vec2(offset, 78.0), vec2(86.0, 48.0));
            if self.chip(place, vote.words(), opinion.vote == Some(vote)) {
                opinion.vote = (opinion.vote != Some(vote)).then_some(vote);
            }
        }
        let field = Rect::from_center_size(rect.center_top() + vec2(0.0, 136.0), vec2(270.0, 48.0));
        let comment = TextEdit::singleline(&mut opinion.comment).char_limit(MAX_COMMENT);
        self.field(field, "A comment, if you like", comment);
        if opinion != before {
            recorder.set_opinion(opinion);
        }
        let save = Rect::from_center_size(rect.center_top() + vec2(0.0, 194.0), vec2(150.0, 48.0));
        if self.chip(save, "Save results", false) {
            self.choice = Some(Choice::SaveResults);
        }
        self.screen.translate(-way * (length + 10.0) / 2.0)
    }

    /// A button with words on it.
    fn chip(&mut self, rect: Rect, words: &str, is_chosen: bool) -> bool {
        let response = self.ui.interact(rect, self.ui.scope_id().with(words), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, words));
        let unchosen = if response.hovered() { CREAM } else { SHADE };
        let fill = if is_chosen { GOLD } else { unchosen };
        let edge = if response.has_focus() { (3.5, TEAL) } else { OUTLINE };
        self.ui.painter().rect(rect, 14, fill, edge, StrokeKind::Inside);
        HeavyText::new(words, 14.0).centred(self.ui, rect.center());
        self.was_pressed(&response, false)
    }

    /// Returns whether its text changed.
    fn field(&self, rect: Rect, hint: &str, edit: TextEdit<'_>) -> bool {
        self.ui.painter().rect(rect, 10, egui::Color32::WHITE, (1.5, INK), StrokeKind::Inside);
        let (inner, font) = (rect.shrink2(vec2(10.0, 2.0)), FontId::proportional(16.0));
        let builder = UiBuilder::new().layer_id(self.ui.layer_id()).max_rect(inner);
        let mut ui = egui::Ui::new(self.ui.ctx().clone(), self.ui.scope_id().with(hint), builder);
        ui.visuals_mut().text_cursor.stroke.color = INK;
        ui.visuals_mut().weak_text_color = Some(FADED_INK);
        let edit = edit
            .align(Align2::LEFT_CENTER)
            .frame(Frame::NONE)
            .font(font.clone())
            .text_color(INK)
            .hint_text(egui::RichText::new(hint).font(font));
        ui.add_sized(inner.size(), edit).accessible_name(hint).changed()
    }
}

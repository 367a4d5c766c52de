//! What a play-test adds to the menus: its notice, and the question after a level.

use egui::{
    Align2, FontId, Frame, Rect, Role, Sense, StrokeKind, TextEdit, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::{Choice, Menu};
use crate::playback::playtest::{MAX_COMMENT, MAX_NAME, Vote};
use crate::player::playtest::{AttemptInPlay, Recorder};
use crate::player::playthrough::Playthrough;
use crate::player::round::Round;
use crate::player::text::HeavyText;
use crate::player::theme::{DUSK, Tone, card};

const NOTICE: &str = "This game records each try at a level: your moves, how it ends and how long it takes. It also \
    keeps any vote, comment or name that you give. Nothing is sent: when you are done, press Save results and send \
    that file to the designer.";
const QUESTION: egui::Vec2 = vec2(300.0, 256.0);
/// The largest that the card beside the question gets, with a gap.
const BESIDE: egui::Vec2 = vec2(322.0, 372.0);

impl Menu<'_> {
    pub fn notice(&mut self, playthrough: &mut Playthrough) {
        let Some(recorder) = &mut playthrough.recorder else { return };
        self.dim(0.3);
        let width = (self.screen.width() - 16.0).min(500.0);
        let notice = HeavyText::new(NOTICE, 14.0).within(width - 40.0, 12);
        let card = self.card(vec2(width, notice.size_in(self.ui).y + 236.0), "A play-test", Tone::Heading);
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
    pub(super) fn opinion_beside(&mut self, attempt: &AttemptInPlay, recorder: &mut Recorder) -> Rect {
        let way = if self.screen.aspect_ratio() >= 1.0 { Vec2::X } else { Vec2::Y };
        let rect = Rect::from_center_size(self.screen.center() + way * BESIDE / 2.0, QUESTION);
        card(self.ui, rect, 22);
        self.opinion(rect, attempt, recorder);
        self.screen.translate(-way * (QUESTION + Vec2::splat(4.0)) / 2.0)
    }

    pub fn opinion_alone(&mut self, round: &Round, playthrough: &mut Playthrough) {
        let (Some(attempt), Some(recorder)) = (&round.attempt, &mut playthrough.recorder) else { return };
        self.dim(0.3);
        let rect = Rect::from_center_size(self.screen.center(), QUESTION + vec2(40.0, 20.0));
        card(self.ui, rect, 22);
        self.opinion(rect.with_min_y(rect.top() + 16.0), attempt, recorder);
        self.done_button(rect);
    }

    fn opinion(&mut self, rect: Rect, attempt: &AttemptInPlay, recorder: &mut Recorder) {
        HeavyText::new("How was this level?", 18.0).centred(self.ui, rect.center_top() + vec2(0.0, 24.0));
        let before = recorder.opinion(&attempt.level);
        let mut opinion = before.clone();
        for (vote, offset) in Vote::ALL.into_iter().zip([-92.0, 0.0, 92.0]) {
            let place = Rect::from_center_size(rect.center_top() + vec2(offset, 70.0), vec2(86.0, 48.0));
            if self.chip(place, vote.words(), opinion.vote == Some(vote)) {
                opinion.vote = (opinion.vote != Some(vote)).then_some(vote);
            }
        }
        let field = Rect::from_center_size(rect.center_top() + vec2(0.0, 143.0), vec2(270.0, 86.0));
        let comment = TextEdit::multiline(&mut opinion.comment).return_key(None).char_limit(MAX_COMMENT);
        self.field(field, "A comment, if you like", comment);
        if opinion != before {
            recorder.set_opinion(opinion);
        }
        let save = Rect::from_center_size(rect.center_top() + vec2(0.0, 217.0), vec2(150.0, 48.0));
        if self.chip(save, "Save results", false) {
            self.choice = Some(Choice::SaveResults);
        }
    }

    /// A button with words on it.
    pub(super) fn chip(&mut self, rect: Rect, words: &str, is_chosen: bool) -> bool {
        let response = self.ui.interact(rect, self.ui.scope_id().with(words), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, words));
        let unchosen = if response.hovered() { Tone::Card } else { Tone::Shade };
        let (fill, ink) = if is_chosen { (Tone::Ink, Tone::Card) } else { (unchosen, Tone::Ink) };
        let edge = if response.has_focus() {
            Tone::Button.stroke(self.ui, 3.5)
        } else {
            Tone::Ink.stroke(self.ui, 2.0)
        };
        self.ui.painter().rect(rect, 14, fill.of(self.ui), edge, StrokeKind::Inside);
        HeavyText::new(words, 14.0)
            .colored(ink)
            .within(rect.width() - 4.0, 2)
            .centred(self.ui, rect.center());
        self.was_pressed(&response, false)
    }

    /// Returns whether its text changed.
    fn field(&self, rect: Rect, hint: &str, edit: TextEdit<'_>) -> bool {
        self.ui.painter().rect(rect, 10, egui::Color32::WHITE, (1.5, DUSK), StrokeKind::Inside);
        let (inner, font) = (rect.shrink2(vec2(10.0, 4.0)), FontId::proportional(16.0));
        let builder = UiBuilder::new().layer_id(self.ui.layer_id()).max_rect(inner);
        let mut ui = egui::Ui::new(self.ui.ctx().clone(), self.ui.scope_id().with(hint), builder);
        ui.visuals_mut().text_cursor.stroke.color = DUSK;
        ui.visuals_mut().weak_text_color = Some(egui::Color32::from_gray(110));
        let edit = edit
            .align(Align2::LEFT_CENTER)
            .frame(Frame::NONE)
            .font(font.clone())
            .text_color(DUSK)
            .hint_text(egui::RichText::new(hint).font(font));
        let area = egui::ScrollArea::vertical().min_scrolled_height(0.0);
        area.show(&mut ui, |ui| ui.add_sized(inner.size(), edit).accessible_name(hint).changed()).inner
    }
}

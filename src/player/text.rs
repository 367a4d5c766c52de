//! The words that a player reads, in the game's font and in any direction.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Align2, Color32, Galley, Pos2, Rect, Ui, Vec2, vec2};
use unicode_bidi::{BidiClass, BidiInfo, bidi_class};

use super::theme::{LookInForce, Tone, card, describe};
use crate::ui::theme::game_font;

/// Bold words, cut short where they do not fit.
#[derive(Clone, Copy)]
pub struct HeavyText<'a> {
    pub text: &'a str,
    pub size: f32,
    pub tone: Tone,
    pub width: f32,
    pub rows: usize,
    pub align: Align,
}

impl<'a> HeavyText<'a> {
    pub fn new(text: &'a str, size: f32) -> Self {
        Self { text, size, tone: Tone::Ink, width: f32::INFINITY, rows: 1, align: Align::Center }
    }

    pub fn within(self, width: f32, rows: usize) -> Self {
        Self { width, rows, ..self }
    }

    pub fn flush_left(self) -> Self {
        Self { align: Align::Min, ..self }
    }

    /// In any tone but ink's, they get an outline.
    pub fn colored(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    fn galley(self, ui: &Ui) -> Arc<Galley> {
        // Spacing would part the letters of a joined script.
        let extra_letter_spacing = if LookInForce::of(ui).has_own_font { 0.0 } else { self.size * 0.035 };
        let format = TextFormat {
            extra_letter_spacing,
            ..TextFormat::simple(game_font(self.size), Color32::PLACEHOLDER)
        };
        let mut job = LayoutJob { halign: self.align, ..LayoutJob::default() };
        job.wrap.max_rows = self.rows;
        if self.text.chars().any(|letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)) {
            let width_of = |text: &str| {
                ui.painter().layout_job(LayoutJob::single_section(text.into(), format.clone())).size().x
            };
            for run in visual_runs(self.text, self.rows, |line| width_of(line) <= self.width) {
                // With no space before it, it would be joined to the last, and shaped in that one's direction.
                job.append(run, f32::MIN_POSITIVE, format.clone());
            }
        } else {
            job.wrap.max_width = self.width;
            job.append(self.text, 0.0, format);
        }
        ui.painter().layout_job(job)
    }

    pub fn size_in(self, ui: &Ui) -> Vec2 {
        self.galley(ui).size()
    }

    /// They are painted and not a widget, so that the game still gets the pointer under them.
    pub fn show(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let galley = self.galley(ui);
        let rect = anchor.anchor_size(at, galley.size());
        // Text is drawn on whole pixels, so each line must start on one to come out equally heavy.
        let pixel = 1.0 / ui.pixels_per_point();
        let top = if self.align == Align::Center { rect.center_top() } else { rect.left_top() };
        let origin = (top / pixel).round() * pixel + Vec2::splat(0.25 * pixel);
        let stamp = |spread: f32, count: u8, tone: Tone| {
            let color = tone.of(ui);
            for index in 0..count {
                let offset =
                    Vec2::angled(std::f32::consts::TAU * f32::from(index) / f32::from(count)) * spread;
                ui.painter().galley_with_override_text_color(origin + offset, galley.clone(), color);
            }
        };
        // The built-in font is a light one. A game's own is drawn as it is.
        let (spread, count) = match self.size {
            _ if LookInForce::of(ui).has_own_font => (0.0, 1),
            ..=20.0 => (0.02 * self.size, 4),
            _ => (0.04 * self.size, 8),
        };
        if ![Tone::Ink, Tone::FadedInk].contains(&self.tone) {
            stamp(spread.max(0.02 * self.size) + 2.0, 16, self.tone.outline(ui));
        }
        stamp(spread, count, self.tone);
        describe(ui, rect, self.text);
        rect
    }

    pub fn centred(self, ui: &Ui, centre: Pos2) -> Rect {
        self.show(ui, Align2::CENTER_CENTER, centre)
    }

    /// On a card that just fits them.
    pub fn on_card(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        on_card(ui, &[self], anchor, at)
    }
}

/// Each of `texts` under the last, on a card that just fits them.
pub fn on_card(ui: &Ui, texts: &[HeavyText<'_>], anchor: Align2, at: Pos2) -> Rect {
    let rect = anchor.anchor_size(at, size_of_stack(ui, texts) + vec2(24.0, 16.0));
    card(ui, rect, 14);
    show_stack(ui, texts, rect.center_top() + vec2(0.0, 6.0));
    rect
}

pub fn size_of_stack(ui: &Ui, texts: &[HeavyText<'_>]) -> Vec2 {
    texts
        .iter()
        .map(|text| text.size_in(ui))
        .fold(Vec2::ZERO, |all, size| vec2(all.x.max(size.x), all.y + size.y))
}

pub fn show_stack(ui: &Ui, texts: &[HeavyText<'_>], mut top: Pos2) {
    for text in texts {
        top.y = text.show(ui, Align2::CENTER_TOP, top).bottom();
    }
}

/// The pieces of `text` from left to right, in up to `rows` lines that each `fit`. egui shapes a run in its own
/// direction, but neither orders runs nor wraps one that goes leftwards.
fn visual_runs(text: &str, rows: usize, fits: impl Fn(&str) -> bool) -> Vec<&str> {
    let (bidi, mut lines) = (BidiInfo::new(text, None), Vec::new());
    for paragraph in &bidi.paragraphs {
        let mut line = paragraph.range.start..paragraph.range.start;
        for word in text[paragraph.range.clone()].split_inclusive(' ') {
            if lines.len() >= rows {
                break;
            } else if !line.is_empty() && !fits(text[line.start..line.end + word.len()].trim_end()) {
                lines.push((paragraph, line.clone()));
                line.start = line.end;
            }
            line.end += word.len();
        }
        lines.push((paragraph, line));
    }
    let mut pieces = Vec::new();
    for (paragraph, line) in lines.into_iter().take(rows) {
        let line = line.start..line.start + text[line].trim_end().len();
        let (levels, runs) =
            if line.is_empty() { Default::default() } else { bidi.visual_runs(paragraph, line) };
        for run in runs {
            // A sign or a space may come from another font, which would part the run there.
            let mut rest = &text[run.clone()];
            let mut parts = Vec::new();
            while let Some(first) = rest.chars().next() {
                let is_letter = |sign: char| {
                    sign.is_alphanumeric() || matches!(bidi_class(sign), BidiClass::NSM | BidiClass::BN)
                };
                let end = if is_letter(first) {
                    rest.find(|sign| !is_letter(sign)).unwrap_or(rest.len())
                } else {
                    first.len_utf8()
                };
                parts.push(&rest[..end]);
                rest = &rest[end..];
            }
            if levels[run.start].is_rtl() {
                pieces.extend(parts.into_iter().rev().map(mirrored));
            } else {
                pieces.push(&text[run]);
            }
        }
        pieces.push("\n");
    }
    pieces.pop();
    pieces
}

fn mirrored(part: &str) -> &str {
    let pairs = [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ["«", "»"]];
    pairs
        .into_iter()
        .find_map(|pair| Some(pair[1 - pair.iter().position(|sign| *sign == part)?]))
        .unwrap_or(part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leftward_text_wraps_from_its_start_and_keeps_its_numbers_as_they_are() {
        let fits = |line: &str| line.chars().count() <= 8;
        assert_eq!(
            visual_runs("אב 12 גד (הו)!", 5, fits),
            ["גד", " ", "12", " ", "אב", "\n", "!", "(", "הו", ")"]
        );
        assert_eq!(visual_runs("Go אב גד\n\nend", 2, fits), ["Go ", "גד", " ", "אב", "\n"]);
    }
}

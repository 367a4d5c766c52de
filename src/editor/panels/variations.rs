//! The sheet of a level's variations, to play them and keep some.

use std::sync::Arc;

use egui::{
    Align, Align2, Button, Checkbox, DragValue, Label, Layout, ProgressBar, Response, RichText, Role,
    StrokeKind, TextStyle, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::drawer::why_not_played;
use crate::analysis::{FirstTries, MAX_VARIATIONS, Names, Variant, Variations, suggested_ranges, words_for};
use crate::document::Document;
use crate::editor::commands::{Commands, Request};
use crate::editor::widgets::{card_grid, icon_clicked, icon_label};
use crate::editor::workspace::Tab;
use crate::level_ops::{Contacts, Variable, change_object};
use crate::playback::words::capitalised;
use crate::project::Project;
use crate::runtime::geometry::Pose;
use crate::runtime::level::{Level, Move};
use crate::runtime::syntax::{Value, counted, number};
use crate::scene::DrawList;
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{Memo, ScenePainter, Viewport, caption};

const MIN_CARD: f32 = 220.0;
const CAPTION_HEIGHT: f32 = 84.0;

#[derive(Default)]
pub struct Sheet {
    /// Each holds on to its variation, so that no other can come to have its address.
    pictures: Vec<(Arc<Variant>, DrawList)>,
    /// For one revision of a level: each in words, and whether it is wanted.
    suggested: Memo<u64, Vec<(Variable, String, bool)>>,
}

impl Sheet {
    /// Returns the hint for the status bar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tab: &mut Tab,
        project: &Project,
        painter: &mut ScenePainter,
        commands: &mut Commands,
    ) -> &'static str {
        heading_ui(ui, tab, commands);
        let result = tab.analysis.variations.result.clone();
        if let Some(why) = why_not_played(tab).filter(|_| result.is_none()) {
            ui.weak(why);
            return "";
        } else if tab.document.ranges().is_empty() && result.is_none() {
            self.suggestions_ui(ui, tab);
            return "You can also right-click an object or a number in the level, and choose Let this vary.";
        }
        question_ui(ui, tab);
        let Some(result) = result else { return "" };
        self.pictures.retain(|(pictured, _)| result.found().any(|variant| variant.is(pictured)));
        let targets = result.targets();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            card_grid(
                ui,
                0..result.slots.len(),
                MIN_CARD,
                CAPTION_HEIGHT,
                |ui, slot, response| match &result.slots[slot] {
                    Some(variant) => {
                        self.picture_ui(ui, response, variant, tab, (project, painter));
                        caption_ui(ui, response, (&result, slot), tab, commands);
                    }
                    None => gap_ui(ui, response, targets[slot]),
                },
            );
        });
        "Click a variation to keep or drop it. Those that you keep join the world after this level, from the easiest."
    }

    fn picture_ui(
        &mut self,
        ui: &Ui,
        response: &Response,
        variant: &Arc<Variant>,
        tab: &Tab,
        (project, painter): (&Project, &mut ScenePainter),
    ) {
        let (theme, picture) = (Theme::of(ui), picture_of(response));
        ui.painter().rect_filled(
            response.rect,
            8,
            if response.hovered() { theme.hover } else { theme.field },
        );
        let viewport = Viewport::fitting(variant.level.settings().view, picture);
        let known = self.pictures.iter().position(|(pictured, _)| pictured.is(variant));
        let index = known.unwrap_or_else(|| {
            let level = with_pieces_placed(variant, &tab.document);
            let list =
                DrawList::of_level(&level, &project.catalog, &project.art, viewport.visible().grown(64.0));
            self.pictures.push((variant.clone(), list));
            self.pictures.len() - 1
        });
        painter.paint(ui, &viewport, &self.pictures[index].1);
        if !tab.analysis.variations.is_kept(variant) {
            ui.painter().rect_filled(picture, 0, theme.panel.gamma_multiply(0.7));
        }
    }

    fn suggestions_ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let document = &tab.document;
        let suggested = self.suggested.get(document.revision(), || {
            let names = Names {
                level: document.level(),
                placement: document.placement(),
                lines: &document.level().line_numbers(),
            };
            let contacts = Contacts::new(document.level(), document.catalog(), document.placement());
            let described = |variable: Variable| {
                let [min, max] = variable.ends.map(number::format);
                let words =
                    format!("{}, from {min} to {max}", capitalised(&words_for(&variable.number, names)));
                (variable, words, true)
            };
            suggested_ranges(&contacts, &|placed| document.is_pickable(placed), true)
                .into_iter()
                .map(described)
                .collect()
        });
        ui.label("Nothing in this level may vary yet. In the level, right-click an object or a number, and choose Let this vary.");
        if suggested.is_empty() {
            return;
        }
        ui.add_space(8.0);
        ui.label("Or start from these:");
        for (_, words, is_wanted) in suggested.iter_mut() {
            ui.checkbox(is_wanted, &*words);
        }
        ui.add_space(8.0);
        let wanted: Vec<_> =
            suggested.iter().filter(|(.., is_wanted)| *is_wanted).map(|(variable, ..)| variable).collect();
        if ui.add_enabled(!wanted.is_empty(), Button::new("Let these vary")).clicked() {
            tab.document.edit("Let these vary", |document| {
                for variable in wanted {
                    document.add_range(&variable.number, variable.ends);
                }
            });
            tab.ask_for_variations();
        }
    }
}

fn heading_ui(ui: &mut Ui, tab: &mut Tab, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.heading(format!("Variations of {}", tab.name()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let job = &mut tab.analysis.variations;
            let is_left =
                ui.input(|input| input.key_pressed(egui::Key::Escape)) && !ui.ctx().text_edit_focused();
            if ui
                .button("Back to the level")
                .on_hover_text("The search goes on, and the sheet stays as it is")
                .clicked()
                || is_left
            {
                job.is_shown = false;
            }
            let kept = job.kept().len();
            let label = format!("Keep {}", counted(kept, "level"));
            if job.result.is_some()
                && ui
                    .add_enabled(kept > 0, Button::new(icon_label(Icon::Check, &label)))
                    .accessible_name(&label)
                    .clicked()
            {
                commands.queue.push(Request::KeepVariations);
            }
        });
    });
    ui.add_space(8.0);
}

fn question_ui(ui: &mut Ui, tab: &mut Tab) {
    let (theme, mut is_asked) = (Theme::of(ui), false);
    let job = &mut tab.analysis.variations;
    let is_running = job.is_running() || job.asked.is_some();
    ui.horizontal(|ui| {
        ui.add_enabled_ui(!is_running, |ui| {
            ui.add(DragValue::new(&mut job.count).range(1..=MAX_VARIATIONS).speed(0.1))
                .accessible_name("Count");
            for (end, (words, name)) in
                [("levels, with difficulties from", "Easiest"), ("to", "Hardest")].into_iter().enumerate()
            {
                let limits = if end == 0 { 0.0..=job.span[1] } else { job.span[0]..=1.0 };
                ui.label(words);
                ui.add(DragValue::new(&mut job.span[end]).range(limits).speed(0.005).fixed_decimals(2))
                    .accessible_name(name);
            }
        });
        ui.add_space(8.0);
        if is_running {
            if ui.button("Cancel").clicked() {
                job.cancel();
                job.asked = None;
            }
            let progress = job.result.as_ref().map_or(0.0, |result| result.progress as f32);
            ui.add(ProgressBar::new(progress.max(0.02)).corner_radius(4).desired_height(8.0));
        } else {
            let button =
                Button::new(if job.would_repeat(&tab.document) { "Make others" } else { "Make them" });
            is_asked = ui.add_enabled(!tab.document.ranges().is_empty(), button).clicked();
        }
    });
    match &job.result {
        None if is_running => ui.weak("Rating the level as it is…"),
        None => ui.weak(
            "Each will stand, have a forgiving win, and be won in its own way as far as the ranges allow.",
        ),
        Some(result) if is_running => ui.weak(format!(
            "Found {} of {}. You can play them already.",
            result.found().count(),
            result.slots.len()
        )),
        Some(result) if result.progress < 1.0 => ui.weak("The search was cancelled."),
        Some(result) => match result.shortfall().or(result.sameness().map(str::to_owned)) {
            Some(advice) => ui.colored_label(theme.warning, advice.replace('`', "")),
            None => ui.weak("Each stands, and has a forgiving win."),
        },
    };
    ui.add_space(8.0);
    if is_asked {
        tab.ask_for_variations();
    }
}

fn picture_of(card: &Response) -> egui::Rect {
    card.rect.with_max_y(card.rect.bottom() - CAPTION_HEIGHT + 4.0).shrink(4.0)
}

fn caption_ui(
    ui: &mut Ui,
    response: &Response,
    (result, slot): (&Variations, usize),
    tab: &mut Tab,
    commands: &mut Commands,
) {
    let Some(variant) = &result.slots[slot] else { return };
    let (theme, name, job) = (Theme::of(ui), format!("variation {}", slot + 1), &mut tab.analysis.variations);
    let mut is_kept = job.is_kept(variant);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_kept, capitalised(&name)));
    let area = response.rect.with_min_y(picture_of(response).bottom()).shrink2(vec2(8.0, 4.0));
    let mut below =
        ui.new_child(UiBuilder::new().id_salt(slot).max_rect(area).layout(Layout::top_down(Align::Min)));
    below.spacing_mut().item_spacing = vec2(4.0, 0.0);
    below.horizontal(|ui| {
        ui.visuals_mut().widgets.inactive.bg_fill = theme.bars;
        let keep = ui.add(Checkbox::without_text(&mut is_kept)).accessible_name(format!("Keep {name}"));
        if keep.changed() || response.clicked() {
            job.toggle(variant);
        }
        ui.label(format!("{:.2}", variant.losing));
        ui.weak(variant.rating.word(FirstTries::default()).to_lowercase());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (icon, verb, tip, is_watched) in
                [(Icon::Play, "Play", "Play it", false), (Icon::Eye, "Watch", "Watch its solution", true)]
            {
                if icon_clicked(ui, icon, &format!("{verb} {name}"), tip, FIELD) {
                    commands.queue.push(Request::PlayVariation { variant: variant.clone(), is_watched });
                }
            }
        });
    });
    let note = match variant.unearned_stars() {
        0 if result.shares_a_win[slot] => Some(("Shares a win with the one before".into(), theme.text)),
        0 => None,
        stars => Some((format!("No player earned {stars} of its stars"), theme.warning)),
    };
    if let Some((note, color)) = note {
        below.add(Label::new(RichText::new(note).small().color(color)).truncate());
    }
    let values = variant.values().map(|(range, value)| {
        let words = format!("{} {} {}", range.name, range.key, number::format(value));
        words.trim_start_matches("level ").replace(' ', "\u{A0}")
    });
    below.set_clip_rect(area.intersect(ui.clip_rect()));
    caption(&mut below, values.collect::<Vec<_>>().join(", "));
    response.clone().on_hover_text(&variant.words);
}

fn gap_ui(ui: &Ui, response: &Response, target: f64) {
    let (theme, font) = (Theme::of(ui), TextStyle::Body.resolve(ui.style()));
    ui.painter().rect_stroke(response.rect, 8, (1.0, theme.hover), StrokeKind::Inside);
    ui.painter().text(
        response.rect.center(),
        Align2::CENTER_CENTER,
        format!("{target:.2}"),
        font,
        theme.muted,
    );
}

/// The tray is out of view, so each piece is shown where the solution puts it.
fn with_pieces_placed(variant: &Variant, document: &Document) -> Level {
    let solved = Document::new(variant.level.clone(), document.catalog().clone());
    let mut level = variant.level.clone();
    for made in &variant.solution.moves {
        if let (Move::Place { position, rotation, .. }, Some(piece)) = (made, solved.target_of_move(made)) {
            change_object(&mut level, piece, |object| {
                object.pose = Pose::new((*position).into(), rotation.unwrap_or(object.pose.rotation));
                object.overrides.set("tray", Value::Flag(false));
            });
        }
    }
    level
}

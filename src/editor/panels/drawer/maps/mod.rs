//! The map that suits each kind of move, beside what the solver and the simulated players make of the level.

mod places;
mod shots;
mod times;

use egui::{Align, Layout, ScrollArea, Ui, vec2};

use crate::analysis::{Cell, MoveKind, Names, Sheet, percent};
use crate::editor::commands::Commands;
use crate::editor::jobs::MapFocus;
use crate::editor::workspace::Tab;
use crate::project::Project;
use crate::runtime::level::Move;

const VERDICT_WIDTH: f32 = 400.0;

#[derive(Default)]
pub struct MapsView {
    /// In a level with several kinds of move, the one that was chosen.
    kind: Option<MoveKind>,
    by_score: bool,
    piece: usize,
}

/// The move under the pointer, and the plan to play if it was clicked.
#[derive(Default)]
struct Pointed {
    hovered: Option<Move>,
    clicked: Option<Vec<Move>>,
}

impl Pointed {
    /// Tells what the move in `cell` does.
    fn at(sheet: &Sheet, cell: [usize; 2], response: egui::Response) -> Self {
        let hovered = sheet.move_at(cell);
        let tip =
            format!("{hovered}{}. Click to play it.", sheet.result(cell).map(outcome_of).unwrap_or_default());
        let is_clicked = response.on_hover_text_at_pointer(tip).clicked();
        Self { hovered: Some(hovered), clicked: is_clicked.then(|| sheet.plan_at(cell)) }
    }
}

fn outcome_of(cell: Cell) -> String {
    let outcome =
        if cell.is_won { " wins".into() } else { format!(" meets {} of the goal", percent(cell.progress)) };
    if cell.points > 0 { format!("{outcome}, and scores {} before any bonus", cell.points) } else { outcome }
}

impl MapsView {
    /// Returns the moves that are to be played.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tab: &mut Tab,
        project: &Project,
        commands: &mut Commands,
    ) -> Option<Vec<Move>> {
        ui.spacing_mut().item_spacing = vec2(8.0, 2.0);
        let (document, mut focus) = (&tab.document, MapFocus::default());
        let names = Names {
            level: document.level(),
            placement: document.placement(),
            lines: &document.level().line_numbers(),
        };
        let kinds = tab.analysis.review.value.as_ref().map_or(&[][..], |review| &review.moves);
        let kind = self
            .kind
            .filter(|kind| kinds.contains(kind))
            .or(kinds.first().copied())
            .unwrap_or(MoveKind::Shot);
        // The map of places is on the canvas, which leaves the words more room.
        let share = if kind == MoveKind::Place { 0.36 } else { 1.0 };
        let width =
            (ui.available_width() - VERDICT_WIDTH - 16.0).min(share * ui.available_width()).max(120.0);
        let (size, down) = (vec2(width, ui.available_height()), Layout::top_down(Align::Min));
        let both = ui.horizontal_top(|ui| {
            let pointed = ui.allocate_ui_with_layout(size, down, |ui| {
                ui.take_available_space();
                ui.set_clip_rect(ui.max_rect().expand(4.0).intersect(ui.clip_rect()));
                self.map_ui(ui, tab, (kinds, kind), names, &mut focus)
            });
            ui.add_space(8.0);
            let watched = ui.with_layout(down, |ui| {
                let area = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.scope(|ui| super::solution::show(ui, tab, names, commands));
                    super::reasons::show(ui, tab, names, project)
                });
                area.inner
            });
            (pointed.inner, watched.inner)
        });
        let (Pointed { hovered, clicked }, watched) = both.inner;
        tab.analysis.focus = MapFocus { hovered, ..focus };
        clicked.or(watched)
    }

    fn map_ui(
        &mut self,
        ui: &mut Ui,
        tab: &Tab,
        (kinds, kind): (&[MoveKind], MoveKind),
        names: Names<'_>,
        focus: &mut MapFocus,
    ) -> Pointed {
        if kinds.len() > 1 {
            ui.horizontal(|ui| {
                for offered in kinds {
                    let label = match offered {
                        MoveKind::Shot => "Shots",
                        MoveKind::Place => "Places",
                        MoveKind::TapOrCut => "Taps and cuts",
                    };
                    if ui
                        .selectable_label(kind == *offered, label)
                        .accessible_name(format!("Map: {label}"))
                        .clicked()
                    {
                        self.kind = Some(*offered);
                    }
                }
            });
        }
        let mapped = &tab.analysis.mapped;
        let Some(maps) = mapped.value.as_ref().map(|mapped| &mapped.maps) else {
            ui.weak(if kinds == [MoveKind::Shot] {
                "Trying first shots…"
            } else {
                "The map follows the search for a win…"
            });
            return Pointed::default();
        };
        let testers = tab.playtests.report.as_deref();
        ui.set_opacity(if mapped.current(&tab.document).is_some() { 1.0 } else { 0.45 });
        let sheets: Vec<_> = maps.of_kind(kind).collect();
        match (kind, &sheets[..]) {
            (_, []) => Pointed::default(),
            (MoveKind::Shot, [sheet, ..]) => {
                shots::show(ui, sheet, &mut self.by_score, testers).unwrap_or_default()
            }
            (MoveKind::TapOrCut, _) => times::show(ui, &sheets, names, testers),
            (MoveKind::Place, _) => {
                self.piece = self.piece.min(sheets.len() - 1);
                let clicked = places::show(ui, &sheets, &mut self.piece, names, testers);
                focus.places = maps.sheets.iter().position(|sheet| std::ptr::eq(sheet, sheets[self.piece]));
                Pointed { hovered: None, clicked }
            }
        }
    }
}

//! Which tap or cut wins, and when: a strip of time for each.

use egui::{Align2, FontId, Mesh, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::Pointed;
use crate::analysis::{Names, Sheet};
use crate::editor::canvas::tester_dot;
use crate::playtests::LevelReport;
use crate::runtime::level::Move;
use crate::runtime::physics::STEP_SECONDS;
use crate::scene::viridis;
use crate::ui::theme::{DARK, Theme};
use crate::ui::{caption, color32, scale_ui};

const ROW_HEIGHT: f32 = 18.0;
const LABEL_WIDTH: f32 = 150.0;

pub(super) fn show(
    ui: &mut Ui,
    sheets: &[&Sheet],
    names: Names<'_>,
    testers: Option<&LevelReport>,
) -> Pointed {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        scale_ui(ui, "Far off", "Wins");
        ui.add_space(8.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        caption(ui, "After the move before").on_hover_text(
            "A numbered row is a move of the win, with the others as they are. A row with “or” stands in for the last. Dots are testers' moves, white for a win.",
        );
    });
    let testers: Vec<_> = testers.into_iter().flat_map(LevelReport::moves).collect();
    let mut pointed = Pointed::default();
    ScrollArea::vertical().id_salt("times").auto_shrink(false).show(ui, |ui| {
        seconds_ui(ui, sheets[0]);
        for sheet in sheets {
            if let Some(on_row) = row_ui(ui, sheet, names, &testers) {
                pointed = on_row;
            }
        }
    });
    pointed
}

/// The label's place, and the strip's.
fn allocate_row(ui: &mut Ui, height: f32) -> (Rect, Rect) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width() - 8.0, height));
    row.shrink2(vec2(0.0, 1.0)).split_left_right_at_x(row.left() + LABEL_WIDTH.min(0.45 * row.width()))
}

fn x_of(steps: f64, sheet: &Sheet, strip: Rect) -> f32 {
    strip.left() + strip.width() * ((steps / sheet.spacing()[0] + 0.5) / sheet.columns.len() as f64) as f32
}

fn seconds_ui(ui: &mut Ui, sheet: &Sheet) {
    let (_, strip) = allocate_row(ui, 13.0);
    let last = sheet.columns.last().map_or(0.0, |steps| steps * STEP_SECONDS);
    let stride = (last / f64::from(strip.width() / 36.0)).ceil().max(1.0) as usize;
    for second in (0..=(last - 0.2) as u32).step_by(stride) {
        let at = pos2(x_of(f64::from(second) / STEP_SECONDS, sheet, strip), strip.center().y);
        ui.painter().text(
            at,
            Align2::CENTER_CENTER,
            format!("{second} s"),
            FontId::proportional(11.0),
            Theme::of(ui).muted,
        );
    }
}

fn row_ui(ui: &mut Ui, sheet: &Sheet, names: Names<'_>, testers: &[(Vec<Move>, bool)]) -> Option<Pointed> {
    let ((label, strip), theme) = (allocate_row(ui, ROW_HEIGHT), Theme::of(ui));
    let verb = if matches!(sheet.varied(), Move::Cut { .. }) { "cut" } else { "tap" };
    let target = sheet
        .target
        .map_or_else(|| sheet.varied().target().unwrap_or_default().into(), |part| names.of_part(part));
    let (order, color) = if sheet.is_of_win {
        (format!("{}.", sheet.index + 1), theme.text)
    } else {
        ("or".into(), theme.muted)
    };
    let words = format!("{order} {verb} {target}");
    let painter = ui.painter_at(label.shrink2(vec2(2.0, 0.0)));
    painter.text(
        label.left_center() + vec2(2.0, 0.0),
        Align2::LEFT_CENTER,
        &words,
        FontId::proportional(12.0),
        color,
    );

    let width = strip.width() / sheet.columns.len() as f32;
    let area_of = |column: usize| {
        Rect::from_min_size(strip.min + vec2(width * column as f32, 0.0), vec2(width, strip.height()))
    };
    let mut cells = Mesh::default();
    cells.add_colored_rect(strip, theme.field);
    for ([column, _], result) in sheet.results() {
        cells.add_colored_rect(area_of(column), color32(viridis(result.heat)));
    }
    ui.painter().add(cells);
    if let Some(wait) = sheet.varied().wait().filter(|_| sheet.is_of_win) {
        ui.painter().vline(x_of(wait.into(), sheet, strip), strip.y_range(), (1.5, DARK.bars));
    }
    for (moves, is_won) in testers {
        let is_it = |made: &&Move| made.target() == sheet.varied().target();
        for wait in moves.iter().filter(is_it).filter_map(Move::wait) {
            tester_dot(
                ui.painter(),
                strip.clamp(pos2(x_of(wait.into(), sheet, strip), strip.center().y)),
                *is_won,
            );
        }
    }

    let response = ui.interact(strip, ui.next_auto_id().with("strip"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, format!("Times to {verb} {target}")));
    let column = (((response.hover_pos()?.x - strip.left()) / width) as usize).min(sheet.columns.len() - 1);
    ui.painter().rect_stroke(area_of(column), 0, (1.5, theme.text), StrokeKind::Outside);
    Some(Pointed::at(sheet, [column, 0], response))
}

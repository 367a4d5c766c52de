//! The level's file as it would be saved, with the selected objects' lines marked.

use egui::{Align2, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, vec2};

use crate::editor::workspace::Tab;
use crate::runtime::level::{Content, Level, StatementId};
use crate::runtime::syntax::printable;
use crate::ui::Memo;
use crate::ui::theme::Theme;

const LINE_HEIGHT: f32 = 18.0;
const GUTTER: f32 = 48.0;
const MAX_CHARS: usize = 400;

#[derive(Default)]
pub struct TextView {
    /// Each statement with its first line, and then the count of lines.
    starts: Memo<u64, (Vec<(u32, StatementId)>, u32)>,
    shown: Option<StatementId>,
}

impl TextView {
    pub fn show(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let (level, selection) = (tab.document.level(), tab.document.selection());
        let (starts, count) = self.starts.get(tab.document.revision(), || {
            let lines = level.line_numbers();
            (level.statements().map(|(id, _)| (lines.of(id), id)).collect(), lines.total())
        });
        let mut area = ScrollArea::vertical().auto_shrink(false);
        let first = selection.first().copied();
        if std::mem::replace(&mut self.shown, first) != first
            && let Some((line, _)) = starts.iter().find(|(_, id)| Some(*id) == first)
        {
            area = area
                .vertical_scroll_offset((*line as f32 * LINE_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        let mut clicked = None;
        area.show_rows(ui, LINE_HEIGHT, *count as usize, |ui, visible| {
            for line in visible.map(|index| index as u32 + 1) {
                let index = starts.partition_point(|(start, _)| *start <= line).saturating_sub(1);
                let Some(&(start, id)) = starts.get(index) else { continue };
                if line_ui(ui, level, id, line, line - start, selection.contains(&id)) {
                    clicked = Some(id);
                }
            }
        });
        if clicked.is_some() {
            tab.document.commit();
            tab.document.select(clicked);
            self.shown = tab.document.selection().first().copied();
            tab.reveal_selection();
        }
    }
}

/// Draws the line `within` a statement, and returns whether it was clicked.
fn line_ui(ui: &mut Ui, level: &Level, id: StatementId, number: u32, within: u32, is_selected: bool) -> bool {
    let Some(statement) = level.statement(id) else { return false };
    let text = statement.text();
    let line = crate::runtime::syntax::split_lines(text.as_bytes())
        .nth(within as usize)
        .map(String::from_utf8_lossy)
        .unwrap_or_default();
    let line = printable(&line.trim_end().replace('\t', "    ").chars().take(MAX_CHARS).collect::<String>());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, &line));
    let (theme, font) = (Theme::of(ui), TextStyle::Monospace.resolve(ui.style()));
    if is_selected {
        ui.painter().rect_filled(rect, 0, theme.selected_fill());
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 2.0), 0, theme.accent);
    }
    let color = match statement.content() {
        Content::Comment => theme.muted,
        Content::Unparsed { .. } => theme.error,
        _ => theme.text,
    };
    let (at, faint) = (rect.left_center() + vec2(GUTTER - 12.0, 0.0), theme.muted.gamma_multiply(0.7));
    ui.painter().text(at, Align2::RIGHT_CENTER, number, font.clone(), faint);
    ui.painter().text(rect.left_center() + vec2(GUTTER, 0.0), Align2::LEFT_CENTER, line, font, color);
    response.clicked()
}

//! The share who have won by each try, as a small curve.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::analysis::{MAX_TRIES, WonByAttempt, percent};
use crate::ui::theme::Theme;

/// Each curve comes with whom it is of, and its colour.
pub fn tries_ui(ui: &mut Ui, curves: &[(&str, WonByAttempt, Color32)]) {
    let (area, response) = ui.allocate_exact_size(vec2(132.0, 50.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Wins by try"));
    let (theme, painter) = (Theme::of(ui), ui.painter());
    painter.rect_filled(area, 4, theme.field);
    let plot = Rect::from_min_max(area.min + vec2(8.0, 5.0), area.max - vec2(9.0, 14.0));
    let x_of = |index: usize| plot.left() + plot.width() * index as f32 / (MAX_TRIES - 1) as f32;
    for y in [plot.top(), plot.center().y, plot.bottom()] {
        painter.hline(plot.x_range(), y, (1.0, theme.muted.gamma_multiply(0.3)));
    }
    for (index, text) in [(0, "1"), (4, "5 tries"), (MAX_TRIES - 1, "10")] {
        painter.text(
            pos2(x_of(index), area.bottom() - 1.0),
            Align2::CENTER_BOTTOM,
            text,
            FontId::proportional(10.0),
            theme.muted,
        );
    }
    for (_, curve, color) in curves {
        let at = |index: usize| pos2(x_of(index), plot.bottom() - plot.height() * curve.0[index] as f32);
        painter.line((0..MAX_TRIES).map(at).collect(), (1.5, *color));
        if let Some(tries) = curve.median() {
            painter.circle_filled(at(tries - 1), 3.0, *color);
        }
    }
    let line = |(who, curve, _): &(&str, WonByAttempt, Color32)| {
        let [first, third, tenth] = [0, 2, MAX_TRIES - 1].map(|index| percent(curve.0[index]));
        format!("Of the {who}, {first} win at their first try, {third} within 3 and {tenth} within 10.")
    };
    response.on_hover_text(curves.iter().map(line).collect::<Vec<_>>().join("\n"));
}

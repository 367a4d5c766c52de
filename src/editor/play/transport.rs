//! The bar under the game: time controls, the track with its marks, and the exact shot.

use egui::{Align, Button, Layout, Popup, Rect, Role, Sense, Ui, WidgetInfo, lerp, pos2, remap_clamp, vec2};
use lucide_icons::Icon;

use super::log::{seconds_at, sign_of};
use crate::editor::commands::{Commands, GameCommand, RUN_MENU};
use crate::editor::widgets::evaluate;
use crate::playback::{LogEntry, Timeline};
use crate::player::{PlayerCommand, SPEEDS, Session};
use crate::runtime::game::Puzzle;
use crate::runtime::physics::STEPS_PER_SECOND;
use crate::runtime::syntax::number;
use crate::ui::theme::{ROW, Theme, icon_font};
use crate::ui::{Entry, Typed, icon_button};

/// The track grows by this much at a time, so that its marks do not slide all the while.
const TRACK_STEPS: u32 = 10 * STEPS_PER_SECOND;

pub fn show(ui: &mut Ui, session: &mut Session, commands: &mut Commands) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for command in
            [PlayerCommand::Restart, PlayerCommand::StepBack, PlayerCommand::Pause, PlayerCommand::StepOn]
        {
            commands.icon_ui(ui, command);
        }
        let speed = ui
            .add(Button::new(format!("{}×", session.speed)).min_size(vec2(48.0, 0.0)))
            .accessible_name("Speed");
        Popup::menu(&speed.on_hover_text("Speed")).show(|ui| {
            SPEEDS.map(|speed| ui.selectable_value(&mut session.speed, speed, format!("{speed}×")))
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let more = icon_button(ui, Icon::Ellipsis, "More", false, ROW)
                .on_hover_text("Same moves again, keep poses, save a replay");
            Popup::menu(&more).show(|ui| commands.menu_ui(ui, RUN_MENU));
            commands.icon_ui(ui, GameCommand::Events);
            commands.icon_ui(ui, GameCommand::Charts);
            if session.game().puzzle().is_some_and(Puzzle::has_birds) {
                ui.add_space(8.0);
                ui.add_enabled_ui(session.is_aiming(), |ui| aim_ui(ui, session, commands));
            }
            ui.add_sized([60.0, ROW], egui::Label::new(seconds_at(session.timeline.cursor())))
                .on_hover_text(format!("Step {}", session.timeline.cursor()));
            if let Some(step) = track_ui(ui, &session.timeline) {
                session.go_to(step);
            }
        });
    });
}

/// Laid out from the right.
fn aim_ui(ui: &mut Ui, session: &mut Session, commands: &mut Commands) {
    commands.labelled_ui(ui, PlayerCommand::Fire, "Fire");
    let mut typed = |name: &str, unit: &str, value: f64| {
        let entry = Entry { prefix: name, unit, width: 92.0, ..Entry::new(ui, name, number::format(value)) };
        match entry.show(ui, |text| evaluate(text).is_some()) {
            (Some(Typed::Changed(text)), _) => evaluate(&text),
            (_, handle) => handle
                .map(|handle| f64::from(handle.drag_delta().x))
                .filter(|by| *by != 0.0)
                .map(|by| value + by * if unit.is_empty() { 0.005 } else { 0.1 }),
        }
    };
    let (power, angle) = (typed("Power", "", session.aim.power), typed("Angle", "°", session.aim.angle));
    if power.or(angle).is_some() {
        session.aim_at(angle.unwrap_or(session.aim.angle), power.unwrap_or(session.aim.power));
    }
}

/// Returns the step that the pointer holds.
fn track_ui(ui: &mut Ui, timeline: &Timeline) -> Option<u32> {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(40.0), 36.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let (theme, painter) = (Theme::of(ui), ui.painter());
    let (span, length) =
        (area.x_range().shrink(10.0), timeline.end().max(1).next_multiple_of(TRACK_STEPS) as f32);
    let x_of = |step: u32| lerp(span, step as f32 / length);
    let rail = Rect::from_x_y_ranges(span, area.bottom() - 12.0..=area.bottom() - 8.0);
    for (end, color) in [
        (span.max, theme.field),
        (x_of(timeline.end()), theme.muted.gamma_multiply(0.6)),
        (x_of(timeline.cursor()), theme.accent),
    ] {
        painter.rect_filled(rail.with_max_x(end), 2, color);
    }
    // Marks differ in shape as well as in colour, and hits get one to a pixel.
    let mut last_hit = f32::MIN;
    for (step, entry) in &timeline.run_log().entries {
        let (x, (icon, color)) = (x_of(*step), sign_of(entry, theme));
        match entry {
            LogEntry::Hit(..) if x - last_hit < 1.0 => {}
            LogEntry::Hit(..) => {
                last_hit = x;
                painter.vline(x, rail.top() - 6.0..=rail.top() - 1.0, (1.0, color));
            }
            _ => {
                let at = pos2(x, area.top() + 9.0);
                painter.text(at, egui::Align2::CENTER_CENTER, icon.unicode(), icon_font(12.0), color);
            }
        }
    }
    painter.circle(pos2(x_of(timeline.cursor()), rail.center().y), 6.0, theme.accent, (2.0, theme.panel));
    Some(remap_clamp(response.interact_pointer_pos()?.x, span, 0.0..=length).round() as u32)
}

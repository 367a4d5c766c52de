//! Lays the instruments out around the game.

use egui::{Align, Align2, Frame, Layout, Panel, Rect, Ui, vec2};
use lucide_icons::Icon;

use super::test_run::{Page, TestRun};
use super::{banner, charts, conditions, log, marks, probe, transport};
use crate::editor::commands::Commands;
use crate::editor::widgets::icon_clicked;
use crate::media::assets::Music;
use crate::playback::LogEntry;
use crate::player::{MAX_VOLUME, OptionCommand, Options, Surround};
use crate::runtime::physics::Body;
use crate::ui::theme::Theme;
use crate::ui::{Marks, Overlays, ScenePainter, confined, floating, pages_ui, pill, popover};

/// Of the pill with the sound and the overlays.
const OPTIONS_SIZE: egui::Vec2 = vec2(206.0, 36.0);

impl TestRun {
    /// Runs and draws a frame, and returns the canvas.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        painter: &mut ScenePainter,
        commands: &mut Commands,
        overlays: &mut Overlays,
        options: &mut Options,
    ) -> Rect {
        if self.track() {
            ui.request_repaint();
        }
        self.drawer_ui(ui);
        let theme = Theme::of(ui);
        let bar = Panel::bottom("transport").frame(theme.bar_frame().fill(theme.panel)).exact_size(44.0);
        bar.show(ui, |ui| transport::show(ui, &mut self.session, commands));

        let (is_editable, level_changes) = (self.revision().is_some(), self.session.level_changes);
        self.session.surround = Surround { corner: OPTIONS_SIZE, untitled: self.session.playlist.name() };
        let shown = self.session.show(ui, painter, *overlays, *options);
        let (canvas, sounds) = (shown.viewport.screen, std::mem::take(&mut self.session.sounds));
        self.speaker.play(&self.session.project.art.sounds, *options, Music::Level, sounds);
        if overlays.debug {
            conditions::show(ui, &Marks::new(ui, shown.viewport), &self.session);
        }
        self.session.hud_ui(ui, painter, &shown.viewport);
        banner::show(ui, canvas, &self.session, is_editable, commands);
        pill(ui, "play options", canvas, Align2::RIGHT_TOP, |ui| {
            options_ui(ui, options);
            overlays.popover_ui(ui);
        });
        if self.session.level_changes != level_changes {
            self.inspect(None);
        } else if let Some(at) = shown.inspected_at {
            self.inspect(self.session.game().world().body_at(at).map(Body::entity_id));
        }
        marks::paint(&Marks::new(ui, shown.viewport), &self.session, self.inspected());
        self.probe_ui(ui, canvas);
        canvas
    }

    fn drawer_ui(&mut self, ui: &mut Ui) {
        let Some(page) = self.page else { return };
        let drawer = Panel::bottom("instruments").frame(Theme::of(ui).panel_frame()).resizable(true);
        let heights = 140.0..=(ui.available_height() - 200.0).max(140.0);
        let jump = drawer.default_size(200.0).size_range(heights).show(ui, |ui| {
            confined(ui, |ui| {
                pages_ui(ui, &mut self.page, &[(Page::Charts, "Charts"), (Page::Events, "Events")]);
                match page {
                    Page::Charts => charts::show(ui, &self.session.timeline, self.tracker.as_ref()),
                    Page::Events => log::show(ui, &mut self.session),
                }
            })
        });
        if let Some(jump) = jump.inner {
            self.jump(jump);
        }
    }

    /// The live inspector, over the right edge of the canvas.
    fn probe_ui(&mut self, ui: &Ui, canvas: Rect) {
        let Some(body) = self.inspected() else { return };
        let (frame, timeline) = (Frame::popup(ui.style()).inner_margin(12), &self.session.timeline);
        let corner = (Align2::RIGHT_TOP, canvas.right_top() + vec2(-8.0, 52.0));
        let jump = floating(ui, "probe", corner, frame, |ui| {
            ui.set_width(248.0);
            ui.horizontal(|ui| {
                ui.label(timeline.run_log().name_of(body));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if icon_clicked(ui, Icon::X, "Stop inspecting", "Close", 20.0) {
                        self.tracker = None;
                    }
                });
            });
            probe::show(ui, timeline, self.tracker.as_ref()?, canvas.height() - 124.0)
        });
        if let Some(jump) = jump {
            self.jump(jump);
        }
    }

    /// For the status bar.
    pub fn hint(&self) -> String {
        let (session, run_log) = (&self.session, self.session.timeline.run_log());
        let mut past = run_log.between(0, session.timeline.cursor()).iter().rev().map(|(_, entry)| entry);
        let timed_out = match past.find(|entry| matches!(entry, LogEntry::Shot(_) | LogEntry::TimedOut(_))) {
            Some(entry @ LogEntry::TimedOut(_)) => run_log.describe(entry) + ". ",
            _ => String::new(),
        };
        let what_next = if session.is_paused {
            "Paused. Click a body to inspect it, or drag along the timeline.".into()
        } else {
            session.hint().replace("Space", "{Trigger}")
                + " Alt-click inspects. {Restart} restarts, {Stop} stops."
        };
        format!("{}{timed_out}{}", session.note(), what_next.trim())
    }
}

fn options_ui(ui: &mut Ui, options: &mut Options) {
    popover(ui, if options.is_muted { Icon::VolumeX } else { Icon::Volume2 }, "Sound", |ui| {
        for (volume, name) in [(&mut options.sound, "Sounds"), (&mut options.music, "Music")] {
            ui.add(egui::Slider::new(volume, 0..=MAX_VOLUME).show_value(false).text(name));
        }
        for (command, is_on) in
            [(OptionCommand::Mute, options.is_muted), (OptionCommand::Shake, options.has_shake)]
        {
            if command.info().item_ui(ui, true, Some(is_on)).clicked() {
                options.toggle(command);
            }
        }
    });
}

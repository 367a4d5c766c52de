//! The instruments around a game in the editor.

use egui::{Align, Align2, Frame, Layout, Panel, Rect, Ui, vec2};
use lucide_icons::Icon;

use super::{PlaySession, charts, log, probe, transport};
use crate::editor::commands::{Command, Commands};
use crate::editor::theme::Theme;
use crate::editor::widgets::{confined, floating, icon_button, pages_ui};
use crate::playback::{Timeline, Tracker};
use crate::runtime::game::EntityId;

const PAGES: [Command; 2] = [Command::Charts, Command::Events];

#[derive(Default)]
pub struct Lab {
    /// The drawer's page, named by the command that opens it.
    pub page: Option<Command>,
    pub(super) tracker: Option<Tracker>,
}

impl Lab {
    pub(super) fn toggle_page(&mut self, page: Command) {
        self.page = (self.page != Some(page)).then_some(page);
    }

    pub fn inspected(&self) -> Option<EntityId> {
        self.tracker.as_ref().map(|tracker| tracker.body)
    }

    pub(super) fn inspect(&mut self, timeline: &Timeline, body: Option<EntityId>) {
        self.tracker = body.map(|body| Tracker::new(timeline, body));
    }
}

/// Where a click in a chart, the log or the probe leads.
#[derive(Clone, Copy)]
pub struct Jump {
    pub step: Option<u32>,
    pub body: Option<EntityId>,
}

impl PlaySession {
    fn jump(&mut self, jump: Option<Jump>) {
        let Some(Jump { step, body }) = jump else { return };
        step.into_iter().for_each(|step| self.go_to(step));
        if let Some(lab) = self.lab.as_mut().filter(|lab| body.is_some() && body != lab.inspected()) {
            lab.inspect(&self.timeline, body);
        }
    }
}

pub fn panels_ui(ui: &mut Ui, session: &mut PlaySession, commands: &mut Commands) {
    let (theme, Some(lab)) = (Theme::of(ui), &mut session.lab) else { return };
    if lab.tracker.as_mut().is_some_and(|tracker| !tracker.catch_up(&session.timeline)) {
        ui.request_repaint();
    }
    if let Some(page) = lab.page {
        let drawer = Panel::bottom("lab").frame(theme.panel_frame()).resizable(true).default_size(200.0);
        let jump = drawer.size_range(140.0..=(ui.available_height() - 200.0).max(140.0)).show(ui, |ui| {
            confined(ui, |ui| {
                pages_ui(ui, &mut lab.page, &PAGES.map(|page| (page, page.info().name)));
                if page == Command::Charts {
                    charts::show(ui, &session.timeline, lab.tracker.as_ref())
                } else {
                    log::show(ui, &session.timeline)
                }
            })
        });
        session.jump(jump.inner);
    }
    let bar = Panel::bottom("transport").frame(theme.bar_frame().fill(theme.panel)).exact_size(44.0);
    bar.show(ui, |ui| transport::show(ui, session, commands));
}

/// The live inspector, over the right edge of the canvas.
pub fn probe_ui(ui: &Ui, session: &mut PlaySession, canvas: Rect) {
    let Some(Lab { tracker: slot @ Some(_), .. }) = &mut session.lab else { return };
    let (frame, timeline) = (Frame::popup(ui.style()).inner_margin(12), &session.timeline);
    let jump =
        floating(ui, "probe", (Align2::RIGHT_TOP, canvas.right_top() + vec2(-8.0, 52.0)), frame, |ui| {
            ui.set_width(248.0);
            ui.horizontal(|ui| {
                ui.label(
                    slot.as_ref()
                        .map(|tracker| timeline.chronicle().name_of(tracker.body))
                        .unwrap_or_default(),
                );
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    slot.take_if(|_| {
                        icon_button(ui, Icon::X, "Stop inspecting", false, 20.0)
                            .on_hover_text("Close")
                            .clicked()
                    });
                });
            });
            probe::show(ui, timeline, slot.as_ref()?, canvas.height() - 124.0)
        });
    session.jump(jump);
}

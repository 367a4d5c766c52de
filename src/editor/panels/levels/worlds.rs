//! The heading over each world's cards, and the ways to move levels into a world.

use std::ops::Range;

use egui::{Align2, Color32, Response, Role, Sense, StrokeKind, TextStyle, Ui, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::{DraggedCards, finished, places_of};
use crate::editor::widgets::icon_clicked;
use crate::editor::workspace::OpenProject;
use crate::project::{Campaign, ProjectEdit};
use crate::runtime::syntax::counted;
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{Entry, caption};

/// What marks the world at this place among the worlds, in the grid and in the plot.
pub fn color_of(place: usize) -> Color32 {
    let [red, green, blue] =
        [[0x4F, 0xA3, 0xE0], [0xE0, 0x8E, 0x4F], [0xB0, 0x7C, 0xE0], [0x4F, 0xC0, 0xB0], [0xE0, 0x6F, 0x9F]]
            [place % 5];
    Color32::from_rgb(red, green, blue)
}

/// Of the world at `place`, which has these `levels`.
pub fn heading_ui(
    ui: &mut Ui,
    open: &OpenProject,
    place: usize,
    levels: Range<usize>,
) -> Option<ProjectEdit> {
    let (campaign, mut edit) = (open.campaign(), None);
    let world = &campaign.levels[levels.start].world;
    let row = ui.horizontal(|ui| {
        let (_, mark) = ui.allocate_space(Vec2::splat(12.0));
        ui.painter().rect_filled(mark, 3, color_of(place));
        let name = format!("Title of the world {world}");
        let renamed =
            finished(ui, Entry { prefix: "World", width: 220.0, ..Entry::new(ui, &name, world.clone()) });
        edit = renamed.map(|new| ProjectEdit::RenameWorld { old: world.clone(), new });
        caption(ui, counted(levels.len(), "level"));
        let next = (levels.end < campaign.levels.len()).then_some(place);
        for (icon, way, first) in
            [(Icon::ArrowUp, "earlier", place.checked_sub(1)), (Icon::ArrowDown, "later", next)]
        {
            let name = format!("Play {world} {way}");
            if let Some(first) = first.filter(|_| icon_clicked(ui, icon, &name, &name, FIELD)) {
                edit = Some(ProjectEdit::SwapWorlds(first));
            }
        }
        let rest = ui.available_rect_before_wrap();
        ui.painter().hline(rest.x_range(), rest.center().y, (1.0, color_of(place).gamma_multiply(0.6)));
        ui.allocate_space(vec2(rest.width(), FIELD));
    });
    dropped_on(ui, &row.response, open, world.clone()).or(edit)
}

pub fn new_world_ui(ui: &mut Ui, open: &OpenProject) -> Option<ProjectEdit> {
    open.project.root().zip(open.cards().first())?;
    let (theme, words) = (Theme::of(ui), "Drag levels here to make a new world");
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 56.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    ui.painter().rect_stroke(rect, 8, (1.0, theme.hover), StrokeKind::Inside);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        words,
        TextStyle::Body.resolve(ui.style()),
        theme.muted,
    );
    let campaign = open.campaign();
    let mut titles = (campaign.worlds().count() + 1..).map(|number| format!("World {number}"));
    dropped_on(ui, &response, open, titles.find(|title| campaign.worlds().all(|other| other != title))?)
}

fn dropped_on(ui: &Ui, target: &Response, open: &OpenProject, world: String) -> Option<ProjectEdit> {
    target.dnd_hover_payload::<DraggedCards>()?;
    ui.painter().rect_stroke(target.rect, 8, (2.0, Theme::of(ui).accent), StrokeKind::Inside);
    let levels = places_of(&target.dnd_release_payload::<DraggedCards>()?.0, open.cards());
    Some(ProjectEdit::MoveToWorld { levels, world })
}

/// In a menu. Returns the world that is chosen, or typed.
pub fn choice_ui(ui: &mut Ui, campaign: &Campaign, current: &str) -> Option<String> {
    caption(ui, "Move to");
    let chosen = campaign.worlds().filter(|world| ui.selectable_label(*world == current, *world).clicked());
    let chosen = chosen.last().map(str::to_owned);
    chosen.or(finished(ui, Entry { hint: "A new world", ..Entry::new(ui, "New world", String::new()) }))
}

//! The canvas while editing.

use egui::{Align2, CursorIcon, Popup, Pos2, Response, Ui, vec2};

use super::controls;
use crate::document::{
    Axis, Brush, DefinitionId, Document, Frame, Nameable, PlacedHandle, Pointer, SnapOptions, StageHandle,
    Target, TransformHandle,
};
use crate::editor::commands::{CONTEXT_MENU, Commands, Request};
use crate::editor::workspace::Tab;
use crate::project::Project;
use crate::runtime::game::props_before_play;
use crate::runtime::geometry::{Rect, heading};
use crate::runtime::level::Placed;
use crate::runtime::prefab::{Section, Zone};
use crate::scene::{DrawList, Item, Look, Tiles};
use crate::ui::theme::DARK;
use crate::ui::{
    Marks, Overlays, PointerEvent, ScenePainter, Stipple, Viewport, allocate, navigate, pointer_events,
};

const LOAD_STEPS: u32 = 12;
/// How far a sprite is looked for past its shape.
const SPRITE_OVERHANG: f64 = 128.0;
/// In screen pixels: how near a right click must be to a joint.
const JOINT_REACH: f64 = 6.0;
const GHOST_OPACITY: f32 = 0.55;
/// A larger selection shows only its box.
const MAX_OUTLINES: usize = 1000;
/// With more objects in view than this, the small ones are stippled.
const MAX_DRAWN_IN_FULL: usize = 3000;

pub struct EditCanvas<'a> {
    pub tab: &'a mut Tab,
    pub project: &'a Project,
    pub painter: &'a mut ScenePainter,
    pub commands: &'a mut Commands,
    pub snap: SnapOptions,
    pub overlays: &'a mut Overlays,
}

impl EditCanvas<'_> {
    /// Returns the hint for the status bar.
    pub fn show(mut self, ui: &mut Ui) -> String {
        let response = allocate(ui);
        let mut viewport = self.tab.viewport_on(response.rect);
        let is_panning = navigate(ui, &response, &mut viewport, !self.tab.tool.is_held());
        self.tab.viewport = Some(viewport);
        let target = self.follow_pointer(ui, &response, &viewport, is_panning);

        self.paint_level(ui, &viewport);
        self.paint_marks(ui, &viewport, target);
        if !is_panning && let Some(cursor) = cursor_for(target, &self.tab.document) {
            ui.set_cursor_icon(cursor);
        }
        if self.tab.tool.eyedropper().is_some() && response.contains_pointer() && !is_panning {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        super::rules::question_ui(ui, &viewport, self.tab);
        controls::editing_ui(ui, &viewport, self.tab, self.commands, self.painter, self.overlays);
        self.tab.tool.hint(&self.tab.document, target)
    }

    /// Feeds the tool, and returns what the pointer rests on.
    fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        viewport: &Viewport,
        is_panning: bool,
    ) -> Target {
        let (modifiers, latest) = ui.input(|input| (input.modifiers, input.pointer.latest_pos()));
        let pointer = |at: Pos2| Pointer {
            at: viewport.level_from_screen(at),
            zoom: viewport.camera.zoom,
            shift: modifiers.shift,
            command: modifiers.command,
            alt: modifiers.alt,
            snap: self.snap,
        };
        let Tab { tool, document, pointer_at, opens_menu, clicked_joint, subject, .. } = &mut *self.tab;
        // Under the banner the handles edit the prefab, so it closes when anything else is picked.
        let close_banner = |subject: &mut Option<DefinitionId>, document: &Document| {
            let is_instance = |id: &DefinitionId, placed: &Placed| {
                id.section == Section::Prefabs && placed.spec.prefab == id.name
            };
            subject.take_if(|id| !document.selected().all(|placed| is_instance(id, placed)));
        };
        let mut end_gesture = |subject: &mut Option<DefinitionId>, document: &mut Document| {
            close_banner(subject, document);
            if subject.is_some() {
                self.commands.queue.extend(document.take_handle_edit().map(Request::EditPrefab));
            }
            document.commit();
        };
        for event in pointer_events(ui, response) {
            match event {
                PointerEvent::Press(at) if !is_panning => {
                    ui.memory_mut(|memory| memory.stop_text_input());
                    tool.press(document, pointer(at));
                    close_banner(subject, document);
                }
                PointerEvent::Release(at) => {
                    let was_held = tool.is_held();
                    tool.release(document, pointer(at));
                    if was_held {
                        end_gesture(subject, document);
                    }
                }
                PointerEvent::SecondaryPress(at) => {
                    *opens_menu = !tool.cancel(document);
                    *clicked_joint = match document.nameable_at(
                        pointer(at).at,
                        JOINT_REACH / viewport.camera.zoom,
                        true,
                    ) {
                        Some(Nameable::Joint(id)) => Some(id),
                        _ => None,
                    };
                    // A joint is edited with the object that it holds.
                    let owner = clicked_joint
                        .and_then(|id| document.placement().named(document.joint(id)?.pivot_owner()));
                    let owner = owner.filter(|placed| document.is_pickable(placed)).map(|placed| placed.id);
                    let object = if let Target::Object(id) = Target::at(document, pointer(at)) {
                        Some(id)
                    } else {
                        None
                    };
                    let is_on_solid = object
                        .and_then(|id| document.placement().get(id))
                        .is_some_and(|placed| placed.spec.is_solid());
                    if let Some(id) = if is_on_solid { object } else { owner.or(object) }
                        && *opens_menu
                        && !document.selection().contains(&id)
                    {
                        document.select(document.with_their_groups([id]));
                    }
                }
                _ => {}
            }
        }
        let over = latest.filter(|_| response.contains_pointer());
        if response.dnd_release_payload::<DraggedFromPalette>().is_some()
            && let Some(at) = latest
        {
            tool.place(document, pointer(at));
            tool.cancel(document);
        }
        if let Some(at) = over.filter(|_| response.double_clicked()) {
            tool.double_click(document, pointer(at));
            end_gesture(subject, document);
        }
        match over.or(latest.filter(|_| tool.is_held())) {
            Some(at) => tool.move_to(document, pointer(at)),
            None => tool.leave(),
        }
        // While a menu is open, "at the pointer" is where it was opened.
        if !Popup::is_any_open(ui) {
            *pointer_at = over.map(|at| pointer(at).at);
        }
        let target =
            over.filter(|_| tool.is_idle()).map_or(Target::Nothing, |at| Target::at(document, pointer(at)));
        if !Popup::is_any_open(ui)
            && !response.secondary_clicked()
            && !ui.input(|input| input.pointer.secondary_down())
        {
            *clicked_joint = None;
        }
        if *opens_menu {
            Popup::context_menu(response).show(|ui| self.commands.menu_ui(ui, CONTEXT_MENU));
        }
        target
    }

    fn paint_level(&mut self, ui: &Ui, viewport: &Viewport) {
        let document = &self.tab.document;
        let mut list = DrawList::new(viewport.visible());
        list.scenery(document.settings(), document.catalog(), &self.project.art);

        let in_view = || document.placement().within(list.visible.grown(SPRITE_OVERHANG));
        let mut stipple = in_view().nth(MAX_DRAWN_IN_FULL).map(|_| Stipple::new(*viewport));
        let mut seen: Vec<&Placed> = in_view()
            .filter(|placed| {
                document.is_visible(placed) && !stipple.as_mut().is_some_and(|stipple| stipple.add(placed))
            })
            .collect();
        seen.sort_unstable_by_key(|placed| placed.id);
        let keep_outs = seen.iter().filter(|placed| placed.spec.behaviours.zone == Zone::KeepOut);
        let keep_outs: Vec<Rect> = keep_outs.map(|placed| placed.bounds).collect();
        let layers: Vec<_> = document.tile_layers().iter().collect();
        list.objects(seen.into_iter().map(|placed| (&*placed.spec, placed.pose, Look::PLACED)), &layers);
        list.joints_of(document.level(), |name| Some(document.placement().named(name)?.pose));
        list.props(&props_before_play(document.level(), document.settings(), document.catalog()));
        let solid = list.items.len();
        let ghost = self.tab.tool.ghost(document);
        list.objects(ghost.iter().map(|placed| (&*placed.spec, placed.pose, Look::PLACED)), &[]);
        for item in &mut list.items[solid..] {
            if let Item::Picture { tint, .. } = item {
                *tint = tint.with_opacity(GHOST_OPACITY);
            }
        }
        list.items
            .extend(self.tab.tool.brush().and_then(|brush| brush_preview(brush, document, list.visible)));
        if self.overlays.debug || self.overlays.load {
            // Loads take a moment to spread through a structure.
            let game = self.tab.game_after(if self.overlays.load { LOAD_STEPS } else { 0 });
            self.overlays.draw(ui, &mut list, game.world(), &|body| body.pose());
        }
        self.painter.paint(ui, viewport, &list);
        if let Some(stipple) = stipple {
            stipple.paint(ui, &mut self.painter.stipple);
        }
        let marks = Marks::new(ui, *viewport);
        marks.labels(&list.labels);
        for area in keep_outs {
            marks.keep_out(area);
        }
    }

    fn paint_marks(&self, ui: &Ui, viewport: &Viewport, target: Target) {
        let (marks, Tab { document, tool, .. }) = (Marks::new(ui, *viewport), &*self.tab);
        marks.stage(document.settings());
        match document.tiles().filter(|_| tool.brush().is_some()) {
            Some(tiles) => marks.tile_grid(tiles.tileset.size, tiles.settings.offset),
            None if self.snap.grid => marks.grid(),
            None => {}
        }
        if self.overlays.trail {
            marks.trail(&self.tab.trail);
        }
        marks.testers_trails(&self.tab.playtests, document);
        marks.moves(document);
        marks.switches(self.tab, self.overlays.switches);
        if let Some(rule) = &self.tab.pointed_rule {
            marks.named_by(document, rule);
        }
        if let Some(eyedropper) = tool.eyedropper() {
            marks.eyedropper(eyedropper, self.tab);
        }
        marks.verdicts(ui, self.tab, *self.overlays);
        match target {
            Target::Object(id) if !document.selection().contains(&id) => {
                if let Some(placed) = document.placement().get(id) {
                    marks.outline_of(placed, 1.0, DARK.accent);
                }
            }
            Target::Stage(handle) => {
                marks.rect(handle.outline(document.settings(), viewport.visible()), 1.0, DARK.accent)
            }
            _ => {}
        }
        for placed in tool.ghost(document).iter() {
            marks.behaviours(placed);
        }
        if document.selection().len() <= MAX_OUTLINES {
            for placed in document.selected() {
                marks.behaviours(placed);
            }
            for placed in document.selected().filter(|placed| placed.bounds.intersects(viewport.visible())) {
                marks.outline_of(placed, 2.0, DARK.accent);
            }
        }
        marks.ranges(document, self.tab.pointed_range);
        if let Some(frame) = Frame::of_selection(document, viewport.camera.zoom)
            .filter(|_| !tool.is_dragging() && tool.is_selecting())
        {
            if document.selection().len() > 1 {
                marks.rect(frame.area, 1.0, DARK.accent);
            }
            marks.handles(&frame);
        }
        match tool.sketch() {
            Some(sketch) => marks.sketch(sketch, document),
            None if tool.is_selecting() => {
                for placed_handle in PlacedHandle::all(document, viewport.camera.zoom).iter() {
                    marks.placed_handle(placed_handle);
                }
            }
            None => {}
        }
        if let Some((brush, tiles)) = tool.brush().zip(document.tiles()) {
            if let Some(cells) = brush.selection {
                marks.selection_box(tiles.area_of(cells));
            }
            if let Some(cells) = brush.reach() {
                marks.rect(tiles.area_of(cells), 2.0, DARK.accent);
            }
        }
        if let Some(area) = tool.selection_box() {
            marks.selection_box(area);
        }
        for guide in tool.guides().iter() {
            marks.guide(guide);
        }
        if let Some((text, at)) = tool.readout(document).zip(ui.pointer_latest_pos()) {
            marks.label(at + vec2(16.0, 16.0), Align2::LEFT_TOP, &text, DARK.text);
        }
    }
}

/// The payload of a drag from the palette. The tool holds the piece itself.
pub struct DraggedFromPalette;

/// The tiles that letting go would leave.
fn brush_preview(brush: &Brush, document: &Document, visible: Rect) -> Option<Item> {
    let tiles = document.tiles()?;
    let cells = brush.preview(document, tiles.cells_under(visible));
    let (tileset, offset) = (tiles.tileset.clone(), tiles.settings.offset);
    Some(Item::Tiles(Tiles { tileset, cells, offset, opacity: GHOST_OPACITY }))
}

fn cursor_for(target: Target, document: &Document) -> Option<CursorIcon> {
    use CursorIcon::{ResizeHorizontal, ResizeNeSw, ResizeNwSe, ResizeVertical};
    Some(match target {
        Target::TransformHandle(TransformHandle::Turn) | Target::SwitchHandle => CursorIcon::Grab,
        Target::TransformHandle(TransformHandle::Resize(side)) => {
            let single = document.selected().next().filter(|_| document.selection().len() == 1);
            let outward = single.map_or(side, |placed| placed.pose.axis().rotate(side));
            let eighths = (heading(outward) / 45.0).round().rem_euclid(4.0);
            [ResizeHorizontal, ResizeNwSe, ResizeVertical, ResizeNeSw][eighths as usize]
        }
        Target::Stage(StageHandle::Ground | StageHandle::Bound(Axis::Y, _)) => ResizeVertical,
        Target::Stage(StageHandle::Bound(..)) => ResizeHorizontal,
        Target::Stage(StageHandle::ViewCorner(corner)) => [ResizeNwSe, ResizeNeSw][corner % 2],
        Target::Stage(_) | Target::PlacedHandle(_) => CursorIcon::Move,
        Target::Object(_) | Target::Nothing => return None,
    })
}

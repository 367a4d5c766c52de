//! The level's layers and objects as a list.

use std::collections::BTreeSet;

use egui::{Align, Layout, Response, RichText, ScrollArea, Sense, Ui, Vec2};
use lucide_icons::Icon;

use crate::document::{Document, Selection};
use crate::editor::commands::{CONTEXT_MENU, Commands};
use crate::editor::widgets::icon_clicked;
use crate::editor::workspace::Tab;
use crate::runtime::level::{Placed, StatementId};
use crate::runtime::syntax::{Name, Value};
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{Memo, ScenePainter, icon_button, icon_text, list_row, rename_ui, search_box};

const SWITCHES: [(&str, &str, [Icon; 2]); 2] =
    [("hidden", "Hide", [Icon::Eye, Icon::EyeOff]), ("locked", "Lock", [Icon::LockOpen, Icon::Lock])];

#[derive(Clone, PartialEq)]
enum Line {
    /// `None` heads the objects that are in no layer.
    Layer(Option<Name>),
    Object(StatementId),
}

type Layers = BTreeSet<Option<Name>>;

#[derive(Default)]
pub struct Outline {
    search: String,
    folded: Layers,
    lines: Memo<(u64, String, Layers), Vec<Line>>,
    /// The selected object that the list last scrolled to.
    shown: Option<StatementId>,
    /// Where a Shift-click's range starts.
    anchor: Option<usize>,
    renaming: Option<(Name, String)>,
}

/// What a drag of outline rows carries: the selection.
struct DraggedObjects;

impl Outline {
    pub fn show(&mut self, ui: &mut Ui, tab: &mut Tab, painter: &mut ScenePainter, commands: &mut Commands) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_clicked(ui, Icon::FolderPlus, "New layer", "New layer", FIELD) {
                    let name = tab.document.edit("Add layer", Document::add_layer);
                    tab.document.active_layer = Some(name.clone());
                    self.renaming = Some((name.clone(), name.to_string()));
                }
                search_box(ui, &mut self.search, "Search objects");
            });
        });
        // A drag changes the revision in every frame, and none of the lines.
        let revision =
            self.lines.key().filter(|_| tab.tool.is_dragging()).map_or(tab.document.revision(), |key| key.0);
        let mut memo = std::mem::take(&mut self.lines);
        let lines =
            memo.get((revision, self.search.clone(), self.folded.clone()), || self.list(&tab.document));
        if lines.is_empty() {
            ui.weak(if self.search.is_empty() {
                "Objects that you place appear here."
            } else {
                "No object matches."
            });
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().auto_shrink(false);
        let first = tab.document.selection().first().copied();
        if std::mem::replace(&mut self.shown, first) != first
            && let Some(index) = lines.iter().position(|line| Some(line) == first.map(Line::Object).as_ref())
        {
            area = area.vertical_scroll_offset((index as f32 * FIELD - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, FIELD, lines.len(), |ui, visible| {
            for index in visible {
                ui.push_id(index, |ui| match &lines[index] {
                    Line::Layer(name) => self.layer_ui(ui, name.as_ref(), &mut tab.document),
                    Line::Object(id) => {
                        let Some(response) = object_ui(ui, *id, &mut tab.document, painter) else { return };
                        self.pick(ui, &response, lines, index, tab);
                        response.context_menu(|ui| commands.menu_ui(ui, CONTEXT_MENU));
                    }
                });
            }
        });
        self.lines = memo;
    }

    fn list(&self, document: &Document) -> Vec<Line> {
        let wanted = self.search.to_lowercase();
        let matches = |placed: &&Placed| {
            let spec = &placed.spec;
            let names = [
                Some(&spec.prefab),
                Some(&spec.material.name),
                spec.id.as_ref(),
                spec.group.as_ref(),
                spec.layer.as_ref(),
            ];
            wanted.split_whitespace().all(|word| names.iter().flatten().any(|name| name.contains(word)))
        };
        let layers = document.layer_names();
        let mut lines = Vec::new();
        for layer in layers.iter().cloned().map(Some).chain([None]) {
            if !layers.is_empty() {
                lines.push(Line::Layer(layer.clone()));
            }
            if layers.is_empty() || !self.folded.contains(&layer) {
                let members = document.placement().all().filter(|placed| placed.spec.layer == layer);
                lines.extend(members.filter(matches).map(|placed| Line::Object(placed.id)));
            }
        }
        lines
    }

    fn pick(&mut self, ui: &Ui, response: &Response, lines: &[Line], index: usize, tab: &mut Tab) {
        let ids_in = |range: &[Line]| -> Selection {
            let id_of = |line: &Line| if let Line::Object(id) = line { Some(*id) } else { None };
            range.iter().filter_map(id_of).collect()
        };
        let (own, modifiers) = (ids_in(&lines[index..=index]), ui.input(|input| input.modifiers));
        let takes_hold = (response.secondary_clicked() || response.drag_started())
            && !own.is_subset(tab.document.selection());
        response.dnd_set_drag_payload(DraggedObjects);
        if !response.clicked() && !takes_hold {
            return;
        }
        tab.document.commit();
        match self.anchor.filter(|anchor| modifiers.shift && *anchor < lines.len()) {
            Some(anchor) => tab.document.select(ids_in(&lines[anchor.min(index)..=anchor.max(index)])),
            None => {
                if modifiers.command {
                    tab.document.toggle_selected(&own)
                } else {
                    tab.document.select(own)
                }
                self.anchor = Some(index);
            }
        }
        self.shown = tab.document.selection().first().copied();
        if response.double_clicked() { tab.frame() } else { tab.reveal_selection() }
    }

    fn layer_ui(&mut self, ui: &mut Ui, name: Option<&Name>, document: &mut Document) {
        let (key, title) = (name.cloned(), name.map_or("No layer", |name| name));
        let response = list_row(ui, &format!("Layer {title}"), false, |ui, is_hovered| {
            let chevron = if self.folded.contains(&key) { Icon::ChevronRight } else { Icon::ChevronDown };
            if icon_button(ui, chevron, "Fold", false, 18.0).clicked() && !self.folded.remove(&key) {
                self.folded.insert(key.clone());
            }
            if self.renaming.as_ref().is_some_and(|(old, _)| Some(old) == name) {
                return self.layer_name_ui(ui, document);
            }
            let theme = Theme::of(ui);
            let color = if document.active_layer == key { theme.accent } else { theme.text };
            ui.label(RichText::new(title).color(color));
            if let Some(name) = name
                && let Some((switch, verb, on)) =
                    switches_ui(ui, is_hovered, |switch| document.layer_is(name, switch))
            {
                document.edit(&format!("{verb} layer"), |document| document.switch_layer(name, switch, on));
            }
        });
        let response =
            response.on_hover_text("Click to put new objects here. Drag objects onto it to move them.");
        let mut takes_selection = response.dnd_release_payload::<DraggedObjects>().is_some();
        let mut renames = response.double_clicked();
        if response.clicked() {
            document.active_layer = key.clone();
        }
        response.context_menu(|ui| {
            takes_selection |= ui.button("Move the selection here").clicked();
            if let Some(name) = name {
                renames |= ui.button("Rename").clicked();
                if ui.button("Remove the layer, and keep its objects").clicked() {
                    document.edit("Remove layer", |document| document.rename_layer(name, None));
                }
            }
        });
        if takes_selection {
            document.edit("Move to layer", |document| {
                document.set_field("layer", key.clone().map(Value::Text).as_ref())
            });
        }
        if renames {
            self.renaming = name.map(|name| (name.clone(), name.to_string()));
        }
    }

    fn layer_name_ui(&mut self, ui: &mut Ui, document: &mut Document) {
        let Some((old, text)) = &mut self.renaming else { return };
        let Some(is_kept) = rename_ui(ui, text, "Layer name") else { return };
        if is_kept && !text.trim().is_empty() {
            document.edit("Rename layer", |document| document.rename_layer(old, Some(text.trim())));
        }
        self.renaming = None;
    }
}

fn object_ui(
    ui: &mut Ui,
    id: StatementId,
    document: &mut Document,
    painter: &mut ScenePainter,
) -> Option<Response> {
    let Placed { spec, pose, .. } = document.placement().get(id)?.clone();
    let name = spec.id.as_ref().unwrap_or(&spec.prefab);
    let is_selected = document.selection().contains(&id);
    let response = list_row(ui, &format!("Object {name}"), is_selected, |ui, is_hovered| {
        let (thumbnail, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
        painter.prefab_thumbnail(ui, thumbnail, &spec, 1.0);
        ui.label(if spec.hidden { RichText::new(&**name).weak() } else { RichText::new(&**name) });
        if let Some(group) = &spec.group {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.label(icon_text(Icon::Group).size(11.0).weak());
            ui.label(RichText::new(&**group).small().weak());
        } else if !is_hovered && !spec.locked && !spec.hidden {
            let position = format!("{:.0}, {:.0}", pose.position.x, pose.position.y);
            ui.label(RichText::new(position).small().weak());
        }
        let is_on = |switch: &str| if switch == "locked" { spec.locked } else { spec.hidden };
        if let Some((switch, verb, on)) = switches_ui(ui, is_hovered, is_on) {
            document.edit(verb, |document| document.switch_objects([id], switch, on));
        }
    });
    Some(response)
}

/// The lock and the eye, which show on hover or when set. Returns the one clicked: its key, its
/// verb and its new state.
fn switches_ui(
    ui: &mut Ui,
    is_hovered: bool,
    is_on: impl Fn(&str) -> bool,
) -> Option<(&'static str, &'static str, bool)> {
    let builder = egui::UiBuilder::new().max_rect(ui.max_rect());
    let mut ui = ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 0.0;
    let mut clicked = None;
    for (switch, verb, icons) in SWITCHES {
        let on = is_on(switch);
        if !on && !is_hovered {
            ui.allocate_space(Vec2::splat(20.0));
        } else if icon_clicked(&mut ui, icons[usize::from(on)], verb, verb, 20.0) {
            clicked = Some((switch, verb, !on));
        }
    }
    clicked
}

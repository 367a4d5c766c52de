//! A row of the inspector for any kind of field.

use egui::{
    Align, Align2, ComboBox, CursorIcon, Label, Layout, Response, RichText, Sense, TextStyle, Ui, UiBuilder,
    vec2,
};
use lucide_icons::Icon;

use super::evaluate;
use super::picture::picker_ui;
use crate::editor::commands::{Commands, PrefabCommand};
use crate::project::Project;
use crate::runtime::syntax::{Color, FieldType, Kind, Name, Quantity, Scanner, Value, number};
use crate::ui::theme::{FIELD, Theme, icon_font};
use crate::ui::{Entry, Typed, icon_button};

const LABEL_WIDTH: f32 = 84.0;
const REVERT_WIDTH: f32 = 18.0;
pub(super) const MIXED: &str = "Mixed";

const NEW_MATERIAL: &str = "New material…";

/// A new value for a field, or for one number of it.
#[derive(Clone, Debug)]
pub struct Patch {
    pub part: Option<usize>,
    pub value: Value,
}

impl Patch {
    pub fn applied_to(&self, old: &Value) -> Value {
        old.with_part(self.part, self.value.clone())
    }
}

/// What the user did to a row.
#[derive(Clone, Debug)]
pub enum Change {
    /// Show this; more may follow in the same gesture.
    Preview(Patch),
    /// A whole gesture; `None` reverts.
    Set(Option<Patch>),
    Commit,
    Cancel,
}

impl Change {
    pub fn to(value: Value) -> Self {
        Self::Set(Some(Patch { part: None, value }))
    }
}

pub struct Row<'a> {
    pub label: &'a str,
    pub help: &'a str,
    pub kind: Kind,
    /// One for each thing being edited.
    pub values: Vec<Value>,
    pub is_overridden: bool,
}

impl<'a> Row<'a> {
    /// Of one value, which overrides nothing.
    pub fn new(label: &'a str, help: &'a str, kind: Kind, value: Value) -> Self {
        Self { label, help, kind, values: vec![value], is_overridden: false }
    }
}

/// A label in its column, and `contents` beside it. They are given the label, which can be dragged.
pub fn labelled_row(ui: &mut Ui, label: &str, help: &str, contents: impl FnOnce(&mut Ui, &Response)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (rect, _) = ui.allocate_exact_size(vec2(LABEL_WIDTH, FIELD), Sense::hover());
        let mut column =
            ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
        let muted = Theme::of(ui).muted;
        let full = ui.painter().layout_no_wrap(label.into(), TextStyle::Body.resolve(ui.style()), muted);
        // A long label reads better small than cut short.
        let style = if full.size().x > LABEL_WIDTH { TextStyle::Small } else { TextStyle::Body };
        let text = RichText::new(label).text_style(style).color(muted);
        let response = column.add(Label::new(text).truncate().sense(Sense::DRAG));
        contents(ui, &if help.is_empty() { response } else { response.on_hover_text(help) });
    });
}

/// The rest of a row, but for the place of its revert button.
pub fn value_column<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(ui.available_width() - REVERT_WIDTH - 4.0, FIELD);
    let column = ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_width(size.x);
        contents(ui)
    });
    column.inner
}

/// Draws a row around the widget of its value, which is given the label.
pub fn framed_row(
    ui: &mut Ui,
    row: &Row<'_>,
    value_ui: impl FnOnce(&mut Ui, &Response) -> Option<Change>,
) -> Option<Change> {
    let mut change = None;
    labelled_row(ui, row.label, row.help, |ui, label| {
        let theme = Theme::of(ui);
        if let Kind::Numbers([(_, quantity), ..]) = row.kind {
            let after = label.rect.right_center() + vec2(4.0, 1.0);
            let (font, color) = (TextStyle::Small.resolve(ui.style()), theme.muted.gamma_multiply(0.75));
            ui.painter().text(after, Align2::LEFT_CENTER, quantity.unit, font, color);
        }
        change = value_column(ui, |ui| ui.name_inputs(row.label, |ui| value_ui(ui, label)));
        if row.is_overridden {
            ui.painter().circle_filled(label.rect.left_center() - vec2(6.0, 0.0), 2.5, theme.accent);
            let name = format!("Revert {}", row.label.to_lowercase());
            let revert = ui.vertical(|ui| {
                ui.add_space((FIELD - REVERT_WIDTH) / 2.0);
                icon_button(ui, Icon::Undo2, &name, false, REVERT_WIDTH).on_hover_text(&name)
            });
            if revert.inner.clicked() {
                change = Some(Change::Set(None));
            }
        }
    });
    change
}

/// Draws rows. It needs the project for the materials and pictures to choose from.
pub struct Form<'a>(pub &'a Project);

impl Form<'_> {
    pub fn row(&self, ui: &mut Ui, row: &Row<'_>) -> Option<Change> {
        framed_row(ui, row, |ui, label| self.value_ui(ui, row, label))
    }

    fn value_ui(&self, ui: &mut Ui, row: &Row<'_>, label: &Response) -> Option<Change> {
        let Project { art, catalog, .. } = self.0;
        let common = shared(row.values.iter());
        let set = |name: &str| Change::to(if name == "none" { Value::None } else { Value::text(name) });
        let current = common.and_then(Value::to_word);
        let pick =
            |ui: &mut Ui, names: Vec<&str>| choice_ui(ui, row.label, current.as_deref(), names).map(set);
        let pick_picture = |ui: &mut Ui, choices: Vec<(&str, &str)>| {
            picker_ui(ui, row.label, current.as_deref().unwrap_or(MIXED), art, choices).map(set)
        };
        let sprites = || art.sprite_names().map(|name| (name, name));
        match row.kind {
            Kind::Number(quantity) => {
                let entry = Entry { unit: quantity.unit, ..Entry::new(ui, row.label, String::new()) };
                number_ui(ui, entry, NumberField { quantity, value: common, part: None }, Some(label))
            }
            Kind::Numbers(parts) => numbers_ui(ui, row, parts),
            Kind::Flag => {
                let mut on = common == Some(&Value::Flag(true));
                let checkbox = egui::Checkbox::without_text(&mut on).indeterminate(common.is_none());
                ui.add(checkbox).changed().then(|| Change::to(Value::Flag(on)))
            }
            Kind::Choice(names) => pick(ui, names.to_vec()),

            Kind::Material => {
                let names = catalog.materials().map(|material| &*material.name).chain([NEW_MATERIAL]);
                let chosen = choice_ui(ui, row.label, current.as_deref(), names.collect())?;
                if chosen == NEW_MATERIAL {
                    Commands::post(ui, PrefabCommand::NewMaterial);
                    return None;
                }
                Some(set(chosen))
            }
            Kind::Picture => pick_picture(ui, [("none", "none")].into_iter().chain(sprites()).collect()),
            Kind::Backdrop => pick_picture(ui, art.backdrops().collect()),
            Kind::Pictures => text_ui(ui, row, common).or_else(|| {
                let added = picker_ui(ui, "Add a picture", "Add a picture", art, sprites().collect())?;
                let all = common.map_or(&[][..], Value::items).iter().cloned().chain([Value::text(added)]);
                Some(Change::to(Value::List(all.collect())))
            }),
            Kind::Sound => pick(ui, art.sounds.choices().collect()),
            Kind::Tileset => pick(ui, catalog.tilesets().map(|tileset| &*tileset.name).collect()),
            Kind::Color => ui.horizontal(|ui| swatch_ui(ui, common).or(text_ui(ui, row, common))).inner,
            Kind::Prefab => pick(ui, catalog.prefab_names().collect()),
            Kind::Multipliers => self.multipliers_ui(ui, common),
            Kind::Text
            | Kind::Name
            | Kind::Selector
            | Kind::Filter
            | Kind::Selectors
            | Kind::Tags
            | Kind::Polygon
            | Kind::Spline
            | Kind::Points => text_ui(ui, row, common),
        }
    }

    /// A factor for each material that has one, and a list of the others to add.
    fn multipliers_ui(&self, ui: &mut Ui, common: Option<&Value>) -> Option<Change> {
        let pairs: Vec<(Name, f64)> = common.and_then(FieldType::from_value).unwrap_or_default();
        let with = |material: &str, factor: Option<f64>| {
            let mut pairs = pairs.clone();
            match (pairs.iter().position(|(name, _)| &**name == material), factor) {
                (Some(index), Some(factor)) => pairs[index].1 = factor,
                (Some(index), None) => {
                    pairs.remove(index);
                }
                (None, _) => pairs.push((material.into(), 1.0)),
            }
            Patch { part: None, value: pairs.to_value() }
        };
        let mut change = None;
        for (material, factor) in &pairs {
            ui.horizontal(|ui| {
                let entry = Entry {
                    prefix: material,
                    unit: "×",
                    width: ui.available_width() - REVERT_WIDTH - 4.0,
                    ..Entry::new(ui, material, String::new())
                };
                let value = Value::Number(*factor);
                let field = NumberField { quantity: Quantity::FACTOR, value: Some(&value), part: None };
                change = change.take().or(number_ui(ui, entry, field, None).map(|change| match change {
                    Change::Preview(patch) => Change::Preview(with(material, patch.value.as_number())),
                    other => other,
                }));
                if icon_button(ui, Icon::X, &format!("Remove {material}"), false, REVERT_WIDTH).clicked() {
                    change = Some(Change::Set(Some(with(material, None))));
                }
            });
        }
        let others = self.0.catalog.materials().map(|material| &*material.name);
        let others = others.filter(|other| pairs.iter().all(|(name, _)| &**name != *other)).collect();
        let added = choice_ui(ui, "Add a material", common.map(|_| "Add a material"), others);
        change.or(added.map(|material| Change::Set(Some(with(material, None)))))
    }
}

/// The one value that all have; `None` if they differ.
pub(super) fn shared<'a>(mut values: impl Iterator<Item = &'a Value>) -> Option<&'a Value> {
    values.next().filter(|first| values.all(|value| value == *first))
}

pub fn choice_ui<'a>(
    ui: &mut Ui,
    name: &str,
    current: Option<&str>,
    choices: Vec<&'a str>,
) -> Option<&'a str> {
    let mut chosen = None;
    dropdown_ui(ui, name, current.unwrap_or(MIXED), |ui| {
        for choice in choices {
            if ui.selectable_label(current == Some(choice), choice).clicked() {
                chosen = Some(choice);
            }
        }
    });
    chosen
}

pub(super) fn dropdown_ui(ui: &mut Ui, name: &str, shown: &str, contents: impl FnOnce(&mut Ui)) {
    let combo = ComboBox::from_id_salt(name)
        .width(ui.available_width())
        .truncate()
        .height(440.0)
        .selected_text(shown);
    let combo = combo.icon(|ui, rect, _, _| {
        let (font, color) = (icon_font(14.0), Theme::of(ui).muted);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, Icon::ChevronDown.unicode(), font, color);
    });
    combo.show_ui(ui, contents).response.accessible_name(name);
}

/// A number among the words of a sentence.
pub fn inline_number_ui(
    ui: &mut Ui,
    name: &str,
    quantity: Quantity,
    value: f64,
    width: Option<f32>,
) -> Option<Change> {
    let width = width.unwrap_or(if quantity.max > 1e6 { 68.0 } else { 48.0 });
    let entry = Entry { unit: quantity.unit, width, ..Entry::new(ui, name, String::new()) };
    number_ui(ui, entry, NumberField { quantity, value: Some(&Value::Number(value)), part: None }, None)
}

/// A line of text with no label.
pub fn inline_text_ui(ui: &mut Ui, name: &str, text: &str) -> Option<Change> {
    let row = Row::new(name, "", Kind::Text, Value::text(text));
    text_ui(ui, &row, row.values.first())
}

struct NumberField<'a> {
    quantity: Quantity,
    /// `None` is mixed.
    value: Option<&'a Value>,
    part: Option<usize>,
}

fn numbers_ui(ui: &mut Ui, row: &Row<'_>, parts: &[(&str, Quantity)]) -> Option<Change> {
    // Three star scores need a line each.
    let across = if parts.len().is_multiple_of(2) { 2 } else { 1 };
    let width = (ui.available_width() + 4.0) / across as f32 - 4.0;
    let mut change = None;
    for (line, pair) in parts.chunks(across).enumerate() {
        ui.horizontal(|ui| {
            for (part, &(label, quantity)) in (across * line..).zip(pair) {
                let name = format!("{} {label}", row.label);
                let entry = Entry {
                    prefix: if parts.len() == 4 { &label[..1] } else { label },
                    width,
                    ..Entry::new(ui, &name, String::new())
                };
                let value = shared(row.values.iter().filter_map(|value| value.items().get(part)));
                let own = number_ui(ui, entry, NumberField { quantity, value, part: Some(part) }, None);
                change = change.take().or(own);
            }
        });
    }
    change
}

fn number_ui(
    ui: &mut Ui,
    entry: Entry<'_>,
    field: NumberField<'_>,
    label: Option<&Response>,
) -> Option<Change> {
    let NumberField { quantity, value, part } = field;
    let patch = |value: Value| Patch { part, value };
    let read = |text: &str| match evaluate(text.trim().trim_end_matches(quantity.unit)) {
        Some(number) => Some(Value::Number(quantity.quantize(number))),
        None => (quantity.optional && ["", "none"].contains(&text.trim().to_lowercase().as_str()))
            .then_some(Value::None),
    };
    let number = value.and_then(Value::as_number);
    let hint = if value.is_none() { MIXED } else { "none" };
    let (typed, prefix) = Entry { shown: number.map(number::format).unwrap_or_default(), hint, ..entry }
        .show(ui, |text| read(text).is_some());
    if let Some(typed) = typed {
        return Some(change_for(typed, |text| read(text).map(patch)));
    }

    let handle =
        prefix.or_else(|| Some(label?.clone().on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)))?;
    if handle.drag_started() {
        ui.data_mut(|data| data.insert_temp(handle.id, number));
    }
    if handle.drag_stopped() {
        let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
        return Some(if is_cancelled { Change::Cancel } else { Change::Commit });
    }
    let start: f64 = ui.data(|data| data.get_temp::<Option<f64>>(handle.id)).flatten()?;
    let dragged = f64::from(handle.total_drag_delta()?.x.round());
    (handle.drag_delta().x != 0.0).then(|| {
        Change::Preview(patch(Value::Number(quantity.quantize(start + dragged * quantity.step_near(start)))))
    })
}

fn change_for(typed: Typed, read: impl Fn(&str) -> Option<Patch>) -> Change {
    match typed {
        Typed::Changed(text) => read(&text).map_or(Change::Cancel, Change::Preview),
        Typed::Finished(_) => Change::Commit,
        Typed::Cancelled => Change::Cancel,
    }
}

fn text_ui(ui: &mut Ui, row: &Row<'_>, common: Option<&Value>) -> Option<Change> {
    let read = |text: &str| match row.kind {
        Kind::Polygon | Kind::Spline | Kind::Points | Kind::Pictures => {
            row.kind.check(row.label, &Scanner::whole_value(text).ok()?).ok()
        }
        Kind::Color => row.kind.check("color", &Value::text(text.trim())).ok(),
        Kind::Tags => {
            let tags = text.split([',', ' ']).filter(|tag| !tag.is_empty());
            row.kind.check("tags", &Value::List(tags.map(Value::text).collect())).ok()
        }
        Kind::Name if text.trim().is_empty() => Some(Value::None),
        Kind::Name => Some(Value::text(&text.trim().to_lowercase().replace(' ', "-"))),
        _ => Some(Value::text(text)),
    };
    let shown = match common {
        None | Some(Value::None) => String::new(),
        Some(Value::Text(text)) => text.to_string(),
        Some(Value::List(tags)) if row.kind == Kind::Tags => {
            tags.iter().filter_map(Value::to_word).collect::<Vec<_>>().join(", ")
        }
        Some(value) => value.to_string(),
    };
    let entry = Entry { hint: if common.is_none() { MIXED } else { "" }, ..Entry::new(ui, row.label, shown) };
    let typed = entry.show(ui, |text| read(text).is_some()).0?;
    Some(change_for(typed, |text| read(text).map(|value| Patch { part: None, value })))
}

/// Just opening a picker rounds a channel, which is not an edit.
pub fn is_other_color(picked: Color, before: Color) -> bool {
    picked.0.iter().zip(before.0).any(|(new, old)| new.abs_diff(old) > 1)
}

fn swatch_ui(ui: &mut Ui, common: Option<&Value>) -> Option<Change> {
    let before = common.and_then(Color::from_value).unwrap_or(Color([0; 4]));
    let mut color = before;
    let response = ui.color_edit_button_srgba_unmultiplied(&mut color.0).accessible_name("Pick a colour");
    let is_held = ui.input(|input| input.pointer.any_down());
    let is_picked = response.changed() && is_other_color(color, before);
    let was_held = ui.data_mut(|data| {
        let held = data.get_temp_mut_or_default::<bool>(response.id.with("held"));
        std::mem::replace(held, is_held && (*held || is_picked))
    });
    let patch = Patch { part: None, value: color.to_value() };
    match (is_picked, is_held) {
        (true, true) => Some(Change::Preview(patch)),
        (true, false) => Some(Change::Set(Some(patch))),
        (false, _) => (was_held && !is_held).then_some(Change::Commit),
    }
}

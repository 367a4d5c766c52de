//! The menu on a number of the inspector that asks for a sweep.

use egui::{Popup, PopupAnchor, Response, SetOpenCommand, Ui, UiBuilder, UiStackInfo};

use super::{Change, Row};
use crate::runtime::syntax::{Kind, Quantity};

const TAG: &str = "sweeps";
/// On each side of the present value.
const VALUES_PER_SIDE: i32 = 5;

/// One number of a row, and the values to try it at.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub label: String,
    pub unit: &'static str,
    pub part: Option<usize>,
    pub current: f64,
    pub values: Vec<f64>,
}

/// The numbers of the rows in `contents` can be swept, if `is_on`.
pub fn with_sweeps(ui: &mut Ui, is_on: bool, contents: impl FnOnce(&mut Ui)) {
    let info = if is_on { UiStackInfo::default().with_tag(TAG) } else { UiStackInfo::default() };
    ui.scope_builder(UiBuilder::new().ui_stack_info(info), contents);
}

/// Opens at a right click anywhere on the row.
pub(super) fn show(ui: &Ui, row: &Row<'_>, label: &Response) -> Option<Change> {
    let value = row.values.first().filter(|_| ui.stack().iter().any(|stack| stack.tags().contains(TAG)))?;
    let numbers: Vec<_> = match row.kind {
        Kind::Number(quantity) => vec![(row.label.to_owned(), quantity, None, value.as_number()?)],
        Kind::Numbers(parts) => {
            let mut numbers = Vec::new();
            for (part, ((name, quantity), item)) in parts.iter().zip(value.items()).enumerate() {
                if let Some(number) = item.as_number() {
                    numbers.push((format!("{} {name}", row.label), *quantity, Some(part), number));
                }
            }
            numbers
        }
        _ => return None,
    };
    let is_asked = !numbers.is_empty()
        && ui.input(|input| input.pointer.secondary_clicked())
        && ui.rect_contains_pointer(ui.min_rect());
    let menu = Popup::menu(label)
        .anchor(PopupAnchor::PointerFixed)
        .open_memory(is_asked.then_some(SetOpenCommand::Bool(true)));
    let chosen = menu.show(|ui| {
        let is_clicked = |(name, ..): &(String, _, _, _)| {
            let button = ui.button(format!("Sweep {}", name.to_lowercase()));
            button.on_hover_text("Plot the difficulty against this number").clicked()
        };
        numbers.into_iter().filter(is_clicked).last()
    });
    let (label, quantity, part, current) = chosen?.inner?;
    let values = values_around(current, quantity);
    Some(Change::Sweep(Sweep { label, unit: quantity.unit, part, current, values }))
}

/// An amount goes from a third to three times its value, and anything with a sign a fair way to each side.
fn values_around(current: f64, quantity: Quantity) -> Vec<f64> {
    let reach = match quantity.unit {
        "px" => 100.0,
        "°" => 30.0,
        "×" => 1.0,
        _ => current.abs().max(100.0 * quantity.step_near(current)),
    };
    let value = |step: i32| {
        let share = f64::from(step) / f64::from(VALUES_PER_SIDE);
        if quantity.min < 0.0 || current == 0.0 || step == 0 {
            return quantity.quantize(current + reach * share);
        }
        let amount = current * libm::pow(3.0, share);
        let two_digits = libm::exp10(libm::log10(amount).floor() - 1.0);
        quantity.quantize((amount / two_digits).round() * two_digits)
    };
    let mut values: Vec<_> = (-VALUES_PER_SIDE..=VALUES_PER_SIDE).map(value).collect();
    values.dedup();
    values
}

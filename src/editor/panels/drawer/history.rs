use egui::{Align, Layout, RichText, ScrollArea, Ui};

use crate::editor::workspace::Tab;
use crate::ui::list_row;
use crate::ui::theme::FIELD;

/// Every step, with those that are undone dimmed, and its difficulty if it was rated. A click goes to just after a step.
pub fn show(ui: &mut Ui, tab: &mut Tab) {
    let history = tab.document.history();
    let mut chosen = None;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, FIELD, history.length() + 1, |ui, visible| {
        for done in visible {
            let label = done.checked_sub(1).and_then(|index| history.label(index)).unwrap_or("Opened");
            let row = list_row(ui, &format!("Step {done}"), done == history.done(), |ui, _| {
                ui.label(RichText::new(format!("{done:>3}")).small().weak());
                let text = RichText::new(label);
                ui.label(if done > history.done() { text.weak().italics() } else { text });
                if let Some(difficulty) = tab.analysis.rated_steps.get(&history.position_after(done)) {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.weak(format!("difficulty {difficulty:.2}  "))
                    });
                }
            });
            chosen = chosen.or(row.clicked().then_some(done));
        }
    });
    if let Some(done) = chosen {
        tab.tool.cancel(&mut tab.document);
        tab.document.go_to_step(done);
    }
}

//! The level's birds, in the order that they are shot.

use egui::{Popup, Role, Sense, Ui, Vec2, WidgetInfo};
use lucide_icons::Icon;

use crate::document::Document;
use crate::interop::science_birds::PieceSet;
use crate::runtime::level::{Birds, MAX_BIRDS, RuleSetName};
use crate::runtime::prefab::{self, Catalog};
use crate::runtime::syntax::Name;
use crate::ui::theme::{ROW, Theme};
use crate::ui::{ScenePainter, icon_button};

/// The place in the queue of a bird that is being dragged.
struct DraggedBird(usize);

/// Shows the first `most` of them, and a button to add one.
pub fn birds_ui(ui: &mut Ui, document: &mut Document, painter: &mut ScenePainter, most: usize) {
    let (before, catalog) = (document.level().birds(), document.catalog().clone());
    let (mut birds, set) = (before.0.clone(), PieceSet::of_level(document.level()));
    for (index, name) in before.0.iter().enumerate().take(most) {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(ROW), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Bird {}", index + 1)));
        let theme = Theme::of(ui);
        if response.contains_pointer() || response.dragged() {
            let fill = if response.dragged() { theme.selected_fill() } else { theme.hover };
            ui.painter().rect_filled(rect, 4, fill);
        }
        match catalog.prefab(name) {
            Ok(spec) => painter.prefab_thumbnail(ui, rect.shrink(1.0), spec, 0.58),
            Err(_) => {
                ui.painter().circle_filled(rect.center(), 8.0, theme.error);
            }
        }
        response.dnd_set_drag_payload(DraggedBird(index));
        if let Some(from) = response.dnd_release_payload::<DraggedBird>().filter(|from| from.0 < birds.len())
        {
            let moved = birds.remove(from.0);
            birds.insert(index, moved);
        }
        let tip = format!("{name}. Click to change or remove it; drag to reorder.");
        Popup::menu(&response.on_hover_text(tip)).show(|ui| {
            if let Some(chosen) = choose_bird_ui(ui, &catalog, set) {
                birds[index] = chosen;
            }
            ui.separator();
            if ui.button("Remove").clicked() {
                birds.remove(index);
            }
        });
    }
    if before.0.len() > most {
        ui.weak(format!("+{}", before.0.len() - most));
    }
    if birds.len() < MAX_BIRDS {
        let add = icon_button(ui, Icon::Plus, "Add a bird", false, ROW).on_hover_text("Add a bird");
        Popup::menu(&add).show(|ui| birds.extend(choose_bird_ui(ui, &catalog, set)));
    }
    if birds.is_empty() && document.settings().rules == RuleSetName::Puzzle {
        document.edit("Remove the slingshot", Document::remove_slingshot);
    } else if birds != before.0 {
        document.edit("Change the birds", |document| document.set_birds(Birds(birds)));
    }
}

fn choose_bird_ui(ui: &mut Ui, catalog: &Catalog, set: PieceSet) -> Option<Name> {
    let mut chosen = None;
    for spec in catalog.prefabs().filter(|spec| spec.role == prefab::Role::Bird) {
        if !set.hides(&spec.category, &spec.prefab)
            && ui.button(&*spec.prefab).accessible_name(format!("Use {}", spec.prefab)).clicked()
        {
            chosen = Some(spec.prefab.clone());
        }
    }
    chosen
}

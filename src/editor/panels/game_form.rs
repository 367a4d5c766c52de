//! In the Levels view, the game around the levels: its title, its worlds, and whether they unlock in order.

use egui::{Button, Popup, PopupCloseBehavior, Rect, RichText, Ui, vec2};

use crate::project::{Campaign, CampaignLevel, ProjectEdit};
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{Entry, Typed, caption};

const MAX_CHIP_LETTERS: usize = 18;

/// What was typed, once that is over, unless it is blank or as it was.
fn finished(ui: &mut Ui, entry: Entry<'_>) -> Option<String> {
    let before = entry.shown.clone();
    let Typed::Finished(text) = entry.show(ui, |text| !text.trim().is_empty()).0? else { return None };
    Some(text.trim().to_owned()).filter(|text| !text.is_empty() && *text != before)
}

pub fn game_ui(ui: &mut Ui, campaign: &Campaign) -> Option<ProjectEdit> {
    let mut is_in_order = campaign.unlocks_in_order;
    let unlock = ui
        .checkbox(&mut is_in_order, "Unlock in order")
        .on_hover_text("A player must win each level to open the next");
    let entry =
        Entry { prefix: "Game", width: 220.0, ..Entry::new(ui, "Game title", campaign.title.clone()) };
    let title = finished(ui, entry);
    title.map(ProjectEdit::Title).or(unlock.changed().then_some(ProjectEdit::UnlocksInOrder(is_in_order)))
}

/// The level's world, as a button in the top right corner of its `picture`.
pub fn world_ui(ui: &mut Ui, picture: Rect, campaign: &Campaign, level: usize) -> Option<ProjectEdit> {
    let CampaignLevel { source, world, .. } = campaign.levels.get(level)?;
    let width = 24.0 + 6.0 * world.chars().count().min(MAX_CHIP_LETTERS) as f32;
    let place = Rect::from_min_size(picture.right_top() + vec2(-8.0 - width, 8.0), vec2(width, FIELD));
    let chip = ui.place(place, Button::new(RichText::new(world).small()).fill(Theme::of(ui).bars).truncate());
    let chip = chip
        .accessible_name(format!("World of {}", source.name()))
        .on_hover_text("The world that players find it in");
    let shown = Popup::menu(&chip).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(200.0);
        caption(ui, "Put this level in");
        let chosen = campaign.worlds().filter(|other| ui.selectable_label(other == world, *other).clicked());
        let chosen = chosen.last().map(str::to_owned);
        let added = finished(ui, Entry { hint: "A new world", ..Entry::new(ui, "New world", String::new()) });
        ui.add_space(4.0);
        caption(ui, "Rename its world");
        let renamed = finished(ui, Entry::new(ui, "World title", world.clone()));
        let swapped = world_order_ui(ui, campaign, world);
        let moved = chosen.or(added).map(|world| ProjectEdit::MoveToWorld { level, world });
        let renamed = renamed.map(|new| ProjectEdit::RenameWorld { old: world.clone(), new });
        moved.or(swapped).or(renamed).inspect(|_| ui.close())
    });
    shown?.inner
}

fn world_order_ui(ui: &mut Ui, campaign: &Campaign, world: &str) -> Option<ProjectEdit> {
    let (place, count) = (campaign.worlds().position(|other| other == world)?, campaign.worlds().count());
    if count < 2 {
        return None;
    }
    ui.add_space(4.0);
    caption(ui, "Play its world");
    let moves = [("Earlier", place.checked_sub(1)), ("Later", (place + 1 < count).then_some(place))];
    let row = ui.horizontal(|ui| {
        moves.map(|(label, first)| {
            let button = Button::new(label).fill(Theme::of(ui).field).min_size(vec2(92.0, FIELD));
            let is_clicked = ui.add_enabled(first.is_some(), button).clicked();
            first.filter(|_| is_clicked)
        })
    });
    row.inner.into_iter().flatten().next().map(ProjectEdit::SwapWorlds)
}

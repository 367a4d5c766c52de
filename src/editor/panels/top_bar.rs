use egui::containers::menu::MenuButton;
use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Button, Frame, Layout, Margin, Popup, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::commands::{Commands, EditCommand, FileCommand, GameCommand, MENUS, NEW_MENU, Request};
use crate::editor::widgets::icon_clicked;
use crate::editor::workspace::Workspace;
use crate::ui::theme::{ROW, Theme};
use crate::ui::{icon_button, icon_text};

pub fn top_bar_ui(ui: &mut Ui, workspace: &mut Workspace, is_unkept: bool, commands: &mut Commands) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if commands.offers(FileCommand::Projects) {
            commands.icon_ui(ui, FileCommand::Projects);
        }
        menus_ui(ui, commands);
        ui.add_space(16.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            play_button_ui(ui, commands);
            ui.add_space(8.0);
            commands.icon_ui(ui, EditCommand::Redo);
            commands.icon_ui(ui, EditCommand::Undo);
            if commands.offers(FileCommand::DownloadProject) {
                sharing_ui(ui, is_unkept, commands);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let strip = ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
                ui.style_mut().always_scroll_the_only_direction = true;
                ui.add_enabled_ui(commands.is_enabled(FileCommand::Levels), |ui| {
                    strip.show(ui, |ui| tabs_ui(ui, workspace, commands))
                });
            });
        });
    });
}

/// Laid out from the right.
fn sharing_ui(ui: &mut Ui, is_unkept: bool, commands: &mut Commands) {
    ui.add_space(8.0);
    commands.icon_ui(ui, FileCommand::CopyLink);
    if is_unkept {
        let label = RichText::new("Not kept: download").color(Theme::of(ui).error);
        commands.button_ui(ui, FileCommand::DownloadProject, Button::new(label));
    } else {
        commands.icon_ui(ui, FileCommand::DownloadProject);
    }
}

fn menus_ui(ui: &mut Ui, commands: &mut Commands) {
    for (title, items) in MENUS {
        MenuButton::from_button(Button::new(*title).frame_when_inactive(false))
            .ui(ui, |ui| commands.menu_ui(ui, items));
    }
}

fn play_button_ui(ui: &mut Ui, commands: &mut Commands) {
    let theme = Theme::of(ui);
    let command = if commands.is_enabled(GameCommand::Stop) { GameCommand::Stop } else { GameCommand::Play };
    let label = (
        icon_text(command.info().icon).size(14.0).color(theme.bars),
        RichText::new(command.info().name).size(14.0).color(theme.bars),
        RichText::new(command.info().first_key(ui)).small().color(theme.bars.gamma_multiply(0.7)),
    );
    let button = Button::new(label).gap(6.0).fill(theme.accent).stroke((0.0, theme.accent));
    commands.button_ui(ui, command, button.min_size(vec2(88.0, ROW)));
}

fn tabs_ui(ui: &mut Ui, workspace: &mut Workspace, commands: &mut Commands) {
    let theme = Theme::of(ui);
    let tab_frame = |is_active: bool| {
        Frame::new().fill(if is_active { theme.field } else { theme.bars }).corner_radius(6)
    };
    let color = |is_active: bool| if is_active { theme.text } else { theme.muted };
    tab_frame(workspace.is_browsing).inner_margin(Margin::symmetric(0, 2)).show(ui, |ui| {
        let color = color(workspace.is_browsing);
        let label =
            (icon_text(Icon::LayoutGrid).size(14.0).color(color), RichText::new("Levels").color(color));
        commands.button_ui(ui, FileCommand::Levels, Button::new(label).frame_when_inactive(false));
    });
    let (mut chosen, mut closed) = (None, None);
    for tab in &workspace.tabs {
        let is_active = !workspace.is_browsing && tab.id == workspace.tab().id;
        let frame = tab_frame(is_active).inner_margin(Margin { left: 8, right: 4, top: 2, bottom: 2 });
        let shown = frame.show(ui, |ui| {
            let text = RichText::new(tab.marked_name()).color(color(is_active));
            let tip = tab.path().map_or("Not saved yet".into(), |path| path.display().to_string());
            let name = ui.add(Button::new(text).frame(false)).on_hover_text(tip);
            let closes = icon_clicked(ui, Icon::X, &format!("Close {}", tab.name()), "Close", 18.0);
            chosen = chosen.or(name.clicked().then_some(tab.id));
            closed = closed.or((closes || name.middle_clicked()).then_some(tab.id));
        });
        if is_active
            && ui.data_mut(|data| data.get_temp_mut_or(ui.scope_id(), None).replace(tab.id)) != Some(tab.id)
        {
            shown.response.scroll_to_me(None);
        }
    }
    let new =
        icon_button(ui, Icon::Plus, "New", false, ROW).on_hover_text("A new level, for any of the games");
    Popup::menu(&new).show(|ui| commands.menu_ui(ui, NEW_MENU));
    if let Some(id) = chosen {
        workspace.activate(id);
    }
    commands.queue.extend(closed.map(Request::CloseTab));
}

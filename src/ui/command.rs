//! A command's name, keys and help, and the widgets that show them.

use egui::{Button, Context, Response, RichText, Ui};
use lucide_icons::Icon;

use super::icon_text;
use super::keys::{CommandInfo, Keymap};
use super::theme::Theme;

/// An enum of commands, from rows of `VARIANT NAME ICON [KEYS] HELP`.
macro_rules! commands {
    ($group:ident { $($variant:ident $name:literal $icon:ident [$($chord:ident $key:ident),*] $help:literal;)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $group { $($variant,)* }

        impl $group {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn info(self) -> $crate::ui::CommandInfo {
                match self {
                    $(Self::$variant => $crate::ui::CommandInfo {
                        id: stringify!($variant),
                        name: $name,
                        icon: lucide_icons::Icon::$icon,
                        default_keys: const { &[$($crate::ui::keys::$chord(egui::Key::$key)),*] },
                        help: $help,
                    },)*
                }
            }
        }
    };
}
pub(crate) use commands;

impl CommandInfo {
    pub fn first_key(self, context: &Context) -> String {
        Keymap::in_force(context).keys_of(self).first().map(|chord| chord.shown(context)).unwrap_or_default()
    }

    pub fn with_tooltip(self, response: Response) -> Response {
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(self.name);
                ui.weak(self.first_key(ui));
            });
            ui.weak(self.help);
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }

    pub fn button_ui(self, ui: &mut Ui, button: Button<'_>, is_enabled: bool) -> Response {
        self.with_tooltip(ui.add_enabled(is_enabled, button).accessible_name(self.name))
    }

    /// As a line of a menu or a popover. `switch` is the state of a command that turns something on and off.
    pub fn item_ui(self, ui: &mut Ui, is_enabled: bool, switch: Option<bool>) -> Response {
        let theme = Theme::of(ui);
        let icon = match switch {
            Some(true) => icon_text(Icon::SquareCheck).color(theme.accent),
            Some(false) => icon_text(Icon::Square).color(theme.muted),
            None => icon_text(self.icon).color(theme.muted),
        };
        let keys = RichText::new(format!("   {}", self.first_key(ui))).small();
        let button = Button::new((icon.size(14.0), self.name)).gap(8.0).shortcut_text(keys);
        ui.add_enabled(is_enabled, button).accessible_name(self.name).on_hover_text(self.help)
    }
}

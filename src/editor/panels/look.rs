//! The page on which a designer gives the game its own look, beside a preview.

use egui::{Align, Button, Layout, Panel, Rect, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::commands::{Commands, FileCommand};
use crate::editor::widgets::{
    choice_ui, icon_clicked, is_other_color, labelled_row, picker_ui, value_column,
};
use crate::editor::workspace::{ProjectVersion, Workspace};
use crate::player::{Preview, PreviewScreen};
use crate::project::{GameLook, LookKey, LookKind, Project};
use crate::runtime::syntax::{Color, Name};
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{Entry, Memo, ScenePainter, Typed, caption, tab_button};

const FORM_WIDTH: f32 = 300.0;
const IMPORT_FONT: &str = "Import a font…";

#[derive(Default)]
pub struct LookPage {
    /// It takes the place of the levels' cards.
    pub is_shown: bool,
    screen: PreviewScreen,
    preview: Memo<ProjectVersion, Preview>,
}

fn help_for(key: LookKey) -> &'static str {
    match key {
        LookKey::Logo => "Takes the place of the game's title on its first screen",
        LookKey::TitlePicture => "Fills the screen behind the title and the ending",
        LookKey::Icon => "Of the page's tab, and of the game's window",
        LookKey::Launcher => "Takes the place of the slingshot's fork. The bands are tied near its top.",
        LookKey::Font => "A TTF or OTF file, for all that a player reads",
        LookKey::Credits => "The title and the ending get a button that shows these",
        _ => "",
    }
}

impl LookPage {
    /// Returns the hint for the status bar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        painter: &mut ScenePainter,
        commands: &mut Commands,
    ) -> &'static str {
        let open = workspace.project();
        ui.horizontal(|ui| {
            ui.heading(format!("The look of {}", open.campaign().title));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                commands.button_ui(ui, FileCommand::Levels, Button::new("Back to the levels"));
            });
        });
        ui.add_space(8.0);
        let mut look = open.project.look.clone().with(&open.look_draft);
        let panel =
            Panel::left("look").frame(egui::Frame::NONE).exact_size(FORM_WIDTH).show_separator_line(false);
        let form = panel.show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.form_ui(ui, &mut look, &open.project)).inner
        });
        ui.horizontal(|ui| {
            ui.add_space(16.0);
            let screens = [
                (PreviewScreen::Title, "Title screen"),
                (PreviewScreen::Level, "First level"),
                (PreviewScreen::Pause, "Pause card"),
                (PreviewScreen::Credits, "Credits card"),
            ];
            for (screen, name) in screens {
                if tab_button(ui, name, self.screen == screen).clicked() {
                    self.screen = screen;
                }
            }
        });
        let room = ui.available_rect_before_wrap();
        let room = room.with_min_x(room.left() + 16.0).with_min_y(room.top() + 4.0);
        let area = Rect::from_min_size(room.min, room.size().min(vec2(900.0, 506.0)));
        let preview = self.preview.get(open.version(), || Preview::new(&open.project, open.campaign()));
        preview.show(ui, area, painter, &look, self.screen);
        let changes = open.project.look.changes_to(&look);
        workspace.tab_and_project().1.look_draft = changes;
        if !(form.inner || ui.input(|input| input.pointer.any_down())) {
            workspace.commit_look();
        }
        "Drop a picture or a font on the window to import it. All this is kept in project.ron. {Undo} undoes."
    }

    /// Returns whether something is still being typed.
    fn form_ui(&mut self, ui: &mut Ui, look: &mut GameLook, project: &Project) -> bool {
        if project.root().is_none() {
            caption(
                ui,
                "The built-in levels keep their look. Import a picture, or choose File › New project, to start a game of your own.",
            );
            ui.disable();
        }
        let (before, mut is_typing) = (look.clone(), false);
        for key in LookKey::ALL {
            if matches!(key, LookKey::CardColor | LookKey::Credits) {
                ui.add_space(8.0);
            }
            labelled_row(ui, key.label(), help_for(key), |ui, _| {
                let changed = value_column(ui, |ui| value_ui(ui, key, look, project, &mut is_typing));
                let name = format!("Reset {}", key.label());
                let is_reset =
                    look.get(key).is_some() && icon_clicked(ui, Icon::Undo2, &name, "As Topple has it", 18.0);
                if changed.is_some() || is_reset {
                    look.set(key, changed);
                }
            });
        }
        self.screen = match before.changes_to(look)[..] {
            [(LookKey::Logo | LookKey::TitlePicture, _)] => PreviewScreen::Title,
            [(LookKey::Launcher, _)] => PreviewScreen::Level,
            [(LookKey::Credits, _)] => PreviewScreen::Credits,
            _ => self.screen,
        };
        let [card, text] = [LookKey::CardColor, LookKey::TextColor]
            .map(|key| crate::ui::color32(look.color(key)).intensity());
        let faint = ((card - text).abs() < 0.35).then_some("The text is hard to read on these cards.");
        for problem in
            faint.into_iter().chain(project.look_problems().iter().map(|(_, problem)| &*problem.message))
        {
            ui.colored_label(Theme::of(ui).warning, problem);
        }
        is_typing
    }
}

/// Returns a new value.
fn value_ui(
    ui: &mut Ui,
    key: LookKey,
    look: &GameLook,
    project: &Project,
    is_typing: &mut bool,
) -> Option<Name> {
    let (art, shown) = (&project.art, look.get(key).map(|value| &**value));
    match key.kind() {
        LookKind::Picture => {
            let files = art.sprite_names().chain(art.backdrops().map(|(_, file)| file));
            picker_ui(ui, key.label(), shown.unwrap_or("None"), art, files.map(|file| (file, file)).collect())
                .map(Name::from)
        }
        LookKind::Font => {
            let chosen = choice_ui(
                ui,
                key.label(),
                Some(shown.unwrap_or("Built in")),
                art.font_names().chain([IMPORT_FONT]).collect(),
            );
            if chosen == Some(IMPORT_FONT) {
                Commands::post(ui, FileCommand::ImportPictures);
            }
            chosen.filter(|chosen| *chosen != IMPORT_FONT).map(Name::from)
        }
        LookKind::Color(_) => {
            ui.horizontal(|ui| color_ui(ui, key, look.color(key))).inner.map(|color| color.hex().into())
        }
        LookKind::Lines => {
            let mut text = shown.unwrap_or_default().to_owned();
            let edit = TextEdit::multiline(&mut text)
                .desired_rows(6)
                .desired_width(f32::INFINITY)
                .hint_text("Who made it");
            let response = ui.add(edit).accessible_name(key.label());
            *is_typing = response.has_focus();
            response.changed().then(|| text.into())
        }
    }
}

fn color_ui(ui: &mut Ui, key: LookKey, before: Color) -> Option<Color> {
    let Color([red, green, blue, _]) = before;
    let mut channels = [red, green, blue];
    ui.spacing_mut().interact_size = vec2(2.0 * FIELD, FIELD);
    ui.color_edit_button_srgb(&mut channels).accessible_name(format!("Pick the colour of {}", key.label()));
    let picked = Color([channels[0], channels[1], channels[2], u8::MAX]);
    let read = |text: &str| Color::parse(&format!("#{}", text.trim().trim_start_matches('#')));
    match Entry::new(ui, key.label(), before.hex()).show(ui, |text| read(text).is_some()).0 {
        Some(Typed::Finished(text)) => read(&text).filter(|typed| *typed != before),
        _ => is_other_color(picked, before).then_some(picked),
    }
}

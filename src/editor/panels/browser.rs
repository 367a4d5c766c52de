//! The project's levels as cards, in the order of play.

use std::collections::HashMap;

use egui::{
    Align, Button, Label, Layout, Response, RichText, Role, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::analysis::FirstTries;
use crate::editor::commands::{Commands, FileCommand, Request};
use crate::editor::jobs::Verdict;
use crate::editor::widgets::{card_grid, icon_clicked, icon_label};
use crate::editor::workspace::{Card, OpenProject, Workspace};
use crate::project::{LevelSource, ProjectEdit};
use crate::runtime::level::{Level, RuleSetName};
use crate::runtime::syntax::{Choice, counted};
use crate::scene::DrawList;
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{Memo, ScenePainter, Viewport, caption, rename_ui};

const MIN_CARD: f32 = 260.0;
const CAPTION_HEIGHT: f32 = 68.0;

/// By the card's index and the revision of its tab.
type Pictures = HashMap<(usize, u64), DrawList>;

#[derive(Default)]
pub struct Browser {
    /// For one state of one project's files.
    pictures: Memo<(u64, Option<std::path::PathBuf>), Pictures>,
    renaming: Option<(LevelSource, String)>,
    plot: super::difficulty_plot::DifficultyPlot,
}

enum BrowserAction {
    Request(Request),
    Duplicate(LevelSource),
    Rename(LevelSource, String),
    Edit(ProjectEdit),
}

struct DraggedCard(usize);

impl Browser {
    /// Returns the hint for the status bar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        painter: &mut ScenePainter,
        commands: &mut Commands,
    ) -> &'static str {
        heading_ui(ui, workspace, commands);
        self.plot.show(ui, workspace, commands);
        let cards = workspace.project().cards();
        if cards.is_empty() {
            ui.weak("This folder has no levels yet. Make a new one, and save it here.");
        }

        let mut act = None;
        card_grid(ui, cards.len(), MIN_CARD, CAPTION_HEIGHT, |ui, index, response| {
            act = self.card_ui(ui, response, index, &cards[index], workspace, painter).or(act.take());
        });
        match act {
            Some(BrowserAction::Request(request)) => commands.queue.push(request),
            Some(BrowserAction::Duplicate(source)) => workspace.duplicate_level(&source),
            Some(BrowserAction::Rename(source, name)) => workspace.rename_level(&source, &name),
            Some(BrowserAction::Edit(edit)) => {
                workspace.edit_project(edit);
            }
            None => {}
        }
        "Click a level to open it. Drag it to set the order of play, or into another world. {Undo} undoes."
    }

    fn card_ui(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        index: usize,
        card: &Card,
        workspace: &Workspace,
        painter: &mut ScenePainter,
    ) -> Option<BrowserAction> {
        let (theme, rect, source) = (Theme::of(ui), response.rect, &card.source);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Level {}", source.name())));
        let open = workspace.tab_of(source.path());
        let level = open.map_or_else(|| card.level(), |tab| Ok(tab.document.level()));
        ui.painter().rect_filled(rect, 8, if response.hovered() { theme.hover } else { theme.field });
        let picture = rect.with_max_y(rect.bottom() - CAPTION_HEIGHT + 4.0).shrink(4.0);
        if let Ok(level) = level {
            let OpenProject { project, generation, .. } = workspace.project();
            let viewport = Viewport::fitting(level.settings().view, picture);
            let pictures = self.pictures.get((*generation, project.root().map(Into::into)), HashMap::new);
            let draw =
                || DrawList::of_level(level, &project.catalog, &project.art, viewport.visible().grown(64.0));
            let revision = open.map_or(0, |tab| tab.document.revision());
            painter.paint(ui, &viewport, pictures.entry((index, revision)).or_insert_with(draw));
        }
        let caption_area = rect.with_min_y(picture.bottom()).shrink2(vec2(10.0, 4.0));
        let mut below = ui.new_child(
            UiBuilder::new().id_salt(index).max_rect(caption_area).layout(Layout::top_down(Align::Min)),
        );
        below.spacing_mut().item_spacing = vec2(4.0, 0.0);
        let (tab_name, is_hovered) = (open.map(|tab| tab.marked_name()), response.contains_pointer());
        let mut act = below.horizontal(|ui| self.name_ui(ui, index, source, tab_name, is_hovered)).inner;
        let summary = level.map_or_else(
            |error| RichText::new(&error.problem.message).color(theme.error),
            |level| RichText::new(summary(level)).weak(),
        );
        below.add(Label::new(summary.small()).truncate());
        if let Some(verdict) = workspace.project().analysis.verdicts.get(source.path()) {
            let report = workspace.project().playtests.report.levels.get(source.path());
            let testers = report.map(|report| report.figures.first_tries()).unwrap_or_default();
            below.add(Label::new(verdict_text(verdict, testers, theme).small()).truncate());
        }
        act = super::game_form::world_ui(ui, picture, workspace.project().campaign(), index)
            .map(BrowserAction::Edit)
            .or(act);
        if let Some(target) = workspace.project().missed_target(index) {
            let place = egui::Rect::from_min_size(picture.left_top() + vec2(8.0, 8.0), vec2(104.0, FIELD));
            let button = Button::new(RichText::new(format!("Tune to {target:.2}")).color(theme.warning))
                .fill(theme.bars);
            let tip = "It is off the curve. Open it, and look for changes that put it there.";
            if ui.place(place, button).on_hover_text(tip).clicked() {
                act = Some(BrowserAction::Request(Request::TuneLevel(source.clone(), target)));
            }
        }
        act.or(response.clicked().then(|| BrowserAction::Request(Request::OpenLevel(source.clone()))))
            .or_else(|| reorder_ui(ui, response, index))
    }

    fn name_ui(
        &mut self,
        ui: &mut Ui,
        index: usize,
        source: &LevelSource,
        tab_name: Option<String>,
        is_hovered: bool,
    ) -> Option<BrowserAction> {
        ui.weak(format!("{} ", index + 1));
        if let Some((_, text)) = self.renaming.as_mut().filter(|(renamed, _)| renamed == source) {
            let is_kept = rename_ui(ui, text, "Level name")?;
            let (source, name) = self.renaming.take()?;
            return is_kept.then_some(BrowserAction::Rename(source, name));
        }
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let mut button = |icon: Icon, verb: &str| is_hovered && icon_clicked(ui, icon, verb, verb, FIELD);
            let (duplicates, renames) = (button(Icon::Copy, "Duplicate"), button(Icon::Pencil, "Rename"));
            if renames {
                self.renaming = Some((source.clone(), source.name()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(tab_name.unwrap_or_else(|| source.name())).truncate())
            });
            duplicates.then(|| BrowserAction::Duplicate(source.clone()))
        });
        row.inner
    }
}

fn heading_ui(ui: &mut Ui, workspace: &mut Workspace, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.heading("Levels");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands.button_ui(ui, FileCommand::New, Button::new(icon_label(Icon::Plus, "New level")));
            ui.add_space(8.0);
            if let Some(edit) = super::game_form::game_ui(ui, workspace.project().campaign()) {
                workspace.edit_project(edit);
            }
            let folder =
                workspace.project().project.levels_folder().map(|folder| folder.display().to_string());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                caption(ui, folder.as_deref().unwrap_or("Built in. Saving one asks where."));
            });
        });
    });
    ui.add_space(12.0);
}

fn verdict_text(verdict: &Verdict, testers: FirstTries, theme: &Theme) -> RichText {
    let difficulty = verdict.rating().map(|rating| match rating.won_by_attempt {
        None => format!(" • difficulty about {:.1}", rating.difficulty.value),
        Some(curve) => {
            let tries = curve.median().map_or("over 10 tries".into(), |tries| {
                format!("{tries} {}", if tries == 1 { "try" } else { "tries" })
            });
            format!(
                " • difficulty {:.2}, {} • {tries}",
                rating.difficulty.value,
                rating.word(testers).to_lowercase()
            )
        }
    });
    let difficulty = difficulty.unwrap_or_default();
    match verdict.problem() {
        Some(problem) => RichText::new(format!("This level {problem}{difficulty}")).color(theme.warning),
        None => RichText::new(format!("Stands{difficulty}")).color(theme.good),
    }
}

fn summary(level: &Level) -> String {
    let (title, objects) = (level.settings().title, counted(level.objects().count(), "object"));
    let rules = level.settings().rules;
    let game = match rules.birds(level) {
        Some(birds) if level.rules().next().is_some() && !birds.0.is_empty() => {
            counted(birds.0.len(), "shot")
        }
        Some(birds) if rules == RuleSetName::Slingshot => counted(birds.0.len(), "bird"),
        _ => rules.name().into(),
    };
    let figures = format!("{objects}, {game}");
    if title.is_empty() { figures } else { format!("{title} • {figures}") }
}

fn reorder_ui(ui: &Ui, response: &Response, index: usize) -> Option<BrowserAction> {
    let (accent, rect) = (Theme::of(ui).accent, response.rect);
    response.dnd_set_drag_payload(DraggedCard(index));
    if response.dragged() {
        ui.painter().rect_stroke(rect, 8, (2.0, accent), StrokeKind::Inside);
        ui.set_cursor_icon(egui::CursorIcon::Grabbing);
    }
    let from = response.dnd_hover_payload::<DraggedCard>().filter(|dragged| dragged.0 != index)?.0;
    // It takes this card's place, so from the left it lands after it.
    let x = if from < index { rect.right() - 1.5 } else { rect.left() + 1.5 };
    ui.painter().vline(x, rect.y_range(), (3.0, accent));
    response
        .dnd_release_payload::<DraggedCard>()
        .map(|_| BrowserAction::Edit(ProjectEdit::MoveOnto { level: from, onto: index }))
}

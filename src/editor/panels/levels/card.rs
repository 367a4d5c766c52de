//! One level's card.

use std::collections::HashMap;

use egui::{
    Align, Button, Label, Layout, Popup, PopupCloseBehavior, Response, RichText, Role, StrokeKind, Ui,
    UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::{Browser, BrowserAction, DraggedCards, places_of, worlds};
use crate::analysis::FirstTries;
use crate::editor::commands::Request;
use crate::editor::jobs::Verdict;
use crate::editor::widgets::icon_clicked;
use crate::editor::workspace::{OpenProject, Workspace};
use crate::project::ProjectEdit;
use crate::runtime::level::Level;
use crate::runtime::syntax::{Choice, counted};
use crate::scene::DrawList;
use crate::ui::theme::{FIELD, Theme};
use crate::ui::{ScenePainter, Viewport, rename_ui};

pub const CAPTION_HEIGHT: f32 = 68.0;

impl Browser {
    pub(super) fn card_ui(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        index: usize,
        workspace: &Workspace,
        painter: &mut ScenePainter,
    ) -> Option<BrowserAction> {
        let open @ OpenProject { project, .. } = workspace.project();
        let (theme, rect, card) = (Theme::of(ui), response.rect, &open.cards()[index]);
        let (source, is_selected) = (&card.source, self.selection.contains(card.source.path()));
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_selected, format!("Level {}", source.name()))
        });
        let tab = workspace.tab_of(source.path());
        let level = tab.map_or_else(|| card.level(), |tab| Ok(tab.document.level()));
        let fill = if response.hovered() { theme.hover } else { theme.field };
        ui.painter().rect_filled(rect, 8, if is_selected { theme.selected_fill() } else { fill });
        let picture = rect.with_max_y(rect.bottom() - CAPTION_HEIGHT + 4.0).shrink(4.0);
        if let Ok(level) = level {
            let viewport = Viewport::fitting(level.settings().view, picture);
            let pictures = self.pictures.get(open.version(), HashMap::new);
            let draw =
                || DrawList::of_level(level, &project.catalog, &project.art, viewport.visible().grown(64.0));
            let revision = tab.map_or(0, |tab| tab.document.revision());
            painter.paint(ui, &viewport, pictures.entry((index, revision)).or_insert_with(draw));
        }
        if is_selected || response.dragged() {
            ui.painter().rect_stroke(rect, 8, (2.0, theme.accent), StrokeKind::Inside);
        }
        let caption_area = rect.with_min_y(picture.bottom()).shrink2(vec2(10.0, 4.0));
        let mut below = ui.new_child(
            UiBuilder::new().id_salt(index).max_rect(caption_area).layout(Layout::top_down(Align::Min)),
        );
        below.spacing_mut().item_spacing = vec2(4.0, 0.0);
        let name = tab.map_or_else(|| source.name(), |tab| tab.marked_name());
        let title = level.ok().map(|level| level.settings().title).filter(|title| !title.trim().is_empty());
        let first_line = |ui: &mut Ui| {
            self.title_ui(ui, open, index, title.as_deref().unwrap_or(&name), response.contains_pointer())
        };
        let mut act = below.horizontal(first_line).inner;
        let summary = match level {
            Ok(level) if title.is_some() => RichText::new(format!("{name} • {}", summary(level))).weak(),
            Ok(level) => RichText::new(summary(level)).weak(),
            Err(error) => RichText::new(&error.problem.message).color(theme.error),
        };
        below.add(Label::new(summary.small()).truncate());
        if let Some(verdict) = open.analysis.verdicts.get(source.path()) {
            let report = open.playtests.report.levels.get(source.path());
            let testers = report.map(|report| report.figures.first_tries()).unwrap_or_default();
            below.add(Label::new(verdict_text(verdict, testers, theme).small()).truncate());
        }
        if let Some(target) = open.missed_target(index) {
            let place = egui::Rect::from_min_size(picture.left_top() + vec2(8.0, 8.0), vec2(104.0, FIELD));
            let button = Button::new(RichText::new(format!("Tune to {target:.2}")).color(theme.warning))
                .fill(theme.bars);
            let tip = "It is off the curve. Open it, and look for changes that put it there.";
            if ui.place(place, button).on_hover_text(tip).clicked() {
                act = Some(BrowserAction::Request(Request::TuneLevel(source.clone(), target)));
            }
        }
        if response.clicked() && !self.select(index, open.cards(), ui.input(|input| input.modifiers)) {
            act = Some(BrowserAction::Request(Request::OpenLevel(source.clone())));
        }
        act.or(self.menu_ui(response, open, index)).or_else(|| self.drag_ui(ui, response, open, index))
    }

    /// While it is renamed, its file's name takes the place of its `title`.
    fn title_ui(
        &mut self,
        ui: &mut Ui,
        open: &OpenProject,
        index: usize,
        title: &str,
        is_hovered: bool,
    ) -> Option<BrowserAction> {
        let source = &open.cards()[index].source;
        ui.weak(format!("{} ", index + 1));
        if let Some((_, text)) = self.renaming.as_mut().filter(|(renamed, _)| renamed == source) {
            let is_kept = rename_ui(ui, text, "Level name")?;
            let (source, name) = self.renaming.take()?;
            return is_kept.then_some(BrowserAction::Rename(source, name));
        }
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let buttons = [
                (Icon::Trash2, "Delete", "Delete. It can be brought back."),
                (Icon::Copy, "Duplicate", "Duplicate"),
                (Icon::Pencil, "Rename", "Rename its file"),
            ];
            let [deletes, duplicates, renames] =
                buttons.map(|(icon, verb, tip)| is_hovered && icon_clicked(ui, icon, verb, tip, FIELD));
            if renames {
                self.renaming = Some((source.clone(), source.name()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(title).truncate()));
            duplicates
                .then(|| BrowserAction::Duplicate(source.clone()))
                .or(deletes.then(|| BrowserAction::Delete(vec![index])))
        });
        row.inner
    }

    fn menu_ui(&self, response: &Response, open: &OpenProject, index: usize) -> Option<BrowserAction> {
        let menu = Popup::context_menu(response)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                ui.set_width(200.0);
                let levels = places_of(&self.meant_by(&open.cards()[index]), open.cards());
                let world = worlds::choice_ui(ui, open.campaign(), &open.campaign().levels[index].world);
                ui.separator();
                let deletes = ui.button(format!("Delete {}", counted(levels.len(), "level"))).clicked();
                let act = match world {
                    Some(world) => Some(BrowserAction::Edit(ProjectEdit::MoveToWorld { levels, world })),
                    None => deletes.then_some(BrowserAction::Delete(levels)),
                };
                act.inspect(|_| ui.close())
            });
        menu?.inner
    }

    fn drag_ui(
        &self,
        ui: &Ui,
        response: &Response,
        open: &OpenProject,
        index: usize,
    ) -> Option<BrowserAction> {
        let (cards, rect) = (open.cards(), response.rect);
        if response.dragged() {
            response.dnd_set_drag_payload(DraggedCards(self.meant_by(&cards[index])));
            ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        let levels = places_of(&response.dnd_hover_payload::<DraggedCards>()?.0, cards);
        let first = *levels.first().filter(|_| !levels.contains(&index))?;
        // They take this card's place, so from the left they land after it.
        let x = if first < index { rect.right() - 1.5 } else { rect.left() + 1.5 };
        ui.painter().vline(x, rect.y_range(), (3.0, Theme::of(ui).accent));
        response
            .dnd_release_payload::<DraggedCards>()
            .map(|_| BrowserAction::Edit(ProjectEdit::MoveOnto { levels, onto: index }))
    }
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
    let rules = level.settings().rules;
    let game = match rules.birds(level) {
        Some(birds) if !birds.0.is_empty() => counted(birds.0.len(), "shot"),
        _ => rules.name().into(),
    };
    format!("{}, {game}", counted(level.objects().count(), "object"))
}

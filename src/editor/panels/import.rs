//! The form that turns pictures into pieces.

use std::path::PathBuf;

use egui::{Align, Color32, DragValue, Key, Layout, ScrollArea, Sense, Slider, TextEdit, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::dialogs::{buttons_ui, modal};
use crate::document::{Collider, Part, PictureImport, Piece, Use};
use crate::editor::dialogs::{expanded, new_project_folder};
use crate::editor::widgets::{choice_ui, icon_clicked, labelled_row, picture_ui};
use crate::project::Project;
use crate::runtime::geometry::{Point, Rect};
use crate::runtime::syntax::Name;
use crate::ui::theme::{DARK, Theme};
use crate::ui::{Marks, Viewport, caption, list_row};

/// Of the columns, and what the form needs beside them.
const HEIGHTS: std::ops::RangeInclusive<f32> = 300.0..=400.0;
const HEIGHT_AROUND: f32 = 240.0;
const LIST_WIDTH: f32 = 210.0;
const FIELDS_WIDTH: f32 = 290.0;

#[derive(Default)]
pub struct ImportForm {
    pub import: PictureImport,
    /// The open level gets the birds, the backdrop and the tileset.
    pub applies_to_level: bool,
    pub is_confirmed: bool,
    pub error: Option<String>,
    shown: usize,
    /// Of the project to make, while there is none.
    folder: Option<String>,
}

/// A change to which pictures the shown piece has.
enum Regrouping {
    Separate(std::ops::Range<usize>),
    JoinTo(usize),
}

impl ImportForm {
    pub fn add(&mut self, paths: &[PathBuf], project: &Project) {
        self.import.add(paths, project);
        self.applies_to_level = true;
        self.folder =
            project.root().is_none().then(|| new_project_folder(project.storage()).display().to_string());
    }

    pub fn new_project(&self) -> Option<PathBuf> {
        self.folder.as_deref().map(|text| expanded(text.trim()))
    }

    fn show(&mut self, ui: &mut Ui, project: &Project) {
        self.folder.take_if(|_| project.root().is_some());
        ui.heading("Import pictures");
        let names = self.import.names(project);
        self.shown = self.shown.min(names.len().saturating_sub(1));
        if !names.is_empty() {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 16.0;
                let height =
                    (ui.content_rect().height() - HEIGHT_AROUND).clamp(*HEIGHTS.start(), *HEIGHTS.end());
                let column = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
                    let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
                    let builder = egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min));
                    contents(&mut ui.new_child(builder));
                };
                let shown = self.shown;
                let mut removed = None;
                column(ui, LIST_WIDTH, &mut |ui| removed = self.list_ui(ui, &names));
                let piece = &mut self.import.pieces[shown];
                column(ui, ui.available_width() - FIELDS_WIDTH - 16.0, &mut |ui| preview_ui(ui, piece));
                let mut regrouping = None;
                column(ui, FIELDS_WIDTH, &mut |ui| {
                    ScrollArea::vertical().id_salt(("fields", shown)).auto_shrink(false).show(ui, |ui| {
                        fields_ui(ui, piece, &names[shown], project);
                        regrouping = pictures_ui(ui, piece, shown, &names);
                    });
                });
                match (removed, regrouping) {
                    (Some(index), _) => drop(self.import.pieces.remove(index)),
                    (_, Some(Regrouping::Separate(range))) => self.import.separate(shown, range, project),
                    (_, Some(Regrouping::JoinTo(other))) => self.shown = self.import.join(shown, other),
                    (None, None) => {}
                }
            });
        }
        self.footer_ui(ui, &self.import.names(project));
    }

    /// Returns one that is to be left out.
    fn list_ui(&mut self, ui: &mut Ui, names: &[anyhow::Result<Name>]) -> Option<usize> {
        let mut removed = None;
        ScrollArea::vertical().id_salt("pieces").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
            for (index, (piece, name)) in self.import.pieces.iter().zip(names).enumerate() {
                let name = name.as_deref().unwrap_or(&piece.name);
                let row = list_row(ui, name, index == self.shown, |ui, is_hovered| {
                    let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
                    picture_ui(ui, ("row", index), &piece.image, rect);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if is_hovered
                            && icon_clicked(ui, Icon::X, &format!("Leave out {name}"), "Leave out", 18.0)
                        {
                            removed = Some(index);
                        }
                        match piece.pictures.len() {
                            1 => caption(ui, piece.used_as.name()),
                            count => caption(ui, format!("{}, {count} pictures", piece.used_as.name())),
                        };
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            ui.add(egui::Label::new(name).selectable(false).truncate())
                        });
                    });
                });
                if row.clicked() {
                    self.shown = index;
                }
            }
        });
        removed
    }

    fn footer_ui(&mut self, ui: &mut Ui, names: &[anyhow::Result<Name>]) {
        let theme = Theme::of(ui);
        ScrollArea::vertical().id_salt("refused").max_height(72.0).show(ui, |ui| {
            for cause in &self.import.refused {
                ui.colored_label(theme.warning, format!("Left out: {cause}"));
            }
        });
        let is_empty = names.is_empty() && self.import.fonts.is_empty();
        if is_empty && self.import.refused.is_empty() {
            ui.weak("There is no picture or font to import.");
        }
        self.font_ui(ui);
        if let Some(folder) = &mut self.folder {
            ui.horizontal(|ui| {
                ui.label("They go into a new project, in");
                ui.add(TextEdit::singleline(folder).desired_width(f32::INFINITY).margin(4))
                    .accessible_name("Project folder");
            });
        }
        let pieces = &self.import.pieces;
        let problem = pieces.iter().zip(names).find_map(|(piece, name)| {
            let cause = name.as_ref().err().map(ToString::to_string).or(piece.problem().map(Into::into))?;
            Some(format!("{}: {cause}", piece.name))
        });
        if let Some(error) = problem.as_ref().or(self.error.as_ref()) {
            ui.colored_label(theme.error, error);
        }
        let can_apply =
            pieces.iter().any(|piece| matches!(piece.used_as, Use::Bird | Use::Backdrop | Use::Tileset));
        let import = buttons_ui(ui, &format!("Import {}", self.import.contents()), |ui| {
            if can_apply {
                ui.checkbox(&mut self.applies_to_level, "Use the birds, backdrop and tileset in this level");
            }
        });
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        self.is_confirmed = (import.clicked() || is_entered) && problem.is_none() && !is_empty;
    }

    fn font_ui(&mut self, ui: &mut Ui) {
        const KEEP: &str = "Leave it as it is";
        let PictureImport { fonts, game_font, .. } = &mut self.import;
        let names: Vec<_> =
            fonts.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
        if !names.is_empty() {
            labelled_row(ui, "Game's font", "For all that a player reads", |ui, _| {
                let choices = names.iter().map(|name| &**name).chain([KEEP]).collect();
                if let Some(chosen) =
                    choice_ui(ui, "Game's font", Some(game_font.map_or(KEEP, |index| &names[index])), choices)
                {
                    *game_font = names.iter().position(|name| name == chosen);
                }
            });
        }
    }
}

pub fn import_ui(ui: &Ui, form: &mut Option<ImportForm>, project: &Project) {
    let width = (ui.content_rect().width() - 60.0).clamp(640.0, 900.0);
    form.take_if(|form| modal(ui, "import", width, |ui| form.show(ui, project)));
}

fn preview_ui(ui: &mut Ui, piece: &Piece) {
    let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    ui.painter().rect_filled(rect, 6, Color32::from_gray(120));
    let shown = picture_ui(ui, "preview", &piece.image, rect.shrink(12.0));
    let mut viewport = Viewport::fitting(Rect::between(Point::ZERO, piece.image.size), shown);
    (viewport.camera.zoom, viewport.screen) = (f64::from(shown.width()) / piece.image.size.x, rect);
    let marks = Marks::new(ui, viewport);
    match piece.used_as {
        Use::Tileset => {
            for cell in piece.cells() {
                marks.rect(cell, 1.0, DARK.accent);
            }
        }
        Use::Decoration | Use::Backdrop | Use::Picture | Use::Look(_) => {}
        _ => {
            let outline = piece.outline();
            marks.outline(&outline, 2.0, DARK.accent);
            for at in marks.on_screen(&outline).into_iter().filter(|_| piece.collider == Collider::Outline) {
                ui.painter().circle(at, 3.0, Color32::WHITE, (1.0, DARK.bars));
            }
        }
    }
}

fn fields_ui(ui: &mut Ui, piece: &mut Piece, name: &anyhow::Result<Name>, project: &Project) {
    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
    ui.spacing_mut().slider_width = 140.0;
    labelled_row(ui, "Name", "What levels call it", |ui, _| {
        ui.add(TextEdit::singleline(&mut piece.name).margin(4)).accessible_name("Name");
    });
    if let Some(name) = name.as_ref().ok().filter(|_| piece.clashes(&piece.name.trim().into(), project)) {
        ui.colored_label(Theme::of(ui).warning, "That name is taken.");
        ui.horizontal(|ui| {
            let is_renamed = **name != *piece.name.trim();
            let keep = if is_renamed { format!("Call this {name}") } else { "Keep both".into() };
            ui.radio_value(&mut piece.replaces, false, keep);
            ui.radio_value(&mut piece.replaces, true, "Replace it")
                .on_hover_text("Undo cannot bring a replaced picture back");
        });
    } else if let Some(name) = name.as_ref().ok().filter(|name| ***name != piece.name.trim().to_lowercase()) {
        ui.colored_label(Theme::of(ui).warning, format!("It will be called {name}."));
    }
    labelled_row(ui, "Role", "What it is in the game", |ui, _| {
        let chosen = choice_ui(ui, "Role", Some(piece.used_as.name()), Use::ALL.map(Use::name).into());
        if let Some(used_as) = Use::ALL.into_iter().find(|used_as| Some(used_as.name()) == chosen) {
            (piece.used_as, piece.size) = (used_as, used_as.usual_size().unwrap_or(piece.size));
        }
    });
    if piece.used_as == Use::Block {
        labelled_row(ui, "Material", "Sets its weight, its strength and its sound", |ui, _| {
            let names = project.catalog.materials().map(|material| &*material.name).collect();
            piece.material = choice_ui(ui, "Material", Some(&piece.material), names)
                .map_or(piece.material.clone(), Name::from);
        });
    }
    if piece.used_as.is_prefab() {
        let size = (piece.trace.bounds.size() * piece.scale()).round();
        labelled_row(ui, "Size", "Its longer side in the level; a built-in box is 50", |ui, _| {
            ui.add(DragValue::new(&mut piece.size).range(8.0..=4000.0).max_decimals(0).suffix(" px"))
                .accessible_name("Size");
            ui.weak(format!("{} × {}", size.x, size.y));
        });
    }
    match piece.used_as {
        Use::Tileset => grid_ui(ui, piece),
        Use::Decoration | Use::Backdrop | Use::Picture | Use::Look(_) => {}
        _ => collider_ui(ui, piece),
    }
    if !matches!(piece.used_as, Use::Backdrop | Use::Picture | Use::Look(_)) {
        labelled_row(ui, "Pixelated", "Keeps pixel art sharp", |ui, _| {
            ui.checkbox(&mut piece.is_pixelated, "").accessible_name("Pixelated");
        });
    }
    for omission in piece.image.omissions.iter() {
        caption(ui, format!("It is drawn without {omission}."));
    }
    if piece.used_as.is_prefab() && piece.used_as != Use::Decoration {
        for note in &piece.trace.notes {
            caption(ui, note.clone());
        }
    }
}

/// Its files, each with what it is to the piece, which has the index `shown` among `names`.
fn pictures_ui(
    ui: &mut Ui,
    piece: &mut Piece,
    shown: usize,
    names: &[anyhow::Result<Name>],
) -> Option<Regrouping> {
    const SEPARATE: &str = "Own piece";
    const PART_WIDTH: f32 = 104.0;
    let (mut regrouping, count) = (None, piece.pictures.len());
    ui.separator();
    for index in 0..count {
        let picture = piece.pictures[index].clone();
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
            picture_ui(ui, ("file", index), &picture.image, rect);
            let size = vec2(ui.available_width() - if count > 1 { PART_WIDTH } else { 0.0 }, 24.0);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.take_available_width();
                ui.add(egui::Label::new(picture.file_name()).truncate());
            });
            if index > 0 {
                let parts = piece.parts_for(index);
                let choices = parts.iter().copied().map(Part::name).chain([SEPARATE]).collect();
                let label = format!("Use of {}", picture.file_name());
                let chosen =
                    ui.push_id(index, |ui| choice_ui(ui, &label, Some(picture.part.name()), choices)).inner;
                if let Some(part) = parts.into_iter().find(|part| Some(part.name()) == chosen) {
                    piece.set_part(index, part);
                } else if chosen == Some(SEPARATE) {
                    regrouping = Some(Regrouping::Separate(index..index + 1));
                }
            } else if count > 1 {
                ui.weak(if picture.part == Part::Frame { "First frame" } else { "Sprite" });
            }
        });
    }
    ui.horizontal(|ui| {
        if count > 1 && ui.button("Separate all").on_hover_text("Make a piece of each picture").clicked() {
            regrouping = Some(Regrouping::Separate(1..count));
        }
        if names.len() > 1 {
            let others = names.iter().enumerate().filter(|(index, _)| *index != shown);
            let others = others.filter_map(|(_, name)| name.as_deref().ok()).collect();
            if let Some(chosen) = choice_ui(ui, "Add to another piece", Some("Add to another piece"), others)
            {
                let other = names.iter().position(|name| name.as_deref().ok() == Some(chosen));
                regrouping = other.map(Regrouping::JoinTo);
            }
        }
    });
    regrouping
}

fn collider_ui(ui: &mut Ui, piece: &mut Piece) {
    labelled_row(ui, "Collider", "What other things bump into", |ui, _| {
        ui.selectable_value(&mut piece.collider, Collider::Outline, "Outline");
        ui.selectable_value(&mut piece.collider, Collider::Box, "Box");
        ui.selectable_value(&mut piece.collider, Collider::Circle, "Circle");
    });
    let mut options = piece.options();
    labelled_row(ui, "Detail", "More detail takes more points, which can be dragged afterwards", |ui, _| {
        ui.add_enabled(piece.collider == Collider::Outline, Slider::new(&mut options.detail, 1..=10))
            .accessible_name("Detail");
    });
    labelled_row(ui, "Threshold", "How opaque a pixel must be to count", |ui, _| {
        ui.add(Slider::new(&mut options.threshold, 0.01..=1.0).fixed_decimals(2))
            .accessible_name("Threshold");
    });
    if options != piece.options() {
        piece.retrace(options);
    }
}

fn grid_ui(ui: &mut Ui, piece: &mut Piece) {
    let rows = [
        ("Tile", "A tile's side in the picture", 1),
        ("Margin", "Around all the tiles", 0),
        ("Spacing", "Between two tiles", 0),
    ];
    for ((label, help, least), value) in rows.into_iter().zip(&mut piece.grid) {
        labelled_row(ui, label, help, |ui, _| {
            ui.add(DragValue::new(value).range(least..=1024).speed(0.2).suffix(" px")).accessible_name(label);
        });
    }
    let [columns, rows] = piece.counts();
    caption(ui, format!("{columns} × {rows} tiles. Each is solid where it is opaque."));
}

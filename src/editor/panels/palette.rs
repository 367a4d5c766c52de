//! The prefabs and structures to build with.

use std::collections::BTreeSet;

use egui::{Response, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::document::{DefinitionId, Fragment, IMPORTED};
use crate::editor::canvas::DraggedFromPalette;
use crate::editor::workspace::{OpenProject, ProjectVersion, Tab, TabId};
use crate::interop::science_birds::PieceSet;
use crate::project::Project;
use crate::runtime::level::{Level, RuleSetName};
use crate::runtime::prefab::{self, Section};
use crate::runtime::syntax::Name;
use crate::ui::theme::{ROW, Theme};
use crate::ui::{Memo, ScenePainter, fold, search_box};

const STRUCTURES: &str = "Structures";
const PUZZLES: &str = "Puzzles";
const MIN_CELL: f32 = 60.0;
const CELL_HEIGHT: f32 = 62.0;
/// A larger category starts folded.
const MAX_SHOWN_UNASKED: usize = 12;
const GAP: f32 = 4.0;

#[derive(Default)]
pub struct Palette {
    search: String,
    /// The prefabs that the project defines or that its stored levels have, and those that the open level has.
    in_project: Memo<ProjectVersion, BTreeSet<Name>>,
    in_level: Memo<(TabId, u64), BTreeSet<Name>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece<'a> {
    Prefab(&'a Name),
    Structure(&'a Name),
}

impl<'a> Piece<'a> {
    fn name(self) -> &'a Name {
        let (Self::Prefab(name) | Self::Structure(name)) = self;
        name
    }

    fn fragment(self, project: &Project) -> Fragment {
        match self {
            Self::Prefab(name) => Fragment::of_prefab(name.clone()),
            Self::Structure(name) => project
                .structures
                .get(name)
                .map(|(_, level)| Fragment::of_level(level).grouped_as(name))
                .unwrap_or_default(),
        }
    }
}

impl Palette {
    /// With `hides_unused`, it leaves out the built-in pieces that no level of the project has.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tab: &mut Tab,
        open: &OpenProject,
        hides_unused: &mut bool,
        painter: &mut ScenePainter,
    ) {
        search_box(ui, &mut self.search, "Search pieces");
        let (project, rules, can_hide) =
            (&open.project, tab.document.settings().rules, open.project.root().is_some());
        let mut groups = self.groups(project, rules, PieceSet::of_level(tab.document.level()));
        if can_hide && *hides_unused && self.search.is_empty() {
            self.keep_used(&mut groups, tab, open);
        }
        if groups.is_empty() {
            ui.weak(if self.search.is_empty() {
                "No piece is in use yet."
            } else {
                "No piece has that name."
            });
        }
        let height = ui.available_height() - if can_hide { ROW } else { 0.0 };
        ScrollArea::vertical().auto_shrink(false).max_height(height).show(ui, |ui| {
            let columns = ((ui.available_width() + GAP) / (MIN_CELL + GAP)).floor().max(1.0);
            let width = ((ui.available_width() + GAP) / columns - GAP).floor();
            for (category, pieces) in groups {
                let mut rows_ui = |ui: &mut Ui| {
                    for row in pieces.chunks(columns as usize) {
                        ui.horizontal(|ui| {
                            ui.spacing_mut().item_spacing.x = GAP;
                            for &piece in row {
                                let is_active =
                                    tab.tool.stamp().is_some_and(|stamp| stamp.name == *piece.name());
                                let response =
                                    cell_ui(ui, piece, category, width, is_active, project, painter);
                                respond(ui, &response, piece, is_active, tab, project);
                            }
                        });
                    }
                };
                if self.search.is_empty() {
                    let starts_open =
                        pieces.len() <= MAX_SHOWN_UNASKED || category == IMPORTED || leads(rules, category);
                    fold(ui, category, "", starts_open, rows_ui)
                } else {
                    rows_ui(ui)
                }
            }
        });
        if can_hide {
            ui.checkbox(hides_unused, "Hide unused pieces").on_hover_text(
                "Leaves out the built-in pieces that this project does not use. A search still finds them.",
            );
        }
    }

    fn keep_used(&mut self, groups: &mut Vec<(&str, Vec<Piece<'_>>)>, tab: &Tab, open: &OpenProject) {
        let project = &open.project;
        let prefabs_of = |level: &Level| -> BTreeSet<Name> {
            let birds = level.settings().rules.birds(level).into_iter().flat_map(|birds| birds.0);
            level.objects().map(|(_, object)| object.prefab.clone()).chain(birds).collect()
        };
        let in_project = self.in_project.get(open.version(), || {
            let own = project.prefab_files().iter().flat_map(|file| file.definitions(Section::Prefabs));
            let used = open.cards().iter().filter_map(|card| card.level().ok()).flat_map(prefabs_of);
            own.map(|definition| definition.key.clone()).chain(used).collect()
        });
        let in_level =
            self.in_level.get((tab.id, tab.document.revision()), || prefabs_of(tab.document.level()));
        groups.retain_mut(|(_, pieces)| {
            pieces.retain(|piece| match *piece {
                Piece::Prefab(name) => in_project.contains(name) || in_level.contains(name),
                Piece::Structure(name) => {
                    project.structures.get(name).is_some_and(|(file, _)| file.is_some())
                }
            });
            !pieces.is_empty()
        });
    }

    /// What matches the search, under its headings. Birds are shot, not placed, so they come last.
    fn groups<'a>(
        &self,
        project: &'a Project,
        rules: RuleSetName,
        set: PieceSet,
    ) -> Vec<(&'a str, Vec<Piece<'a>>)> {
        let prefabs = |birds: bool| {
            let specs =
                project.catalog.prefabs().filter(move |spec| (spec.role == prefab::Role::Bird) == birds);
            specs.map(|spec| (&*spec.category, Piece::Prefab(&spec.prefab)))
        };
        // A puzzle has no use for what was built to hold pigs.
        let holds_pigs = |level: &Level| {
            level.objects().any(|(_, object)| {
                project.catalog.prefab(&object.prefab).is_ok_and(|spec| spec.role == prefab::Role::Pig)
            })
        };
        let suits = |(_, (path, level)): &(_, &(Option<_>, Level))| {
            rules != RuleSetName::Puzzle || path.is_some() || !self.search.is_empty() || !holds_pigs(level)
        };
        let structures =
            project.structures.iter().filter(suits).map(|(name, _)| (STRUCTURES, Piece::Structure(name)));
        let wanted = self.search.to_lowercase();
        let mut groups: Vec<(&str, Vec<Piece<'_>>)> = Vec::new();
        for (category, piece) in prefabs(false).chain(structures).chain(prefabs(true)) {
            let text = format!("{category} {}", piece.name()).to_lowercase();
            let is_usual = || rules.uses_category(category) && !set.hides(category, piece.name());
            // A search finds the pieces of other games too.
            if wanted.split_whitespace().all(|word| text.contains(word)) && (!wanted.is_empty() || is_usual())
            {
                match groups.iter_mut().find(|group| group.0 == category) {
                    Some(group) => group.1.push(piece),
                    None => groups.push((category, vec![piece])),
                }
            }
        }
        groups.sort_by_key(|(category, _)| (*category != IMPORTED, !leads(rules, category)));
        groups
    }
}

/// Whether a category is what the rule set is mostly built of.
fn leads(rules: RuleSetName, category: &str) -> bool {
    rules.depends_on_category(category) || (rules == RuleSetName::Puzzle && category == PUZZLES)
}

fn cell_ui(
    ui: &mut Ui,
    piece: Piece<'_>,
    category: &str,
    width: f32,
    is_active: bool,
    project: &Project,
    painter: &mut ScenePainter,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CELL_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Place {}", piece.name())));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let theme = Theme::of(ui);
    let (fill, edge) = match (is_active, response.hovered()) {
        (true, _) => (theme.selected_fill(), theme.accent),
        (_, true) => (theme.hover, theme.hover),
        _ => (theme.field, theme.field),
    };
    ui.painter().rect(rect, 6, fill, (1.0, edge), StrokeKind::Inside);
    let area = rect.with_max_y(rect.max.y - 13.0).shrink(6.0);
    painter.thumbnail(ui, area, &piece.fragment(project).placed(&project.catalog), 0.62);
    // Under the heading "Wood", "wood-plank" is just "plank", and a piece of Science Birds loses its set's prefix.
    let prefix = PieceSet::of_prefab(piece.name())
        .map_or(format!("{}-", category.to_lowercase()), |set| set.prefix.into());
    let short = piece.name().strip_prefix(&prefix).unwrap_or(piece.name());
    crate::ui::cell_label(ui, rect, short);
    response.on_hover_ui(|ui| {
        ui.label(&**piece.name());
        if let (Piece::Prefab(_), Ok(spec)) = (piece, project.catalog.prefab(piece.name())) {
            let (size, health) = (spec.shape.local_bounds().size(), project.catalog.value_of(spec, "health"));
            ui.weak(format!("{} × {} px, {:.1} kg, health {health}", size.x, size.y, spec.mass_in_kg()));
        }
        ui.weak("Click, or drag onto the canvas");
    })
}

fn respond(
    ui: &Ui,
    response: &Response,
    piece: Piece<'_>,
    is_active: bool,
    tab: &mut Tab,
    project: &Project,
) {
    response.dnd_set_drag_payload(DraggedFromPalette);
    let is_over_canvas = || {
        tab.viewport.zip(ui.pointer_latest_pos()).is_some_and(|(viewport, at)| viewport.screen.contains(at))
    };
    if (response.clicked() && is_active) || (response.drag_stopped() && !is_over_canvas()) {
        tab.tool.cancel(&mut tab.document);
    } else if response.clicked() || response.drag_started() {
        tab.tool.start_placing(&mut tab.document, piece.name().clone(), piece.fragment(project));
    }
    if let Piece::Prefab(name) = piece {
        response.context_menu(|ui| {
            if ui.button("Edit this prefab").clicked() {
                tab.subject = Some(DefinitionId { section: Section::Prefabs, name: name.clone() });
            }
            let swap = egui::Button::new("Swap the selection for this");
            if ui.add_enabled(!tab.document.selection().is_empty(), swap).clicked() {
                tab.document.edit("Swap prefab", |document| document.swap_prefab(name));
            }
        });
    }
}

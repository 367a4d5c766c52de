//! What each command does.

use egui::{Context, ViewportCommand};

use super::app::Editor;
use super::canvas::Viewport;
use super::commands::{Command, Commands};
use super::panels::{Finder, Prompt};
use super::play::Take;
use super::preferences::{DrawerTab, SideTab};
use super::workspace::{Purpose, Remedy, Tab, Topic};
use crate::document::{Axis, Document, Fragment, GRID_CELL, Restack, Side, Subject};
use crate::project::Format;
use crate::runtime::game::LevelErrors;
use crate::runtime::geometry::Point;
use crate::runtime::level::RuleSetName;
use crate::runtime::prefab::Section;
use crate::runtime::syntax::counted;

const ZOOM_STEP: f64 = 1.25;

impl Editor {
    pub(super) fn run_all(&mut self, context: &Context, commands: Commands) {
        commands.to_open.iter().for_each(|path| self.workspace.open(path));
        if let Some(sample) = commands.sample {
            self.workspace.open_source(sample);
            self.start_playing(Take::default());
        }
        for command in commands.queue {
            self.workspace.notices.withdraw(Topic::Passing);
            self.run(context, command);
            context.request_repaint();
        }
    }

    fn run(&mut self, context: &Context, command: Command) {
        let (workspace, preferences) = (&mut self.workspace, &mut self.preferences);
        let id = workspace.tab().id;
        if command.brush_mode().is_some() {
            preferences.side_tab = SideTab::Add;
        }
        match command {
            Command::New => workspace.new_level(RuleSetName::Slingshot),
            Command::NewHockey => workspace.new_level(RuleSetName::Hockey),
            Command::NewChase => workspace.new_level(RuleSetName::Chase),
            Command::NewRunner => workspace.new_level(RuleSetName::Runner),
            Command::Open => workspace.choose(Purpose::Open),
            Command::OpenPath => workspace.choose_by_typing(Purpose::Open),
            Command::Restore => workspace.apply(Remedy::Restore),
            Command::Levels => {
                workspace.end_gestures();
                workspace.is_browsing ^= true;
                workspace.notices.withdraw(Topic::Tip);
            }
            Command::Save | Command::SaveAs => {
                workspace.end_gestures();
                if command == Command::Save {
                    workspace.save(id)
                } else {
                    workspace.choose(Purpose::SaveAs(id))
                }
            }
            Command::ExportXml => workspace.choose(Purpose::Export(Format::ScienceBirds)),
            Command::ExportJson => workspace.choose(Purpose::Export(Format::Json)),
            Command::ExportPicture => workspace.choose(Purpose::Export(Format::Picture)),
            Command::ExportProject => workspace.choose(Purpose::ExportProject),
            Command::Close => workspace.close_tab(id),
            Command::NextTab => workspace.activate_next(),
            Command::Quit => workspace.quit(),

            Command::Undo if workspace.tab().subject.is_some() => {
                _ = workspace.change_library(|editor, project| editor.undo(project))
            }
            Command::Redo if workspace.tab().subject.is_some() => {
                _ = workspace.change_library(|editor, project| editor.redo(project))
            }
            Command::Paste | Command::PasteInPlace => {
                self.pastes_in_place = command == Command::PasteInPlace;
                context.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            Command::Cancel if self.panels.prompt.take().is_some() => workspace.tab_mut().document.abort(),
            Command::MakePrefab | Command::SaveStructure | Command::Repeat => {
                workspace.end_gestures();
                self.panels.prompt = Prompt::for_command(command, &mut workspace.tab_mut().document);
            }
            Command::Settle => self.settle(),

            Command::SnapToFaces => preferences.snap.faces ^= true,
            Command::SnapToGuides => preferences.snap.guides ^= true,
            Command::Grid => preferences.snap.grid ^= true,
            _ if preferences.overlays.toggle(command) => {}
            Command::SidePanels => preferences.hide_side_panels ^= true,
            Command::Problems => preferences.toggle_drawer(DrawerTab::Problems),
            Command::Shots => preferences.toggle_drawer(DrawerTab::Shots),
            Command::Text => preferences.toggle_drawer(DrawerTab::Text),
            Command::History => preferences.toggle_drawer(DrawerTab::History),
            Command::LightTheme => preferences.light_theme ^= true,
            Command::Finder => self.panels.finder = Some(Finder::commands()),
            Command::Shortcuts => self.panels.finder = Some(Finder::Shortcuts),

            Command::Play => self.start_playing(Take::default()),
            Command::PlaySandbox => {
                self.start_playing(Take { rules: Some(RuleSetName::Sandbox), script: None })
            }
            Command::SameShots if self.play.is_none() => match workspace.tab().last_take.clone() {
                Take { script: None, .. } => {
                    workspace.notices.tell("There are no shots to repeat yet. Press Play and shoot first.")
                }
                take => self.start_playing(take),
            },
            Command::SolveUnasked => preferences.solves_only_when_asked ^= true,
            Command::Solve
            | Command::CancelSolving
            | Command::WatchSolution
            | Command::StoreSolution
            | Command::StoreStars => self.use_analysis(command),
            Command::StoreRun => self.store_run(),
            Command::KeepPoses => self.keep_poses(),
            Command::SaveReplay => self.save_replay(),
            Command::Stop => self.stop_playing(),
            _ => match &mut self.play {
                Some(play) => play.run(command),
                None => run_in_tab(context, workspace.tab_mut(), command),
            },
        }
    }

    fn settle(&mut self) {
        self.workspace.end_gestures();
        let document = &mut self.workspace.tab_mut().document;
        let before = document.revision();
        match document.edit("Settle", Document::settle) {
            Ok(0) if document.revision() == before => {
                self.workspace.notices.tell("Everything is at rest already.")
            }
            Ok(0) => {}
            Ok(lost) => self
                .workspace
                .notices
                .tell(format!("{} would leave the bounds, and stayed in place.", counted(lost, "object"))),
            Err(errors) => self.report("settled", &errors),
        }
    }

    pub(super) fn report(&mut self, participle: &str, errors: &LevelErrors) {
        self.workspace.notices.error(format!(
            "A level with errors cannot be {participle}. This one has {}.",
            errors.problems().len()
        ));
        self.preferences.drawer = Some(DrawerTab::Problems);
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.workspace.end_gestures();
        let (fragment, unread) = Fragment::from_text(text);
        match unread {
            _ if fragment.is_empty() => self
                .workspace
                .notices
                .tell("The clipboard has no objects. They look like `wood-box 900 615 0`."),
            Some(problem) => self
                .workspace
                .notices
                .error(format!("Not all of the clipboard could be pasted. Line {problem}")),
            None => {}
        }
        let Tab { document, pointer_at, viewport, .. } = self.workspace.tab_mut();
        let target = pointer_at
            .or(viewport.map(|viewport| viewport.camera.centre))
            .filter(|_| !std::mem::take(&mut self.pastes_in_place));
        if !fragment.is_empty() {
            let offset =
                target.map_or(Point::ZERO, |at| (at - fragment.bounds(document.catalog()).centre()).round());
            document.edit("Paste", |document| document.add(&fragment, offset));
        }
    }
}

fn run_in_tab(context: &Context, tab: &mut Tab, command: Command) {
    let Tab { document, tool, viewport, subject, .. } = tab;
    let mut zoom = |factor: fn(f64) -> f64| {
        viewport
            .iter_mut()
            .for_each(|Viewport { camera, .. }| camera.zoom_about(camera.centre, factor(camera.zoom)));
    };
    let subject_of = |document: &Document, section: Section| {
        let spec = &document.selected().next()?.spec;
        Some(Subject {
            section,
            name: if section == Section::Prefabs { &spec.prefab } else { &spec.material.name }.clone(),
        })
    };
    match command {
        _ if let Some(craft) = command.craft() => tool.start_sketching(document, craft),
        _ if let Some(mode) = command.brush_mode() => tool.start_tiling(document, mode),
        Command::FlipX if let Some(brush) = tool.brush_mut() => brush.flip(Axis::X),
        Command::FlipY if let Some(brush) = tool.brush_mut() => brush.flip(Axis::Y),
        Command::FinishDrawing => tool.finish_sketch(document),
        Command::Undo if let Some(sketch) = tool.sketch_mut().filter(|sketch| sketch.is_drawing()) => {
            sketch.take_back_point()
        }
        Command::ZoomIn => zoom(|_| ZOOM_STEP),
        Command::ZoomOut => zoom(|_| 1.0 / ZOOM_STEP),
        Command::ActualSize => zoom(|zoom| 1.0 / zoom),
        Command::Frame => tab.frame(),
        Command::SelectTool => _ = tool.cancel(document),
        Command::Cancel if tool.cancel(document) || subject.take().is_some() => {}
        Command::Cancel => {
            document.leave_group_unless_holding(None);
            document.select([]);
        }
        Command::TurnRight if tool.stamp().is_some() => tool.turn_stamp(document, 90.0),
        Command::TurnLeft if tool.stamp().is_some() => tool.turn_stamp(document, -90.0),
        // In the middle of a drag, undo gives the drag up, and nothing else may edit.
        Command::Undo if tool.is_held() => _ = tool.cancel(document),
        _ if tool.is_held() => {}
        Command::Undo => document.undo(),
        Command::Redo => document.redo(),
        Command::SelectAll => document.select_all(),
        Command::EditPrefab => *subject = subject_of(document, Section::Prefabs),
        Command::EditMaterial => *subject = subject_of(document, Section::Materials),
        _ => {
            if matches!(command, Command::Copy | Command::Cut) {
                context.copy_text(Fragment::of_selection(document).to_text());
            }
            let nudge = if context.input(|input| input.modifiers.shift) { GRID_CELL } else { 1.0 };
            document.edit(command.info().name, |document| edit_selection(document, command, nudge));
        }
    }
}

fn edit_selection(document: &mut Document, command: Command, nudge: f64) {
    match command {
        Command::Cut | Command::Delete => document.delete_selection(),
        Command::Duplicate => {
            document.add(&Fragment::of_selection(document), Point::X * document.selection_bounds().size().x)
        }
        Command::Drop => document.drop_selection(),
        Command::TurnRight => document.turn_selection(document.pivot(), 90.0),
        Command::TurnLeft => document.turn_selection(document.pivot(), -90.0),
        Command::FlipX => document.flip_selection(Axis::X),
        Command::FlipY => document.flip_selection(Axis::Y),
        Command::Group => document.group_selection(),
        Command::Ungroup => document.ungroup_selection(),
        Command::Lock => document.switch_objects(document.selection().clone(), "locked", true),
        Command::Hide => document.switch_objects(document.selection().clone(), "hidden", true),
        Command::Release => document.release_all(),
        Command::Forward => document.restack_selection(Restack::Forward),
        Command::Backward => document.restack_selection(Restack::Backward),
        Command::ToFront => document.restack_selection(Restack::ToFront),
        Command::ToBack => document.restack_selection(Restack::ToBack),
        Command::AlignLeft => document.align_selection(Axis::X, Side::Start),
        Command::AlignCentres => document.align_selection(Axis::X, Side::Centre),
        Command::AlignRight => document.align_selection(Axis::X, Side::End),
        Command::AlignTop => document.align_selection(Axis::Y, Side::Start),
        Command::AlignMiddles => document.align_selection(Axis::Y, Side::Centre),
        Command::AlignBottom => document.align_selection(Axis::Y, Side::End),
        Command::SpreadAcross => document.distribute_selection(Axis::X),
        Command::SpreadDown => document.distribute_selection(Axis::Y),
        Command::NudgeLeft => document.move_selection(Point::NEG_X * nudge),
        Command::NudgeRight => document.move_selection(Point::X * nudge),
        Command::NudgeUp => document.move_selection(Point::NEG_Y * nudge),
        Command::NudgeDown => document.move_selection(Point::Y * nudge),
        _ => {}
    }
}

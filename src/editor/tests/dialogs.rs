//! Asking for a path, and about unsaved work.

use eframe::App as _;
use egui::{ViewportCommand, ViewportEvent, ViewportId};

use super::*;

const BOX: &str = "wood-box 400 300 0\n";

fn edited() -> TestEditor {
    let mut editor = TestEditor::with(BOX);
    editor.click_at(400.0, 300.0).key(Key::ArrowUp);
    editor
}

#[test]
fn closing_a_hidden_window_asks_with_the_window_restored() {
    let (mut editor, context) = (edited(), egui::Context::default());
    let mut input = egui::RawInput::default();
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    let mut output =
        context.run_ui(input, |ui| editor.app_mut().logic(ui, &mut eframe::Frame::_new_kittest()));
    output.textures_delta.clear();
    let commands = &output.viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    assert!(editor.frames(2).shows("Save the changes to a?"));
}

#[test]
fn an_end_with_no_chance_to_ask_leaves_the_recovery_copy_up_to_date() {
    let mut editor = edited();
    let app = editor.app_mut();
    app.workspace.tab_mut().document.edit("Delete", Document::delete_selection);
    app.on_exit(None);
    let folder =
        std::fs::read_dir(editor.beside_project("user/recovery")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(std::fs::read(folder.join(format!("{}.txt", editor.tab().id.0))).unwrap(), b"");
}

#[test]
fn a_dialog_acts_on_the_level_that_it_was_opened_for() {
    let mut editor = TestEditor::with(BOX);
    let answer = editor.command("export as json").app_mut().dialogs.hand_to_system();
    editor.frames(3).chord(CTRL, Key::N);
    assert_eq!(editor.tab().name(), "Untitled");
    answer.send(vec![editor.path("a.json")]).unwrap();
    assert!(editor.frames(2).stored("a.json").contains("wood-box"));
}

#[test]
fn a_system_dialog_that_gives_nothing_leaves_a_way_to_save() {
    let mut editor = edited();
    editor.chord(CTRL_SHIFT, Key::S).app_mut().dialogs.hand_to_system().send(Vec::new()).unwrap();
    editor.frames(3).click("Type a path…").enter("world1.2");
    assert_eq!(editor.stored("levels/world1.2.txt"), editor.text());
    editor.command("save by path").enter(r"..\levels\other");
    assert_eq!(editor.stored("levels/other.txt"), editor.text());
}

#[test]
fn an_import_stays_open_beside_the_next_level() {
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", BOX),
        ("levels/b.txt", BOX),
        ("assets/c.xml", "<Level></Level>"),
    ]);
    for path in ["assets/c.xml", "levels/b.txt"].map(|name| editor.path(name)) {
        editor.app_mut().open(&path);
    }
    assert_eq!(editor.app().workspace.tabs.iter().map(|tab| tab.name()).collect::<Vec<_>>(), ["a", "c", "b"]);
}

#[test]
fn a_digit_counts_by_its_place_on_a_french_keyboard() {
    let physical_key = Some(Key::Num4);
    let key = Event::Key { key: Key::Quote, physical_key, pressed: true, repeat: false, modifiers: CTRL };
    assert!(edited().event(key).shows("Step 1"));
}

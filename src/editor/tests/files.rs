use std::collections::BTreeSet;

use super::*;

const BOX: &str = "wood-box 400 300 0\n";
const NUDGED: &str = "wood-box 401 300 0\n";

impl TestEditor {
    fn nudge(&mut self) -> &mut Self {
        self.chord(CTRL, Key::A).key(Key::ArrowRight)
    }

    fn recovery_copies(&self) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.beside_project("user/recovery")).into_iter().flatten();
        let levels = entries.filter(|entry| entry.path().extension() == Some("txt".as_ref()));
        let mut copies: Vec<_> = levels.flat_map(|entry| std::fs::read_to_string(entry.path())).collect();
        copies.sort();
        copies
    }
}

#[test]
fn saving_with_no_edit_writes_the_same_bytes() {
    let text = "\u{FEFF}# Hi\r\nWood-Box;400,50;+3e2 \r\n???";
    let mut editor = TestEditor::with(text);
    editor.chord(CTRL, Key::A).chord(CTRL_SHIFT, Key::S).enter("b.txt");
    assert_eq!(editor.stored("levels/b.txt"), text);
}

#[test]
fn save_as_asks_before_it_replaces_another_file() {
    let mut editor = TestEditor::with_files(&[("levels/a.txt", BOX), ("levels/b.txt", HUT)]);
    editor.chord(CTRL_SHIFT, Key::S).enter("b");
    assert!(editor.shows("already exists") && editor.stored("levels/b.txt") == HUT);
    assert_eq!(editor.click("Replace").stored("levels/b.txt"), BOX);
}

#[test]
fn a_failed_save_keeps_the_changes_unsaved_and_stops_a_close() {
    let mut editor = TestEditor::with(BOX);
    let mut permissions = editor.path("levels/a.txt").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(editor.path("levels/a.txt"), permissions).unwrap();
    editor.nudge().chord(CTRL, Key::W).click("Save");
    assert!(editor.notice().contains("a.txt: cannot save") && editor.document().is_modified());
    assert_eq!([editor.stored("levels/a.txt"), editor.text()], [BOX, NUDGED]);
}

#[test]
fn a_clean_document_follows_its_file_and_an_edited_one_asks() {
    let mut editor = TestEditor::with(HUT);
    write(&editor.path("levels/a.txt"), BOX);
    editor.wait_until(|editor| editor.text() == BOX).nudge();
    write(&editor.path("levels/a.txt"), HUT);
    editor.wait_for("Load theirs").click("Dismiss").chord(CTRL, Key::S);
    assert_eq!([editor.stored("levels/a.txt"), editor.text()], [HUT, NUDGED]);
    assert_eq!(editor.click("Save mine over it").stored("levels/a.txt"), NUDGED);
}

#[test]
fn quitting_with_several_modified_tabs_asks_once_and_saves_each() {
    let mut editor = TestEditor::with(BOX);
    editor.nudge().chord(CTRL, Key::N).click("Place pig").click_at(500.0, 300.0).chord(CTRL, Key::Q);
    assert!(editor.shows("Save the changes to 2 levels?"));
    assert!(!editor.click("Cancel").app().is_quitting);
    editor.chord(CTRL, Key::Q).click("Save all").enter("new");
    assert!(editor.app().is_quitting && editor.stored("levels/new.txt").contains("pig 500 300"));
    assert_eq!(editor.stored("levels/a.txt"), NUDGED);
}

#[test]
fn the_windows_close_button_asks_too() {
    let mut editor = TestEditor::with(BOX);
    for viewport in editor.nudge().harness.input_mut().viewports.values_mut() {
        viewport.events.push(egui::ViewportEvent::Close);
    }
    assert!(editor.frames(3).shows("Save the changes to a?") && !editor.app().is_quitting);
    assert!(editor.click("Don't save").app().is_quitting);
}

#[test]
fn unsaved_work_is_offered_to_the_next_editor_and_not_to_one_running_beside_it() {
    let mut first = TestEditor::with(BOX);
    first.nudge().chord(CTRL, Key::N).click("Place pig").click_at(500.0, 300.0);
    first.wait_until(|editor| editor.recovery_copies() == ["birds 3\n\npig 500 300 0\n", NUDGED]);
    let beside = first.another();
    assert_eq!(beside.notice(), "");
    drop(first);

    let mut next = beside.another();
    next.click("Restore");
    let tabs = |editor: &TestEditor| {
        editor.app().workspace.tabs.iter().map(|tab| tab.marked_name()).collect::<BTreeSet<_>>()
    };
    assert_eq!(tabs(&next), ["Untitled *".to_owned(), "a *".to_owned()].into());
    next.click("a *").chord(CTRL, Key::S).click("Close Untitled").click("Don't save");
    next.wait_until(|editor| editor.recovery_copies().is_empty());
    assert_eq!(next.stored("levels/a.txt"), NUDGED);
}

#[test]
fn a_dropped_file_opens_whatever_its_path_is_written_in() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut editor = TestEditor::with_files(&[("levels/a.txt", HUT), ("levels/城 é/château.txt", BOX)]);
    let path = editor.path("levels/城 é/château.txt");
    editor.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    assert!(editor.frames(3).shows("château") && editor.text() == BOX);
}

#[test]
fn xml_opens_as_an_import_that_save_never_overwrites() {
    const XML: &str = "<Level><Fan/>\n<Block type=\"RectSmall\" material=\"wood\" x=\"0\" y=\"-3.39\"/>";
    let mut editor = TestEditor::with_files(&[("levels/a.xml", XML)]);
    assert!(editor.notice().contains("1 thing left out"), "{}", editor.notice());
    assert!(editor.click("ChatGPT4PCG").text().ends_with("original-rect-small 640 634.5 0 size=(35,11)\n"));
    editor.chord(CTRL, Key::S).enter("a.xml").click("Replace");
    assert!(editor.shows("a level is saved as .txt"));
    editor.click("Cancel").chord(CTRL, Key::S).key(Key::Enter);
    assert_eq!(editor.stored("levels/a.xml"), XML);
    assert_eq!(editor.stored("levels/a.txt"), editor.text());
}

#[test]
fn each_export_writes_the_level_as_it_is_now() {
    let mut editor = TestEditor::with("pig 900 618 0\nwind 400 400 0\n");
    editor.click_at(900.0, 618.0).key(Key::ArrowRight).command("Export for Science").key(Key::Enter);
    assert!(editor.stored("a.xml").contains("x=\"5.22\""));
    assert!(editor.notice().contains("Line 2: wind is left out"));
    for name in ["Export as JSON", "Export a picture", "Export project"] {
        editor.command(name).key(Key::Enter);
    }
    let [alone, mut exported] = ["a.json", "export/levels/a.json"]
        .map(|path| serde_json::from_str::<serde_json::Value>(&editor.stored(path)).unwrap());
    // Only an export has pictures.
    assert!(exported["ground"]["picture"].take().is_string());
    for object in exported["objects"].as_array_mut().unwrap() {
        object["picture"].take();
    }
    assert!(editor.stored("a.json").contains("\"x\":901.0") && alone == exported);
    assert!(std::fs::read(editor.path("a.png")).unwrap().starts_with(b"\x89PNG"));
}

//! The editor follows what other programs do to its files.

use super::*;

const LEVEL: &str = "levels/a.txt";
const TWO: &str = "wood-box 400 300 0\nwood-box 600 300 0\n";

#[test]
fn a_reload_is_one_more_undo_step() {
    let mut editor = TestEditor::with(TWO);
    let saved = editor.click_at(400.0, 300.0).key(Key::Delete).chord(CTRL, Key::S).text();
    write(&editor.path(LEVEL), &format!("{saved}# theirs\n"));
    assert!(!editor.wait_until(|editor| editor.text().contains("theirs")).is_unsaved());
    assert_eq!(editor.chord(CTRL, Key::Z).text(), saved);
    assert_eq!(editor.chord(CTRL, Key::Z).text(), TWO);

    write(&editor.path(LEVEL), "pig 1 2 0\n");
    assert_eq!(editor.wait_for("Load theirs").click("Load theirs").text(), "pig 1 2 0\n");
    assert_eq!(editor.chord(CTRL, Key::Z).text(), TWO);
}

#[test]
fn undoing_anothers_change_to_the_prefabs_keeps_a_copy_of_it() {
    let (mut editor, theirs) = (TestEditor::with(TWO), r#"(prefabs: { "theirs": () })"#);
    let files = |editor: &TestEditor| {
        let entries = editor.path("prefabs").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let read = |path: PathBuf| {
            (path.extension().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap())
        };
        entries.map(read).collect::<Vec<_>>()
    };
    write(&editor.path("prefabs/new.ron"), theirs);
    editor.wait_until(|editor| editor.document().catalog().prefab("theirs").is_ok());
    assert_eq!(files(editor.chord(CTRL, Key::Z)), [("undone".into(), theirs.into())]);
    assert_eq!(files(editor.chord(CTRL_SHIFT, Key::Z)), [("ron".into(), theirs.into())]);
}

#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    let mut editor = TestEditor::with(TWO);
    for (round, folder) in ["levels", "", "levels"].into_iter().enumerate() {
        let (old, new) = (editor.path(folder), editor.beside_project("new"));
        write(&new.join(Path::new(LEVEL).strip_prefix(folder).unwrap()), &format!("# new {round}\n"));
        std::fs::remove_dir_all(&old).unwrap();
        std::fs::rename(new, old).unwrap();
        editor.wait_until(|editor| editor.text() == format!("# new {round}\n"));
        write(&editor.path(LEVEL), TWO);
        assert!(!editor.wait_until(|editor| editor.text() == TWO).is_unsaved());
    }
}

#[test]
fn a_level_whose_file_is_deleted_is_unsaved() {
    let mut editor = TestEditor::with(TWO);
    std::fs::remove_dir_all(editor.path("levels")).unwrap();
    assert!(editor.wait_until(TestEditor::is_unsaved).notice().contains("deleted"));
    assert!(editor.chord(CTRL, Key::Q).shows("Save the changes to a?"));
    assert_eq!(editor.click("Cancel").click("Save it again").stored(LEVEL), TWO);
}

#[test]
fn reordering_keeps_all_else_in_the_project_file() {
    let text = |first: &str, second: &str| {
        format!(
            "// Ours.\n(\n    author: \"me\",\n    order: [\n{first}{second}        \"gone.txt\",\n        // The end.\n    ],\n)\n"
        )
    };
    let (a, b) =
        ("        // Easy.\n        \"levels/a.txt\",\n", "        \"levels/b.txt\", // The boss.\n");
    let mut editor =
        TestEditor::with_files(&[(LEVEL, TWO), ("levels/b.txt", TWO), ("project.ron", &text(a, b))]);
    editor
        .app_mut()
        .workspace
        .edit_project(crate::project::ProjectEdit::MoveOnto { levels: vec![1], onto: 0 });
    assert_eq!(editor.stored("project.ron"), text(b, a));
}

#[test]
fn a_level_can_be_renamed_in_its_letter_case_alone() {
    let mut editor = TestEditor::with(TWO);
    let workspace = &mut editor.app_mut().workspace;
    workspace.rename_level(&workspace.project().cards()[0].source.clone(), "A");
    assert_eq!((workspace.tab().name(), editor.frames(2).notice()), ("A".into(), String::new()));
}

#[test]
fn the_levels_view_edits_the_game_and_its_worlds() {
    let stored = include_str!("../../../tests/data/frozen/2/game.ron");
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", HUT),
        ("levels/b.txt", HUT),
        ("levels/caves/c.txt", HUT),
        ("project.ron", stored),
    ]);
    let worlds = |editor: &TestEditor| {
        let levels = &editor.project().campaign().levels;
        levels.iter().map(|level| format!("{} {}", level.source.name(), level.world)).collect::<Vec<_>>()
    };
    assert_eq!(worlds(&editor), ["a Meadow", "b Levels", "c Deep down"]);
    editor.harness.set_size(egui::vec2(1280.0, 1400.0));
    editor.click("Levels").fill("Game title", "New \"name\"").click("Unlock in order");
    editor.fill("Title of the world Levels", "Hills").right_click("Level c").click("Meadow");
    assert_eq!(worlds(&editor), ["a Meadow", "c Meadow", "b Hills"]);
    editor.frames(30).right_click("Level a").fill("New world", "Start");
    let source = editor.project().cards()[2].source.clone();
    editor.app_mut().workspace.rename_level(&source, "a2");
    assert_eq!(worlds(&editor), ["c Meadow", "b Hills", "a2 Start"]);
    let campaign = editor.project().campaign();
    assert_eq!([&*campaign.id.current, &*campaign.title], ["0123abcd", "New \"name\""]);
    assert!(!campaign.unlocks_in_order && editor.stored("project.ron").contains("// The last world."));
    assert_eq!(crate::Project::around(&editor.path("")).problems().count(), 0);
}

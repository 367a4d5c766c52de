//! The whole editor, on a project that no disk has.

use super::*;
use crate::testing::scripted_results;

const LEVEL: &str = "birds 1\npig 1050 560 0 radius=80 body=static health=1\n";
const DISC: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle cx="32" cy="32" r="24"/></svg>"#;

#[test]
fn a_game_is_made_sent_and_learnt_from_in_memory() {
    let results = scripted_results("one", &[("b", LEVEL, "80:0.2"), ("b", LEVEL, "30:0.8")]).to_text();
    let storage = Storage::in_memory([
        ("/only-in-memory/project/project.ron", r#"(id: "test")"#),
        ("/only-in-memory/project/levels/a.txt", LEVEL),
        ("/only-in-memory/project/levels/b.txt", LEVEL),
        ("/only-in-memory/apple.svg", DISC),
        ("/only-in-memory/one.playtest", &results),
    ]);
    let mut editor = TestEditor::start(storage.clone(), Rc::new("/only-in-memory"));
    let drop_file = |editor: &mut TestEditor, name: &str| {
        let path = editor.beside_project(name);
        editor.harness.state_mut().take_dropped(vec![path]);
        editor.frames(3);
    };

    drop_file(&mut editor, "apple.svg");
    editor.click("Import 1 picture").click("Place apple").click_at(500.0, 615.0).key(Key::Escape);
    assert_eq!(editor.stored("assets/apple.svg"), DISC);
    editor.click_at(500.0, 615.0).command("edit prefab").fill("Points", "777").click("Back");
    assert!(editor.stored("prefabs/project.ron").contains("points: 777"));

    // Another editor is offered nothing, since this one holds its recovery copy.
    editor.app().recovery.as_ref().unwrap().flush();
    assert_eq!(storage.walk_visible(&editor.beside_project("user/recovery")).files.len(), 2);
    assert_eq!(editor.another().notice(), "");
    assert!(editor.chord(CTRL, Key::S).stored("levels/a.txt").contains("apple") && !editor.is_unsaved());

    storage.write(&editor.path("levels/a.txt"), (editor.text() + "# From outside.\n").as_bytes()).unwrap();
    editor.wait_until(|editor| editor.text().ends_with("# From outside.\n"));

    let first = editor.chord(CTRL, Key::L).node("Level a").rect().center();
    let order = editor.drag_label("Level b", first).stored("project.ron");
    assert!(order.find("b.txt").unwrap() < order.find("a.txt").unwrap(), "{order}");

    editor.chord(CTRL, Key::E).frames(2).click("Export").frames(2);
    assert!(editor.notice().starts_with("Exported 2 levels"), "{}", editor.notice());
    assert!(editor.stored("game.html").contains("receive(\"game\""));

    drop_file(&mut editor, "one.playtest");
    assert!(editor.notice().contains("Kept 1 file with 2 attempts"), "{}", editor.notice());
    editor.command("solve while").click("Level b").wait_for("0% of 1 tester");
    assert!(editor.shows("Attempt 2") && !Path::new("/only-in-memory").exists());
}

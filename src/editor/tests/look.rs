//! Giving a game its own look.

use super::*;
use crate::project::LookKey;

const SVG: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20"><path d="M0 0H60V20Z"/></svg>"#;

#[test]
fn a_colour_and_the_credits_are_each_one_step_and_show_in_the_preview() {
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", HUT),
        ("project.ron", "(\n    // Mine\n    id: \"x\",\n)\n"),
    ]);
    let before = editor.stored("project.ron");
    editor.chord(CTRL, Key::L).click("The game's look").fill("Cards", "203040");
    assert!(
        editor.stored("project.ron").contains("card_color: \"#203040\"")
            && editor.shows("The text is hard to read")
    );
    editor.click("Credits").harness.event(egui::Event::Text("Art by me".into()));
    assert!(editor.frames(3).shows("Art by me") && !editor.stored("project.ron").contains("credits"));
    assert!(editor.click("Levels").frames(2).stored("project.ron").contains("credits: \"Art by me\""));
    assert_eq!(editor.chord(CTRL, Key::Z).chord(CTRL, Key::Z).stored("project.ron"), before);
}

#[test]
fn an_import_offers_the_roles_of_the_look() {
    let mut editor = TestEditor::with_files(&[("levels/a.txt", HUT), ("project.ron", "()")]);
    let files = [
        ("logo.svg", SVG.as_bytes()),
        ("launcher.svg", SVG.as_bytes()),
        ("My Font.ttf", epaint_default_fonts::HACK_REGULAR),
    ];
    for (name, bytes) in files.into_iter().chain([("web.woff2", &b"wOF2"[..])]) {
        editor.app().workspace.storage.write_with_folders(&editor.path("art").join(name), bytes).unwrap();
    }
    let art = editor.path("art");
    editor.app_mut().take_dropped(vec![art]);
    assert!(editor.frames(3).shows("it is a WOFF file"));
    let project = &editor.click("Import 2 pictures and 1 font").frames(2).project().project;
    let values = [LookKey::Logo, LookKey::Font].map(|key| project.look.get(key).unwrap().to_string());
    assert_eq!(values, ["logo.svg", "my-font.ttf"]);
    assert!(project.art.launcher.as_deref() == Some("launcher.svg") && project.problems().count() == 0);
    assert!(editor.chord(CTRL, Key::Z).project().project.art.launcher.is_none());
}

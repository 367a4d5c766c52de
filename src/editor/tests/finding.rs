use super::*;
use crate::editor::preferences::SideTab;

fn level_names(editor: &TestEditor) -> Vec<String> {
    let listing = crate::project::Listing::of(&editor.storage, &editor.path("levels"));
    listing.levels.iter().map(|level| level.name()).collect()
}

#[test]
fn the_browser_orders_renames_duplicates_and_opens_levels() {
    let mut editor =
        TestEditor::with_files(&[("levels/level10.txt", "pig 1 2\n"), ("levels/level2.txt", HUT)]);
    assert_eq!(level_names(&editor), ["level2", "level10"]);
    let first = editor.click("Levels").node("Level level2").rect().center();
    editor.drag_label("Level level10", first).hover("Level level10").click("Rename").enter("zoo");
    editor.hover("Level level2").click("Duplicate");
    assert_eq!(level_names(&editor), ["zoo", "level2", "level2-2"]);
    assert_eq!(editor.click("Level zoo").text(), "pig 1 2\n");
}

#[test]
fn each_tab_has_its_own_history_and_files_are_remembered() {
    let mut editor = TestEditor::with_files(&[("levels/a.txt", HUT), ("levels/b.txt", HUT)]);
    editor.chord(CTRL, Key::A).key(Key::Delete).chord(CTRL, Key::O).enter("b").chord(CTRL, Key::Z);
    assert!(!editor.document().can_undo() && editor.click("a *").chord(CTRL, Key::Z).text() == HUT);
    editor.click("Outline").command("light theme");
    let mut next = editor.another();
    assert!(next.app().preferences.light_theme && next.app().preferences.side_tab == SideTab::Outline);
    assert_eq!(next.click("File").click("Open recent").click("b.txt").tab().name(), "b");
}

#[test]
fn the_outline_searches_selects_locks_and_keeps_layers() {
    let mut editor = TestEditor::with(HUT);
    editor.click("Outline").fill("Search objects", "glass");
    assert!(!editor.shows("Object pig"));
    editor.click("Object glass-box").click("New layer").enter("top");
    let layer = editor.node("Layer top").rect().center();
    editor.drag_label("Object glass-box", layer).hover("Layer top").click("Lock");
    assert!(editor.text().contains("495 0 layer=top\n"));
    assert!(editor.text().ends_with("@layer top locked=true\n"));
    assert!(editor.click_at(960.0, 495.0).document().selection().is_empty());
}

#[test]
fn the_history_goes_to_a_step_and_the_text_follows_and_selects() {
    let mut editor = TestEditor::with("wood-box 400 300 0\n");
    editor.chord(CTRL, Key::A).key(Key::ArrowRight).key(Key::ArrowRight).key(Key::Escape);
    editor.command("history").click("Step 1");
    editor.key(Key::Escape).click("Text page").click("wood-box 401 300 0");
    assert_eq!(editor.document().selection().len(), 1);
}

#[test]
fn the_palette_is_searchable_and_the_shortcut_sheet_lists_keys() {
    let mut editor = TestEditor::with("");
    editor.fill("Search pieces", "post st");
    assert!(editor.shows("Place stone-post") && !editor.shows("Place stone-box"));
    assert_eq!(editor.key(Key::F2).node("Keys of Paste in place").value().as_deref(), Some("Ctrl+Shift+V"));
}

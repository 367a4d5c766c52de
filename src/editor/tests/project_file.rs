//! The order of play, the worlds and the game's id, as the Levels view changes them.

use super::*;
use crate::project::ProjectEdit;

const LEVEL: &str = "birds 1\npig 1050 560 0 radius=80 body=static health=1\n";
const HARD: &str = "birds 1\npig 1050 560 0 radius=80 body=static health=100000\n";
const GAME: &str = r#"(id: "x", order: [n1, d1, n2, d2], worlds: [(title: "Night", levels: [n1, n2])])"#;

fn editor_with_two_worlds() -> TestEditor {
    let mut editor = TestEditor::with_files(&[
        ("levels/d1.txt", HARD),
        ("levels/d2.txt", LEVEL),
        ("levels/n1.txt", HARD),
        ("levels/n2.txt", LEVEL),
        ("project.ron", GAME),
    ]);
    editor.harness.set_size(egui::vec2(1280.0, 1100.0));
    editor.chord(CTRL, Key::L);
    editor
}

impl TestEditor {
    /// The cards, with a bar between two worlds.
    fn order(&self) -> String {
        let open = self.project();
        let levels = &open.campaign().levels;
        assert!(open.cards().iter().map(|card| &card.source).eq(levels.iter().map(|level| &level.source)));
        let worlds = levels.chunk_by(|a, b| a.world == b.world);
        let names =
            worlds.map(|world| world.iter().map(|level| level.source.name()).collect::<Vec<_>>().join(" "));
        names.collect::<Vec<_>>().join(" | ")
    }

    fn edit_project(&mut self, edit: ProjectEdit) -> &mut Self {
        assert!(self.app_mut().workspace.edit_project(edit));
        self.frames(2)
    }
}

#[test]
fn sorting_stays_within_each_world_and_a_dragged_card_joins_the_world_that_it_lands_in() {
    let mut editor = editor_with_two_worlds();
    assert_eq!(editor.order(), "n1 n2 | d1 d2");
    editor.wait_until(|editor| {
        let analysis = &editor.project().analysis;
        analysis.verdicts.len() == 4 && !analysis.is_running()
    });
    assert_eq!(editor.click("Sort by difficulty").order(), "n2 n1 | d2 d1");
    let onto = editor.node("Level d2").rect().center();
    assert_eq!(editor.drag_label("Level n2", onto).order(), "n1 | d2 n2 d1");
    assert_eq!(editor.chord(CTRL, Key::Z).order(), "n2 n1 | d2 d1");
    assert_eq!(editor.chord(CTRL, Key::Z).stored("project.ron"), GAME);
    assert_eq!(editor.chord(CTRL_SHIFT, Key::Z).order(), "n2 n1 | d2 d1");
    assert_eq!(editor.click("Play Levels earlier").order(), "d2 d1 | n2 n1");
}

#[test]
fn every_change_to_the_project_file_is_one_undo_step() {
    let mut editor = editor_with_two_worlds();
    for edit in [
        ProjectEdit::Title("New".into()),
        ProjectEdit::UnlocksInOrder(true),
        ProjectEdit::Curve(vec![Some(0.5)]),
        ProjectEdit::Skill(Some(2.0)),
        ProjectEdit::MoveToWorld { levels: vec![0], world: "Levels".into() },
        ProjectEdit::DeleteLevels(vec![1, 2]),
        ProjectEdit::RenameWorld { old: "Levels".into(), new: "Day".into() },
        ProjectEdit::RenameLevel { level: 0, to: editor.path("levels/first.txt") },
    ] {
        assert_ne!(editor.edit_project(edit).stored("project.ron"), GAME);
        assert_eq!(editor.chord(CTRL, Key::Z).stored("project.ron"), GAME);
        assert_eq!(editor.order(), "n1 n2 | d1 d2");
        assert!(editor.project().project.fitted_skill.is_none());
    }
    assert_eq!(editor.tab().name(), "n1");
    assert_eq!(editor.chord(CTRL_SHIFT, Key::Z).tab().name(), "first");
    assert!(!editor.is_unsaved() && editor.order() == "first n2 | d1 d2");
}

#[test]
fn no_undo_takes_away_the_id_that_an_export_stored() {
    let mut editor = TestEditor::with_files(&[("levels/a.txt", LEVEL), ("todo.txt", "# Music\n")]);
    assert!(!editor.path("project.ron").exists());
    editor.edit_project(ProjectEdit::UnlocksInOrder(true));
    editor.chord(CTRL, Key::E).frames(2).click("Export").frames(2);
    for words in ["1 level", "had no id", "todo.txt: warning: left out"] {
        assert!(editor.notice().contains(words), "{words}");
    }
    let id = editor.project().campaign().id.clone();
    let campaign = editor.chord(CTRL, Key::Z).project().campaign();
    assert!(!campaign.unlocks_in_order && campaign.id == id && id.owns("project"));
    assert!(!editor.app().workspace.can_step(crate::document::Direction::Undo));
}

#[test]
fn the_editor_exports_behind_the_same_guards_as_the_commands() {
    let xml = r#"<Level><GameObjects><Pig type="BasicSmall" x="3" y="-3" rotation="0"/><Block type="RectFat" x="?" y="0"/></GameObjects></Level>"#;
    let mut editor = TestEditor::with_files(&[
        ("levels/a.txt", LEVEL),
        ("levels/b.xml", xml),
        ("export/project.json", "{}"),
    ]);
    assert!(editor.chord(CTRL, Key::E).frames(2).click("Export").shows("b.xml:1"));
    assert!(!editor.path("game.html").exists());
    std::fs::remove_file(editor.path("levels/b.xml")).unwrap();
    editor.key(Key::Escape).command("export project").frames(2).click("Export");
    assert!(editor.shows("no part of an earlier export") && editor.stored("export/project.json") == "{}");
    assert!(editor.click("Replace").stored("export/project.json").contains("levels/a.json"));
}

#[test]
fn play_goes_on_with_a_broken_prefab_file_and_says_so() {
    let mut editor = TestEditor::with_prefabs(LEVEL, "(prefabs: {");
    assert!(editor.key(Key::F5).app().play.is_some());
    assert!(editor.notice().contains("may not play as the game will"));
    assert!(editor.notice().contains("own.ron:1"));
}

#[test]
fn several_cards_are_dragged_into_a_world_or_a_new_one() {
    let mut editor = editor_with_two_worlds();
    for card in ["Level n1", "Level d2"] {
        editor.node(card).click_modifiers(CTRL);
        editor.frames(2);
    }
    let onto = editor.node("Drag levels here to make a new world").rect().center();
    assert_eq!(editor.drag_label("Level d2", onto).order(), "n2 | d1 | n1 d2");
    let onto = editor.frames(2).node("Level n2").rect().center();
    assert_eq!(editor.drag_label("Level n1", onto).order(), "n1 d2 n2 | d1");
    assert_eq!(editor.project().project.problems().count(), 0);
}

#[test]
fn a_deleted_level_comes_back_by_undo_or_later_from_the_list() {
    let mut editor = editor_with_two_worlds();
    editor.edit_project(ProjectEdit::Curve(vec![Some(0.1), Some(0.2), Some(0.3)]));
    assert_eq!(editor.hover("Level n1").click("Delete").order(), "n2 | d1 d2");
    assert_eq!(editor.project().curve(), &[Some(0.2), Some(0.3)]);
    assert!(editor.project().project.problems().count() == 0 && editor.app().workspace.is_browsing);
    assert_eq!(editor.chord(CTRL, Key::Z).order(), "n1 n2 | d1 d2");
    editor.right_click("Level n2").click("Delete 1 level").fill("Game title", "Later");
    assert_eq!(editor.click("Deleted").click("levels/n2.txt").order(), "n1 | d1 d2 n2");
    assert!(editor.stored("levels/n2.txt") == LEVEL && editor.project().deleted().is_empty());
}

#[test]
fn the_palette_hides_the_built_in_pieces_that_no_level_has() {
    let mut editor =
        TestEditor::with_files(&[("levels/a.txt", LEVEL), ("levels/b.txt", "wood-post 500 590 0\n")]);
    let shown = |editor: &mut TestEditor| {
        ["pig", "wood-post", "wood-box"].map(|name| editor.shows(&format!("Place {name}")))
    };
    assert_eq!(shown(&mut editor), [true; 3]);
    assert_eq!(shown(editor.click("Hide unused pieces")), [true, true, false]);
}

#[test]
fn deleting_keeps_the_worlds_in_their_order_and_what_else_the_order_names() {
    let worlds = r#"worlds: [(title: "One", levels: [a, c]), (title: "Two", levels: [b])]"#;
    for order in ["", "order: [elsewhere],"] {
        let game = format!("({order} {worlds})");
        let files = [
            ("levels/a.txt", LEVEL),
            ("levels/b.txt", LEVEL),
            ("levels/c.txt", LEVEL),
            ("project.ron", &game),
        ];
        let mut editor = TestEditor::with_files(&files);
        assert_eq!(editor.edit_project(ProjectEdit::DeleteLevels(vec![0])).order(), "c | b");
        assert_eq!(editor.stored("project.ron").contains("elsewhere"), !order.is_empty());
    }
}

#[test]
fn a_level_from_outside_the_levels_folder_rejoins_the_game_even_if_its_name_is_taken() {
    let files =
        [("levels/a.txt", LEVEL), ("bonus/b.txt", HARD), ("project.ron", r#"(order: [a, "bonus/b.txt"])"#)];
    let mut editor = TestEditor::with_files(&files);
    editor.edit_project(ProjectEdit::DeleteLevels(vec![1]));
    editor.storage.write_with_folders(&editor.path("bonus/b.txt"), LEVEL.as_bytes()).unwrap();
    assert_eq!(editor.chord(CTRL, Key::L).click("Deleted").click("bonus/b.txt").order(), "a | b-2");
    assert_eq!(editor.stored("bonus/b-2.txt"), HARD);
}

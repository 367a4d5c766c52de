//! Making a puzzle of one's own, with no text editor.

use super::*;

impl TestEditor {
    fn right_click_at(&mut self, x: f64, y: f64) -> &mut Self {
        let at = self.screen(x, y);
        self.button(at, PointerButton::Secondary, true).button(at, PointerButton::Secondary, false)
    }

    fn last_line(&self) -> String {
        self.text().lines().last().unwrap().to_owned()
    }
}

#[test]
fn a_puzzle_is_made_by_pointing_and_its_win_is_stored() {
    let mut editor = TestEditor::with("birds 3\nball 600 300 0\nledge 600 338 0\nbasket 600 600 0\n");
    editor.click("Rules").click("puzzle").wait_for("no goal yet");
    assert!(!editor.shows("Add a bird") && !editor.shows("Full pull") && !editor.shows("Place pig"));
    editor.right_click_at(600.0, 300.0).click("Must get to…").click_at(600.0, 634.0);
    editor.right_click_at(670.0, 340.0).click("Can be tapped").wait_for("Find a win");
    assert!(editor.shows("No problems"), "{}", editor.text());
    editor.key(Key::F5).frames(40).click_at(670.0, 340.0).run_to(Outcome::Won).key(Key::F5);
    editor.command("Store solution").wait_for("No problems");
    let made = "@level rules=puzzle\nball 600 300 0\nledge 600 338 0 on_tap=remove id=ledge-1\nbasket 600 600 0\n\
                @win all ball in basket for=1\n@solution tap:ledge-1\n";
    assert_eq!(editor.text(), made);
}

#[test]
fn each_word_of_a_rule_is_changed_from_its_menu() {
    let mut editor =
        TestEditor::with("@level rules=puzzle\nball 300 622 0\nlift 600 500 0\n@lose any ball gone\n");
    for (word, choice, line) in [
        ("Count: any", "at least", "@lose 2 ball gone"),
        ("Condition: are gone", "touch", "@lose 2 ball touches lift"),
        ("Other: lift", "ground", "@lose 2 ball touches ground"),
        ("When: when", "when not", "@lose not 2 ball touches ground"),
        ("Kind of rule: Lose", "Switch", "@when not 2 ball touches ground do say \"Well done\""),
        ("Action: say", "start", "@when not 2 ball touches ground do start lift"),
        ("Target: lift", "it", "@when not 2 ball touches ground do start it"),
        ("Count: at least", "time reaches", "@when not time 10 do start it"),
    ] {
        let steps = editor.document().history().length();
        assert_eq!(editor.click(word).click(choice).last_line(), line);
        assert_eq!(editor.document().history().length(), steps + 1);
    }
    editor
        .wait_for("this one has none")
        .fill("Time", "2.5")
        .click("More of the rule")
        .fill("Delay", "1")
        .click("Repeat");
    assert_eq!(editor.last_line(), "@when not time 2.5 do start it delay=1 repeat=true");
    assert!(!editor.click("Remove the rule").text().contains("@when"));
    assert_eq!(editor.click("Add a rule").click("Star when…").last_line(), "@star moves 1");
}

#[test]
fn the_eyedropper_asks_whether_one_is_meant_or_all_of_its_kind() {
    const LEVEL: &str = "pig 900 618 0\nwood-box 300 615 0\nwood-box 500 615 0\n";
    let mut editor = TestEditor::with(LEVEL);
    let pick = |editor: &mut TestEditor| {
        editor.click("Subject: pig").click("Pick on the canvas").click_at(300.0, 615.0).frames(2);
    };
    pick(&mut editor);
    assert_eq!(editor.click("Every wood-box").text(), format!("{LEVEL}@win all wood-box gone\n"));
    pick(editor.chord(CTRL, Key::Z));
    assert!(
        editor.click("This one").text().contains("300 615 0 id=box\n")
            && editor.last_line() == "@win all box gone"
    );
    assert!(editor.hover("Subject: box").tab().pointed_rule.is_some());
    assert!(
        editor.click_at(300.0, 615.0).shows("Subject: box")
            && !editor.click_at(500.0, 615.0).shows("Subject: box")
    );
}

#[test]
fn a_right_click_on_one_of_two_ropes_makes_that_one_cuttable() {
    let ropes = "sweet 600 400 0 id=a\n@joint rope a world anchor_b=(-200,-200)\n@joint rope a world anchor_b=(200,-200)";
    let mut editor = TestEditor::with(&format!("{ropes}\n"));
    assert_eq!(editor.right_click_at(700.0, 300.0).click("Can be cut").text(), format!("{ropes} cut=true\n"));
}

#[test]
fn a_zone_acts_on_a_name_that_is_chosen_from_the_level_s() {
    let mut editor = TestEditor::with("ball 300 622 0 tags=[light]\nwind 600 300 0\n");
    assert_eq!(
        editor.click_at(600.0, 300.0).click("Acts on").click("light").last_line(),
        "wind 600 300 0 zone_for=light"
    );
    assert_eq!(editor.click("Acts on").click("everything").last_line(), "wind 600 300 0");
}

#[test]
fn a_renamed_prefab_is_followed_in_the_rules_of_open_and_closed_levels() {
    let level =
        |name: &str| format!("{name} 300 615 0\nball 600 622 0 passes=[{name}]\n@win all {name} gone\n");
    let prefabs = r#"(prefabs: {"crate": (extends: "wood-box"), "ghost": (extends: "ball", passes: ["ball", "crate"])})"#;
    let files = [
        ("levels/a.txt", &*level("crate")),
        ("levels/b.txt", &*level("crate")),
        ("prefabs/own.ron", prefabs),
    ];
    let mut editor = TestEditor::with_files(&files);
    editor.click_at(300.0, 615.0).command("Edit prefab").fill("Name", "chest").click("Rename everywhere");
    let texts: Vec<_> =
        editor.app().workspace.tabs.iter().map(|tab| tab.document.level().to_text()).collect();
    assert_eq!(texts, [level("chest"), level("chest")]);
    assert!(editor.stored("prefabs/own.ron").contains(r#"["ball", "chest"]"#));
}

#[test]
fn a_tag_that_is_renamed_on_a_prefab_is_followed_in_its_levels_and_undone_with_them() {
    let level = |tag: &str| format!("crate 300 615 0\n@win all {tag} gone\n");
    let prefabs = r#"(prefabs: {"crate": (extends: "wood-box", tags: ["cargo"])})"#;
    let files = [
        ("levels/a.txt", &*level("cargo")),
        ("levels/b.txt", &*level("cargo")),
        ("prefabs/own.ron", prefabs),
    ];
    let mut editor = TestEditor::with_files(&files);
    let texts = |editor: &TestEditor| -> Vec<_> {
        editor.app().workspace.tabs.iter().map(|tab| tab.document.level().to_text()).collect()
    };
    editor
        .click_at(300.0, 615.0)
        .command("Edit prefab")
        .click("Physics")
        .click("Naming")
        .fill("Tags", "loot");
    assert_eq!(texts(&editor), [level("loot"), level("loot")]);
    assert_eq!(texts(editor.chord(CTRL, Key::Z)), [level("cargo"), level("cargo")]);
    assert_eq!(editor.stored("prefabs/own.ron"), prefabs);
}

#[test]
fn each_kind_of_move_has_a_new_level_whose_solution_is_watched_to_a_win() {
    for kind in ["shooting", "placing", "tapping", "cutting"] {
        let mut editor = TestEditor::with(HUT);
        editor.command(&format!("New {kind} puzzle")).wait_for_verdicts();
        assert!(editor.shows("No problems"), "{kind}");
        editor.key(Key::F9).wait_for("Won ").command("cancel the search").frames(2);
        editor.click("Watch solution").run_to(Outcome::Won);
    }
}

#[test]
fn pigs_with_a_goal_of_the_level_s_own_are_rated_by_that_goal_and_the_levels_tab_flags_a_stale_solution() {
    let mut editor = TestEditor::with(
        "birds 1\npig 900 618 0\nbasket 600 600 0\n@win any bird in basket\n@solution 80:0.3\n",
    );
    editor.key(Key::F9).wait_for("Won in 1 of 1").wait_for("at the basket");
    editor.chord(CTRL, Key::L).wait_for("has a solution that no longer wins");
}

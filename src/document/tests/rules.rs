use super::*;
use crate::runtime::level::{JointKind, Move, RuleSetName};
use crate::runtime::syntax::Value;
use crate::testing::catalog;

const PUZZLE: &str = "@level rules=puzzle\n";
const SWITCHED: &str =
    "button 300 628 0 id=push\ngate 600 570 0 id=door\n@when any bird touches push do start door\n";

impl TestDocument {
    fn puzzle(text: &str) -> Self {
        Self::with(&format!("{PUZZLE}{text}"))
    }

    fn pick_for(&mut self, purpose: PickFor) -> &mut Self {
        self.tool.start_picking(&mut self.document, purpose);
        self
    }

    fn drag_switch_to(&mut self, x: f64, y: f64) -> &mut Self {
        let handle = Frame::of_selection(&self.document, 1.0).unwrap().switch_handle.unwrap();
        self.drag((handle.x, handle.y), (x, y))
    }

    fn duplicate(&mut self) -> &mut Self {
        self.edit(|document| document.add(&Fragment::of_selection(document), point(0.0, -200.0)))
    }

    fn set(&mut self, key: &str, value: Value) -> &mut Self {
        self.edit(|document| document.following_names(|document| document.set_field(key, Some(&value))))
    }

    fn told(&self) -> String {
        self.document.remarks.join(" ")
    }

    /// That the last gesture was one step, which takes the level back to `before`.
    fn assert_undoes_to(&mut self, before: &str) {
        self.document.undo();
        assert_eq!(self.text(), before);
    }
}

#[test]
fn must_get_to_says_in_for_a_basket_and_touches_for_a_frog() {
    let mut test = TestDocument::puzzle("sweet 300 300 0\nbasket 600 600 0\nfrog 900 604 0\n");
    test.click(300.0, 300.0).pick_for(PickFor::Destination).click(600.0, 590.0);
    assert_eq!(test.last_line(), "@win all sweet in basket for=1");
    test.pick_for(PickFor::Destination).click(900.0, 604.0);
    assert_eq!(test.last_line(), "@win all sweet touches frog");
    test.pick_for(PickFor::Destination).click(100.0, 680.0);
    assert_eq!(test.last_line(), "@win all sweet touches ground");
    assert!(!test.text().contains("id=") && test.undo_steps() == 3);
}

#[test]
fn one_of_several_gets_an_id_and_some_of_several_get_a_tag() {
    const EGGS: &str = "duck-egg 100 616 0\nduck-egg 200 616 0\nduck-egg 300 616 0\n";
    let mut test = TestDocument::puzzle(EGGS);
    test.click(100.0, 616.0).edit(Document::must_survive);
    assert!(test.text().contains("100 616 0 id=egg-1\n") && test.last_line() == "@lose any egg-1 gone");
    test.assert_undoes_to(&format!("{PUZZLE}{EGGS}"));
    test.drag((160.0, 500.0), (400.0, 620.0)).edit(Document::must_be_destroyed);
    assert!(test.text().matches("tags=[egg-1]").count() == 2 && test.last_line() == "@win all egg-1 gone");
    test.edit(Document::select_all).edit(Document::must_survive);
    assert_eq!(test.last_line(), "@lose any duck-egg gone");
}

#[test]
fn a_first_goal_keeps_the_pigs_as_a_goal_unless_it_is_about_them() {
    const LEVEL: &str = "pig 900 618 0\nwood-box 400 615 0\nbasket 600 600 0\n";
    let mut test = TestDocument::with(LEVEL);
    test.click(400.0, 615.0).edit(Document::must_be_destroyed);
    assert_eq!(test.text(), format!("{LEVEL}@win all pig gone\n@win all wood-box gone\n"));
    assert!(test.told().contains("usual goal still holds"));
    test.assert_undoes_to(LEVEL);
    test.click(900.0, 618.0).pick_for(PickFor::Destination).click(600.0, 634.0);
    assert_eq!(test.text(), format!("{LEVEL}@win all pig in basket for=1\n"));
}

#[test]
fn a_dragged_switch_gets_the_verb_that_its_target_can_take() {
    const LEVEL: &str = "button 300 628 0\nlift 600 500 0\nwood-box 800 615 0\ndispenser 1000 200 0\n";
    let mut test = TestDocument::with(LEVEL);
    test.click(300.0, 628.0).drag_switch_to(600.0, 500.0);
    assert_eq!(test.last_line(), "@when any bird touches button-1 do start lift-1");
    assert!(test.text().contains("lift 600 500 0 id=lift-1 stopped=true\n"));
    test.assert_undoes_to(LEVEL);
    assert!(test.drag_switch_to(800.0, 615.0).last_line().ends_with("do destroy box"));
    assert!(test.drag_switch_to(1000.0, 200.0).last_line().ends_with("do spawn dispenser-1"));
    let steps = test.undo_steps();
    assert!(test.drag_switch_to(100.0, 100.0).tool.is_idle() && test.undo_steps() == steps);
}

#[test]
fn a_switch_starts_a_motor_and_removing_it_lets_the_motor_run_again() {
    let mut test = TestDocument::puzzle(
        "peg 300 300 0\nwood-plank 600 300 0 id=arm\n@joint hinge arm world 600 300 motor=90\n",
    );
    test.click(300.0, 300.0).drag_switch_to(600.0, 300.0);
    assert!(test.text().contains("on_tap=signal") && test.text().contains("id=hinge stopped=true"));
    assert_eq!(test.last_line(), "@when any peg-1 tapped do start hinge");
    let (id, _) = test.document.level().rules().next().unwrap();
    assert!(!test.edit(|document| document.remove_rule(id)).text().contains("stopped"));
}

#[test]
fn a_rule_that_comes_to_wait_for_a_tap_makes_its_subject_tappable() {
    let mut test = TestDocument::puzzle("peg 300 300 0\nlever 500 608 0\n@win any lever tapped\n");
    let (id, _) = test.document.level().rules().next().unwrap();
    test.pick_for(PickFor::Word(Some(id), Word::Subject)).click(300.0, 300.0);
    assert!(
        test.text().contains("peg 300 300 0 on_tap=signal\n") && test.last_line() == "@win any peg tapped"
    );
}

#[test]
fn rules_keys_and_the_solution_follow_a_new_id() {
    let text = |id: &str| {
        format!(
            "toy-block 300 610 0 id={id}\nwind 600 300 0 zone_for={id}\nball 900 622 0 passes=[wind,{id}]\n@win all {id} gone\n@solution tap:{id}@5\n"
        )
    };
    let mut test = TestDocument::with(&text("old"));
    assert_eq!(test.click(300.0, 610.0).set("id", Value::text("new")).text(), text("new"));
    test.assert_undoes_to(&text("old"));
}

#[test]
fn rules_and_the_solution_follow_a_joint_s_new_id() {
    let text = |id: &str| {
        format!(
            "ball 300 300 0 id=a\n@joint rope a world cut=true id={id}\n@win all {id} gone\n@solution cut:{id}\n"
        )
    };
    let mut test = TestDocument::with(&text("old"));
    let (joint, _) = test.document.level().joints().next().unwrap();
    assert_eq!(
        test.edit(|document| document.set_joint_option(joint, "id", Some(Value::text("new")))).text(),
        text("new")
    );
    assert!(
        test.edit(|document| document.set_joint_kind(joint, JointKind::Weld))
            .text()
            .contains("cut=true id=new")
    );
}

#[test]
fn a_tag_is_renamed_only_if_all_that_had_it_take_the_new_one() {
    const LEVEL: &str = "ball 100 622 0 tags=[red]\nball 200 622 0 tags=[red]\n@win all red gone\n";
    let blue = || Value::List(vec![Value::text("blue")]);
    assert_eq!(
        TestDocument::with(LEVEL).click(100.0, 622.0).set("tags", blue()).last_line(),
        "@win all red gone"
    );
    assert_eq!(TestDocument::all_selected(LEVEL).set("tags", blue()).text(), LEVEL.replace("red", "blue"));
    assert!(
        TestDocument::all_selected(LEVEL)
            .set("tags", Value::List(Vec::new()))
            .told()
            .contains("Nothing is called red")
    );
}

#[test]
fn a_copy_of_both_ends_has_a_switch_of_its_own_and_a_copy_of_one_has_none() {
    let mut test = TestDocument::all_selected(SWITCHED);
    assert_eq!(test.duplicate().last_line(), "@when any bird touches push-2 do start door-2");
    test.assert_undoes_to(SWITCHED);
    test.edit(|document| document.repeat_selection(Repeat { pattern: Pattern::Column, count: 3, gap: 0.0 }));
    assert_eq!(test.last_line(), "@when any bird touches push-3 do start door-3");
    let mut test = TestDocument::with(SWITCHED);
    assert_eq!(test.click(600.0, 570.0).duplicate().text().matches("@when").count(), 1);
}

#[test]
fn a_switch_and_a_joint_s_id_travel_to_another_level_and_get_fresh_names() {
    const LEVEL: &str = "lever 300 608 0 id=pull\nball 600 300 0 id=bob passes=[pull]\n@joint rope bob world id=cord\n@when any pull tapped do destroy cord\n";
    let clipboard = Fragment::of_selection(&TestDocument::all_selected(LEVEL).document).to_text();
    assert_eq!(clipboard, LEVEL);
    let mut other = TestDocument::with(LEVEL);
    other.edit(|document| document.add(&Fragment::from_text(&clipboard).0, Point::ZERO));
    let renamed = LEVEL.replace("pull", "pull-2").replace("bob", "bob-2").replace("cord", "cord-2");
    assert_eq!(other.text(), format!("{LEVEL}{renamed}"));
}

#[test]
fn deleting_takes_its_switch_along_leaves_a_goal_and_says_both() {
    let level = format!("{SWITCHED}@lose any door gone\n");
    let mut test = TestDocument::with(&level);
    test.click(600.0, 570.0).edit(Document::delete_selection);
    assert_eq!(test.text(), "button 300 628 0 id=push\n@lose any door gone\n");
    assert!(test.told().contains("Removed 1 switch") && test.told().contains("Nothing is called door"));
    test.assert_undoes_to(&level);
}

#[test]
fn cutting_one_end_and_pasting_it_back_keeps_the_switch() {
    let mut test = TestDocument::with(SWITCHED);
    let gate = test.click(600.0, 570.0).document.edit("Cut", Document::cut_selection);
    test.edit(|document| document.add(&gate, Point::ZERO));
    assert!(test.text().contains("do start door\n") && test.last_line() == "gate 600 570 0 id=door");
}

#[test]
fn tray_pieces_line_up_above_the_view_and_neither_drop_nor_settle() {
    let mut test = TestDocument::puzzle("wood-box 300 615 0\nwood-plank 600 630 0\n");
    test.edit(Document::select_all).edit(|document| document.set_in_tray(true));
    let in_tray = "@level rules=puzzle start=after-moves\nwood-box 41 -73 0 tray=true\nwood-plank 180 -58 0 tray=true\n";
    assert_eq!(test.text(), in_tray);
    assert!(!test.document.tray_frame().unwrap().intersects(test.document.settings().view));
    test.edit(Document::drop_selection).edit(|document| assert_eq!(document.settle().unwrap().lost, 0));
    assert_eq!(test.text(), in_tray);
    test.edit(|document| document.set_in_tray(false));
    assert!(
        test.text().starts_with(PUZZLE)
            && test.document.settings().view.contains(test.document.selection_bounds().min)
    );
}

#[test]
fn a_project_s_own_tray_and_tags_are_left_alone() {
    const LEVEL: &str = "ball 100 622 0\nball 200 622 0\nball 300 622 0\n";
    let mut test = TestDocument::with(LEVEL);
    test.document
        .set_catalog(Arc::new(catalog(r#"(fields: {"tray": (type: "flag"), "tags": (type: "text")})"#)));
    test.drag((50.0, 500.0), (230.0, 620.0)).edit(|document| document.set_in_tray(true));
    assert!(test.text() == LEVEL && test.told().contains("field of its own called tray"));
    test.edit(Document::must_survive);
    assert!(
        !test.text().contains("tags")
            && test.text().ends_with("@lose any ball-1 gone\n@lose any ball-2 gone\n")
    );
}

#[test]
fn a_level_with_pigs_still_works_as_a_puzzle_and_an_empty_one_loses_its_slingshot() {
    let as_puzzle = |text: &str| {
        TestDocument::with(text).edit(|document| document.set_rule_set(RuleSetName::Puzzle)).text()
    };
    assert_eq!(as_puzzle("birds 3\n"), PUZZLE);
    assert_eq!(as_puzzle("pig 900 618 0\n"), format!("{PUZZLE}birds 3\npig 900 618 0\n@win all pig gone\n"));
}

#[test]
fn a_stored_win_names_its_targets_and_keeps_only_the_waits_that_it_needs() {
    let moves = |text: &str| text.split(' ').map(|made| made.parse().unwrap()).collect::<Vec<Move>>();
    let mut test =
        TestDocument::puzzle("toy-block 300 610 0\ntoy-block 500 610 0\n@win all toy-block gone\n");
    assert!(!test.document.store_win(&moves("cut:L2")) && test.undo_steps() == 0);
    assert!(test.document.store_win(&moves("tap:L3@40 tap:L2@12")));
    assert!(
        test.text().contains("500 610 0 id=block-1\n")
            && test.last_line() == "@solution tap:block-1 tap:block-2"
    );
    let mut test = TestDocument::puzzle("toy-block 300 610 0 id=a\n@win all a gone\n@star time 5\n");
    assert!(test.document.store_win(&moves("tap:a@320")));
    assert_eq!(test.last_line(), "@solution tap:a@320");
}

#[test]
fn a_level_like_another_has_its_rules_and_one_of_each_thing_that_they_name() {
    let test = TestDocument::with(
        "@level rules=puzzle title=One max_moves=2\n@win all ball in basket\nball 1 2 0\nball 3 4 0\nwood-box 5 6 0\nbasket 7 8 0\n@solution tap:a\n",
    );
    let expected = "@level rules=puzzle max_moves=2\n@win all ball in basket\nball 1 2 0\nbasket 7 8 0\n";
    assert_eq!(test.document.blank_copy().to_text(), expected);
}

#[test]
fn a_level_like_another_keeps_as_many_as_its_goal_counts_and_the_tiles_that_it_lands_on() {
    let text =
        "@level rules=puzzle ground=none\n@win 2 ball touches ground\nball 1 2 0\nball 3 4 0\n@row 19 0 a\n";
    assert_eq!(TestDocument::with(&format!("{text}ball 5 6 0\n")).document.blank_copy().to_text(), text);
}

#[test]
fn a_move_that_names_a_line_follows_its_object_and_never_takes_a_neighbour() {
    let text = "wood-box 100 615 0\nwood-box 300 615 0 on_tap=remove\nwood-box 500 615 0 on_tap=remove\n@solution tap:L3\n";
    let mut test = TestDocument::puzzle(text);
    assert_eq!(test.click(100.0, 615.0).edit(Document::delete_selection).last_line(), "@solution tap:L2");
    assert_eq!(test.click(300.0, 615.0).edit(Document::delete_selection).last_line(), "@solution tap:L0");
    test.document.undo();
    test.assert_undoes_to(&format!("{PUZZLE}{text}"));
}

#[test]
fn a_switch_keeps_a_designers_id_unless_a_copy_would_answer_to_it_and_then_says_so() {
    let switched = |target: &str| {
        let mut test = TestDocument::with(&format!("button 300 628 0 id=push\n{target} 600 570 0 id=gate\n"));
        test.click(300.0, 628.0).drag_switch_to(600.0, 570.0);
        (test.last_line().rsplit(' ').next().unwrap().to_owned(), test.told().contains("is now gate-1"))
    };
    assert_eq!([switched("wood-box"), switched("gate")], [("gate".into(), false), ("gate-1".into(), true)]);
}

#[test]
fn a_renamed_prefab_stays_in_a_goal_that_it_shares_with_a_tag() {
    let mut test =
        TestDocument::puzzle("ball 100 600 0\nwood-box 300 615 0 tags=[ball]\n@win all ball gone\n");
    let ball = crate::document::DefinitionId {
        section: crate::runtime::prefab::Section::Prefabs,
        name: "ball".into(),
    };
    test.document.follow_rename(&ball, &"pumpkin".into());
    assert!(
        test.text().contains("pumpkin 100 600 0 tags=[ball]\n") && test.last_line() == "@win all ball gone"
    );
}

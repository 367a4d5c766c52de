use super::*;
use crate::analysis::{Cancellation, Stability};
use crate::runtime::syntax::Value;
use crate::testing::{HUT, game};

const HINGED: &str =
    "wood-plank 400 300 0 id=arm\nwood-post 600 300 0 id=post\n@joint hinge arm post 490 300\n";

fn is_stable(text: &str) -> bool {
    Stability::of(&mut game(text), &Cancellation::default()).is_stable()
}

#[test]
fn twenty_four_turns_of_fifteen_degrees_end_where_they_began() {
    let mut test = TestDocument::all_selected(HUT);
    let before: Vec<_> = test.document.selected().map(|placed| placed.pose).collect();
    for _ in 0..24 {
        test.edit(|document| document.turn_selection(document.pivot(), 15.0));
    }
    for (placed, before) in test.document.selected().zip(before) {
        assert!(placed.pose.position.distance(before.position) < 0.1 && placed.pose.rotation == 0.0);
    }
}

#[test]
fn a_flip_mirrors_places_turns_polygons_and_sprites_and_two_undo_each_other() {
    let text = "wood-box 100 100 30 polygon=[(0,0),(40,0),(0,40)]\npig 300 100 0\n";
    let mut test = TestDocument::all_selected(text);
    let flipped = test.edit(|document| document.flip_selection(Axis::X)).text();
    assert_eq!(flipped, "wood-box 302 100 -30 polygon=[(0,0),(-40,0),(0,40)]\npig 102 100 0 mirror=true\n");
    assert_eq!(test.edit(|document| document.flip_selection(Axis::X)).text(), text);
}

#[test]
fn aligning_and_distributing_move_groups_as_one() {
    let mut test = TestDocument::all_selected(
        "wood-box 100 100 0\nwood-box 160 200 0 group=g\nwood-box 160 150 0 group=g\nwood-plank 500 300 0\n",
    );
    test.edit(|document| document.align_selection(Axis::Y, Side::End));
    test.edit(|document| document.distribute_selection(Axis::X));
    assert_eq!(
        test.text(),
        "wood-box 100 285 0\nwood-box 267.5 285 0 group=g\nwood-box 267.5 235 0 group=g\nwood-plank 500 300 0\n"
    );
}

#[test]
fn dropped_objects_stack_from_the_ground_up() {
    let mut test = TestDocument::all_selected("pig 500 100 0\nwood-box 500 300 0\nwood-box 550 50 0\n");
    test.edit(Document::drop_selection);
    assert_eq!(test.text(), "pig 500 568 0\nwood-box 500 615 0\nwood-box 550 615 0\n");
}

#[test]
fn settling_makes_a_level_stand_in_one_step_and_leaves_what_stood() {
    let mut test = TestDocument::with(&format!("{HUT}glass-plank 500 100 20\n"));
    test.edit(|document| assert_eq!(document.settle().unwrap().lost, 0));
    assert!(test.text().starts_with(HUT) && is_stable(&test.text()));
    assert_eq!(test.undo_steps(), 1);
}

#[test]
fn repeats_make_rows_columns_and_pyramids_that_stand() {
    for (pattern, count, last) in [
        (Pattern::Row, 4, "wood-box 665 615 0"),
        (Pattern::Column, 4, "wood-box 500 450 0"),
        (Pattern::Pyramid, 10, "wood-box 582.5 465 0"),
    ] {
        let mut test = TestDocument::all_selected("wood-box 500 615 0\n");
        test.edit(|document| document.repeat_selection(Repeat { pattern, count: 4, gap: 5.0 }));
        assert_eq!((test.selected().len(), test.last_line().as_str()), (count, last));
        assert!(pattern == Pattern::Column || is_stable(&test.text()));
    }
}

#[test]
fn reordering_writes_z_and_moves_no_line() {
    let mut test = TestDocument::with("pig 100 100 0\nwood-box 110 100 0\nglass-box 120 100 0\n");
    test.click(80.0, 100.0);
    for (restack, z) in [
        (Restack::Backward, ""),
        (Restack::ToFront, " z=1"),
        (Restack::Forward, " z=1"),
        (Restack::ToBack, ""),
    ] {
        test.edit(|document| document.restack_selection(restack));
        assert_eq!(test.text(), format!("pig 100 100 0{z}\nwood-box 110 100 0\nglass-box 120 100 0\n"));
    }
}

#[test]
fn copies_get_fresh_ids_and_their_joints_follow() {
    let mut test = TestDocument::all_selected(HINGED);
    let (fragment, _) = Fragment::from_text(&Fragment::of_selection(&test.document).to_text());
    test.edit(|document| document.add(&fragment, point(0.0, 100.0)));
    let copies =
        "wood-plank 400 400 0 id=arm-2\nwood-post 600 400 0 id=post-2\n@joint hinge arm-2 post-2 490 400\n";
    assert_eq!(test.text(), format!("{HINGED}{copies}"));
}

#[test]
fn a_joint_goes_along_with_its_first_object_its_new_id_and_its_deletion() {
    let mut test = TestDocument::with(HINGED);
    test.click(400.0, 300.0).edit(|document| document.turn_selection(document.pivot(), 90.0));
    test.edit(|document| document.set_field("id", Some(&Value::text("boom"))));
    assert_eq!(test.last_line(), "@joint hinge boom post 400 390");
    assert_eq!(test.edit(Document::delete_selection).text(), "wood-post 600 300 0 id=post\n");
}

#[test]
fn edits_are_rounded_and_the_prefabs_own_value_is_no_override() {
    let mut test = TestDocument::all_selected("wood-box 1.23456 2 0 health=3\n");
    test.edit(|document| document.set_field("density", Some(&Value::Number(1.0 / 3.0))));
    test.edit(|document| document.set_field("health", Some(&Value::Number(8.0))));
    test.edit(|document| document.move_selection(point(0.0, 0.123)));
    assert_eq!(test.text(), "wood-box 1.23456 2.12 0 density=0.333333\n");
}

#[test]
fn new_objects_go_to_the_active_layer_which_can_be_renamed_and_removed() {
    let mut test = TestDocument::with("");
    test.edit(|document| document.active_layer = Some(document.add_layer()));
    test.pick_up("pig").click(100.0, 100.0);
    test.edit(|document| document.rename_layer(&"layer".into(), Some("Pigs")));
    assert_eq!(test.text(), "@layer pigs\npig 100 100 0 layer=pigs\n");
    let text = test.edit(|document| document.rename_layer(&"pigs".into(), Some("Far away"))).text();
    assert_eq!(text, "@layer \"far away\"\npig 100 100 0 layer=\"far away\"\n");
    assert_eq!(level(&text).layers().map(|(_, layer)| &*layer.name).collect::<Vec<_>>(), ["far away"]);
    test.edit(|document| document.rename_layer(&"far away".into(), None));
    assert_eq!(test.text(), "pig 100 100 0\n");
}

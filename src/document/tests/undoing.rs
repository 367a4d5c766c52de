use proptest::prelude::*;

use super::*;
use crate::runtime::level::Birds;
use crate::runtime::syntax::Value;
use crate::testing::seeded;

const UNTIDY: &str = "# Café\r\n@level  title=“Hut” # mine\r\nwood-post;880,0;590;0\r\n\twood-post 1040 590\r\nnonsense here\r\n\
    Wood-Plank  +960 530. 0 id=roof  odd=(1, 2)\r\n@joint hinge roof world 900 530\r\npig 960 618 0 group=g";

#[test]
fn undo_brings_back_a_deleted_selection_and_redo_leaves_no_dead_object_in_it() {
    let mut test = TestDocument::all_selected(&"wood-box 400 300 0\n".repeat(5000));
    test.edit(Document::delete_selection);
    assert_eq!((test.text().as_str(), test.undo_steps()), ("", 1));
    test.document.undo();
    assert_eq!((test.selected().len(), test.document.is_modified()), (5000, false));
    test.document.redo();
    assert!(test.selected().is_empty() && test.document.objects_at(point(400.0, 300.0), 1.0).is_empty());
}

#[test]
fn a_drag_that_ends_where_it_began_is_no_step() {
    let mut test = TestDocument::with("wood-box +400. 300\n");
    test.press(400.0, 300.0).move_to(500.0, 300.0).move_to(400.0, 300.0).release();
    assert_eq!((test.text().as_str(), test.document.is_modified()), ("wood-box +400. 300\n", false));
}

fn do_something(test: &mut TestDocument, (choice, x, y): (u8, f64, f64)) {
    let number = Value::Number(x);
    match choice {
        0 => test.click(x, y),
        1 => test.drag((x, y), (y + 400.0, x - 400.0)),
        2 => test.pick_up("glass-box").click(x, y),
        3 => test.press(x, y).move_to(y, x),
        4 => test.edit(Document::select_all),
        5 => test.edit(Document::undo),
        6 => test.edit(Document::redo),
        _ => test.edit(|document| match choice {
            7 => document.delete_selection(),
            8 => document.turn_selection(document.pivot(), x),
            9 => document.flip_selection(Axis::Y),
            10 => document.set_field("health", Some(&number)),
            11 => document.set_field("id", Some(&Value::text("a"))),
            12 => document.add(&Fragment::of_selection(document), point(x, 0.0)),
            13 => document.group_selection(),
            14 => document.drop_selection(),
            15 => document.restack_selection(Restack::ToBack),
            16 => document.set_setting("ground", Some(&number)),
            17 => document.set_setting("title", None),
            18 => document.set_birds(Birds::plain(x as usize % 5)),
            19 => document.active_layer = Some(document.add_layer()),
            _ => document.swap_prefab(&"big-pig".into()),
        }),
    };
    test.tool.cancel(&mut test.document);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn undoing_all_gives_the_original_bytes_and_redoing_all_the_edited_ones(
        actions in prop::collection::vec((0..21_u8, 850.0..1070.0, 500.0..650.0), 1..25),
    ) {
        let mut test = TestDocument::with(UNTIDY);
        for action in actions { do_something(&mut test, action); }
        let (edited, done) = (test.document.level().to_bytes(), test.document.history().done());
        let objects = |level: &crate::Level| level.objects().map(|(_, object)| object.clone()).collect::<Vec<_>>();
        prop_assert_eq!(objects(&crate::Level::parse(&edited).unwrap()), objects(test.document.level()));
        test.document.go_to_step(0);
        prop_assert_eq!(test.document.level().to_bytes(), UNTIDY.as_bytes());
        test.document.go_to_step(done);
        prop_assert_eq!(test.document.level().to_bytes(), edited);
    }
}

use proptest::prelude::*;

use super::*;
use crate::runtime::level::Birds;
use crate::runtime::syntax::Value;
use crate::testing::seeded;

const UNTIDY: &str = "# Café\r\n@level  title=“Hut” # mine\r\nwood-post;880,0;590;0\r\n\twood-post 1040 590\r\nnonsense here\r\n\
    Wood-Plank  +960 530. 0 id=roof  odd=(1, 2)\r\n@joint hinge roof world 900 530\r\npig 960 618 0 group=g";

#[test]
fn undo_brings_back_a_deleted_selection_and_redo_leaves_no_dead_object_in_it() {
    let mut editing = TestDocument::all_selected(&"wood-box 400 300 0\n".repeat(5000));
    editing.edit(Document::delete_selection);
    assert_eq!((editing.text().as_str(), editing.document.history().length()), ("", 1));
    editing.document.undo();
    assert_eq!((editing.selected().len(), editing.document.is_modified()), (5000, false));
    editing.document.redo();
    assert!(
        editing.selected().is_empty() && editing.document.objects_at(point(400.0, 300.0), 1.0).is_empty()
    );
}

#[test]
fn a_drag_that_ends_where_it_began_is_no_step() {
    let mut editing = TestDocument::with("wood-box +400. 300\n");
    editing.press(400.0, 300.0).move_to(500.0, 300.0).move_to(400.0, 300.0).release();
    assert_eq!((editing.text().as_str(), editing.document.is_modified()), ("wood-box +400. 300\n", false));
}

fn do_something(editing: &mut TestDocument, (choice, x, y): (u8, f64, f64)) {
    let number = Value::Number(x);
    match choice {
        0 => {
            editing.click(x, y);
        }
        1 => {
            editing.drag((x, y), (y + 400.0, x - 400.0));
        }
        2 => {
            editing.pick_up("glass-box").click(x, y);
        }
        3 => {
            editing.press(x, y).move_to(y, x);
        }
        4 => editing.document.select_all(),
        5 => editing.document.undo(),
        6 => editing.document.redo(),
        _ => editing.document.edit("Test", |document| match choice {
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
    }
    editing.tool.cancel(&mut editing.document);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn undoing_all_gives_the_original_bytes_and_redoing_all_the_edited_ones(
        actions in prop::collection::vec((0..21_u8, 850.0..1070.0, 500.0..650.0), 1..25),
    ) {
        let mut editing = TestDocument::with(UNTIDY);
        for action in actions { do_something(&mut editing, action); }
        let (edited, done) = (editing.document.level().to_bytes(), editing.document.history().done());
        let objects = |level: &crate::Level| level.objects().map(|(_, object)| object.clone()).collect::<Vec<_>>();
        prop_assert_eq!(objects(&crate::Level::parse(&edited).unwrap()), objects(editing.document.level()));
        editing.document.go_to_step(0);
        prop_assert_eq!(editing.document.level().to_bytes(), UNTIDY.as_bytes());
        editing.document.go_to_step(done);
        prop_assert_eq!(editing.document.level().to_bytes(), edited);
    }
}

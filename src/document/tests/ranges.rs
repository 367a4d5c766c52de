use super::*;
use crate::playback::Fingerprint;
use crate::runtime::level::{Owner, RuleSetName};
use crate::runtime::syntax::{Effect, Value};

fn let_vary(document: &mut Document, word: &str) {
    document.let_vary(&Owner::Objects(document.selection().iter().copied().collect()), word);
}

#[test]
fn a_range_gets_a_name_that_leaves_play_alone_and_its_end_is_dragged_in_one_step() {
    let mut test = TestDocument::all_selected("wood-post 500 590 0\nwood-box 700 615 0\n");
    let played = |test: &TestDocument| {
        Fingerprint::of(
            test.document.level(),
            test.document.catalog(),
            RuleSetName::Slingshot,
            Effect::Verdicts,
        )
    };
    let before = played(&test);
    test.edit(|document| let_vary(document, "x"));
    assert_eq!(
        test.text(),
        "wood-post 500 590 0 group=post-group\nwood-box 700 615 0 group=post-group\n@vary post-group x 400 600\n"
    );
    assert_eq!(played(&test), before);
    test.drag((400.0, 662.0), (333.0, 300.0));
    assert_eq!((test.last_line(), test.undo_steps()), ("@vary post-group x 333 600".into(), 2));
    assert_eq!(test.drag((333.0, 662.0), (650.0, 300.0)).last_line(), "@vary post-group x 650 650");
}

#[test]
fn a_height_is_dragged_from_the_foot_and_a_rotation_round_the_middle() {
    let mut test = TestDocument::all_selected("wood-post 500 590 0\n");
    assert_eq!(test.edit(|document| let_vary(document, "height")).last_line(), "@vary post height 60 140");
    assert_eq!(test.drag((532.0, 500.0), (560.0, 400.0)).last_line(), "@vary post height 60 240");

    let mut test = TestDocument::all_selected("chute 500 300 0 id=a\n@vary a rotation -90 0\n");
    assert_eq!(test.drag((644.0, 300.0), (700.0, 500.0)).last_line(), "@vary a rotation -90 45");
}

#[test]
fn a_range_follows_a_new_id_and_goes_with_what_it_names() {
    let text = "wood-post 500 590 0 id=a\n@vary a x 400 600\n@vary level birds 1 3\n";
    let mut test = TestDocument::all_selected(text);
    test.edit(|document| document.set_field("id", Some(&Value::text("b"))));
    assert_eq!(test.text(), text.replace("=a", "=b").replace(" a ", " b "));
    assert_eq!(test.edit(Document::delete_selection).text(), "@vary level birds 1 3\n");
    assert_eq!(test.document.remarks, ["Removed 1 range too. Undo brings everything back."]);
    test.document.go_to_step(0);
    assert_eq!(test.text(), text);
}

#[test]
fn a_range_allows_the_same_ways_once_another_object_is_its_first() {
    let mut test = TestDocument::all_selected(
        "wood-post 500 590 0 group=a\nwood-box 700 615 0 group=a\n@vary a x 400 520\n",
    );
    let first = *test.document.selection().first().unwrap();
    test.document.select([first]);
    assert_eq!(
        test.edit(Document::delete_selection).text(),
        "wood-box 700 615 0 group=a\n@vary a x 600 720\n"
    );
}

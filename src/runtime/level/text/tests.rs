use std::sync::Arc;

use proptest::prelude::*;

use crate::runtime::geometry::{Pose, point};
use crate::runtime::level::{Birds, Content, Level, Object};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::Value;
use crate::testing::{HUT, level, seeded};

pub(super) fn meaning(level: &Level) -> Vec<Content> {
    level
        .statements()
        .map(|(_, s)| s.content().clone())
        .filter(|content| *content != Content::Comment)
        .collect()
}

fn messages(text: &str) -> Vec<String> {
    level(text).problems(&Catalog::built_in()).iter().map(ToString::to_string).collect()
}

fn edited(text: &str, index: usize, edit: impl FnOnce(&mut Object)) -> Level {
    let mut level = level(text);
    let (id, mut object) = level.objects().nth(index).map(|(id, object)| (id, object.clone())).unwrap();
    edit(&mut object);
    let statement = level.statement(id).unwrap().rewritten(Content::Object(object));
    level.swap(id, Some(Arc::new(statement)));
    level
}

fn add(level: &mut Level, content: Content) {
    level.swap(level.free_slot_for(&content), Some(Arc::new(level.compose(content))));
}

#[test]
fn untidy_lines_read_as_the_clean_one() {
    let clean = meaning(&level("wood-post 880.5 590 -45 size=(300,20.5) id=a"));
    for untidy in [
        "\t WOOD-Post\u{A0}880.5   +590. −45° SIZE = ( 300 , 20.5 ) id= a  # note",
        "wood-post,880.5,5.9e2,-45,size=(300,20.5),id=a,,",
        "wood-post, 880.5, 590, -45 °, size=(300,20.5), id=“a”",
        "wood-post;880,5;590;-45;size=(300;20,5);id=a;",
        "wood-post 880,5 590 -45 size=(300,20.5) id=a",
        "wood-post\t880,5\t590\t-45\tsize=(300,20.5)\tid=a",
        "\"wood-post\",\"880,5\",590,-45,\"size=(300,20.5)\",\"id=\"\"a\"\"\",\"# a, b\"",
        "sep=;\nPrefab;X (px);Y (px);Rotation\n;;;\nwood-post;880.5;590;-45;size=(300,20.5);id=a",
    ] {
        assert_eq!(meaning(&level(untidy)), clean, "{untidy}");
    }
}

#[test]
fn every_encoding_and_line_ending_reads_alike_and_saves_the_same_bytes() {
    let text = format!("# Café\n{HUT}");
    let utf16 = |mark: &str, order: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}").encode_utf16().flat_map(order).collect()
    };
    let files: [Vec<u8>; 8] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        format!("\u{FEFF}{text}").into(),
        utf16("\u{FEFF}", u16::to_le_bytes),
        utf16("\u{FEFF}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        [b"# Caf\xE9\n", text.as_bytes()].concat(),
    ];
    for bytes in files {
        let read = Level::parse(&bytes).unwrap();
        assert_eq!(meaning(&read), meaning(&level(HUT)));
        assert!(read.to_text().starts_with("# Café"));
        assert_eq!(read.to_bytes(), bytes);
    }
}

#[test]
fn messages_give_the_place_the_cause_and_the_mend() {
    for (line, message) in [
        ("wood-psot 1 2", "1:1: no prefab named `wood-psot`; did you mean `wood-post`?"),
        (
            "pig 880,5 590",
            "1:5: this line has two readings, since a comma may be decimal; write `pig 880.5 590 0` or `pig 880 5 590`",
        ),
        ("pig 1,040 590 0", "1:5: `1,040` has two readings; write `1040` or `1.040`"),
        ("pig,,590,0", "1:6: the cell before this one is empty; it needs a number"),
        (
            "My first hut",
            "1:1: expected `PREFAB X Y [ROTATION]`; if this is a title or a comment, write `# My first hut`",
        ),
        ("pig 1 nan", "1:7: Y must be a number within the limits -1000000 to 1000000, not `nan`"),
        (
            "pig 1 2 0 health=0",
            "1:11: `health` must be a number within the limits 0.000001 to 1000000000000, or `none`, not `0`",
        ),
        ("pig 1 2 0 health= points=3", "1:11: `health` has no value after its `=`"),
        (
            "pig 1 2 0 helth=3",
            "1:11: warning: unknown key `helth` is kept but has no effect; did you mean `health`?",
        ),
        ("pig 1 2 0 size=(9,9) radius=3", "1:22: `size` and `radius` are two shapes; keep one"),
        ("pig 1 2 0 polygon=[(0,0),(9,9),(18,18)]", "1:11: `polygon` encloses no area"),
        (
            "pig 1 2 0 sprite=../secret.png",
            "1:11: `sprite` must be the name of a file inside assets/, not `\"../secret.png\"`",
        ),
        ("pig 1 2 0 id=a\npig 1 2 0 id=A", "2:11: the id `a` is already used on line 1"),
        ("birds bird hevy", "1:12: no prefab named `hevy`; did you mean `heavy`?"),
        (
            "birds 1001",
            "1:7: the count of birds must be a whole number within the limits 0 to 1000, not `1001`",
        ),
        (
            "@levle title=x",
            "1:1: warning: unknown statement `@levle` is kept but has no effect; did you mean `@level`?",
        ),
        ("@level gravity=500", "1:8: `gravity` must be `(X,Y)`, not `500`"),
        ("\u{1B}[2J 1 2", "1:2: this `[` is never closed by `]`"),
    ] {
        assert_eq!(messages(line), [message], "{line}");
    }
    assert!(
        messages("pig 1 2 0 id=a\n@joint weld a a").iter().any(|m| m.contains("cannot join `a` to itself"))
    );
    assert!(messages("@joint hinge gone world 1 2").iter().any(|m| m == "1:14: no object has the id `gone`"));
}

#[test]
fn limits_and_newer_formats_are_refused_by_name() {
    let refusal = |bytes: &[u8]| Level::parse(bytes).unwrap_err().to_string();
    assert!(refusal(b"@format 2\n").contains("upgrade Topple"));
    assert!(refusal(&vec![b'\n'; 64 * 1024 * 1024 + 1]).contains("64 MiB"));
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("not a text file"));
    assert!(messages(&"x".repeat(300_000))[0].contains("256 KiB"));
    assert!(messages(&format!("pig 1 2 0 polygon=[{}]", "(1,2),".repeat(4097)))[0].contains("4,096"));
    let many = messages(&"nothing 1 2\n".repeat(250));
    assert_eq!((many.len(), many[100].as_str()), (101, "and 150 more problems, 150 of them errors"));
}

#[test]
fn an_edit_changes_only_its_own_words_and_keeps_the_columns() {
    let moved = edited(HUT, 0, |post| post.pose.position.x = 1000.0);
    assert_eq!(moved.to_text(), HUT.replace("wood-post    880", "wood-post   1000"));

    let stone = edited("pig;1,50;+2 ; Health = 3. ; z=1 # mine\r\n", 0, |pig| {
        pig.overrides.set("health", Value::Number(20.0));
        pig.overrides.remove("z");
        pig.overrides.set("material", Value::text("stone"));
    });
    assert_eq!(stone.to_text(), "pig;1,50;+2;0 ; Health = 20;material=stone # mine\r\n");
}

#[test]
fn new_lines_line_up_and_settings_go_to_the_top() {
    let mut level = level(HUT.trim_end());
    add(&mut level, Content::Object(Object::new("stone-box".into(), Pose::at(point(75.0, 615.0)))));
    add(&mut level, Content::Settings([("title".into(), Value::text("A hut"))].into_iter().collect()));
    let expected = HUT.replace("birds 3", "@level title=\"A hut\"\nbirds 3") + "stone-box     75 615 0\n";
    assert_eq!(level.to_text(), expected);
}

#[test]
fn birds_are_a_count_or_a_list() {
    assert_eq!(level("").birds(), Birds::plain(3));
    assert_eq!(level("Birds 5").birds(), Birds::plain(5));
    assert_eq!(level("birds bird, Heavy").birds(), Birds(vec!["bird".into(), "heavy".into()]));
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_bytes_that_open_save_the_same(bytes in prop::collection::vec(1..=255_u8, 0..200)) {
        prop_assume!(!bytes.starts_with(&[0xFF, 0xFE]) && !bytes.starts_with(&[0xFE, 0xFF]));
        prop_assert_eq!(Level::parse(&bytes).unwrap().to_bytes(), bytes);
    }

    #[test]
    fn near_misses_are_checked_and_saved_without_loss(
        text in "((pig|birds|@level|@joint|@solution|hinge|size|id|°|é|1|2,5|none|[ ,;=#:\"“'()\\[\\]\t\r\n]) ?){0,30}",
    ) {
        let level = level(&text);
        level.problems(&Catalog::built_in());
        prop_assert_eq!(level.to_text(), text);
    }
}

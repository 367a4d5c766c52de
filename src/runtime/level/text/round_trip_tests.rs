//! Whatever is written reads back, for every statement.

use proptest::prelude::*;

use super::content_of;
use super::tests::meaning;
use crate::runtime::geometry::{Point, Pose, point};
use crate::runtime::level::{
    Birds, Cell, Condition, Content, Count, Joint, JointKind, Layer, Level, Move, Object, Predicate, Row,
    Rule, RuleKind, Shot, SwitchAction, Test, Tile, Verb,
};
use crate::runtime::prefab::slug;
use crate::runtime::syntax::{Choice as _, Name, Properties, lowercase_name};
use crate::testing::{any_value, awkward_text, level, seeded};

/// Of a layer, or an id.
fn any_name() -> impl Strategy<Value = Name> {
    awkward_text().prop_map(|text| lowercase_name(&text))
}

/// A prefab or a key: one that Topple makes, or one in quotes that a file may have had.
fn any_field() -> impl Strategy<Value = Name> {
    let typed = "[a-c][a-c1 #=,;\"(\\\\]{0,4}['”]?";
    prop_oneof![4 => awkward_text().prop_map(|text| slug(&text, "x")), 1 => typed.prop_map(Name::from)]
}

fn any_keys() -> impl Strategy<Value = Properties> {
    prop::collection::btree_map(any_field(), any_value(), 0..3).prop_map(|keys| keys.into_iter().collect())
}

fn any_point() -> impl Strategy<Value = Point> {
    let coordinate = || prop_oneof![-1e6..1e6, (0..2000).prop_map(f64::from)];
    (coordinate(), coordinate()).prop_map(|(x, y)| point(x, y))
}

fn any_row() -> impl Strategy<Value = Row> {
    let tile = (prop_oneof![0..26_u16, 0..4096_u16], any::<[bool; 3]>())
        .prop_map(|(index, [is_turned, flip_x, flip_y])| Tile { index, is_turned, flip_x, flip_y });
    let tiles = prop::collection::btree_map(prop_oneof![0..9, -Cell::REACH..=Cell::REACH], tile, 1..8);
    (prop::option::of(any_name()), -Cell::REACH..=Cell::REACH, tiles).prop_map(|(layer, y, tiles)| {
        Row::of(layer.as_ref(), tiles.into_iter().map(|(x, tile)| (Cell { x, y }, tile))).unwrap()
    })
}

fn any_move() -> impl Strategy<Value = Move> {
    let parts =
        ("L[0-9]{1,3}|[a-zé0-9_.-]{1,4}(/[1-9])?", 0..3, any_point(), prop::option::of(-360.0..360.0));
    (parts, prop::option::of(0..=216_000_u32)).prop_map(|((target, verb, at, turn), wait)| {
        match verb {
            0 => Move::place(&target, at.into(), turn),
            1 => Move::tap(&target),
            _ => Move::cut(&target),
        }
        .with_wait(wait)
    })
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let count = prop_oneof![
        Just(Count::All),
        Just(Count::Any),
        Just(Count::No),
        (1..99_u32).prop_map(Count::AtLeast)
    ];
    let predicate = prop_oneof![
        prop::sample::select(vec![Predicate::Gone, Predicate::Destroyed, Predicate::Out, Predicate::Tapped]),
        any_name().prop_map(Predicate::Touches),
        any_name().prop_map(Predicate::In),
    ];
    let test = prop_oneof![
        3 => (count, any_name(), predicate).prop_map(|(count, name, predicate)| Test::Things { count, name, predicate }),
        1 => (0..9000_u32).prop_map(|score| Test::Score(score.into())),
        1 => (0.0..3600.0).prop_map(Test::Time),
        1 => (0..99_u32).prop_map(Test::Moves),
    ];
    let kind = prop_oneof![
        prop::sample::select(vec![RuleKind::Win, RuleKind::Lose, RuleKind::Star]),
        (prop::sample::select(Verb::ALL), any_name())
            .prop_map(|(verb, name)| RuleKind::When(SwitchAction::Do(verb, name))),
        awkward_text().prop_map(|text| RuleKind::When(SwitchAction::Say(text.into()))),
    ];
    (kind, any::<bool>(), test, any_keys()).prop_map(|(kind, is_negated, test, properties)| Rule {
        kind,
        condition: Condition { is_negated, test },
        properties,
    })
}

fn any_statement() -> impl Strategy<Value = Content> {
    let object = (any_field(), any_point(), -360.0..360.0, any_keys())
        .prop_map(|(prefab, at, turn, overrides)| Object { prefab, pose: Pose::new(at, turn), overrides });
    let layer = || (any_name(), any_keys()).prop_map(|(name, properties)| Layer { name, properties });
    let joint = (prop::sample::select(JointKind::ALL), [any_name(), any_name()], any_point(), any_keys())
        .prop_map(|(kind, ends, at, properties)| Joint {
            kind,
            ends,
            pivot: kind.has_pivot().then_some(at),
            properties,
        });
    let steps = || prop::option::of(0..=216_000_u32);
    let shot = (-360.0..360.0, 0.0..=1.0, steps(), steps()).prop_map(|(angle, power, wait, tap)| Shot {
        angle,
        power,
        wait,
        tap,
    });
    prop_oneof![
        object.prop_map(Content::Object),
        prop::collection::vec(any_field(), 0..4).prop_map(|names| Content::Birds(Birds(names))),
        (0..1000_usize).prop_map(|count| Content::Birds(Birds::plain(count))),
        any_keys().prop_map(Content::Settings),
        joint.prop_map(|joint| Content::Joint(Box::new(joint))),
        prop::collection::vec(prop_oneof![shot.prop_map(Move::Shoot), any_move()], 0..4)
            .prop_map(|moves| Content::Solution(moves.into_iter().collect())),
        any_rule().prop_map(|rule| Content::Rule(Box::new(rule))),
        layer().prop_map(Content::Layer),
        layer().prop_map(Content::Tiles),
        any_row().prop_map(Content::Row),
    ]
}

/// Lines whose spacing and encoding an edit tries to keep.
const OLD_LINES: &[&[u8]] = &[
    b"pig 1 2",
    b"pig    1  2 3 a=1",
    b"pig;1,5;2;;b = (1;2);",
    b"\"pig\",\"1,5\",2",
    b"pig 1 2 label=caf\xE9",
    b"@layer \"far away\"   locked=true",
    b"@tiles,\"far away\",\"z=1\"",
    b"@joint\tweld\t\"a b\"",
    b"@row 1 2 \"3a\" layer=b",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_is_written_reads_back(
        old in prop::sample::select(OLD_LINES),
        comment in awkward_text(),
        changed in any_statement(),
        added in any_statement(),
    ) {
        prop_assert_eq!(&content_of(&added.plain_line()), &added);
        let comment = format!("# {}", comment.replace(['\n', '\r', '\0'], " "));
        let comment = if old.is_ascii() { comment.as_str() } else { "#" };
        let mut written = Level::parse(&[old, b" ", comment.as_bytes()].concat()).unwrap();
        let first = written.statements().next().map(|(id, _)| id);
        written.put(first, changed.clone());
        written.put(None, added.clone());
        let read = Level::parse(&written.to_bytes()).unwrap();
        let found = meaning(&read);
        prop_assert!(found == [changed.clone(), added.clone()] || found == [added, changed], "{}", read.to_text());
        prop_assert!(read.to_text().contains(comment));
    }
}

#[test]
fn a_name_in_quotes_is_one_name_and_a_spreadsheets_cell_is_still_its_fields() {
    for (line, plain) in [
        (r#"@layer "Far away" locked=true"#, r#"@layer "far away" locked=true"#),
        (r#"@layer "007""#, r#"@layer "007""#),
        (r#"@joint weld "door 1" world"#, r#"@joint weld "door 1" world"#),
        (r#""@tiles","far away","z=1""#, r#"@tiles "far away" z=1"#),
        (r#"@layer,"roof locked=true""#, "@layer roof locked=true"),
        (r#"@joint weld "door world" break=5"#, "@joint weld door world break=5"),
        (r#"birds "bird heavy""#, "birds bird heavy"),
        (r#""@joint hinge a b 1 2""#, "@joint hinge a b 1 2"),
        ("@row 1 2 0a", "@row 1 2 0."),
    ] {
        assert_eq!(meaning(&level(line))[0].plain_line(), plain);
    }
}

#[test]
fn text_of_zeros_or_like_another_encoding_reads_back() {
    for title in ["\0\0\0\0", "Ã©"] {
        let mut written = Level::parse(b"pig 1 2 label=caf\xE9").unwrap();
        written.set_setting("title", title).unwrap();
        assert_eq!(&*Level::parse(&written.to_bytes()).unwrap().settings().title, title);
    }
}

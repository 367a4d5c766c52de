use super::*;
use crate::runtime::level::Placement;
use crate::runtime::prefab::Catalog;
use crate::testing::{catalog, level};

/// The lines that change when the last range of `text` is set to `value`.
fn changed_in(catalog: &Catalog, text: &str, value: f64) -> Vec<String> {
    let level = level(text);
    assert_eq!(level.check(catalog), []);
    let (_, variable) =
        Variable::all(&Contacts::new(&level, catalog, &Placement::new(&level, catalog))).pop().unwrap();
    let after = variable.level_at(&level, catalog, value).to_text();
    after.lines().filter(|line| !text.lines().any(|old| old == *line)).map(str::to_owned).collect()
}

fn changed(text: &str, value: f64) -> Vec<String> {
    changed_in(&Catalog::built_in(), text, value)
}

const SHELF: &str = "ledge 500 400 0 id=shelf size=(200,20)\nwood-box 450 365 0\npig 450 318 0\nfrog 560 354 0\n\
    ledge 610 520 0 size=(20,240)\nwood-box 800 615 0\n";

#[test]
fn what_rests_on_an_object_comes_along_and_what_only_stands_beside_it_stays() {
    assert_eq!(
        changed(&format!("{SHELF}@vary shelf x 300 600"), 400.0),
        ["ledge 400 400 0 id=shelf size=(200,20)", "wood-box 350 365 0", "pig 350 318 0", "frog 460 354 0"]
    );
    assert_eq!(changed(&format!("{SHELF}@vary pig y 100 318"), 300.0), ["pig 450 300 0"]);
}

#[test]
fn the_range_is_that_of_the_first_and_what_is_joined_comes_along_with_its_pivot() {
    let text = "peg 100 100 0 tags=[pin]\npeg 300 100 0 tags=[pin] id=b\nwood-plank 380 100 0 id=arm\n\
        @joint hinge arm b 300 100\n@vary pin y 50 200";
    assert_eq!(
        changed(text, 150.0),
        [
            "peg 100 150 0 tags=[pin]",
            "peg 300 150 0 tags=[pin] id=b",
            "wood-plank 380 150 0 id=arm",
            "@joint hinge arm b 300 150"
        ]
    );
}

#[test]
fn a_group_turns_as_one_and_other_objects_each_about_their_own_middle() {
    let text = "chute 100 100 0 group=all/rig\nchute 400 100 10 group=all/rig\n";
    assert_eq!(
        changed(&format!("{text}@vary rig rotation 0 90"), 90.0)[1],
        "chute 100 400 100 group=all/rig"
    );
    assert_eq!(
        changed(&format!("{text}@vary chute rotation 0 90"), 90.0)[1],
        "chute 400 100 100 group=all/rig"
    );
}

#[test]
fn what_grows_keeps_its_foot_and_lifts_its_load_once() {
    let tower = "wood-post 900 590 0\nwood-post 1000 590 0\nwood-plank 950 530 0\nwood-post 950 470 0\npig 950 398 0\n";
    assert_eq!(
        changed(&format!("{tower}@vary wood-post height 60 140"), 140.0),
        [
            "wood-post 900 570 0 size=(20,140)",
            "wood-post 1000 570 0 size=(20,140)",
            "wood-plank 950 490 0",
            "wood-post 950 410 0 size=(20,140)",
            "pig 950 318 0"
        ]
    );
    assert_eq!(
        changed(&format!("{SHELF}@vary shelf width 100 300"), 300.0),
        ["ledge 500 400 0 id=shelf size=(300,20)"]
    );
    assert_eq!(changed("pig 500 618 0\n@vary pig radius 10 40", 40.0), ["pig 500 600 0 radius=40"]);
}

#[test]
fn any_single_number_of_an_object_a_joint_or_the_level_can_vary() {
    let text = "@level title=Mine\nbirds bird heavy\nbreeze 300 300 0\npig 500 200 0 id=a # mine\n@joint rope a world id=rope\n";
    for (range, value, line) in [
        ("a health 1 9", 2.5, "pig 500 200 0 id=a health=2.5 # mine"),
        ("breeze wind.x 0 90", 50.0, "breeze 300 300 0 wind=(50,-900)"),
        ("rope length 10 90", 50.0, "@joint rope a world id=rope length=50"),
        ("level birds 1 4", 3.0, "birds bird heavy heavy"),
        ("level time_limit 5 20", 8.0, "@level title=Mine time_limit=8"),
        ("level gravity.y 100 900", 300.0, "@level title=Mine gravity=(0,300)"),
    ] {
        assert_eq!(changed(&format!("{text}@vary {range}"), value), [line]);
    }
}

#[test]
fn a_projects_own_field_keeps_its_meaning_in_a_range() {
    let own = catalog(r#"(fields: {"width": (holds: "number", default: 0)})"#);
    assert_eq!(changed_in(&own, "pig 500 618 0\n@vary pig width 1 9", 3.0), ["pig 500 618 0 width=3"]);
}

use super::*;
use crate::runtime::prefab::Catalog;
use crate::testing::level;

const PIG: &str = "pig 1200 618 0\n";

fn review(text: &str) -> Review {
    let (level, catalog) = (level(text), Catalog::built_in());
    Review::of(&level, &catalog, level.check(&catalog), &Cancellation::default())
}

#[test]
fn each_kind_of_problem_is_found_and_nothing_else() {
    for (text, expected) in [
        ("", &[][..]),
        ("wood-box 600 615 0 body=static\nwood-box 646 615 0", &["overlap"]),
        ("wood-box 600 615 0 body=static\nwood-box 640 630 0 body=static", &[]),
        ("wood-box 600 618 0", &["underground"]),
        ("wood-box 1500 615 0", &["out-of-bounds"]),
        ("stone-post 600 90 0 body=static\nglass-plank 660 30 0", &["breaks"]),
        ("wood-box 600 560 0", &["floating"]),
        ("wood-box 600 560 0 moves=true", &[]),
        (
            &(0..9).map(|index| format!("wood-box {} 613 0\n", 400 + 60 * index)).collect::<String>(),
            &["floating"],
        ),
        ("wheel 600 300 0 id=a moves=true\n@joint hinge a world 600 300 motor=5000", &["too-fast"]),
        ("wood-box 600 560 0 id=a\n@joint weld a world", &[]),
        ("wood-post 600 590 0 body=static\nwood-plank 660 530 0", &["falls"]),
        ("stone-post 250 590 0", &["blocked-slingshot"]),
        ("pig 600 300 0 health=none body=static", &["indestructible-pig"]),
        ("pig 600 618 0 health=none", &[]),
        ("birds 0", &["no-birds"]),
        ("@level sling_pull=500", &["long-pull"]),
        ("@solution 90:0.3", &["stale-solution"]),
    ] {
        let codes: Vec<_> = review(&format!("{PIG}{text}"))
            .diagnostics
            .iter()
            .map(|diagnostic| diagnostic.problem.code())
            .collect();
        assert_eq!(codes, expected, "{text}");
    }
    assert_eq!(review("").diagnostics[0].problem.code(), "no-pigs");
    let drop = review("pig 600 100 0").diagnostics;
    assert!(drop[0].problem.code() == "wins-itself" && drop[1].ghosts[0].1.position.y > 600.0);
}

#[test]
fn a_chase_warns_of_what_is_solid_where_the_bug_starts() {
    let codes = |extra: &str| {
        let diagnostics = review(&(include_str!("../../templates/chase.txt").to_owned() + extra)).diagnostics;
        diagnostics
            .iter()
            .map(|diagnostic| diagnostic.problem.code())
            .filter(|code| *code != "overlap")
            .collect::<Vec<_>>()
    };
    assert_eq!(codes("hedge 640 360 0\n"), ["blocked-start"]);
    assert_eq!(codes("berry 640 360 0\n"), [""; 0]);
}

#[test]
fn a_level_that_wins_itself_late_is_found_out() {
    let text = "belt 900 500 0 size=(400,22) belt=10\npig 800 467 0 moves=true upright=true\nhazard 1200 600 0 size=(200,80)\n";
    assert!(
        review(text).diagnostics[0]
            .problem
            .message
            .starts_with("the level wins itself with no shot, after 3")
    );
}

#[test]
fn a_stack_past_what_is_sure_to_hold_gets_a_warning_with_its_ratio() {
    let warnings = |objects: &str| {
        let diagnostics = review(&format!("{PIG}wood-box 640 630 0 size=(20,20)\n{objects}")).diagnostics;
        let problems = diagnostics.into_iter().map(|diagnostic| diagnostic.problem);
        problems
            .filter(|problem| problem.code() == "mass-ratio")
            .map(|problem| problem.message)
            .collect::<Vec<_>>()
    };
    let block =
        |x: u32, y: u32, density: u32| format!("stone-box {x} {y} 0 size=(200,200) density={density}\n");
    assert!(warnings(&block(640, 520, 50))[0].contains("on line 3 at a mass ratio of 5000 to 1"));
    assert_eq!(warnings(&format!("wood-box 640 595 0\n{}", block(640, 470, 20))).len(), 1);
    assert!(warnings(&block(640, 520, 10)).is_empty() && warnings(&block(750, 540, 50)).is_empty());
}

#[test]
fn the_warning_of_a_mass_ratio_counts_the_whole_pile_and_all_that_share_it() {
    let warnings = |boxes: &[i32], slabs: i32, [width, height]: [i32; 2]| {
        let boxes = boxes.iter().map(|x| format!("wood-box {x} 630 0 size=(20,20)\n"));
        let heights = (0..slabs).map(|index| 620 - height / 2 - height * index);
        let pile = heights.map(|y| format!("wood-box 640 {y} 0 size=({width},{height})\n"));
        let diagnostics = review(&format!("{PIG}{}", boxes.chain(pile).collect::<String>())).diagnostics;
        let problems = diagnostics.into_iter().map(|diagnostic| diagnostic.problem);
        problems
            .filter(|problem| problem.code() == "mass-ratio")
            .map(|problem| problem.message)
            .collect::<Vec<_>>()
    };
    assert!(warnings(&[640], 22, [480, 40])[0].contains("and the pile on it at a mass ratio of 1056 to 1"));
    assert!(warnings(&[640], 6, [480, 40]).is_empty() && warnings(&[540, 740], 22, [480, 40]).is_empty());
    let tower = warnings(&[640], 120, [40, 10]);
    assert!(tower.len() == 1 && tower[0].contains("120 to 1, and may give way; up to 100 to 1"), "{tower:?}");
}

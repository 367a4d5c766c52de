use super::*;
use crate::runtime::geometry::polygon::signed_area;

fn placed(level: &str, prefab: &str, x: f64, y: f64) -> String {
    TestDocument::with(level).pick_up(prefab).click(x, y).last_line()
}

#[test]
fn a_piece_rests_flush_on_the_ground_from_above_or_below() {
    assert_eq!(placed("", "wood-post", 880.3, 583.0), "wood-post 880 590 0");
    assert_eq!(placed("", "pig", 880.0, 630.0), "pig 880 618 0");
}

#[test]
fn a_plank_lands_on_two_posts_with_its_ends_in_line() {
    let mut test = TestDocument::with("wood-post 880 590 0\nwood-post 1040 590 0\n");
    test.pick_up("wood-plank").move_to(963.0, 524.0);
    let count = |is: fn(&Guide) -> bool| test.tool.guides().iter().filter(|guide| is(guide)).count();
    assert_eq!((count(|g| matches!(g, Guide::Touch(_))), count(|g| matches!(g, Guide::Aligned(_)))), (2, 1));
    assert_eq!(test.click(963.0, 524.0).last_line(), "wood-plank 960 530 0");
}

#[test]
fn a_box_goes_into_the_corner_of_ground_and_wall() {
    assert_eq!(placed("stone-post 500 590 0\n", "wood-box", 541.0, 609.0), "wood-box 535 615 0");
}

#[test]
fn turned_faces_and_circles_are_met_exactly() {
    for (level, prefab, x, y) in [
        ("stone-plank 500 400 30\n", "pig", 530.0, 374.0),
        ("stone-plank 500 400 30\n", "wood-box", 500.0, 342.0),
        ("big-pig 500 400 0\n", "pig", 540.0, 360.0),
    ] {
        let mut test = TestDocument::with(level);
        test.pick_up(prefab).click(x, y);
        let parts: Vec<_> = test.document.placement().all().flat_map(|placed| placed.parts()).collect();
        assert!(parts[0].separation(&parts[1]).gap.abs() < 0.01, "{}", test.text());
    }
}

#[test]
fn equal_gaps_are_found_between_neighbours_and_beyond_them() {
    let posts = "wood-post 500 590 0\nwood-post 663 590 0\n";
    assert_eq!(placed(posts, "wood-post", 822.0, 588.0), "wood-post 826 590 0");
    assert_eq!(placed(posts, "pig", 578.0, 615.0), "pig 581.5 618 0");
}

#[test]
fn ctrl_inverts_snapping_and_an_overlap_shows() {
    let mut test = TestDocument::with("wood-box 500 300 0\n");
    test.pointer.command = true;
    test.pick_up("wood-box").move_to(546.0, 303.0);
    assert!(matches!(test.tool.guides(), [Guide::Overlap(area)] if signed_area(area) == 4.0 * 47.0));
    test.pointer.snap = SnapOptions { faces: false, guides: false, grid: false };
    assert_eq!(test.click(546.0, 303.0).last_line(), "wood-box 550 300 0");
}

#[test]
fn the_grid_takes_an_objects_edges() {
    let mut test = TestDocument::with("");
    test.pointer.snap.grid = true;
    assert_eq!(test.pick_up("wood-box").click(503.0, 298.0).last_line(), "wood-box 505 295 0");
}

#[test]
fn a_resized_edge_snaps_to_a_neighbours() {
    let mut test = TestDocument::with("wood-post 700 590 0\nwood-plank 500 530 0\n");
    test.click(500.0, 530.0).drag((590.0, 530.0), (708.0, 533.0));
    assert_eq!(test.last_line(), "wood-plank 560 530 0 size=(300,20)");
}

#[test]
fn a_plank_never_snaps_to_just_miss_its_post() {
    let bay = "wood-post 1073 590 0\nwood-post 1247 590 0\nwood-plank 989 530 0\n";
    for (x, y) in [(1173.0, 526.0), (1173.0, 534.0), (1171.0, 536.0)] {
        assert_eq!(placed(bay, "wood-plank", x, y), "wood-plank 1169 530 0");
    }
}

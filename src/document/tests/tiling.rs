use super::*;
use crate::testing::game;

impl TestDocument {
    fn brush(&mut self, mode: BrushMode, index: u16) -> &mut Self {
        self.tool.start_tiling(&mut self.document, mode);
        self.tool.brush_mut().unwrap().tile.index = index;
        self
    }
}

#[test]
fn a_fast_stroke_leaves_no_gaps_and_is_one_undo_step() {
    let mut test = TestDocument::with("pig 900 618 0\n");
    test.brush(BrushMode::Paint, 1).drag((40.0, 100.0), (300.0, 100.0));
    assert_eq!(test.text(), "pig 900 618 0\n@row 3 1 9b\n");
    test.document.undo();
    assert_eq!(test.text(), "pig 900 618 0\n");
}

#[test]
fn new_rows_go_in_order_and_others_keep_their_text() {
    let mut test = TestDocument::with("@row 2 0 AAA # roof\n@row 5 0 3a # floor");
    test.brush(BrushMode::Rectangle, 6).drag((70.0, 140.0), (40.0, 100.0));
    assert_eq!(test.text(), "@row 2 0 AAA # roof\n@row 3 1 2g\n@row 4 1 2g\n@row 5 0 3a # floor");
    test.document.undo();
    assert_eq!(test.text(), "@row 2 0 AAA # roof\n@row 5 0 3a # floor");
}

#[test]
fn fill_stops_at_other_tiles_and_erasing_the_last_tile_removes_its_line() {
    let mut test = TestDocument::with("@row 0 0 4a\n@row 1 0 a2.a\n@row 2 0 4a\n");
    test.brush(BrushMode::Fill, 7).click(40.0, 40.0);
    assert_eq!(test.text(), "@row 0 0 4a\n@row 1 0 a2ha\n@row 2 0 4a\n");
    test.pointer.shift = true;
    test.brush(BrushMode::Erase, 0).drag((-50.0, 40.0), (500.0, 500.0));
    assert_eq!(test.text(), "@row 0 0 4a\n");
}

#[test]
fn alt_click_picks_a_tile_to_flip_and_escape_gives_up_a_stroke() {
    let mut test = TestDocument::with("@row 0 0 c^\n");
    test.pointer.alt = true;
    test.brush(BrushMode::Paint, 0).click(5.0, 5.0);
    test.tool.brush_mut().unwrap().flip(&mut test.document, Axis::X);
    test.pointer.alt = false;
    test.click(40.0, 5.0).press(100.0, 5.0).move_to(100.0, 200.0);
    test.tool.cancel(&mut test.document);
    assert_eq!(test.release().text(), "@row 0 0 c^c<^\n");
    assert!(test.tool.brush().is_some());
}

#[test]
fn a_rectangle_past_the_limit_is_refused_whole() {
    let mut test = TestDocument::with("");
    test.brush(BrushMode::Rectangle, 0).drag((-9e5, -9e5), (9e5, 9e5));
    assert_eq!(test.text(), "");
    assert_eq!(test.readout(), "A level holds at most 250,000 tiles");
}

#[test]
fn objects_snap_and_drop_onto_tiles() {
    let mut test = TestDocument::all_selected("@row 10 0 20b\nwood-box 100 0 0\n");
    assert_eq!(test.edit(Document::drop_selection).last_line(), "wood-box 100 295 0");
    assert_eq!(test.pick_up("pig").click(400.0, 293.0).last_line(), "pig 400 298 0");
}

#[test]
fn a_region_is_moved_turned_copied_and_painted_with() {
    let mut test = TestDocument::with("@row 0 0 ab\n");
    test.brush(BrushMode::Select, 0).drag((5.0, 5.0), (40.0, 5.0)).drag((5.0, 5.0), (70.0, 40.0));
    assert_eq!(test.text(), "@row 1 2 ab\n");
    test.tool.brush_mut().unwrap().turn(&mut test.document, 1);
    assert_eq!(test.text(), "@row 1 2 a>\n@row 2 2 b>\n");
    let copied = test.tool.brush().unwrap().selected(&test.document).unwrap();
    assert_eq!(Region::from_text(&copied.to_text()), Some(copied));
    test.brush(BrushMode::Paint, 0).click(170.0, 40.0);
    assert_eq!(test.text(), "@row 1 2 a>2.a>\n@row 2 2 b>2.b>\n");
    for _ in 0..3 {
        test.document.undo();
    }
    assert_eq!(test.text(), "@row 0 0 ab\n");
}

#[test]
fn terrain_chooses_its_tiles_and_mends_itself_around_a_hole() {
    let mut test = TestDocument::with("");
    test.brush(BrushMode::Rectangle, 0).tool.brush_mut().unwrap().take_up(None);
    assert_eq!(test.drag((5.0, 5.0), (140.0, 40.0)).text(), "@row 0 0 c3bc<\n@row 1 0 5a\n");
    test.brush(BrushMode::Erase, 0).click(70.0, 5.0);
    assert_eq!(test.text(), "@row 0 0 cc<.cc<\n@row 1 0 2ab2a\n");
}

#[test]
fn a_further_layer_has_rows_of_its_own_and_is_solid_only_if_it_says_so() {
    let mut test = TestDocument::with("@row 0 0 a\n");
    test.edit(Document::add_tile_layer).brush(BrushMode::Paint, 1).click(5.0, 5.0);
    let text = test.edit(|document| document.rename_tile_layer(&"far".into())).text();
    assert!(text.contains("@row 0 0 a\n") && text.contains("@row 0 0 b layer=far\n"), "{text}");
    let solids: Vec<_> = test.document.tile_layers().iter().map(|layer| layer.solids().len()).collect();
    assert_eq!(solids, [1, 0]);
    assert_eq!(test.edit(Document::remove_tile_layer).text(), "@row 0 0 a\n");
}

#[test]
fn several_objects_scale_with_their_joints() {
    let mut test = TestDocument::all_selected(
        "wood-box 125 125 0 id=a\npig 278 128 0 id=b\n@joint rope a b anchor_a=(5,0) length=160\n@joint hinge a world 110 110\n",
    );
    let text = test.drag((300.0, 150.0), (500.0, 200.0)).text();
    assert_eq!(
        text,
        "wood-box 150 150 0 id=a size=(100,100)\npig 456 156 0 id=b radius=44\n@joint rope a b anchor_a=(10,0) length=320\n@joint hinge a world 120 120\n"
    );
}

#[test]
fn a_ball_rolls_onto_a_hill_or_a_ramp_that_was_placed_near_the_ground() {
    for (prefab, half_height) in [("hill", 60.0), ("ramp", 50.0)] {
        for gap in [3.0, 19.0, 40.0] {
            let mut test =
                TestDocument::with("@level rules=sandbox\nbird 300 634 0 radius=6 velocity=(600,0)\n");
            test.pick_up(prefab).click(700.0, 640.0 - half_height - gap);
            assert!((test.document.selection_bounds().max.y - 640.0).abs() < 0.01, "{}", test.text());
            let mut game = game(&test.text());
            let heights = (0..90).map(|_| {
                game.step();
                let bird = game.world().living().find(|(entity, _)| &*entity.spec.prefab == "bird");
                bird.unwrap().1.position().y
            });
            assert!(heights.fold(f64::MAX, f64::min) < 610.0, "{prefab}");
        }
    }
}

use super::*;

impl Desk {
    fn brush(&mut self, mode: BrushMode, index: u16) -> &mut Self {
        self.tool.start_tiling(&mut self.document, mode);
        self.tool.brush_mut().unwrap().tile.index = index;
        self
    }
}

#[test]
fn a_fast_stroke_leaves_no_gaps_and_is_one_undo_step() {
    let mut desk = Desk::with("pig 900 618 0\n");
    desk.brush(BrushMode::Paint, 1).drag((40.0, 100.0), (300.0, 100.0));
    assert_eq!(desk.text(), "pig 900 618 0\n@row 3 1 9b\n");
    desk.document.undo();
    assert_eq!(desk.text(), "pig 900 618 0\n");
}

#[test]
fn new_rows_go_in_order_and_others_keep_their_text() {
    let mut desk = Desk::with("@row 2 0 AAA # roof\n@row 5 0 3a # floor");
    desk.brush(BrushMode::Rectangle, 6).drag((70.0, 140.0), (40.0, 100.0));
    assert_eq!(desk.text(), "@row 2 0 AAA # roof\n@row 3 1 2g\n@row 4 1 2g\n@row 5 0 3a # floor");
    desk.document.undo();
    assert_eq!(desk.text(), "@row 2 0 AAA # roof\n@row 5 0 3a # floor");
}

#[test]
fn fill_stops_at_other_tiles_and_erasing_the_last_tile_removes_its_line() {
    let mut desk = Desk::with("@row 0 0 4a\n@row 1 0 a2.a\n@row 2 0 4a\n");
    desk.brush(BrushMode::Fill, 7).click(40.0, 40.0);
    assert_eq!(desk.text(), "@row 0 0 4a\n@row 1 0 a2ha\n@row 2 0 4a\n");
    desk.pointer.shift = true;
    desk.brush(BrushMode::Erase, 0).drag((-50.0, 40.0), (500.0, 500.0));
    assert_eq!(desk.text(), "@row 0 0 4a\n");
}

#[test]
fn alt_click_picks_a_tile_to_flip_and_escape_gives_up_a_stroke() {
    let mut desk = Desk::with("@row 0 0 c^\n");
    desk.pointer.alt = true;
    desk.brush(BrushMode::Paint, 0).click(5.0, 5.0).tool.brush_mut().unwrap().flip(Axis::X);
    desk.pointer.alt = false;
    desk.click(40.0, 5.0).press(100.0, 5.0).move_to(100.0, 200.0);
    desk.tool.cancel(&mut desk.document);
    assert_eq!(desk.release().text(), "@row 0 0 c^c<^\n");
    assert!(desk.tool.brush().is_some());
}

#[test]
fn a_rectangle_past_the_limit_is_refused_whole() {
    let mut desk = Desk::with("");
    desk.brush(BrushMode::Rectangle, 0).drag((-9e5, -9e5), (9e5, 9e5));
    assert_eq!(desk.text(), "");
    assert_eq!(desk.tool.readout(&desk.document).unwrap(), "A level holds at most 250,000 tiles");
}

#[test]
fn objects_snap_and_drop_onto_tiles() {
    let mut desk = Desk::all_selected("@row 10 0 20b\nwood-box 100 0 0\n");
    assert_eq!(desk.edit(Document::drop_selection).last_line(), "wood-box 100 295 0");
    assert_eq!(desk.pick_up("pig").click(400.0, 293.0).last_line(), "pig 400 298 0");
}

use super::*;

const BOXES: &str = "wood-box 400 300 0\nwood-box 500 300 0\nwood-box 600 300 0\n";

#[test]
fn a_click_selects_shift_or_ctrl_toggles_and_empty_canvas_clears() {
    let mut test = TestDocument::with(BOXES);
    assert_eq!(test.click(400.0, 300.0).selected(), [1]);
    test.pointer.shift = true;
    assert_eq!(test.click(600.0, 300.0).selected(), [1, 3]);
    (test.pointer.shift, test.pointer.command) = (false, true);
    assert_eq!(test.click(400.0, 300.0).selected(), [3]);
    test.pointer.command = false;
    assert!(test.click(800.0, 100.0).selected().is_empty() && !test.document.can_undo());
}

#[test]
fn a_box_selects_what_it_touches() {
    assert_eq!(TestDocument::with(BOXES).drag((350.0, 200.0), (480.0, 290.0)).selected(), [1, 2]);
}

#[test]
fn alt_click_takes_the_next_object_down() {
    let mut test = TestDocument::with(&"wood-box 400 300 0\n".repeat(3));
    assert_eq!(test.click(400.0, 300.0).selected(), [3]);
    test.pointer.alt = true;
    assert_eq!([0; 3].map(|_| test.click(400.0, 300.0).selected()[0]), [2, 1, 3]);
}

#[test]
fn a_drag_is_one_step_and_shift_locks_its_axis() {
    let mut test = TestDocument::with("wood-box 400 300 0\n");
    test.pointer.shift = true;
    test.press(400.0, 300.0).move_to(430.0, 310.0).move_to(520.0, 340.0).release();
    assert_eq!((test.text().as_str(), test.undo_steps()), ("wood-box 520 300 0\n", 1));
}

#[test]
fn the_handle_turns_and_ctrl_snaps_it_to_fifteen_degrees() {
    let mut test = TestDocument::all_selected("wood-box 400 300 0\n");
    test.press(400.0, 249.0).move_to(440.0, 250.0);
    assert_eq!(test.text(), "wood-box 400 300 39\n");
    test.pointer.command = true;
    assert_eq!(test.release().text(), "wood-box 400 300 45\n");
}

#[test]
fn resizing_leaves_the_far_side_where_it_is() {
    for (before, from, to, after) in [
        ("wood-box 400 300 0", (425.0, 300.0), (475.0, 320.0), "wood-box 425 300 0 size=(100,50)"),
        ("wood-box 400 300 90", (375.0, 275.0), (355.0, 265.0), "wood-box 390 295 90 size=(60,70)"),
        ("pig 400 300 0", (400.0, 278.0), (400.0, 262.0), "pig 400 292 0 radius=30"),
        (
            "pig 400 300 0 polygon=[(0,0),(40,0),(0,40)]",
            (385.0, 320.0),
            (345.0, 320.0),
            "pig 360 300 0 polygon=[(0,0),(80,0),(0,40)]",
        ),
    ] {
        assert_eq!(TestDocument::all_selected(before).drag(from, to).text(), after);
    }
}

#[test]
fn handles_keep_their_size_on_screen_and_leave_a_thin_object_free() {
    for zoom in [0.25, 1.0, 8.0] {
        let mut test = TestDocument::all_selected("wood-plank 400 300 0\n");
        test.pointer.zoom = zoom;
        let target = |x: f64| Target::at(&test.document, Pointer { at: point(x, 300.0), ..test.pointer });
        assert_eq!(target(490.0 + 9.0 / zoom), Target::TransformHandle(TransformHandle::Resize(Point::X)));
        assert_eq!(target(490.0 + 11.0 / zoom), Target::Nothing);
        assert!(matches!(target(400.0), Target::Object(_)));
    }
}

#[test]
fn the_slingshot_ground_bounds_and_view_can_be_dragged() {
    for (from, to, setting) in [
        ((220.0, 560.0), (320.0, 564.0), "sling=(320,520)"),
        ((700.0, 641.0), (720.0, 601.0), "ground=600"),
        ((1380.0, 300.0), (2000.0, 310.0), "bounds=(-100,none,2000,820)"),
        ((600.0, 0.0), (650.0, -40.0), "view=(50,-40,1280,720)"),
        ((1280.0, 0.0), (1920.0, -360.0), "view=(0,-360,1920,1080)"),
    ] {
        let mut test = TestDocument::with("birds 3\n");
        test.press(from.0, from.1).move_to(from.0 + 20.0, from.1 + 20.0).move_to(to.0, to.1).release();
        assert_eq!((test.text(), test.undo_steps()), (format!("@level {setting}\nbirds 3\n"), 1));
    }
}

#[test]
fn a_click_selects_a_group_whole_and_a_double_click_enters_it() {
    let mut test = TestDocument::with(BOXES);
    test.drag((350.0, 200.0), (480.0, 290.0)).edit(Document::group_selection);
    test.drag((350.0, 200.0), (680.0, 290.0)).edit(Document::group_selection).click(800.0, 100.0);
    assert_eq!(test.click(400.0, 300.0).selected(), [1, 2, 3]);
    for expected in [&[1, 2][..], &[1]] {
        test.tool.double_click(&mut test.document, test.pointer);
        assert_eq!(test.selected(), expected);
    }
    test.click(800.0, 100.0).click(400.0, 300.0);
    test.edit(Document::ungroup_selection).edit(Document::ungroup_selection);
    assert_eq!(test.text(), BOXES);
}

#[test]
fn locked_and_hidden_objects_and_layers_are_out_of_reach() {
    let mut test = TestDocument::all_selected(
        "@layer back locked=true\npig 1 1 0 layer=back\npig 2 2 0 hidden=true\npig 3 3 0 locked=true\npig 4 4 0\n",
    );
    assert_eq!(test.selected(), [5]);
    test.edit(Document::release_all).document.select_all();
    assert_eq!(test.selected(), [2, 3, 4, 5]);
}

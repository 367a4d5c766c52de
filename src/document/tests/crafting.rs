use super::*;
use crate::analysis::{Cancellation, Review};
use crate::runtime::level::{JointKind, QuickFix};

impl TestDocument {
    fn take(&mut self, draw_tool: DrawTool) -> &mut Self {
        self.tool.start_sketching(&mut self.document, draw_tool);
        self
    }

    fn double_click(&mut self, x: f64, y: f64) -> &mut Self {
        self.click(x, y).click(x, y);
        self.tool.double_click(&mut self.document, self.pointer);
        self.document.commit();
        self
    }

    fn problems(&self) -> Vec<String> {
        let (level, catalog) = (self.document.level(), self.document.catalog());
        let review = Review::of(level, catalog, level.check(catalog), &Cancellation::default());
        review.diagnostics.iter().map(|diagnostic| diagnostic.problem.to_string()).collect()
    }
}

#[test]
fn a_polygon_is_drawn_and_its_points_are_moved_added_and_deleted() {
    let mut test = TestDocument::with("");
    test.take(DrawTool::Polygon).click(400.0, 400.0).click(600.0, 400.0).click(500.0, 300.0);
    test.double_click(500.0, 200.0);
    assert_eq!(test.text(), "hill 500 300 0 polygon=[(-100,100),(100,100),(0,0),(0,-100)]\n");
    test.drag((500.0, 200.0), (450.0, 200.0)).drag((500.0, 400.0), (500.0, 450.0));
    test.double_click(500.0, 300.0);
    assert_eq!(test.text(), "hill 500 300 0 polygon=[(-100,100),(0,150),(100,100),(-50,-100)]\n");
    assert_eq!(test.undo_steps(), 4);
}

#[test]
fn an_outline_that_crosses_itself_is_refused_in_words() {
    let mut test = TestDocument::with("");
    test.take(DrawTool::Polygon).click(400.0, 200.0).click(600.0, 400.0);
    test.click(600.0, 200.0).click(400.0, 400.0);
    test.tool.finish_sketch(&mut test.document);
    assert_eq!(test.readout(), "The polygon crosses itself near (500,300); reorder or move its points.");

    let square = "hill 500 300 0 polygon=[(-100,-100),(100,-100),(100,100),(-100,100)]\n";
    let mut test = TestDocument::all_selected(square);
    test.press(400.0, 200.0).move_to(700.0, 300.0);
    assert_eq!(test.readout(), "The outline cannot cross itself");
    assert_eq!(test.release().text(), square);
}

#[test]
fn a_spline_stores_only_its_points_through_a_resize_and_a_corner() {
    let mut test = TestDocument::with("");
    test.take(DrawTool::Spline).click(400.0, 300.0).click(500.0, 200.0).click(600.0, 300.0);
    test.click(500.0, 400.0).click(400.0, 300.0);
    test.drag((615.0, 300.0), (815.0, 300.0));
    test.pointer.alt = true;
    test.click(600.0, 200.0);
    assert_eq!(test.text(), "hill 600 300 0 spline=[(-200,0),(0,-100),(0,-100),(200,0),(0,100)]\n");
}

#[test]
fn a_path_is_drawn_from_the_selected_object_and_flips_with_it() {
    let mut test = TestDocument::all_selected("wood-plank 400 300 0\n");
    test.take(DrawTool::Path).click(600.0, 300.0).double_click(600.0, 100.0);
    assert_eq!(test.text(), "wood-plank 400 300 0 path=[(200,0),(200,-200)]\n");
    test.edit(|document| document.flip_selection(Axis::X));
    assert_eq!(test.text(), "wood-plank 400 300 0 path=[(-200,0),(-200,-200)]\n");
}

#[test]
fn two_clicks_make_a_joint_whose_anchors_can_then_be_dragged() {
    let mut test = TestDocument::with("wood-plank 400 300 0\nwood-plank 584 300 0\n");
    test.take(DrawTool::Joint(JointKind::Hinge)).click(400.0, 300.0).click(600.0, 300.0);
    assert_eq!(test.last_line(), "@joint hinge plank plank-2 492 300");
    assert_eq!(test.drag((492.0, 300.0), (460.0, 300.0)).last_line(), "@joint hinge plank plank-2 460 300");

    test.take(DrawTool::Joint(JointKind::Rope)).click(330.0, 100.0).click(330.0, 300.0);
    assert_eq!(test.last_line(), "@joint rope plank world anchor_a=(-70,0) anchor_b=(-70,-200)");
    test.drag((330.0, 100.0), (250.0, 120.0)).edit(|document| document.flip_selection(Axis::X));
    assert_eq!(test.last_line(), "@joint rope plank world anchor_a=(70,0) anchor_b=(150,-180)");

    test.document.go_to_step(0);
    assert_eq!(test.text(), "wood-plank 400 300 0\nwood-plank 584 300 0\n");
}

#[test]
fn a_hinges_limit_is_dragged_round_and_mirrors_with_its_object() {
    let mut test = TestDocument::all_selected(
        "wood-plank 400 300 0 id=a\n@joint hinge a world 320 300 limits=(-45,0) motor=20\n",
    );
    test.drag((376.0, 300.0), (320.0, 400.0)).edit(|document| document.flip_selection(Axis::X));
    assert_eq!(test.last_line(), "@joint hinge a world 480 300 limits=(-90,45) motor=-20");
}

#[test]
fn one_drag_lays_a_bridge_or_a_chain_that_stands_as_laid() {
    let start = "@level rules=sandbox\nledge 300 300 0\nledge 900 340 0\nwrecking-ball 1150 450 0\n";
    let mut test = TestDocument::with(start);
    test.take(DrawTool::Chain(ChainKind::Bridge)).drag((380.0, 290.0), (820.0, 330.0));
    test.take(DrawTool::Chain(ChainKind::Chain)).drag((1150.0, 100.0), (1150.0, 450.0));
    assert_eq!(test.problems(), [""; 0], "{}", test.text());
    let laid = test.document.level();
    assert_eq!([laid.objects().count(), laid.joints().count()], [3 + 9 + 11, 10 + 12]);
    assert_eq!(test.undo_steps(), 2);
    test.edit(Document::delete_selection);
    assert_eq!(test.document.level().joints().count(), 10);
}

#[test]
fn a_bridge_between_loose_stacks_is_one_problem_with_one_fix() {
    let stacks =
        [400, 900].map(|x| [615, 565, 515].map(|y| format!("wood-box {x} {y} 0\n")).concat()).concat();
    let mut test = TestDocument::with(&format!("@level rules=sandbox\n{stacks}"));
    test.take(DrawTool::Chain(ChainKind::Bridge)).drag((410.0, 505.0), (890.0, 505.0));
    let problems = test.problems();
    assert!(
        matches!(&problems[..], [one] if one.contains("`wood-box` is loose, and is pulled down by `bridge")),
        "{problems:?}"
    );
    let ends: Vec<_> = test.document.level().objects().map(|(id, _)| id).collect();
    test.document.fix(QuickFix::Anchor(Some(ends[5])), Some(ends[2]));
    assert_eq!(test.problems(), [""; 0]);
}

#[test]
fn one_fix_marks_a_whole_swinging_chain() {
    let mut test = TestDocument::with("@level rules=sandbox\nwrecking-ball 700 300 0\n");
    test.take(DrawTool::Chain(ChainKind::Chain)).drag((500.0, 200.0), (700.0, 300.0));
    assert!(
        matches!(&test.problems()[..], [one] if one.contains("moves on its joint with no shot, and takes"))
    );
    let ball = test.document.level().objects().next().unwrap().0;
    test.document.fix(QuickFix::MarkMoving, Some(ball));
    assert_eq!(test.problems(), [""; 0]);
}

#[test]
fn settling_holds_the_machines_still_and_a_rider_is_offered_its_mark() {
    let mut test = TestDocument::with("@level rules=sandbox\nlift 600 500 0\nwood-box 600 460 0\n");
    test.document.edit("Test", Document::settle).unwrap();
    let places: Vec<_> = test.document.placement().all().map(|placed| placed.pose.position.round()).collect();
    assert_eq!(places, [point(600.0, 500.0), point(600.0, 466.0)]);
    assert_eq!(
        test.problems(),
        ["3:1: warning: `wood-box` is moved by a machine, and is not marked `moves`"]
    );
}

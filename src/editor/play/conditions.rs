//! The debug view's list of a level's rules: which hold, how far each has got, and what meets it.

use egui::{Align2, Color32, Frame, Rect, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::player::Session;
use crate::runtime::game::{Progress, Thing, World};
use crate::runtime::level::Test;
use crate::runtime::physics::STEP_SECONDS;
use crate::runtime::syntax::grouped;
use crate::ui::theme::{DARK, Theme};
use crate::ui::{Marks, floating, icon_text};

const MAX_WIDTH: f32 = 520.0;

pub fn show(ui: &Ui, marks: &Marks, session: &Session) {
    let (world, canvas): (_, Rect) = (session.game().world(), marks.viewport.screen);
    let rules = world.conditions().rules();
    if rules.iter().all(|rule| rule.line.is_none()) {
        return;
    }
    let corner = (Align2::LEFT_BOTTOM, canvas.left_bottom() + vec2(8.0, -8.0));
    let hovered = floating(ui, "conditions", corner, Frame::popup(ui.style()).inner_margin(8), |ui| {
        ui.set_max_width(MAX_WIDTH.min(canvas.width() / 2.0));
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 19.0);
        let height = canvas.height() / 3.0;
        let rows = |ui: &mut Ui| (0..rules.len()).filter(|index| row_ui(ui, session, *index)).last();
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, rows).inner
    });
    let named = hovered.into_iter().flat_map(|index| [rules[index].subjects, rules[index].others]).flatten();
    for thing in named.flat_map(|group| &world.groups().get(group).living) {
        outline(marks, session, *thing, DARK.accent);
    }
    for index in (0..rules.len()).filter(|index| hovered.is_none_or(|hovered| hovered == *index)) {
        for thing in world.meeting(index) {
            outline(marks, session, thing, DARK.text);
        }
    }
}

/// Returns whether it is pointed at.
fn row_ui(ui: &mut Ui, session: &Session, index: usize) -> bool {
    let (world, theme) = (session.game().world(), Theme::of(ui));
    let (conditions, rule) = (world.conditions(), &world.conditions().rules()[index]);
    let (icon, color, state) = match () {
        () if !world.can_fire(index) => (Icon::ToggleRight, theme.warning, "spent"),
        () if conditions.holds(index) => (Icon::CircleCheck, theme.good, "holds"),
        () if conditions.is_counting(index) => (Icon::Timer, theme.warning, "counting"),
        () if !world.can_pass(index) => (Icon::Ban, theme.error, "cannot hold"),
        () => (Icon::Circle, theme.muted, "does not hold"),
    };
    let figures = [figure_of(session, index), time_held(world, index), Some(state.into())];
    let row = ui.horizontal(|ui| {
        ui.label(icon_text(icon).size(13.0).color(color));
        ui.colored_label(color, figures.into_iter().flatten().collect::<Vec<_>>().join(", "));
        let line = rule.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        ui.add(egui::Label::new(rule.rule.words().join(" ") + &line).truncate());
    });
    row.response.contains_pointer()
}

fn figure_of(session: &Session, index: usize) -> Option<String> {
    let (game, world) = (session.game(), session.game().world());
    Some(match world.conditions().rules()[index].rule.condition.test {
        Test::Things { .. } => {
            world.progress(index).map(|Progress { met, total }| format!("{met} of {total}"))?
        }
        Test::Score(_) => grouped(game.score()),
        Test::Time(_) => format!("{:.1} s", f64::from(world.steps()) * STEP_SECONDS),
        Test::Moves(_) => format!("{} made", game.moves_made()),
    })
}

fn time_held(world: &World, index: usize) -> Option<String> {
    let (conditions, seconds) = (world.conditions(), |steps: u32| f64::from(steps) * STEP_SECONDS);
    let (held, needed) =
        (seconds(conditions.steps_held(index)), seconds(conditions.rules()[index].hold_steps()));
    conditions.is_counting(index).then(|| format!("{held:.1} of {needed:.1} s"))
}

fn outline(marks: &Marks, session: &Session, thing: Thing, color: Color32) {
    let world = session.game().world();
    match thing {
        Thing::Object(id) => {
            if let Some(body) = world.body(id) {
                let pose = session.timeline.pose_between(body, session.step_fraction());
                marks.outline(&world.entity(id).spec.shape.outline(pose), 3.0, color);
            }
        }
        Thing::Joint(index) => {
            if let Some(joint) = world.joint(index) {
                marks.line(&world.joint_origins()[index as usize].line_through(joint.anchors), 3.0, color);
            }
        }
    }
}

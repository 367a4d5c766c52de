//! A level's rules on the canvas: switches as arrows, what a name stands for, and the eyedropper.

use egui::{Align2, Color32, Frame, Shape, Ui, vec2};

use crate::document::{Document, Eyedropper, Nameable, PickFor, Selection};
use crate::editor::workspace::Tab;
use crate::runtime::geometry::{Point, Rect, point};
use crate::runtime::level::{Rule, StatementId, SwitchAction};
use crate::runtime::syntax::{Choice as _, Name};
use crate::ui::theme::DARK;
use crate::ui::{Marks, Viewport, floating};

/// Between two names that each stand for many things, more would hide the level.
const MAX_ARROWS_OF_A_SWITCH: usize = 24;
const MAX_OUTLINED: usize = 1000;
/// In screen pixels.
const ARROWHEAD: f32 = 9.0;
const MIN_LABELLED_ARROW: f32 = 70.0;

/// What sets a switch off, and what it acts on. Of two things that touch, the cause is the one that is touched.
fn ends_of(document: &Document, rule: &Rule) -> [Selection; 2] {
    let members = |name: Option<&Name>| name.map(|name| document.members(name)).unwrap_or_default();
    let (subjects, others) = (members(rule.condition.subject()), members(rule.condition.other()));
    if rule.acts_on_it() {
        [others, subjects]
    } else {
        [if others.is_empty() { subjects } else { others }, members(rule.target())]
    }
}

impl Marks {
    /// With `shows_all` every switch, and otherwise those of the selection and the one that is pointed at.
    pub(super) fn switches(&self, tab: &Tab, shows_all: bool) {
        let document = &tab.document;
        let joints = || document.selected_joints().map(|(id, _)| id).collect::<Selection>();
        let joints = std::cell::LazyCell::new(joints);
        let is_selected = |id: &StatementId| document.selection().contains(id) || joints.contains(id);
        for (_, rule) in document.level().rules() {
            let Some(SwitchAction::Do(verb, _)) = rule.action() else { continue };
            let is_whole = shows_all || tab.pointed_rule.as_ref() == Some(rule);
            if !is_whole && !document.names_selection(rule) {
                continue;
            }
            let [causes, effects] = ends_of(document, rule);
            let lit = |ends: &Selection| {
                ends.iter()
                    .take(MAX_OUTLINED)
                    .copied()
                    .filter(|id| is_whole || is_selected(id))
                    .collect::<Vec<_>>()
            };
            let (from_lit, to_lit) = (lit(&causes), if is_whole { Vec::new() } else { lit(&effects) });
            let outward = from_lit.iter().flat_map(|from| effects.iter().map(move |to| (*from, *to)));
            let inward = to_lit.iter().flat_map(|to| causes.iter().map(move |from| (*from, *to)));
            for (from, to) in
                outward.chain(inward).filter(|(from, to)| from != to).take(MAX_ARROWS_OF_A_SWITCH)
            {
                if let Some((from, to)) = document.middle_of(from).zip(document.middle_of(to)) {
                    self.switch_arrow(from, to, verb.name());
                }
            }
        }
    }

    fn switch_arrow(&self, from: Point, to: Point, verb: &str) {
        self.line(&[from, to], 1.5, DARK.warning);
        self.arrowhead(from, to, DARK.warning);
        let [start, end] = [from, to].map(|at| self.viewport.screen_from_level(at));
        self.painter.circle(start, 3.0, DARK.warning, (1.0, DARK.bars));
        if !verb.is_empty() && start.distance(end) >= MIN_LABELLED_ARROW {
            self.label(start.lerp(end, 0.5), Align2::CENTER_CENTER, verb, DARK.warning);
        }
    }

    /// With its tip at `to`.
    pub(super) fn arrowhead(&self, from: Point, to: Point, color: Color32) {
        let [start, tip] = [from, to].map(|at| self.viewport.screen_from_level(at));
        let back = (start - tip).normalized() * ARROWHEAD;
        if start != tip {
            let corners = vec![tip, tip + back + back.rot90() / 2.0, tip + back - back.rot90() / 2.0];
            self.painter.add(Shape::convex_polygon(corners, color, (1.0, DARK.bars)));
        }
    }

    pub(super) fn named_by(&self, document: &Document, rule: &Rule) {
        for (name, named) in rule.names().filter_map(|name| Some((name, document.names().get(name)?))) {
            let objects = named.objects.iter().map(|(id, _)| Nameable::Object(*id));
            let joints = named.joints.iter().map(|id| Nameable::Joint(*id));
            let all = objects.chain(joints).chain(named.is_terrain.then_some(Nameable::Ground));
            for thing in all.take(MAX_OUTLINED) {
                self.highlight(document, thing);
            }
            let first = named.objects.first().and_then(|(id, _)| document.placement().get(*id));
            if let Some(Rect { min, max }) = first.map(|placed| placed.bounds) {
                self.labels(&[(name.clone(), point(min.x.midpoint(max.x), min.y))]);
            }
        }
    }

    fn highlight(&self, document: &Document, thing: Nameable) {
        match thing {
            Nameable::Object(id) if let Some(placed) = document.placement().get(id) => {
                self.outline_of(placed, 2.0, DARK.accent)
            }
            Nameable::Joint(id)
                if let Some(line) = document.joint(id).and_then(|joint| document.line_of_joint(joint)) =>
            {
                self.line(&line, 3.0, DARK.accent);
                for end in self.on_screen(&line).first().into_iter().chain(self.on_screen(&line).last()) {
                    self.painter.circle(*end, 5.0, DARK.accent, (1.0, DARK.bars));
                }
            }
            Nameable::Ground if let Some(ground) = document.settings().ground_box() => {
                self.line(&[ground.min, point(ground.max.x, ground.min.y)], 3.0, DARK.accent)
            }
            _ => {}
        }
    }

    pub(super) fn eyedropper(&self, eyedropper: &Eyedropper, tab: &Tab) {
        if let Some(thing) = eyedropper.question.map(|(thing, _)| thing).or(eyedropper.hovered) {
            self.highlight(&tab.document, thing);
        }
        if let PickFor::Switch(cause) = eyedropper.purpose
            && let Some((from, to)) = tab.document.middle_of(cause).zip(tab.pointer_at)
        {
            self.switch_arrow(from, to, "");
        }
    }
}

/// Asks whether what the eyedropper has picked stands for itself or for all of its kind.
pub(super) fn question_ui(ui: &Ui, viewport: &Viewport, Tab { tool, document, .. }: &mut Tab) {
    let Some((thing, at)) = tool.eyedropper().and_then(|eyedropper| eyedropper.question) else { return };
    let place = (Align2::LEFT_TOP, viewport.screen_from_level(at) + vec2(12.0, 12.0));
    floating(ui, "which", place, Frame::popup(ui.style()), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let mut answer = ui.button("This one").clicked().then_some(None);
        for name in document.shared_names(thing) {
            if ui.button(format!("Every {name}")).clicked() {
                answer = Some(Some(name));
            }
        }
        if let Some(shared) = answer {
            tool.answer(document, shared);
        }
    });
}

//! Which elements of an SVG take part in its picture.

use std::collections::{BTreeSet, HashMap, HashSet};

use roxmltree::{Node, NodeId};

use super::css::first_call;
use super::styling::{Attributes, Styles};
use super::vocabulary::{CONTAINERS, DEFINITIONS, SHAPES};
use crate::runtime::syntax::excerpt;

const XLINK: &str = "http://www.w3.org/1999/xlink";

#[derive(Default)]
pub struct Reach<'a> {
    /// Those that are drawn, and what they refer to.
    pub used: HashSet<NodeId>,
    /// Those and their ancestors, from which they inherit.
    pub kept: HashSet<NodeId>,
    /// The ids that the used ones refer to.
    pub ids: HashSet<&'a str>,
}

/// The inherited properties that decide whether a shape leaves a mark.
const SWITCHES: [&str; 8] = [
    "visibility",
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-opacity",
    "marker-start",
    "marker-mid",
    "marker-end",
];

/// What an element inherits. A `use` may give it another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Context {
    /// For each of [`SWITCHES`].
    is_on: [bool; 8],
    /// Even an unseen shape counts, since it clips or since its bounds size something.
    needs_geometry: bool,
}

impl<'a> Reach<'a> {
    /// Adds each variable that does not get to what a `use` shows to `omissions`.
    pub fn of(root: Node<'a, '_>, styles: &'a Styles, omissions: &mut BTreeSet<String>) -> Self {
        let styled = &styles.attributes;
        let mut by_id: HashMap<_, Vec<_>> = HashMap::new();
        for node in root.descendants().filter(|node| styled.contains_key(&node.id())) {
            if let Some(id) = node.attribute("id") {
                by_id.entry(id).or_default().push(node);
            }
        }
        let named = |id: &str| by_id.get(id).into_iter().flatten().copied();
        let is_length = |name| root.attribute(name).is_some_and(|length| !length.ends_with('%'));
        let has_size = root.has_attribute("viewBox") || (is_length("width") && is_length("height"));
        let is_on = SWITCHES.map(|name| name != "stroke" && !name.starts_with("marker"));
        let mut pending = vec![(root, Context { is_on, needs_geometry: !has_size })];
        let (mut reach, mut seen) = (Self::default(), HashSet::new());
        while let Some((element, mut context)) = pending.pop() {
            let Some(attributes) = styled.get(&element.id()) else { continue };
            if !seen.insert((element.id(), context)) {
                continue;
            }
            let name = element.tag_name().name();
            for (is_on, switch) in context.is_on.iter_mut().zip(SWITCHES) {
                if let Some(value) = attributes.get(switch).filter(|value| value.trim() != "inherit") {
                    *is_on = !is_off(value);
                }
            }
            if !context.shows(name, attributes) {
                continue;
            }
            reach.used.insert(element.id());
            for ancestor in element.ancestors() {
                if !reach.kept.insert(ancestor.id()) {
                    break;
                }
            }

            let link = link_of(element).filter(|_| name != "a").and_then(|link| link.strip_prefix('#'));
            let ids: Vec<_> = attributes.values().flat_map(|value| ids_in(value)).chain(link).collect();
            context.needs_geometry |= name == "clipPath"
                || attributes.contains_key("transform-box")
                || ids.iter().flat_map(|id| named(id)).any(is_sized_by_bounds);
            for id in ids {
                // Only what a `use` shows inherits from the element that refers to it.
                let is_shown = name == "use" && link == Some(id);
                if is_shown
                    && let Some(lost) = named(id).find_map(|target| styles.variable_lost(element, target))
                {
                    omissions.insert(format!(
                        "the variable {} that a `use` hands on; unlink that clone",
                        excerpt(lost)
                    ));
                }
                let context =
                    if is_shown { context } else { Context { is_on: [true; 8], needs_geometry: false } };
                pending.extend(named(id).map(|target| (target, context)));
                reach.ids.insert(id);
            }
            let children = element.children().filter(|child| !DEFINITIONS.contains(&child.tag_name().name()));
            pending.extend(children.map(|child| (child, context)));
        }
        reach
    }
}

impl Context {
    fn shows(self, name: &str, attributes: &Attributes) -> bool {
        let [visible, fill, fill_opacity, stroke, stroke_opacity, markers @ ..] = self.is_on;
        let is_painted = (fill && fill_opacity) || (stroke && stroke_opacity) || markers.contains(&true);
        let leaves_a_mark = match name {
            "text" => return false,
            "image" => visible,
            _ if SHAPES.contains(&name) => visible && is_painted,
            _ if CONTAINERS.contains(&name) => true,
            _ => return true,
        };
        let has = |property| !attributes.get(property).is_some_and(|value| is_off(value));
        // A filter can paint where there is nothing.
        let is_seen = has("opacity") && (leaves_a_mark || attributes.contains_key("filter"));
        has("display") && (is_seen || self.needs_geometry)
    }
}

fn is_off(value: &str) -> bool {
    ["none", "hidden", "collapse", "transparent"].contains(&value.trim())
        || value.trim().trim_end_matches('%').parse() == Ok(0.0)
}

/// Whether it is an effect whose size follows from the bounds of the group that has it.
fn is_sized_by_bounds(effect: Node<'_, '_>) -> bool {
    let name = effect.tag_name().name();
    let is_by_default = name != "clipPath" && !effect.has_attribute(&*format!("{name}Units"));
    ["clipPath", "filter", "mask"].contains(&name)
        && (is_by_default || effect.attributes().any(|own| own.value() == "objectBoundingBox"))
}

/// What each `url(#…)` in `value` names.
fn ids_in(value: &str) -> impl Iterator<Item = &str> {
    let calls = std::iter::successors(first_call(value, "url("), |[.., after]| first_call(after, "url("));
    calls.filter_map(|[_, link, _]| id_in(link))
}

pub fn link_of<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    let in_namespace =
        |namespace| element.attributes().find(|own| own.name() == "href" && own.namespace() == namespace);
    in_namespace(None).or_else(|| in_namespace(Some(XLINK))).map(|attribute| attribute.value().trim())
}

pub fn id_in(link: &str) -> Option<&str> {
    link.trim_matches([' ', '"', '\'']).strip_prefix('#')
}

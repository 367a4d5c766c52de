//! Working out each element's attributes from its own, its `style` and the style sheets.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use roxmltree::{Document, Node, NodeId};

use super::css::{Cascade, Declaration, StyleSheet};
use super::values::{color_among, substituted};
use super::vocabulary::{ATTRIBUTES, COLORS, ELEMENTS, GEOMETRY, NAMESPACE, PROPERTIES, SHAPES, STYLES};
use crate::media::DecodeError;
use crate::runtime::syntax::excerpt;

/// Of elements within elements, through embedded SVGs too.
const MAX_DEPTH: usize = 256;

pub type Attributes = BTreeMap<String, String>;

#[derive(Default)]
pub struct Styles {
    /// Of each element that the renderer knows.
    pub attributes: HashMap<NodeId, Attributes>,
    /// Of each element that sets any.
    first_variables: HashMap<NodeId, String>,
}

impl Styles {
    /// Adds what cannot be worked out to `omissions`.
    pub fn of(
        document: &Document<'_>,
        depth: usize,
        omissions: &mut BTreeSet<String>,
    ) -> Result<Self, DecodeError> {
        let sheet = StyleSheet::of(document);
        let cascade = Cascade::new(&sheet, omissions);
        let mut styler = Styler { cascade, variables: Vec::new(), styles: Self::default(), omissions };
        styler.element(document.root_element(), depth)?;
        Ok(styler.styles)
    }

    /// A variable that `user` would hand to `target`, which is styled only where it stands.
    pub fn variable_lost(&self, user: Node<'_, '_>, target: Node<'_, '_>) -> Option<&String> {
        let mut setters =
            user.ancestors().filter_map(|node| Some((node, self.first_variables.get(&node.id())?)));
        setters
            .next()
            .filter(|(setter, _)| !target.ancestors().any(|node| node == *setter))
            .map(|(_, name)| name)
    }
}

struct Styler<'a> {
    cascade: Cascade<'a>,
    /// Those of the element being styled, after those of its ancestors.
    variables: Vec<Declaration>,
    styles: Styles,
    omissions: &'a mut BTreeSet<String>,
}

impl Styler<'_> {
    fn element(&mut self, element: Node<'_, '_>, depth: usize) -> Result<(), DecodeError> {
        let name = element.tag_name();
        if !matches!(name.namespace(), None | Some(NAMESPACE)) || !ELEMENTS.contains(name.name()) {
            return Ok(());
        }
        if depth > MAX_DEPTH {
            return Err(DecodeError::TooDeep(MAX_DEPTH));
        }
        let inherited_variables = self.variables.len();
        let attributes = self.attributes_of(element);
        self.styles.attributes.insert(element.id(), attributes);
        for child in element.children() {
            self.element(child, depth + 1)?;
        }
        self.variables.truncate(inherited_variables);
        Ok(())
    }

    /// All but its id and its link. This takes in its variables too.
    fn attributes_of(&mut self, element: Node<'_, '_>) -> Attributes {
        let is_property = |name: &str| PROPERTIES.contains(name) || COLORS.contains(&name);
        let (variables, declarations): (Vec<_>, Vec<_>) =
            self.cascade.declarations_of(element).into_iter().partition(|own| own.name.starts_with("--"));
        if let Some(variable) = variables.first() {
            self.styles.first_variables.insert(element.id(), variable.name.clone());
        }
        self.variables.extend(variables);

        // Each name's values, the weakest first.
        let mut candidates: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for own in element.attributes().filter(|own| matches!(own.namespace(), None | Some(NAMESPACE))) {
            if is_property(own.name()) || ATTRIBUTES.contains(own.name()) {
                candidates.entry(own.name()).or_default().push(own.value());
            }
        }
        let is_shape = SHAPES.contains(&element.tag_name().name());
        let mut styles = BTreeMap::new();
        for Declaration { name, value, .. } in &declarations {
            if STYLES.contains(&&**name) {
                styles.insert(name, format!("{name}:{value};"));
            } else if name == "marker" {
                for name in ["marker-start", "marker-mid", "marker-end"] {
                    candidates.entry(name).or_default().push(value);
                }
            } else if name == "font" {
                if let Ok(font) = svgtypes::FontShorthand::from_str(value) {
                    candidates.entry("font-size").or_default().push(font.font_size);
                }
            } else if is_property(name) || (is_shape && GEOMETRY.contains(&&**name)) {
                candidates.entry(name).or_default().push(value);
            }
        }

        let mut attributes = BTreeMap::new();
        for (name, mut written) in candidates {
            written.retain(|value| !value.trim().is_empty());
            let mut values: Vec<_> =
                written.iter().filter_map(|value| substituted(value, &self.variables)).collect();
            let is_color = COLORS.contains(&name);
            match (if is_color { color_among(&values) } else { values.pop() }, written.last()) {
                (Some(value), _) => {
                    attributes.insert(name.to_owned(), value);
                }
                (None, Some(unknown)) => {
                    let what = if is_color { "colour" } else { "value" };
                    self.omissions.insert(format!("the {what} {}; give a plain one", excerpt(unknown)));
                }
                (None, None) => {}
            }
        }
        if !styles.is_empty() {
            attributes.insert("style".into(), styles.into_values().collect());
        }
        attributes
    }
}

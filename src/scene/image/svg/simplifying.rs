//! Writing an SVG again with only what is drawn: no text, notes, names or links, and each style worked out.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use base64::Engine as _;
use image::ImageFormat;
use quick_xml::escape::escape;
use roxmltree::{Document, Node};

use super::css::{Cascade, Declaration, first_call, rules_of};
use super::values::{color_among, substituted};
use super::vocabulary::{ATTRIBUTES, COLORS, ELEMENTS, PROPERTIES, STYLES};
use super::{omission_of, unreadable};
use crate::runtime::geometry::point;
use crate::runtime::syntax::{decode_text, excerpt};
use crate::scene::image::decoding::check_size;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// Of elements within elements, through embedded SVGs too.
const MAX_DEPTH: usize = 256;

/// What is done to the file of each embedded bitmap.
type BitmapFilter = fn(Vec<u8>) -> Vec<u8>;

pub struct Simplified {
    pub text: String,
    /// What the file has that is not drawn, in words.
    pub omissions: BTreeSet<String>,
}

/// The error is the cause, in words.
pub fn simplified(bytes: &[u8], filter: BitmapFilter) -> Result<Simplified, String> {
    simplified_at(bytes, filter, 0)
}

fn simplified_at(bytes: &[u8], filter: BitmapFilter, depth: usize) -> Result<Simplified, String> {
    let text = decode_text(bytes).map_err(unreadable)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(&text, options).map_err(unreadable)?;
    let rules = rules_of(&document);
    let mut writer = Writer {
        cascade: Cascade::new(&rules),
        numbers: HashMap::new(),
        variables: Vec::new(),
        filter,
        output: Simplified {
            text: String::new(),
            omissions: document.descendants().filter_map(omission_of).collect(),
        },
    };
    let attributes =
        document.descendants().flat_map(|node| node.attributes()).map(|attribute| attribute.value());
    let styles =
        rules.iter().flat_map(|(_, declarations)| declarations).map(|declaration| &*declaration.value);
    let linked = document.descendants().filter_map(|node| link_of(node)?.strip_prefix('#'));
    for id in attributes.chain(styles).flat_map(ids_in).chain(linked) {
        let count = writer.numbers.len();
        writer.numbers.entry(id).or_insert(count);
    }
    writer.element(document.root_element(), depth)?;
    Ok(writer.output)
}

pub(super) fn link_of<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    let in_namespace =
        |namespace| element.attributes().find(|own| own.name() == "href" && own.namespace() == namespace);
    in_namespace(None).or_else(|| in_namespace(Some(XLINK))).map(|attribute| attribute.value().trim())
}

/// What each `url(#…)` in `value` names.
fn ids_in(value: &str) -> impl Iterator<Item = &str> {
    let calls = std::iter::successors(first_call(value, "url("), |[.., after]| first_call(after, "url("));
    calls.filter_map(|[_, link, _]| id_in(link))
}

fn id_in(link: &str) -> Option<&str> {
    link.trim_matches([' ', '"', '\'']).strip_prefix('#')
}

struct Writer<'a> {
    cascade: Cascade<'a>,
    /// Each id that something refers to, and the number that it gets for a name.
    numbers: HashMap<&'a str, usize>,
    /// Those of the element being written, after those of its ancestors.
    variables: Vec<Declaration>,
    filter: BitmapFilter,
    output: Simplified,
}

impl Writer<'_> {
    fn element(&mut self, element: Node<'_, '_>, depth: usize) -> Result<(), String> {
        let name = element.tag_name().name();
        if !matches!(element.tag_name().namespace(), None | Some(NAMESPACE)) || !ELEMENTS.contains(name) {
            return Ok(());
        }
        if depth > MAX_DEPTH {
            return Err(format!("its groups are nested past the limit of {MAX_DEPTH}"));
        }
        let inherited_variables = self.variables.len();
        let mut attributes = self.attributes_of(element);
        let is_hidden = attributes.get("display").is_some_and(|display| display == "none")
            && !element
                .descendants()
                .any(|node| node.attribute("id").is_some_and(|id| self.numbers.contains_key(id)));
        // It stays as an empty element, since a `switch` may choose it.
        let is_emptied = is_hidden || name == "text";
        if is_emptied && element.parent_element().is_some() {
            attributes.retain(|name, _| {
                ["display", "requiredExtensions", "requiredFeatures", "systemLanguage"].contains(&&**name)
            });
        } else if let Some(link) = link_of(element).filter(|_| name != "a") {
            attributes.extend(self.link(link, depth)?.map(|link| ("href".into(), link)));
        }

        self.output.text += &format!("<{name}");
        if element.parent_element().is_none() {
            self.output.text += &format!(r#" xmlns="{NAMESPACE}""#);
        }
        for (name, value) in attributes {
            self.output.text += &format!(r#" {name}="{}""#, escape(&value));
        }
        self.output.text += ">";
        for child in element.children().filter(|child| child.is_element() && !is_emptied) {
            self.element(child, depth + 1)?;
        }
        self.output.text += &format!("</{name}>");
        self.variables.truncate(inherited_variables);
        Ok(())
    }

    /// All but its link. This takes in its variables too.
    fn attributes_of(&mut self, element: Node<'_, '_>) -> BTreeMap<String, String> {
        let is_property = |name: &str| PROPERTIES.contains(name) || COLORS.contains(&name);
        let (variables, declarations): (Vec<_>, Vec<_>) =
            self.cascade.declarations_of(element).into_iter().partition(|own| own.name.starts_with("--"));
        self.variables.extend(variables);

        // Each name's values, the weakest first.
        let mut candidates: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for own in element.attributes().filter(|own| matches!(own.namespace(), None | Some(NAMESPACE))) {
            if is_property(own.name()) || ATTRIBUTES.contains(own.name()) {
                candidates.entry(own.name()).or_default().push(own.value());
            }
        }
        let mut styles = BTreeMap::new();
        for Declaration { name, value, .. } in &declarations {
            if STYLES.contains(&&**name) {
                styles.insert(name, format!("{name}:{value};"));
            } else if name == "marker" {
                for name in ["marker-start", "marker-mid", "marker-end"] {
                    candidates.entry(name).or_default().push(value);
                }
            } else if is_property(name) {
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
                    attributes.insert(name.to_owned(), self.renumbered(&value));
                }
                (None, Some(unknown)) => {
                    let what = if is_color { "colour" } else { "value" };
                    self.output
                        .omissions
                        .insert(format!("the {what} {}; give a plain one", excerpt(unknown)));
                }
                (None, None) => {}
            }
        }
        if !styles.is_empty() {
            attributes.insert("style".into(), styles.into_values().collect());
        }
        if let Some(number) = element.attribute("id").and_then(|id| self.numbers.get(id)) {
            attributes.insert("id".into(), format!("n{number}"));
        }
        attributes
    }

    /// A link to another file becomes one to nothing.
    fn reference_to(&self, id: Option<&str>) -> String {
        id.and_then(|id| self.numbers.get(id)).map_or("#nothing".into(), |number| format!("#n{number}"))
    }

    fn renumbered(&self, value: &str) -> String {
        let (mut text, mut rest) = (String::new(), value);
        while let Some([before, link, after]) = first_call(rest, "url(") {
            text += &format!("{before}url({})", self.reference_to(id_in(link)));
            rest = after;
        }
        text + rest
    }

    /// `None` for what is not drawn. An SVG may embed pictures, but never load other files.
    fn link(&mut self, link: &str, depth: usize) -> Result<Option<String>, String> {
        if let Some(id) = link.strip_prefix('#') {
            return Ok(Some(self.reference_to(Some(id))));
        }
        let Ok(url) = data_url::DataUrl::process(link) else { return Ok(None) };
        let bytes = url.decode_to_vec().map(|(bytes, _)| bytes).unwrap_or_default();
        let of_embedded = |cause: String| format!("a picture that it embeds cannot be drawn: {cause}");
        let (kind, bytes) = match (image::guess_format(&bytes), imagesize::blob_size(&bytes)) {
            (
                Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP | ImageFormat::Gif)),
                Ok(size),
            ) => {
                check_size(point(size.width as f64, size.height as f64)).map_err(of_embedded)?;
                let bytes = (self.filter)(bytes);
                (image::guess_format(&bytes).unwrap_or(format).to_mime_type(), bytes)
            }
            (Err(_), _) if memchr::memmem::find(&bytes, b"<svg").is_some() => {
                let inner = simplified_at(&bytes, self.filter, depth + 1).map_err(of_embedded)?;
                self.output.omissions.extend(inner.omissions);
                ("image/svg+xml", inner.text.into_bytes())
            }
            _ => {
                self.output.omissions.insert("a picture that it embeds in an unknown format".into());
                return Ok(None);
            }
        };
        Ok(Some(format!("data:{kind};base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes))))
    }
}

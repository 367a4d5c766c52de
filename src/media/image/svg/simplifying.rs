//! Writing an SVG again with only what is drawn: no text, notes, names or links, and each style worked out.

use std::collections::{BTreeSet, HashMap};

use base64::Engine as _;
use image::ImageFormat;
use quick_xml::escape::escape;
use roxmltree::{Document, Node};

use super::css::first_call;
use super::reach::{Reach, id_in, link_of};
use super::styling::Styles;
use super::vocabulary::{FILTER_INPUTS, NAMESPACE};
use super::{omission_of, unreadable};
use crate::media::DecodeError;
use crate::media::image::check_size;
use crate::runtime::geometry::point;
use crate::runtime::syntax::decode_text;

/// What is done to the file of each embedded bitmap.
type BitmapFilter = fn(Vec<u8>) -> Vec<u8>;

pub struct Simplified {
    pub text: String,
    /// What the file has that is not drawn, in words.
    pub omissions: BTreeSet<String>,
}

pub fn simplified(bytes: &[u8], filter: BitmapFilter) -> Result<Simplified, DecodeError> {
    simplified_at(bytes, filter, 0)
}

fn simplified_at(bytes: &[u8], filter: BitmapFilter, depth: usize) -> Result<Simplified, DecodeError> {
    let text = decode_text(bytes).map_err(unreadable)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(&text, options).map_err(unreadable)?;
    let mut omissions = document.descendants().filter_map(omission_of).collect();
    let styles = Styles::of(&document, depth, &mut omissions)?;
    let mut writer = Writer {
        styles: &styles,
        reach: Reach::of(document.root_element(), &styles, &mut omissions),
        numbers: HashMap::new(),
        filter,
        output: Simplified { text: String::new(), omissions },
    };
    writer.element(document.root_element(), depth)?;
    Ok(writer.output)
}

struct Writer<'a> {
    styles: &'a Styles,
    reach: Reach<'a>,
    /// What stands for each id, and for each name of a filter's result.
    numbers: HashMap<String, usize>,
    filter: BitmapFilter,
    output: Simplified,
}

impl Writer<'_> {
    fn element(&mut self, element: Node<'_, '_>, depth: usize) -> Result<(), DecodeError> {
        let Some(mut attributes) = self.styles.attributes.get(&element.id()).cloned() else { return Ok(()) };
        let name = element.tag_name().name();
        match element.parent_element() {
            _ if self.reach.kept.contains(&element.id()) => {}
            // It stays as an empty element, since it may be the one that is chosen.
            Some(parent) if parent.tag_name().name() == "switch" => attributes.retain(|name, _| {
                ["requiredExtensions", "requiredFeatures", "systemLanguage"].contains(&&**name)
            }),
            Some(_) => return Ok(()),
            None => {}
        }
        for (name, value) in &mut attributes {
            let is_result = ["in", "in2", "result"].contains(&&**name) && !FILTER_INPUTS.contains(&&**value);
            *value = if is_result { self.name_for(value) } else { self.renumbered(value) };
        }
        if self.reach.used.contains(&element.id()) {
            if let Some(id) = element.attribute("id").filter(|id| self.reach.ids.contains(id)) {
                attributes.insert("id".into(), self.name_for(id));
            }
            if let Some(link) = link_of(element).filter(|_| name != "a") {
                attributes.extend(self.link(link, depth)?.map(|link| ("href".into(), link)));
            }
        }

        self.output.text += &format!("<{name}");
        if element.parent_element().is_none() {
            self.output.text += &format!(r#" xmlns="{NAMESPACE}""#);
        }
        for (name, value) in attributes {
            self.output.text += &format!(r#" {name}="{}""#, escape(&value));
        }
        self.output.text += ">";
        for child in element.children() {
            self.element(child, depth + 1)?;
        }
        self.output.text += &format!("</{name}>");
        Ok(())
    }

    fn name_for(&mut self, own_name: &str) -> String {
        let count = self.numbers.len();
        format!("n{}", self.numbers.entry(own_name.into()).or_insert(count))
    }

    /// A link to another file becomes one to nothing.
    fn reference_to(&mut self, id: Option<&str>) -> String {
        id.map_or("#nothing".into(), |id| format!("#{}", self.name_for(id)))
    }

    fn renumbered(&mut self, value: &str) -> String {
        let (mut text, mut rest) = (String::new(), value);
        while let Some([before, link, after]) = first_call(rest, "url(") {
            text += &format!("{before}url({})", self.reference_to(id_in(link)));
            rest = after;
        }
        text + rest
    }

    /// `None` for what is not drawn. An SVG may embed pictures, but never load other files.
    fn link(&mut self, link: &str, depth: usize) -> Result<Option<String>, DecodeError> {
        if let Some(id) = link.strip_prefix('#') {
            return Ok(Some(self.reference_to(Some(id))));
        }
        let Ok(url) = data_url::DataUrl::process(link) else { return Ok(None) };
        // Data that cannot be decoded is named below, as of an unknown format.
        let bytes = url.decode_to_vec().map(|(bytes, _)| bytes).unwrap_or_default();
        let of_embedded = |cause| DecodeError::InEmbedded(Box::new(cause));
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

//! From an SVG's bytes to an image. It is simplified first, and a bundle holds just that simplified text.

mod css;
mod reach;
mod simplifying;
mod styling;
mod values;
mod vocabulary;

use resvg::usvg;

use self::reach::link_of;
pub(super) use self::simplifying::simplified;
use super::{Content, Image, check_size};
use crate::media::DecodeError;
use crate::runtime::geometry::point;
use crate::runtime::syntax::excerpt;

const MAX_OMISSIONS: usize = 4;

fn unreadable(error: impl ToString) -> DecodeError {
    DecodeError::NotAPicture(error.to_string())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, DecodeError> {
    let svg = simplified(bytes, |bitmap| bitmap)?;
    let document = roxmltree::Document::parse(&svg.text).map_err(unreadable)?;
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree =
        usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers).map_err(unreadable)?;
    check_patterns(tree.root())?;
    let content = Content::of_tree(tree, svg.text.len());
    let size = check_size(content.size())?;
    let overhang =
        document.root_element().attribute("data-overhang").and_then(|text| text.parse::<f64>().ok());
    Ok(Image {
        overhang: overhang
            .filter(|overhang| (0.0..=size.min_element() / 4.0).contains(overhang))
            .unwrap_or(0.0),
        omissions: svg.omissions.into_iter().take(MAX_OMISSIONS).collect(),
        ..Image::new(content)
    })
}

/// The renderer paints a pattern's whole tile as a bitmap, however little of it shows.
fn check_patterns(group: &usvg::Group) -> Result<(), DecodeError> {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => check_patterns(inner)?,
            usvg::Node::Path(path) => {
                let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
                for paint in paints {
                    let Some(usvg::Paint::Pattern(pattern)) = paint else { continue };
                    let (x, y) = path.abs_transform().pre_concat(pattern.transform()).get_scale();
                    let tile =
                        point((pattern.rect().width() * x).into(), (pattern.rect().height() * y).into());
                    check_size(tile.round()).map_err(|cause| DecodeError::InPattern(Box::new(cause)))?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn omission_of(element: roxmltree::Node<'_, '_>) -> Option<String> {
    let has_words = || {
        element
            .descendants()
            .any(|node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty()))
    };
    Some(match (element.tag_name().name(), link_of(element)) {
        ("text" | "flowRoot", _) if has_words() => "its text; convert that to paths".into(),
        ("foreignObject", _) if has_words() => "its embedded HTML".into(),
        ("animate" | "animateTransform" | "animateMotion" | "set" | "script", _) => "its animation".into(),
        ("style", _) if element.text().is_some_and(|text| text.contains("@import")) => {
            "the style sheet that it imports".into()
        }
        ("image" | "feImage" | "use", Some(link)) if !link.starts_with('#') && !link.starts_with("data:") => {
            format!("its link to {}; embed that in it", excerpt(link))
        }
        _ => return None,
    })
}

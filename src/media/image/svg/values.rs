//! The values of an SVG's properties, in the forms that the renderer reads. It paints any other colour black.

use color::{ColorSpaceTag, Srgb};

use super::css::{Declaration, first_call, split};

/// Variables may name each other in a ring, or double in length at each step.
const MAX_SUBSTITUTIONS: usize = 32;

/// With each `var()` filled in from `variables`, of which the last count, and the light side of each `light-dark()`.
/// `None` if a variable has neither a value nor a fallback.
pub fn substituted(value: &str, variables: &[Declaration]) -> Option<String> {
    let mut value = value.to_owned();
    for _ in 0..MAX_SUBSTITUTIONS {
        if let Some([before, arguments, after]) = first_call(&value, "var(") {
            let (name, fallback) =
                arguments.split_once(',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
            let known = variables.iter().rfind(|variable| variable.name == name.trim());
            value = [before, known.map(|known| &*known.value).or(fallback)?.trim(), after].concat();
        } else if let Some([before, arguments, after]) = first_call(&value, "light-dark(") {
            value = [before, split(arguments, ',')[0].trim(), after].concat();
        } else {
            return Some(value);
        }
    }
    None
}

/// The strongest of `candidates`, which come weakest first, that is in sRGB: an art program writes that as the
/// fallback for a wider colour. Without one, the strongest that can be converted.
pub fn color_among(candidates: &[String]) -> Option<String> {
    let strongest_first = || candidates.iter().rev().map(|text| text.trim());
    let in_srgb = |text: &str| {
        if svgtypes::Paint::from_str(text).is_ok() {
            return Some(text.to_owned());
        }
        if text.eq_ignore_ascii_case("currentcolor") {
            return Some("currentColor".to_owned());
        }
        let (space, converted) = converted(text)?;
        matches!(space, ColorSpaceTag::Srgb | ColorSpaceTag::Hsl | ColorSpaceTag::Hwb).then_some(converted)
    };
    strongest_first()
        .find_map(in_srgb)
        .or_else(|| strongest_first().find_map(|text| Some(converted(text)?.1)))
}

/// The space that it was in, and the colour in sRGB. What follows it, such as `icc-color(…)`, is left out.
fn converted(text: &str) -> Option<(ColorSpaceTag, String)> {
    let (_, color) = color::parse_color_prefix(text).ok()?;
    let [red, green, blue, alpha] = color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();
    Some((color.cs, format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")))
}

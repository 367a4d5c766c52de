//! Numbers as people type them, and as Topple writes them.

use std::borrow::Cow;

const UNIT_SUFFIXES: [&str; 5] = ["°", "º", "˚", "deg", "px"];

/// Reads `+5`, `5.`, `.5`, `1e2`, `−5`, `45°` and `1,5`. Words such as `nan` are not numbers.
pub fn parse(word: &str) -> Option<f64> {
    // Whole numbers are the most common, and far quicker to read. Only a float has -0.
    if let Ok(whole) = word.parse::<i32>()
        && (whole != 0 || word == "0")
    {
        return Some(whole.into());
    }
    if !word.starts_with(|c: char| c.is_ascii_digit() || "+-.−–".contains(c)) {
        return None;
    }
    let word = UNIT_SUFFIXES.iter().find_map(|unit| word.strip_suffix(unit)).unwrap_or(word);
    let word = if word.bytes().all(|byte| byte.is_ascii() && byte != b',') {
        Cow::Borrowed(word)
    } else {
        Cow::Owned(word.replace(['−', '–'], "-").replace(',', "."))
    };
    word.bytes().any(|byte| byte.is_ascii_digit()).then(|| word.parse().ok())?
}

/// Reads the spellings that only RON has, such as `1_000` and `0xFF`.
pub fn parse_ron(word: &str) -> Option<f64> {
    let is_numeric = word.trim_start_matches(['+', '-', '.']).starts_with(|c: char| c.is_ascii_digit());
    let ron::Value::Number(number) = is_numeric.then(|| ron::from_str(word).ok())?? else { return None };
    Some(number.into_f64())
}

/// Whether the comma in `word` could as well group thousands, as in `1,040`.
pub fn could_group_thousands(word: &str) -> bool {
    let Some((whole, rest)) = word.trim_start_matches(['+', '-', '−']).split_once(',') else {
        return false;
    };
    matches!(whole.len(), 1 | 2) && !whole.starts_with('0') && rest.len() == 3 && parse(word).is_some()
}

/// The shortest spelling that reads back as `number`, with no exponent and no `-0`.
pub fn format(number: f64) -> String {
    (number + 0.0).to_string()
}

/// An edited length or angle.
pub fn round_to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// Any other edited number.
pub fn round_to_six_digits(number: f64) -> f64 {
    format!("{number:.5e}").parse().unwrap_or(number) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn untidy_spellings_are_numbers_and_words_are_not() {
        for word in ["5", "+5", "5.", "5,0", ".5e1", "5°", "5deg", "5px"] {
            assert_eq!(parse(word), Some(5.0), "{word}");
        }
        assert_eq!(parse("−5"), Some(-5.0));
        for word in ["nan", "-inf", "+infinity", "-", "1,2,3", "1.040,5", "e5", ""] {
            assert_eq!(parse(word), None, "{word}");
        }
    }

    #[test]
    fn written_numbers_are_plain() {
        assert_eq!(format(round_to_hundredths(-0.001)), "0");
        assert_eq!(format(round_to_hundredths(0.1 + 0.2)), "0.3");
        assert_eq!(format(round_to_six_digits(0.000_012_345_678)), "0.0000123457");
        assert_eq!(format(1e6), "1000000");
    }
}

//! A shortcut for the line that large levels are made of: `PREFAB X Y ROTATION`, plainly spelled.
//! The full reader takes several times as long for such a line.

use crate::runtime::geometry::{Pose, point};
use crate::runtime::level::Object;
use crate::runtime::syntax::{Name, Quantity, number};

/// Only this many prefab names are interned.
const MAX_NAMES: usize = 32;

/// Gives the same object as the full reader, or `None` to leave the line to that.
#[derive(Default)]
pub struct QuickReader {
    names: Vec<Name>,
}

impl QuickReader {
    pub fn object(&mut self, line: &str) -> Option<Object> {
        let mut words = line.split_ascii_whitespace();
        let (prefab, x, y, rotation) = (words.next()?, words.next()?, words.next()?, words.next()?);
        if words.next().is_some() || line.len() > 200 {
            return None;
        }
        let position = point(number(x, Quantity::COORDINATE)?, number(y, Quantity::COORDINATE)?);
        let pose = Pose::new(position, number(rotation, Quantity::ANGLE)?);
        Some(Object::new(self.name(prefab)?, pose))
    }

    fn name(&mut self, word: &str) -> Option<Name> {
        if let Some(known) = self.names.iter().find(|name| ***name == *word) {
            return Some(known.clone());
        }
        let is_plain = word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
            && word != "birds";
        let name = is_plain.then(|| Name::from(word))?;
        self.names.extend((self.names.len() < MAX_NAMES).then(|| name.clone()));
        Some(name)
    }
}

/// A comma may be decimal or may separate, which only the full reader can tell.
fn number(word: &str, quantity: Quantity) -> Option<f64> {
    number::parse(word).filter(|number| {
        (quantity.min..=quantity.max).contains(number) && !word.bytes().any(|byte| byte == b',')
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::runtime::level::Content;
    use crate::runtime::level::text::read::content_of;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_agrees_with_the_full_reader(line in "[ \t]?(pig|birds|none|true|x|e1|[a-c1-]{1,3})([ \t\x0c]{1,2}([+-]?[0-9]{0,4}\\.?[0-9]{1,2}(e[0-9])?|inf|nan|1,5|−5|5°|5px|#)){3}") {
            if let Some(object) = QuickReader::default().object(&line) {
                prop_assert_eq!(Content::Object(object), content_of(&line));
            }
        }
    }

    #[test]
    fn it_takes_a_plain_line() {
        assert_eq!(
            QuickReader::default().object("pig   -3.5 618 45").unwrap().pose,
            Pose::new(point(-3.5, 618.0), 45.0)
        );
    }
}

//! An attempt's actions as they are stored. An hour of pointer moves must fit in a browser's storage.

use serde::{Deserialize, Serialize};

use crate::playback::replay::StoredAction;
use crate::runtime::game::{Action, within_reach};
use crate::runtime::geometry::Point;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_BITS: u32 = 5;
/// Set in each digit of a number but its last.
const GOES_ON: u64 = 1 << DIGIT_BITS;
const MAX_DIGITS: u32 = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Recording(Vec<(u32, Entry)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Entry {
    /// A run of pointer moves. Each is its change of step, x and y, in the Base64 VLQ of source maps.
    Points(String),
    #[serde(untagged)]
    Action(StoredAction),
}

impl Recording {
    pub fn of(actions: &[(u32, Action)]) -> Self {
        let (mut entries, mut last) = (Vec::new(), [0; 3]);
        for &(step, action) in actions {
            let Some([x, y]) = (if let Action::Point(at) = action { whole(at) } else { None }) else {
                entries.push((step, Entry::Action(action.into())));
                continue;
            };
            if !matches!(entries.last(), Some((_, Entry::Points(_)))) {
                entries.push((step, Entry::Points(String::new())));
                last = [step.into(), 0, 0];
            }
            let next = [step.into(), x, y];
            if let Some((_, Entry::Points(text))) = entries.last_mut() {
                for (to, from) in next.into_iter().zip(last) {
                    push_number(text, to - from);
                }
            }
            last = next;
        }
        Self(entries)
    }

    /// `None` in place of an action whose numbers cannot be read, or are out of range.
    pub fn actions(&self) -> impl Iterator<Item = Option<(u32, Action)>> {
        self.0.iter().flat_map(|(step, entry)| {
            let (one, text) = match entry {
                Entry::Action(stored) => (Some(stored.action().map(|action| (*step, action))), ""),
                Entry::Points(text) => (None, &**text),
            };
            one.into_iter().chain(points(*step, text))
        })
    }
}

/// `None` unless whole numbers give back its very bits.
fn whole(at: Point) -> Option<[i64; 2]> {
    let rounded = at.as_ivec2().to_array();
    let is_exact = rounded.map(|part| f64::from(part).to_bits()) == at.to_array().map(f64::to_bits);
    is_exact.then(|| rounded.map(i64::from))
}

fn points(first_step: u32, text: &str) -> impl Iterator<Item = Option<(u32, Action)>> {
    let (mut digits, mut at) = (text.bytes(), [i64::from(first_step), 0, 0]);
    let mut read = move |digits: &mut std::str::Bytes<'_>| {
        for part in &mut at {
            *part = part.checked_add(take_number(digits)?)?;
        }
        Some((at[0].try_into().ok()?, Action::Point(within_reach([at[1] as f64, at[2] as f64])?)))
    };
    std::iter::from_fn(move || (digits.len() > 0).then(|| read(&mut digits)))
}

fn push_number(text: &mut String, number: i64) {
    let mut rest = number.unsigned_abs() << 1 | u64::from(number < 0);
    while rest >= GOES_ON {
        text.push(DIGITS[(GOES_ON + rest % GOES_ON) as usize].into());
        rest >>= DIGIT_BITS;
    }
    text.push(DIGITS[rest as usize].into());
}

fn take_number(digits: &mut impl Iterator<Item = u8>) -> Option<i64> {
    let mut bits = 0;
    for place in 0..MAX_DIGITS {
        let digit = memchr::memchr(digits.next()?, DIGITS)? as u64;
        bits |= (digit % GOES_ON) << (place * DIGIT_BITS);
        if digit < GOES_ON {
            let size = (bits >> 1) as i64;
            return Some(if bits & 1 == 1 { -size } else { size });
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::runtime::geometry::point;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
        #[test]
        fn any_actions_come_back_as_they_were(
            moves in prop::collection::vec((0..3000_u32, -9_999_999..9_999_999_i32, -20..20_i32, 0..8_u8), 0..40)
        ) {
            let mut step = 0_u32;
            let actions: Vec<_> = moves.into_iter().map(|(wait, x, y, kind)| {
                step += wait;
                let at = point(x.into(), y.into());
                (step, match kind { 0 => Action::Press(at), 1 => Action::Point(at / 7.0), _ => Action::Point(at) })
            }).collect();
            let read: Recording = serde_json::from_str(&serde_json::to_string(&Recording::of(&actions))?)?;
            prop_assert_eq!(read.actions().collect::<Option<Vec<_>>>(), Some(actions));
        }
    }

    #[test]
    fn an_hour_of_pointer_moves_takes_about_a_megabyte() {
        let sweep = |step: u32, period: u32| f64::from((step * 24 % (2 * period)).abs_diff(period));
        let moves: Vec<_> = (0..216_000)
            .map(|step| (step, Action::Point(point(sweep(step, 600), sweep(step, 700)))))
            .collect();
        assert!(serde_json::to_string(&Recording::of(&moves)).unwrap().len() < 1_100_000);
    }

    #[test]
    fn damaged_moves_are_not_taken_for_others() {
        for text in ["AA", "AA!", "AAg", "DAA", "A////////AA", "A//////BA"] {
            assert_eq!(points(0, text).next(), Some(None), "{text}");
        }
    }
}

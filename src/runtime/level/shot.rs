use std::fmt;
use std::str::FromStr;

use crate::runtime::syntax::{excerpt, number};

/// An hour of play.
pub(super) const MAX_DELAY_STEPS: u32 = 216_000;

/// One use of the slingshot, written `ANGLE:POWER`, as in `30:1` or `31.5:0.95@120+45`.
///
/// ```
/// let shot: topple::Shot = "30:0.8".parse()?;
/// assert_eq!((shot.angle, shot.power), (30.0, 0.8));
/// # Ok::<(), topple::ShotError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// In degrees: 0 is to the right, 90 straight up.
    pub angle: f64,
    /// The fraction of the full pull, from 0 to 1.
    pub power: f64,
    /// `@N`: fire after exactly this many steps of aiming, and not when the world has settled.
    pub wait: Option<u32>,
    /// `+T`: tap for the bird's ability this many steps after the launch.
    pub tap: Option<u32>,
}

impl Shot {
    /// A shot that waits for the world to settle, with no tap.
    pub fn new(angle: f64, power: f64) -> Self {
        Self { angle, power, wait: None, tap: None }
    }
}

/// Why text is not a [`Shot`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{text} is not a shot: {cause}")]
pub struct ShotError {
    text: String,
    cause: &'static str,
}

impl FromStr for Shot {
    type Err = ShotError;

    fn from_str(text: &str) -> Result<Self, ShotError> {
        let error = |cause: &'static str| ShotError { text: excerpt(text), cause };
        let (angle, rest) = text.split_once(':').ok_or(error("write ANGLE:POWER, as in 30:0.9"))?;
        let (rest, tap) =
            split_steps(rest.trim(), '+').ok_or(error("the tap after `+` is a number of steps"))?;
        let (power, wait) = split_steps(rest, '@').ok_or(error("the wait after `@` is a number of steps"))?;
        if wait.max(tap) > Some(MAX_DELAY_STEPS) {
            return Err(error("a wait or a tap is past the limit of 216,000 steps"));
        }
        let angle = number::parse(angle.trim()).filter(|angle| angle.abs() <= 1e6);
        let power = number::parse(power.trim()).filter(|power| (0.0..=1.0).contains(power));
        Ok(Self {
            angle: angle.ok_or(error("the angle is a number of degrees"))?,
            power: power.ok_or(error("the power is a number from 0 to 1"))?,
            wait,
            tap,
        })
    }
}

/// Splits off the count after `mark`, if there is one. `None` if it is not a count.
pub(super) fn split_steps(text: &str, mark: char) -> Option<(&str, Option<u32>)> {
    match text.rsplit_once(mark) {
        Some((rest, steps)) if !rest.is_empty() => Some((rest, Some(steps.trim().parse().ok()?))),
        _ => Some((text, None)),
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", number::format(self.angle), number::format(self.power))?;
        if let Some(wait) = self.wait {
            write!(f, "@{wait}")?;
        }
        self.tap.map_or(Ok(()), |tap| write!(f, "+{tap}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shots_read_back_as_they_print() {
        for text in ["30:1", "-12.5:0.35@0", "200:0.5+45", "30:1@120+45"] {
            assert_eq!(text.parse::<Shot>().unwrap().to_string(), text);
        }
        for text in ["30", "30:2", "nan:1", "30:1@x", "30:1+", "30:-1", "30:1@4000000000", "30:1+216001"] {
            assert!(text.parse::<Shot>().is_err(), "{text}");
        }
    }
}

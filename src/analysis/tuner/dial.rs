//! One way in which the tuner can change a level, by more or less.

use crate::analysis::Names;
use crate::level_ops::{Contacts, Variable, change_object};
use crate::runtime::geometry::{Pose, point};
use crate::runtime::level::{Content, Key, Level, Number, Object, Owner, StatementId};
use crate::runtime::prefab::Catalog;
use crate::runtime::syntax::{Name, Value, counted, number};

/// In pixels. A lower cover is none.
const COVER_HEIGHTS: [f64; 2] = [40.0, 240.0];
const COVER_WIDTH: f64 = 24.0;

#[derive(Clone, Debug)]
pub enum Dial {
    /// With its `@vary`, if it has one.
    Number(Variable, Option<StatementId>),
    /// So many of these blocks become the prefabs of their shapes in this material.
    Materials(Vec<(StatementId, Name)>, &'static str),
    /// So many of these are taken out.
    Removal(Vec<StatementId>),
    /// A post so high stands on the ground, `offset` to the right of what it covers.
    Cover { of: StatementId, offset: f64, prefab: Name, ground: f64 },
    /// Each of these has its health doubled so many times, at most as often as `limit`, which may be below 0.
    Health { objects: Vec<(StatementId, f64)>, limit: f64 },
}

impl Dial {
    pub fn of_ranges(contacts: &Contacts<'_>) -> Vec<Self> {
        Variable::all(contacts).into_iter().map(|(id, variable)| Self::Number(variable, Some(id))).collect()
    }

    pub fn ends(&self) -> [f64; 2] {
        match self {
            Self::Number(variable, _) => variable.ends,
            Self::Materials(blocks, _) => [0.0, blocks.len() as f64],
            Self::Removal(blocks) => [0.0, blocks.len() as f64],
            Self::Cover { .. } => [0.0, COVER_HEIGHTS[1]],
            Self::Health { limit, .. } => [limit.min(0.0), limit.max(0.0)],
        }
    }

    /// As the level has it. `None` for a number that is `none`.
    pub fn now(&self) -> Option<f64> {
        if let Self::Number(variable, _) = self { variable.number.value } else { Some(0.0) }
    }

    /// The value that lies nearest to a `share` of the way from one end to the other.
    pub fn value_at(&self, share: f64) -> f64 {
        let [min, max] = self.ends();
        let value = min + (max - min) * share.clamp(0.0, 1.0);
        match self {
            Self::Number(variable, _) => variable.value_at(share),
            Self::Materials(..) | Self::Removal(_) => value.round(),
            Self::Cover { .. } if value < COVER_HEIGHTS[0] => 0.0,
            Self::Cover { .. } => (value / 10.0).round() * 10.0,
            Self::Health { .. } => (value * 20.0).round() / 20.0,
        }
    }

    /// The reverse of that, where `None` leaves the level as it is.
    pub fn share_of(&self, value: Option<f64>) -> f64 {
        let [min, max] = self.ends();
        value.or(self.now()).map_or(1.5, |value| ((value - min) / (max - min).max(1e-9)).clamp(-1.0, 2.0))
    }

    /// How much a player who knew the level would notice.
    pub fn visibility(&self, value: f64) -> f64 {
        match self {
            Self::Number(variable, _) if variable.number.quantity.is_whole() => {
                1.0 + (value - self.now().unwrap_or(0.0)).abs().min(2.0)
            }
            Self::Removal(_) | Self::Cover { .. } => 2.0,
            _ => 0.7 + (self.share_of(Some(value)) - self.share_of(None)).abs(),
        }
    }

    /// Dials are set from the least of these.
    pub fn order(&self) -> impl Ord + use<> {
        match self {
            Self::Materials(..) | Self::Health { .. } => (0, None),
            Self::Number(variable, _) => (1, Some(variable.order())),
            Self::Removal(_) | Self::Cover { .. } => (2, None),
        }
    }

    pub fn set(&self, level: &mut Level, catalog: &Catalog, value: f64) {
        match self {
            Self::Number(variable, _) => variable.set(level, catalog, value),
            Self::Materials(blocks, _) => {
                for (id, prefab) in &blocks[..value as usize] {
                    change_object(level, *id, |object| object.prefab = prefab.clone());
                }
            }
            Self::Removal(blocks) => {
                for id in &blocks[..value as usize] {
                    level.swap(*id, None);
                }
            }
            Self::Cover { of, offset, prefab, ground } => {
                let Some(covered) = level.object(*of) else { return };
                let at = point((covered.pose.position.x + offset).round(), ground - value / 2.0);
                let mut post = Object::new(prefab.clone(), Pose::at(at));
                post.overrides.set("size", Value::numbers([COVER_WIDTH, value]));
                level.put(None, Content::Object(post));
            }
            Self::Health { objects, .. } => {
                for (id, health) in objects {
                    let health = Value::Number(doubled(*health, value));
                    change_object(level, *id, |object| object.overrides.set("health", health));
                }
            }
        }
    }

    /// `names` are of the level before it is set.
    pub fn words(&self, names: Names<'_>, value: f64) -> String {
        match self {
            Self::Number(variable, _) => change_in_words(&variable.number, names, value),
            Self::Materials(blocks, material) => {
                let ids: Vec<_> = blocks[..value as usize].iter().map(|(id, _)| *id).collect();
                format!("{} in {material}", names.of_all(&ids))
            }
            Self::Removal(blocks) => format!("{} taken out", names.of_all(&blocks[..value as usize])),
            Self::Cover { of, prefab, .. } => {
                format!("a {} {value} px high in front of {}", prefab.replace('-', " "), names.of(*of))
            }
            Self::Health { objects, .. } => match objects[..] {
                [(id, health)] => {
                    format!("the health of {} from {health} to {}", names.of(id), doubled(health, value))
                }
                _ => {
                    let ids: Vec<_> = objects.iter().map(|(id, _)| *id).collect();
                    format!("{} at {:.0}% of their health", names.of_all(&ids), 100.0 * libm::exp2(value))
                }
            },
        }
    }
}

/// To three digits.
fn doubled(health: f64, times: f64) -> f64 {
    let health = (health * libm::exp2(times)).clamp(0.01, 1e12);
    let last_digit = libm::exp10(libm::log10(health).floor() - 2.0);
    number::round_to_six_digits((health / last_digit).round() * last_digit)
}

/// As in "the width of the chute".
pub fn words_for(number: &Number, names: Names<'_>) -> String {
    let key = number.word.replace(['_', '.'], " ");
    match (&number.owner, &number.key) {
        (Owner::Level, Key::Birds) => "the number of birds".into(),
        (Owner::Level, _) => format!("the level's {key}"),
        (owner, _) => format!("the {key} of {}", names.of_all(owner.members())),
    }
}

fn change_in_words(number: &Number, names: Names<'_>, value: f64) -> String {
    let by = number::round_to_hundredths(value - number.value.unwrap_or(0.0));
    let moved = |[less, more]: [&str; 2]| {
        format!(
            "{} {} px {}",
            names.of_all(number.owner.members()),
            by.abs(),
            if by < 0.0 { less } else { more }
        )
    };
    match number.key {
        Key::X => moved(["to the left", "to the right"]),
        Key::Y => moved(["higher", "lower"]),
        Key::Birds if by < 0.0 => format!("{} fewer", counted(-by as usize, "bird")),
        Key::Birds => counted(by as usize, "more bird"),
        _ => {
            let from = number.value.map_or("none".into(), number::format);
            format!("{} from {from} to {}", words_for(number, names), number::format(value))
        }
    }
}

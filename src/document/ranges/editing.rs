//! Letting a number vary, and setting how far.

use crate::document::Document;
use crate::level_ops::round_step;
use crate::runtime::level::{Content, Key, LEVEL, MAX_RANGES, Number, Owner, Range, StatementId};
use crate::runtime::syntax::Name;

impl Document {
    /// The range of that number, which is made unless it has one.
    pub fn let_vary(&mut self, owner: &Owner, word: &str) -> Option<StatementId> {
        if let Some(range) = self.range_of(owner, word) {
            return Some(range.id);
        }
        let number = owner.number(word, self.level(), self.catalog(), self.placement())?;
        self.add_range(&number, usual_ends(&number))
    }

    /// Its owner is given an id or a group if need be, since those cannot affect play as a tag can.
    pub fn add_range(&mut self, number: &Number, ends: [f64; 2]) -> Option<StatementId> {
        if self.level().ranges().count() >= MAX_RANGES {
            self.remark(format!("A level has at most {MAX_RANGES} ranges."));
            return None;
        }
        let name = match &number.owner {
            Owner::Level => LEVEL.into(),
            owner if let Some(name) = self.lasting_name_of(owner) => name,
            Owner::Objects(ids) if ids.len() > 1 => {
                self.group_for_range(ids);
                self.lasting_name_of(&number.owner)?
            }
            owner => self.own_id(*owner.members().first()?),
        };
        Some(self.insert(Content::Range(Range { name, key: number.word.clone(), ends })))
    }

    /// A name that stands for just `owner`. A prefab's would come to stand for the next one that is placed too, so it
    /// serves only if a rule goes by it already.
    pub(super) fn lasting_name_of(&self, owner: &Owner) -> Option<Name> {
        let first = *owner.members().first()?;
        let groups = self.placement().get(first).and_then(|placed| placed.spec.group.as_deref());
        let names =
            groups.into_iter().flat_map(|path| path.split('/')).map(Name::from).chain(self.names_of(first));
        let in_use = self.names_in_use();
        let mut names =
            names.filter(|name| &**name != LEVEL && (!self.is_kind(name) || in_use.contains(name)));
        names.find(|name| Owner::named(name, self.level(), self.placement()).as_ref() == Some(owner))
    }

    fn group_for_range(&mut self, ids: &[StatementId]) {
        let selection = self.selection().clone();
        self.select(ids.iter().copied());
        self.group_selection();
        self.select(selection);
        self.remark("They are a group now, and vary together.");
    }

    /// An end that passes the other takes it along.
    pub fn set_range_end(&mut self, id: StatementId, end: usize, value: f64) {
        let Some(Content::Range(mut range)) = self.original(id).cloned() else { return };
        let other = range.ends[1 - end];
        range.ends = if end == 0 { [value, other.max(value)] } else { [other.min(value), value] };
        self.put(id, Content::Range(range));
    }
}

/// An amount goes from half to twice its value, and anything with a sign a fair way to each side.
fn usual_ends(Number { key, quantity, value, .. }: &Number) -> [f64; 2] {
    let now = value.unwrap_or(quantity.min.max(10.0));
    let reach = match (key, quantity.unit) {
        (Key::Rotation, _) => 15.0,
        (_, "px") => 100.0,
        (_, "°") => 30.0,
        (_, "×") => 1.0,
        _ => now.abs().max(100.0 * quantity.step_near(now)),
    };
    let ends = match key {
        Key::Width | Key::Height | Key::Radius => [0.6 * now, 1.4 * now],
        _ if quantity.min < 0.0 || now == 0.0 => [now - reach, now + reach],
        _ => [now / 2.0, now * 2.0],
    };
    let step = round_step((ends[1] - ends[0]) / 20.0);
    ends.map(|end| quantity.quantize((end / step).round() * step))
}

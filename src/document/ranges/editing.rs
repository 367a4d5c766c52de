//! Letting a number vary, and setting how far.

use std::collections::BTreeSet;

use crate::analysis::Names;
use crate::document::Document;
use crate::level_ops::round_step;
use crate::runtime::level::{
    Content, Key, LEVEL, LineNumbers, MAX_RANGES, Number, Owner, Range, StatementId,
};
use crate::runtime::syntax::Name;

impl Document {
    /// The range of that number, which is made unless it has one.
    pub fn let_vary(&mut self, owner: &Owner, word: &str) -> Option<StatementId> {
        if let Some(range) = self.range_of(owner, word) {
            return Some(range.id);
        }
        let number = owner.number(word, self.level(), self.catalog(), self.placement())?;
        self.add_range(&number, self.kept_in_view(&number, usual_ends(&number)))
    }

    /// `ends`, but with no place at which more of the objects would be out of the player's view.
    fn kept_in_view(&self, number: &Number, [min, max]: [f64; 2]) -> [f64; 2] {
        let Some((axis, now)) = number.key.axis().zip(number.value) else { return [min, max] };
        let (area, mut room) =
            (self.bounds_of(&number.owner.members().iter().copied().collect()), self.settings().view);
        room.max.y = room.max.y.min(self.settings().ground.unwrap_or(f64::INFINITY));
        let ways = [(area.min - room.min)[axis], (room.max - area.max)[axis]].map(|way| way.max(0.0));
        [min.max((now - ways[0]).ceil()).min(now), max.min((now + ways[1]).floor()).max(now)]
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
    /// serves only if it is an id as well, or a rule goes by it already.
    pub(super) fn lasting_name_of(&self, owner: &Owner) -> Option<Name> {
        let first = *owner.members().first()?;
        let groups = self.placement().get(first).and_then(|placed| placed.spec.group.as_deref());
        let names =
            groups.into_iter().flat_map(|path| path.split('/')).map(Name::from).chain(self.names_of(first));
        let in_use: BTreeSet<_> = self.names_in_use().into_iter().chain(self.ids_in_use()).collect();
        let mut names =
            names.filter(|name| &**name != LEVEL && (!self.is_kind(name) || in_use.contains(name)));
        names.find(|name| Owner::named(name, self.level(), self.placement()).as_ref() == Some(owner))
    }

    fn group_for_range(&mut self, ids: &[StatementId]) {
        let selection = self.selection().clone();
        self.select(ids.iter().copied());
        let names =
            Names { level: self.level(), placement: self.placement(), lines: &LineNumbers::default() };
        let name = format!("{}-group", names.noun_for_all(ids).replace(' ', "-"));
        // A part of one group becomes a group within that.
        let first = self.selected().next().and_then(|placed| placed.spec.group.clone());
        let shared =
            first.filter(|first| self.selected().all(|placed| placed.spec.group.as_ref() == Some(first)));
        let entered = std::mem::replace(&mut self.entered, shared);
        self.group_selection_as(&name);
        self.entered = entered;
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

//! The ids that a level has in a page.

use std::collections::{BTreeMap, BTreeSet};

use crate::runtime::level::{Level, NameIndex, StatementId, is_target};
use crate::runtime::prefab::{Catalog, OnTap, Role};
use crate::runtime::syntax::{Choice as _, Name};

/// Of the objects and joints that a joint, a rule, a key or a move names.
///
/// A page's lines are not the designer's. So what a move can name only by its line gets an id that spells the
/// designer's line, as `l12` does, and a tester's moves can be made in the designer's level too.
pub fn ids_for_play(level: &Level, catalog: &Catalog) -> BTreeMap<StatementId, Name> {
    let (index, lines) = (NameIndex::new(level, catalog), level.line_numbers());
    let specs = index.names().filter_map(|name| index.get(name)).flat_map(|named| named.specs());
    let mut named: BTreeSet<_> = specs.flat_map(|spec| spec.references().map(|(_, name)| name)).collect();
    named.extend(level.joints().flat_map(|(_, joint)| &joint.ends));
    named.extend(level.rules().flat_map(|(_, rule)| rule.names()));
    // In such a level, a role in `zone_for` or `quarry` finds an id too.
    if level.has_own_rules(&level.settings_in(catalog)) {
        named.extend(index.names().filter(|name| Role::named(name).is_some()));
    }

    let objects = level.objects().map(|(statement, object)| {
        let spec = catalog.resolve(&object.prefab, &object.overrides);
        let takes_move =
            spec.is_some_and(|spec| spec.behaviours.tray || spec.behaviours.on_tap != OnTap::Off);
        (statement, object.id(), takes_move)
    });
    let joints =
        level.joints().map(|(statement, joint)| (statement, joint.options().id, joint.options().cut));
    let mut given = BTreeSet::new();
    let ids = objects.chain(joints).filter_map(|(statement, id, takes_move)| {
        let own = id.filter(|id| named.contains(id) || (takes_move && is_target(id)));
        let of_line = || {
            let id: Name = takes_move.then(|| format!("l{}", lines.of(statement)))?.into();
            (index.get(&id).is_none() && !named.contains(&id) && given.insert(id.clone())).then_some(id)
        };
        Some((statement, own.or_else(of_line)?))
    });
    ids.collect()
}

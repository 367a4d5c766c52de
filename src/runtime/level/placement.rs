//! A level's objects as shapes in space, indexed so that what is near is found without a search.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Level, Object, StatementId};
use crate::runtime::geometry::{Convex, Pose, Rect, RectIndex};
use crate::runtime::prefab::{Catalog, Material, Spec};
use crate::runtime::syntax::{Color, Name};

const UNKNOWN_PREFAB_COLOR: Color = Color::rgb(0xFF7373).with_opacity(0.6);

/// An object, resolved.
#[derive(Clone, Debug)]
pub struct Placed {
    pub id: StatementId,
    pub spec: Arc<Spec>,
    pub pose: Pose,
    pub bounds: Rect,
}

impl Placed {
    /// An object of an unknown prefab becomes a red box, so that it can be seen and fixed.
    pub fn new(id: StatementId, object: &Object, catalog: &Catalog) -> Self {
        let spec = catalog.resolve(&object.prefab, &object.overrides).unwrap_or_else(|| {
            let mut material = Material::plain("unknown".into());
            material.appearance.color = UNKNOWN_PREFAB_COLOR;
            let stand_in = Arc::new(Spec::plain(object.prefab.clone(), Arc::new(material)));
            catalog.overridden(&stand_in, &object.overrides, |_, _| {})
        });
        Self { id, bounds: spec.shape.bounds(object.pose), spec, pose: object.pose }
    }

    pub fn at(&self, pose: Pose) -> Self {
        Self { pose, bounds: self.spec.shape.bounds(pose), ..self.clone() }
    }

    pub fn parts(&self) -> Vec<Convex> {
        Convex::parts_of(&self.spec.shape, self.pose)
    }

    /// Lower is drawn first.
    pub fn drawing_order(&self, other: &Self) -> std::cmp::Ordering {
        self.spec.z.total_cmp(&other.spec.z).then(self.id.cmp(&other.id))
    }
}

#[derive(Clone, Default)]
struct Entry {
    placed: Option<Placed>,
    /// Changed since the tree was built, so its entry in the tree is stale.
    is_loose: bool,
}

/// The tree is rebuilt only now and then. Changed objects wait in a short list beside it, which
/// keeps a drag of thousands as cheap as moving them.
#[derive(Clone, Default)]
pub struct Placement {
    entries: Vec<Entry>,
    tree: RectIndex<StatementId>,
    loose: Vec<StatementId>,
    count: usize,
    /// The objects that have an `id`.
    named: BTreeSet<(Name, StatementId)>,
}

impl Placement {
    pub fn new(level: &Level, catalog: &Catalog) -> Self {
        let mut placement = Self::default();
        for (id, object) in level.objects() {
            placement.set(id, Some(Placed::new(id, object, catalog)));
        }
        placement.rebuild();
        placement
    }

    pub fn set(&mut self, id: StatementId, placed: Option<Placed>) {
        if self.entries.len() <= id.index() {
            self.entries.resize(id.index() + 1, Entry::default());
        }
        let entry = &mut self.entries[id.index()];
        self.count = self.count + usize::from(placed.is_some()) - usize::from(entry.placed.is_some());
        let name_of = |placed: &Option<Placed>| Some((placed.as_ref()?.spec.id.clone()?, id));
        if let Some(old) = name_of(&entry.placed) {
            self.named.remove(&old);
        }
        self.named.extend(name_of(&placed));
        entry.placed = placed;
        if !std::mem::replace(&mut entry.is_loose, true) {
            self.loose.push(id);
        }
    }

    /// Rebuilds the tree once enough objects have changed to be worth it.
    pub fn tidy(&mut self) {
        if self.loose.len() > 256.max(self.count / 4) {
            self.rebuild();
        }
    }

    fn rebuild(&mut self) {
        for id in std::mem::take(&mut self.loose) {
            self.entries[id.index()].is_loose = false;
        }
        self.tree = self.all().map(|placed| (placed.bounds, placed.id)).collect();
    }

    pub fn get(&self, id: StatementId) -> Option<&Placed> {
        self.entries.get(id.index())?.placed.as_ref()
    }

    /// The first object whose `id` is `name`.
    pub fn named(&self, name: &Name) -> Option<&Placed> {
        let (found, id) = self.named.range((name.clone(), StatementId::default())..).next()?;
        self.get(*id).filter(|_| found == name)
    }

    pub fn ids_in_use(&self) -> impl Iterator<Item = Name> {
        self.named.iter().map(|(name, _)| name.clone())
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// In line order.
    pub fn all(&self) -> impl Iterator<Item = &Placed> {
        self.entries.iter().filter_map(|entry| entry.placed.as_ref())
    }

    /// The objects whose bounds meet `area`, in no order.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &Placed> {
        let in_tree = self.tree.within(area).map(|id| &self.entries[id.index()]);
        let loose = self
            .loose
            .iter()
            .filter_map(|id| self.get(*id))
            .filter(move |placed| placed.bounds.intersects(area));
        in_tree.filter(|entry| !entry.is_loose).filter_map(|entry| entry.placed.as_ref()).chain(loose)
    }
}

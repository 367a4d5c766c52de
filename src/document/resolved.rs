use std::cell::OnceCell;
use std::sync::Arc;

use super::LiveRange;
use super::history::next_revision;
use crate::runtime::level::{
    Content, Layer, Level, NameIndex, Placed, Placement, Settings, Slot, StatementId, TileLayer,
};
use crate::runtime::prefab::{Catalog, OnTap};

/// The level and what is worked out from it, which must change together.
pub(super) struct Resolved {
    pub level: Level,
    pub catalog: Arc<Catalog>,
    pub placement: Placement,
    pub settings: Settings,
    pub layers: Vec<Layer>,
    /// Read from the rows when it is next needed.
    pub tiles: OnceCell<Vec<TileLayer>>,
    /// These two are worked out when they are next needed, and outlast a move.
    pub names: OnceCell<NameIndex>,
    pub playable_pieces: OnceCell<Vec<StatementId>>,
    /// These are worked out again after any edit.
    pub ranges: OnceCell<Vec<LiveRange>>,
    pub revision: u64,
}

impl Resolved {
    pub fn new(level: Level, catalog: Arc<Catalog>) -> Self {
        Self {
            placement: Placement::new(&level, &catalog),
            settings: level.settings_in(&catalog),
            layers: level.layers().map(|(_, layer)| layer.clone()).collect(),
            tiles: OnceCell::new(),
            names: OnceCell::new(),
            playable_pieces: OnceCell::new(),
            ranges: OnceCell::new(),
            revision: next_revision(),
            level,
            catalog,
        }
    }

    pub fn swap(&mut self, id: StatementId, slot: Slot) -> Slot {
        let old = self.level.swap(id, slot);
        let placed = self.level.object(id).map(|object| {
            match (old.as_ref().map(|old| old.content()), self.placement.get(id)) {
                (Some(Content::Object(before)), Some(placed))
                    if before.prefab == object.prefab && before.overrides == object.overrides =>
                {
                    placed.at(object.pose)
                }
                _ => Placed::new(id, object, &self.catalog),
            }
        });
        let is_move = placed
            .as_ref()
            .zip(self.placement.get(id))
            .is_some_and(|(new, old)| Arc::ptr_eq(&new.spec, &old.spec));
        if !is_move {
            self.names.take();
            if placed.iter().chain(self.placement.get(id)).any(is_playable) {
                self.playable_pieces.take();
            }
        }
        self.placement.set(id, placed);
        match old.as_ref().or(self.level.statement(id)).map(|statement| statement.content()) {
            Some(Content::Settings(_)) => {
                self.settings = self.level.settings_in(&self.catalog);
                self.tiles = OnceCell::new();
            }
            Some(Content::Row(_) | Content::Tiles(_)) => self.tiles = OnceCell::new(),
            Some(Content::Layer(_)) => {
                self.layers = self.level.layers().map(|(_, layer)| layer.clone()).collect()
            }
            _ => {}
        }
        (self.ranges, self.revision) = (OnceCell::new(), next_revision());
        old
    }
}

pub(super) fn is_playable(placed: &Placed) -> bool {
    placed.spec.behaviours.tray || placed.spec.behaviours.on_tap != OnTap::Off
}

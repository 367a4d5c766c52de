//! Other versions of the open level: making them without touching it, and taking one over.

use std::sync::Arc;

use crate::document::Document;
use crate::runtime::level::Level;

impl Document {
    /// The level as `change` would leave it.
    pub fn what_if(&self, change: impl FnOnce(&mut Self)) -> Level {
        let mut copy = Self::new(self.level().clone(), self.catalog().clone());
        copy.select(self.selection().iter().copied());
        copy.edit("", change);
        copy.level().clone()
    }

    /// Makes the level into `variant`, which began as a copy of it, in one step.
    pub fn take_variant(&mut self, label: &str, variant: &Level) {
        self.edit(label, |document| {
            for id in variant.differences_from(document.level()) {
                document.record(id, variant.statement(id).map(Arc::clone));
            }
            document.select(document.selection().clone());
        });
    }
}

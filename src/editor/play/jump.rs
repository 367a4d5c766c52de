use crate::runtime::game::EntityId;

/// Where a click in a chart, the log or the probe leads.
#[derive(Clone, Copy)]
pub struct Jump {
    pub step: Option<u32>,
    pub body: Option<EntityId>,
}

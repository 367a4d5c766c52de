//! Measures what gives way under its load, and has the means to hold it. `world/retries.rs` decides when.
//!
//! rapier solves one constraint at a time, which fails where a light body stands between heavy ones. Nothing here
//! acts until that shows, so any other level steps as rapier alone would step it.

pub mod ballast;
pub mod energy;
pub mod gaps;
mod islands;
pub mod piles;
pub mod projection;
pub mod refinement;
pub mod sinking;

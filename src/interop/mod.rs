//! Levels in the formats of other programs: Science Birds XML both ways, and Tiled maps in.

pub mod science_birds;
pub mod tiled;

//! The cells of a tile layer, in every encoding that Tiled writes.

use std::io::Read;

use base64::Engine as _;

use super::node::Node;
use crate::runtime::level::{Cell, Tile};
use crate::runtime::syntax::{Code, UnlocatedProblem, excerpt};

/// Full or empty. This many unpack to 64 MiB, the limit of a file.
pub const MAX_CELLS: usize = 16 * 1024 * 1024;
const FLIPPED_X: u32 = 1 << 31;
const FLIPPED_Y: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const ID_BITS: u32 = (1 << 28) - 1;

/// A tile's id among all the map's tilesets, with its flips. 0 is no tile.
#[derive(Clone, Copy, PartialEq)]
pub struct Gid(pub u32);

impl Gid {
    pub fn id(self) -> u32 {
        self.0 & ID_BITS
    }

    /// Tiled's diagonal flip is a quarter turn and a flip sideways.
    pub fn tile(self, index: u16) -> Tile {
        let [flip_x, flip_y, is_turned] =
            [FLIPPED_X, FLIPPED_Y, FLIPPED_DIAGONALLY].map(|bit| self.0 & bit != 0);
        Tile { index, is_turned, flip_x: flip_x ^ is_turned, flip_y }
    }
}

/// Calls `take` with each cell that has a tile. `room` is how many more cells the map may have.
pub fn read(
    layer: &Node,
    room: &mut usize,
    mut take: impl FnMut(Cell, Gid) -> Result<(), UnlocatedProblem>,
) -> Result<(), UnlocatedProblem> {
    let mut parts: Vec<&Node> = layer.list("chunks").map(|chunk| &**chunk).collect();
    // An infinite layer with no tiles has neither chunks nor data.
    if !layer.text("data").trim().is_empty() {
        parts.push(layer);
    }
    for part in parts {
        let ([width, height], corner) = (
            ["width", "height"].map(|key| part.number(key) as usize),
            part.point("x", "y").clamp_length_max(1e8),
        );
        let count = width.saturating_mul(height);
        let too_many = "the map's layers have more cells than the limit of 16,777,216";
        *room = room.checked_sub(count).ok_or_else(|| UnlocatedProblem::new(Code::Limit, too_many))?;
        let gids = gids_of(layer, part.text("data"), count)?;
        if gids.len() != count {
            return Err(broken(layer, &format!("does not have {width} × {height} cells")));
        }
        for (place, gid) in gids.into_iter().map(Gid).enumerate().filter(|(_, gid)| gid.id() != 0) {
            let (row, column) = ((place / width) as i32, (place % width) as i32);
            take(Cell { y: corner.y as i32 + row, x: corner.x as i32 + column }, gid)?;
        }
    }
    Ok(())
}

fn broken(layer: &Node, cause: &str) -> UnlocatedProblem {
    let message = format!("the data of the layer {} {cause}", excerpt(layer.text("name")));
    UnlocatedProblem::new(Code::UnreadableFile, message)
}

/// Unpacks little more than `count`, however much there is.
fn gids_of(layer: &Node, text: &str, count: usize) -> Result<Vec<u32>, UnlocatedProblem> {
    let not_numbers = || broken(layer, "has something that is not a tile's number");
    if layer.text("encoding") != "base64" {
        return text.split(',').map(|gid| gid.trim().parse().map_err(|_| not_numbers())).collect();
    }
    let packed = base64::prelude::BASE64_STANDARD
        .decode(text.replace(char::is_whitespace, ""))
        .map_err(|error| broken(layer, &format!("is not Base64 ({error})")))?;
    let not_unpacked =
        |error: &dyn std::fmt::Display| broken(layer, &format!("cannot be unpacked ({error})"));
    let reader: Box<dyn Read> = match layer.text("compression") {
        "" => Box::new(&*packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&*packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(|error| not_unpacked(&error))?)
        }
        other => return Err(broken(layer, &format!("has the unknown compression {}", excerpt(other)))),
    };
    let mut bytes = Vec::new();
    reader.take(4 * count as u64 + 4).read_to_end(&mut bytes).map_err(|error| not_unpacked(&error))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

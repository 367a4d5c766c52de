//! An `@row` statement: one row of tiles as runs, such as `12b3.c<`.

use std::fmt::Write;

use super::{Cell, Tile};

const LETTERS: u16 = 26;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub start: Cell,
    /// How many cells in a line hold the same tile, or none.
    runs: Vec<(u16, Option<Tile>)>,
}

impl Row {
    /// From the tiles of one row, left to right. `None` for no tiles.
    #[cfg(any(feature = "editor", test))]
    pub fn of(tiles: impl IntoIterator<Item = (Cell, Tile)>) -> Option<Self> {
        let mut tiles = tiles.into_iter().peekable();
        let mut row = Self { start: tiles.peek()?.0, runs: Vec::new() };
        let mut next_x = row.start.x;
        for (cell, tile) in tiles {
            row.push((cell.x - next_x) as u16, None);
            row.push(1, Some(tile));
            next_x = cell.x + 1;
        }
        Some(row)
    }

    fn push(&mut self, count: u16, tile: Option<Tile>) {
        match self.runs.last_mut() {
            _ if count == 0 => {}
            Some((length, last)) if *last == tile => *length += count,
            _ => self.runs.push((count, tile)),
        }
    }

    /// The error is a byte offset into `text`, and the cause.
    pub fn read(start: Cell, text: &str) -> Result<Self, (usize, &'static str)> {
        let (mut row, mut room) = (Self { start, runs: Vec::new() }, (Cell::REACH - start.x + 1) as u16);
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            let offset = text.len() - rest.len();
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let count = if digits == 0 { Some(1) } else { text[offset..offset + digits].parse::<u16>().ok() };
            let count = count
                .filter(|count| *count <= room)
                .ok_or((offset, "this run passes the limit of column 10,000"))?;
            let (tile, after) = read_tile(&rest[digits..])
                .ok_or((offset + digits, "expected a tile's letter, or `.` for none, as in `12b3.c<`"))?;
            row.push(count, tile);
            (rest, room) = (after, room - count);
        }
        Ok(row)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for &(count, tile) in &self.runs {
            if count > 1 {
                _ = write!(text, "{count}");
            }
            text += &tile.map_or_else(|| ".".to_owned(), Tile::spelling);
        }
        text
    }

    /// Each run that is not empty: its length and its tile.
    pub fn runs(&self) -> impl Iterator<Item = (usize, Tile)> {
        self.runs.iter().filter_map(|&(count, tile)| Some((count.into(), tile?)))
    }

    pub fn count(&self) -> usize {
        self.runs().map(|(count, _)| count).sum()
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let mut end = self.start.x;
        self.runs.iter().flat_map(move |&(count, tile)| {
            end += i32::from(count);
            let columns = end - i32::from(count)..end;
            tile.into_iter()
                .flat_map(move |tile| columns.clone().map(move |x| (Cell { x, ..self.start }, tile)))
        })
    }
}

impl Tile {
    /// As an `@row` writes it.
    pub fn spelling(self) -> String {
        let letter = |index: u16| char::from(b'a' + (index % LETTERS) as u8);
        let name = match self.index.checked_sub(LETTERS) {
            None => letter(self.index).into(),
            Some(past) => format!("~{}{}", letter(past / LETTERS), letter(past)),
        };
        name + if self.flip_x { "<" } else { "" } + if self.flip_y { "^" } else { "" }
    }
}

fn read_tile(text: &[u8]) -> Option<(Option<Tile>, &[u8])> {
    let letter = |byte: &u8| byte.is_ascii_alphabetic().then(|| u16::from(byte.to_ascii_lowercase() - b'a'));
    let (index, rest) = match text {
        [b'.', rest @ ..] => return Some((None, rest)),
        [b'~', high, low, rest @ ..] => (LETTERS + letter(high)? * LETTERS + letter(low)?, rest),
        [only, rest @ ..] => (letter(only)?, rest),
        [] => return None,
    };
    let (flips, rest) = rest.split_at(rest.iter().take_while(|byte| b"<^".contains(byte)).count());
    Some((Some(Tile { index, flip_x: flips.contains(&b'<'), flip_y: flips.contains(&b'^') }), rest))
}

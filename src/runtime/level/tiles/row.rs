//! An `@row` statement: one row of tiles as runs, such as `12b3.c<`.

use super::{Cell, Tile};
use crate::runtime::syntax::{Name, Properties, Value, lowercase_name};

const LETTERS: u16 = 26;
/// The first tile whose name has one letter, two after a `~`, and three after two.
const FIRST_OF_LENGTH: [u16; 3] = [0, LETTERS, LETTERS + LETTERS * LETTERS];
pub const LAYER_KEY: &str = "layer";

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub start: Cell,
    /// How many cells in a line hold the same tile, or none.
    runs: Vec<(u16, Option<Tile>)>,
    /// Its `layer`, unless it is in the main one.
    pub keys: Properties,
}

impl Row {
    /// From the tiles of one row, left to right. `None` for no tiles.
    pub fn of(layer: Option<&Name>, tiles: impl IntoIterator<Item = (Cell, Tile)>) -> Option<Self> {
        let keys = layer.map(|layer| (LAYER_KEY.into(), Value::Text(layer.clone()))).into_iter().collect();
        let mut tiles = tiles.into_iter().peekable();
        let mut row = Self { start: tiles.peek()?.0, runs: Vec::new(), keys };
        let mut next_x = row.start.x;
        for (cell, tile) in tiles {
            row.push((cell.x - next_x) as u16, None);
            row.push(1, Some(tile));
            next_x = cell.x + 1;
        }
        Some(row)
    }

    pub fn layer(&self) -> Option<Name> {
        Some(lowercase_name(&self.keys.get(LAYER_KEY)?.to_word()?))
    }

    fn push(&mut self, count: u16, tile: Option<Tile>) {
        match self.runs.last_mut() {
            _ if count == 0 => {}
            Some((length, last)) if *last == tile => *length += count,
            _ => self.runs.push((count, tile)),
        }
    }

    /// The error is a byte offset into `text`, and the cause.
    pub fn read(start: Cell, text: &str, keys: Properties) -> Result<Self, (usize, &'static str)> {
        let (mut row, mut room) =
            (Self { start, runs: Vec::new(), keys }, (Cell::REACH - start.x + 1) as u16);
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
                text += &count.to_string();
            }
            text += &tile.map_or_else(|| ".".to_owned(), Tile::spelling);
        }
        if text.is_empty() { "0.".into() } else { text }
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
        let tildes = FIRST_OF_LENGTH.iter().rposition(|first| self.index >= *first).unwrap_or(0);
        let number = self.index - FIRST_OF_LENGTH[tildes];
        let letters = (0..=tildes as u32)
            .rev()
            .map(|place| char::from(b'a' + (number / LETTERS.pow(place) % LETTERS) as u8));
        let signs = [(self.is_turned, '>'), (self.flip_x, '<'), (self.flip_y, '^')];
        std::iter::repeat_n('~', tildes)
            .chain(letters)
            .chain(signs.into_iter().filter(|sign| sign.0).map(|sign| sign.1))
            .collect()
    }
}

fn read_tile(text: &[u8]) -> Option<(Option<Tile>, &[u8])> {
    if let [b'.', rest @ ..] = text {
        return Some((None, rest));
    }
    let tildes = text.iter().take_while(|byte| **byte == b'~').count();
    let (first, (letters, rest)) =
        (FIRST_OF_LENGTH.get(tildes)?, text[tildes..].split_at_checked(tildes + 1)?);
    let add = |number: u16, letter: &u8| {
        letter.is_ascii_alphabetic().then(|| number * LETTERS + u16::from(letter.to_ascii_lowercase() - b'a'))
    };
    let (signs, rest) = rest.split_at(rest.iter().take_while(|byte| b"><^".contains(byte)).count());
    let [is_turned, flip_x, flip_y] = b"><^".map(|sign| signs.contains(&sign));
    Some((Some(Tile { index: first + letters.iter().try_fold(0, add)?, is_turned, flip_x, flip_y }), rest))
}

//! What each key of `project.ron` holds.

use std::ops::Range;

use super::{
    CURVE, FITTED_SKILL, FORMER_IDS, ID, LookKey, LookKind, ORDER, RENAMED, TITLE, UNLOCK_IN_ORDER, WORLDS,
};
use crate::runtime::syntax::{
    Commas, Entry, Kind, Name, Quantity, Scanner, SyntaxError, Value, read_entries, with_backslashes,
};

const KEYS: [(&str, &str); 9] = [
    (ORDER, "a list of paths"),
    (CURVE, "a list of numbers from 0 to 1, or `None`"),
    (WORLDS, r#"a list such as `[(title: "Meadow", levels: ["levels/a.txt"])]`"#),
    (ID, "text"),
    (TITLE, "text"),
    (UNLOCK_IN_ORDER, "`true` or `false`"),
    (FITTED_SKILL, "a number from 0.25 to 4"),
    (FORMER_IDS, "a list of texts"),
    (RENAMED, r#"a list such as `[("levels/old.txt", "levels/new.txt")]`"#),
];

/// Each key, with what it holds.
pub fn keys() -> impl Iterator<Item = (&'static str, &'static str)> {
    KEYS.into_iter().chain(LookKey::ALL.map(|key| (key.key(), key.holds())))
}

/// What a fit to a play-test can make of the simulated players, whose usual skill is 1.
pub const SKILLS: std::ops::RangeInclusive<f64> = 0.25..=4.0;

/// The difficulty that is wanted at each place in the order of play.
pub type Curve = Vec<Option<f64>>;

#[derive(Clone)]
pub enum Setting {
    Texts(Vec<Item>),
    Renames(Vec<RenameEntry>),
    Order(Vec<Item>),
    Worlds(Vec<WorldEntry>),
    Curve(Curve),
    Text(Name),
    Flag(bool),
    Number(f64),
    Unknown,
}

/// A path or a title, and where it stands in the file.
#[derive(Clone)]
pub struct Item {
    pub text: Name,
    pub span: Range<usize>,
}

#[derive(Clone)]
pub struct RenameEntry {
    pub paths: [Item; 2],
    pub span: Range<usize>,
}

#[derive(Clone)]
pub struct WorldEntry {
    pub title: Item,
    /// Levels, and folders of them.
    pub levels: Vec<Item>,
    pub levels_end: usize,
    pub span: Range<usize>,
}

/// A file of format 1 may use any key but `order` for itself, so a value of another kind is only unknown.
pub fn read_value(scanner: &mut Scanner<'_>, key: &str, _: usize) -> Result<Setting, SyntaxError> {
    if key == ORDER {
        return read_paths(scanner).map(Setting::Order);
    }
    let mut ahead = *scanner;
    scanner.skip_value()?;
    let mut checked = |kind: Kind| kind.check(key, &ahead.spelled_value(Commas::Separate).ok()?).ok();
    let setting = match key {
        ID | TITLE => checked(Kind::Text).and_then(|text| text.to_word()).map(Setting::Text),
        UNLOCK_IN_ORDER => checked(Kind::Flag).map(|flag| Setting::Flag(flag == Value::Flag(true))),
        FITTED_SKILL => checked(Kind::Number(Quantity::new(*SKILLS.start(), *SKILLS.end(), "")))
            .and_then(|skill| skill.as_number())
            .map(Setting::Number),
        CURVE => read_curve(&mut ahead).map(Setting::Curve),
        WORLDS => read_worlds(&mut ahead).ok().map(Setting::Worlds),
        FORMER_IDS => read_list(&mut ahead, |scanner| read_text(scanner, "an id")).ok().map(Setting::Texts),
        RENAMED => read_list(&mut ahead, read_rename).ok().map(Setting::Renames),
        _ => LookKey::ALL
            .into_iter()
            .find(|own| own.key() == key)
            .and_then(|key| read_look(ahead, key))
            .map(Setting::Text),
    };
    Ok(setting.unwrap_or(Setting::Unknown))
}

fn read_look(mut scanner: Scanner<'_>, key: LookKey) -> Option<Name> {
    let text_of = |kind: Kind, value: &Value| kind.check(key.key(), value).ok()?.to_word();
    match (key.kind(), scanner.spelled_value(Commas::Separate).ok()?) {
        (_, Value::None) => Some("".into()),
        (LookKind::Color(_), value) => text_of(Kind::Color, &value),
        (LookKind::Lines, Value::List(lines)) => {
            let lines: Option<Vec<_>> = lines.iter().map(|line| text_of(Kind::Text, line)).collect();
            Some(lines?.join("\n").into())
        }
        (LookKind::Lines, value) => text_of(Kind::Text, &value),
        (LookKind::Picture | LookKind::Font, value) => text_of(Kind::Text, &value).map(with_backslashes),
    }
}

fn read_curve(scanner: &mut Scanner<'_>) -> Option<Curve> {
    let Ok(Value::List(items)) = scanner.spelled_value(Commas::Separate) else { return None };
    items
        .iter()
        .map(|item| Some(Quantity::new(0.0, 1.0, "").or_none().check(CURVE, item).ok()?.as_number()))
        .collect()
}

fn read_text(scanner: &mut Scanner<'_>, what: &str) -> Result<Item, SyntaxError> {
    let start = *scanner;
    let value = Kind::Text.check(what, &scanner.spelled_value(Commas::Separate)?);
    let text = value.ok().and_then(|value| value.to_word()).ok_or_else(|| start.expected(what))?;
    Ok(Item { text, span: start.offset..scanner.offset })
}

fn read_list<T>(
    scanner: &mut Scanner<'_>,
    read: impl Fn(&mut Scanner<'_>) -> Result<T, SyntaxError>,
) -> Result<Vec<T>, SyntaxError> {
    if !matches!(scanner.peek(), Some('[' | '(')) {
        return Err(scanner.expected("a list, as in `[\"levels/a.txt\"]`"));
    }
    let mut items = Vec::new();
    scanner.each_item(|scanner| read(scanner).map(|item| items.push(item)))?;
    Ok(items)
}

fn read_paths(scanner: &mut Scanner<'_>) -> Result<Vec<Item>, SyntaxError> {
    read_list(scanner, |scanner| {
        read_text(scanner, "a level's path").map(|item| Item { text: with_backslashes(item.text), ..item })
    })
}

fn read_rename(scanner: &mut Scanner<'_>) -> Result<RenameEntry, SyntaxError> {
    let start = *scanner;
    let paths = read_paths(scanner)?.try_into().map_err(|_| start.expected("two paths"))?;
    Ok(RenameEntry { paths, span: start.offset..scanner.offset })
}

fn read_worlds(scanner: &mut Scanner<'_>) -> Result<Vec<WorldEntry>, SyntaxError> {
    read_list(scanner, |scanner| {
        let start = *scanner;
        if !matches!(scanner.peek(), Some('(' | '{')) {
            return Err(start.expected("a world"));
        }
        let mut entries = read_entries(scanner, |scanner, key, _| match key {
            TITLE => read_text(scanner, TITLE).map(|title| vec![title]),
            _ => read_paths(scanner),
        })?;
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        match &entries[..] {
            [
                Entry { key: first, value: levels, value_span, .. },
                Entry { key: second, value: title, .. },
            ] if [&**first, &**second] == ["levels", TITLE] => {
                let span = start.offset..scanner.offset;
                Ok(WorldEntry {
                    title: title[0].clone(),
                    levels: levels.clone(),
                    levels_end: value_span.end,
                    span,
                })
            }
            _ => Err(start.expected("a title and levels")),
        }
    })
}

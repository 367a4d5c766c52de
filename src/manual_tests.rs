//! The manual agrees with the code. A table under `<!-- Generated: NAME -->` is made here from the rows that
//! define it, and `UPDATE_DOCS=1 cargo test --lib manual` rewrites it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{CommandFactory as _, Parser as _};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::cli::Arguments;
use crate::editor::{Command, anchor_of};
use crate::runtime::level::{
    Joint, JointKind, RuleKind, RuleOptions, SETTING_FIELDS, Settings, SwitchAction, TILE_LAYER_FIELDS,
};
use crate::runtime::prefab::{
    DECLARATION_FIELDS, FieldTarget, MATERIAL_FIELDS, Material, SPEC_FIELDS, Spec, TILESET_FIELDS, Tileset,
};
use crate::runtime::syntax::{Choice as _, Code, Field, Heading, Kind, Quantity};
use crate::testing::{catalog, level};

const KEY_COLUMNS: &str = "Key | Value | Default | Meaning";
/// These are listed once, and not under each command.
const SHARED_FLAGS: [&str; 3] = ["jobs", "sizes", "force"];

/// Each table's header and rows, by its name.
type Tables = BTreeMap<String, Vec<String>>;

fn add_row(tables: &mut Tables, name: &str, header: &str, row: String) {
    tables.entry(name.into()).or_insert_with(|| vec![header.into()]).push(row);
}

/// For a row that several owners share, which its last cell then lists.
fn add_shared_row(tables: &mut Tables, name: &str, header: &str, row: &str, owner: &str) {
    match tables.get_mut(name).into_iter().flatten().find(|known| known.starts_with(row)) {
        Some(known) => *known += &format!(", {owner}"),
        None => add_row(tables, name, header, format!("{row} | {owner}")),
    }
}

/// A limit of a million or more is only a guard, so it is left out.
fn range_of(quantity: Quantity) -> String {
    let range = match (quantity.min, quantity.max) {
        (..=-1e6, _) => String::new(),
        (min, 1e6..) if min > 0.0 && min < 0.001 => "above 0".into(),
        (min, 1e6..) => format!("from {min}"),
        (min, max) => format!("{min} to {max}"),
    };
    let unit = if ["×", "of 10", "points"].contains(&quantity.unit) { "" } else { quantity.unit };
    let words = format!("{range} {unit}").replace(" °", "°");
    let words = if words.trim().is_empty() { "number" } else { words.trim() };
    let whole = if quantity.is_whole() { "whole, " } else { "" };
    format!("{whole}{words}{}", if quantity.optional { ", or `none`" } else { "" })
}

fn key_row<T>(field: &Field<T>, defaults: &T) -> String {
    let value = match field.kind {
        Kind::Number(quantity) => range_of(quantity),
        Kind::Numbers(parts) => {
            let labels: Vec<_> = parts.iter().map(|(label, _)| label.to_uppercase()).collect();
            format!("`({})` {}", labels.join(","), parts[0].1.unit).trim().into()
        }
        Kind::Choice(names) if names.contains(&"pig") => "[role](#roles)".into(),
        Kind::Choice(names) => format!("`{}`", names.join("`, `")),
        Kind::Selector | Kind::Filter => "name".into(),
        Kind::Selectors | Kind::Tags => "`[NAME,…]`".into(),
        Kind::Polygon | Kind::Spline | Kind::Points => "`[(X,Y),…]`".into(),
        Kind::Pictures => "`[FILE,…]`".into(),
        Kind::Multipliers => "`[(MATERIAL,FACTOR),…]`".into(),
        Kind::Color => "`\"#RRGGBB[AA]\"`".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    format!("`{}` | {value} | `{}` | {}", field.key, (field.get)(defaults), field.help)
}

fn add_keys<T>(tables: &mut Tables, name: &str, fields: &[Field<T>], defaults: &T) {
    for field in fields {
        add_row(tables, name, KEY_COLUMNS, key_row(field, defaults));
    }
}

fn add_key_tables(tables: &mut Tables) {
    let catalog = catalog(r#"(fields: {"key": ()})"#);
    let material = |name: &str| Arc::clone(catalog.material(name).unwrap());
    let object = Spec::plain("".into(), material("wood"));
    for field in SPEC_FIELDS.iter() {
        let name = match field.heading {
            Heading::Motion => "motion keys",
            Heading::Behaviour => "behaviour keys",
            Heading::Look => "look keys",
            Heading::Naming | Heading::Elsewhere => "naming keys",
            _ => "body keys",
        };
        add_row(tables, name, KEY_COLUMNS, key_row(field, &object));
    }
    let layer = &level("@tiles far").tile_layer_settings(&catalog)[1];
    let declaration = catalog.custom_fields(FieldTarget::Object).next().unwrap();
    add_keys(tables, "level settings", SETTING_FIELDS, &Settings::default());
    add_keys(tables, "tile layer keys", TILE_LAYER_FIELDS, layer);
    add_keys(tables, "material keys", MATERIAL_FIELDS, &Material::plain("".into()));
    add_keys(tables, "tileset keys", TILESET_FIELDS, &Tileset::plain("".into(), material("ground")));
    add_keys(tables, "field keys", DECLARATION_FIELDS, declaration);
    for kind in [RuleKind::Win, RuleKind::Lose, RuleKind::Star, RuleKind::When(SwitchAction::Say("".into()))]
    {
        for field in kind.fields() {
            let (row, owner) = (key_row(field, &RuleOptions::default()), format!("`{}`", kind.statement()));
            add_shared_row(tables, "rule keys", &format!("{KEY_COLUMNS} | For"), &row, &owner);
        }
    }
    for &kind in JointKind::ALL {
        let joint = Joint { kind, ends: Default::default(), pivot: None, properties: Default::default() };
        for field in kind.fields() {
            let row = key_row(field, &joint.options());
            add_shared_row(tables, "joint keys", &format!("{KEY_COLUMNS} | For"), &row, kind.name());
        }
    }
}

fn flag_row(flag: &clap::Arg) -> String {
    let short = flag.get_short().map(|letter| format!("`-{letter}`, ")).unwrap_or_default();
    let name = flag.to_string().replace('|', r"\|");
    let mut row = format!("{short}`{name}` | {}", flag.get_help().unwrap());
    if let ([default], true) = (flag.get_default_values(), flag.get_action().takes_values()) {
        row += &format!(" [default: {}]", default.display());
    }
    row
}

fn add_command_line_tables(tables: &mut Tables) {
    let mut arguments = Arguments::command().disable_help_subcommand(true);
    arguments.build();
    for command in arguments.get_subcommands_mut() {
        let usage = command.render_usage().to_string().replace("Usage: ", "").replace(" [OPTIONS]", "");
        let row = format!("`{}` | {}", usage.replace('|', r"\|"), command.get_about().unwrap());
        add_row(tables, "commands", "Command | Does", row);
        let name = command.get_name();
        for flag in command.get_arguments() {
            match flag.get_long() {
                None | Some("help") => {}
                Some(long) if SHARED_FLAGS.contains(&long) => {
                    add_shared_row(tables, "shared flags", "Flag | Meaning | For", &flag_row(flag), name);
                }
                Some(_) => add_row(tables, &format!("{name} flags"), "Flag | Meaning", flag_row(flag)),
            }
        }
    }
}

fn tables() -> Tables {
    let mut tables = Tables::new();
    add_key_tables(&mut tables);
    add_command_line_tables(&mut tables);
    for info in Command::all().map(Command::info).filter(|info| !info.default_keys.is_empty()) {
        let keys: Vec<_> = info.default_keys.iter().map(|chord| chord.spelled()).collect();
        let row = format!("{} | {} | {}", info.name, keys.join(", "), info.help);
        add_row(&mut tables, "shortcuts", "Command | Keys | Does", row);
    }
    for info in Command::all().filter(|command| command.is_offered(true)).map(Command::info) {
        for chord in info.default_keys.iter().filter(|chord| chord.in_browser() != **chord) {
            let row = format!("{} | {} | {}", info.name, chord.spelled(), chord.in_browser().spelled());
            add_row(&mut tables, "browser shortcuts", "Command | On the desktop | In a browser", row);
        }
    }
    for (code, meaning) in Code::ALL {
        let name = format!("{:?} codes", code.severity()).to_lowercase();
        add_row(&mut tables, &name, "Code | Meaning", format!("`{}` | {meaning}", code.name()));
    }
    tables
}

fn read(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().replace('\r', "")
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = walkdir::WalkDir::new(root.join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let files = docs.chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)));
    files.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

#[test]
fn the_generated_tables_are_current() {
    let mut tables = tables();
    for page in pages() {
        let (old, mut new) = (read(&page), String::new());
        let mut lines = old.lines().peekable();
        while let Some(line) = lines.next() {
            new += &format!("{line}\n");
            let Some(name) = line.strip_prefix("<!-- Generated: ") else { continue };
            let mut rows = tables.remove(name.trim_end_matches(" -->")).expect(line);
            while lines.next_if(|line| line.starts_with('|')).is_some() {}
            let header = rows.remove(0);
            new += &format!("| {header} |\n|{}\n", "---|".repeat(header.split('|').count()));
            new += &format!("| {} |\n", rows.join(" |\n| "));
        }
        if new != old {
            let may_update = std::env::var_os("UPDATE_DOCS").is_some();
            assert!(may_update, "{} is stale: run `UPDATE_DOCS=1 cargo test --lib manual`", page.display());
            std::fs::write(page, new).unwrap();
        }
    }
    assert!(tables.is_empty(), "no page has a marker for {:?}", tables.keys());
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let has_heading = |file: &Path, anchor: &str| {
        let text = read(file);
        let mut headings = text.lines().filter_map(|line| line.strip_prefix("##"));
        headings.any(|heading| anchor_of(heading.trim_start_matches(['#', ' '])) == anchor)
    };
    let mut broken = Vec::new();
    for page in pages() {
        for event in Parser::new_ext(&read(&page), Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url: link, .. } | Tag::Image { dest_url: link, .. }) = event
            else {
                continue;
            };
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_found = file.exists() && (anchor.is_empty() || has_heading(&file, anchor));
            if !is_found && !link.starts_with("https://") {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_example_is_a_command_line() {
    let help = Arguments::command().get_after_help().unwrap().to_string();
    let text = pages().map(|page| read(&page)).collect::<String>() + &help;
    let lines = text.lines().map(|line| line.trim_start_matches(['$', ' ']));
    let examples: Vec<_> =
        lines.filter(|line| line.starts_with("topple ") && !line.starts_with("topple =")).collect();
    assert!(examples.len() > 30);
    for example in examples {
        let command = example.split("  ").next().unwrap().split(['#', '>', '|']).next().unwrap();
        assert!(Arguments::try_parse_from(command.split_whitespace()).is_ok(), "{example}");
    }
}

#[test]
fn each_flag_takes_the_limit_that_its_help_states() {
    for line in [
        "solve a --budget 10000000 --players 1000000",
        "render a -o b --size 8192x8192 --steps 10000000",
        "trace a --detail 10 --threshold 1",
    ] {
        assert!(Arguments::try_parse_from(format!("topple {line}").split(' ')).is_ok(), "{line}");
    }
}

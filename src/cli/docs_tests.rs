//! The manual and the flags agree.

use std::collections::BTreeSet;

use clap::CommandFactory as _;

use super::*;
use crate::testing::doc;

fn pages() -> Vec<String> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages =
        docs.chain([root.join("README.md")]).filter(|path| path.extension().is_some_and(|own| own == "md"));
    pages.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn flags_in(text: &str) -> BTreeSet<&str> {
    let flags = text.split("`--").skip(1);
    flags.filter_map(|rest| rest.split(|c: char| !c.is_ascii_lowercase() && c != '-').next()).collect()
}

#[test]
fn every_example_is_a_command_line() {
    let text = pages().join("\n") + EXAMPLES;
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
fn each_command_has_the_flags_of_its_section_and_every_flag_is_told() {
    let (page, mut arguments) = (doc("command-line.md"), Arguments::command());
    arguments.build();
    for command in arguments.get_subcommands() {
        let own: BTreeSet<_> = command.get_arguments().filter_map(clap::Arg::get_long).collect();
        for flag in &own {
            assert!(page.contains(&format!("--{flag}")), "{} --{flag}", command.get_name());
        }
        let section = page.split(&format!("\n## {}\n", command.get_name())).nth(1).unwrap_or_default();
        for flag in flags_in(section.split("\n## ").next().unwrap()) {
            assert!(own.contains(flag), "{} --{flag}", command.get_name());
        }
    }
}

#[test]
fn the_stated_ranges_and_defaults_are_those_of_the_flags() {
    let (page, arguments) = (doc("command-line.md").replace('\n', " "), Arguments::command());
    for (line, [least, most], default, words) in [
        ("trace a --detail", ["1", "10"], "5", "`--detail` is from 1 to 10, by default 5"),
        ("trace a --threshold", ["0", "1"], "0.5", "`--threshold` from 0 to 1, by default 0.5"),
        ("solve a --budget", ["0", "10000000"], "6000", "6,000 by default and 10,000,000 at most"),
        ("solve a --players", ["1", "1000000"], "1000", "1,000 by default, and 1,000,000 at most"),
        (
            "render a -o b --size",
            ["1x1", "8192x8192"],
            "1280x720",
            "`1280x720` by default, up to 8,192 a side",
        ),
    ] {
        assert!(page.contains(words), "{words}");
        for value in [least, most, default] {
            let words = ["topple"].into_iter().chain(line.split(' ')).chain([value]);
            assert!(Arguments::try_parse_from(words).is_ok(), "{line} {value}");
        }
        let (command, flag) = (line.split(' ').next().unwrap(), line.rsplit("--").next());
        let mut flags = arguments.find_subcommand(command).unwrap().get_arguments();
        assert_eq!(flags.find(|own| own.get_long() == flag).unwrap().get_default_values(), [default]);
    }
}

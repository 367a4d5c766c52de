//! The steps of `web/build` and `web/build-editor` that need a Rust library.

#![allow(clippy::disallowed_methods, reason = "a build tool works on the disk")]

use std::collections::HashSet;
use std::io::read_to_string;

use lucide_icons::Icon;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [step, font] if step == "icons" => icons(font),
        [step, wasm, out, name] if step == "bind" => Bindgen::new()
            .input_path(wasm)
            .no_modules(true)?
            .typescript(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .out_name(name)
            .generate(out),
        _ => {
            anyhow::bail!("usage: topple-web-tool icons FONT < SOURCE, or topple-web-tool bind WASM OUT NAME")
        }
    }
}

/// Writes the whole font, and prints the code point of each icon that standard input names.
fn icons(font: &str) -> anyhow::Result<()> {
    std::fs::write(font, lucide_icons::LUCIDE_FONT_BYTES)?;
    let source = read_to_string(std::io::stdin())?;
    let words: HashSet<_> = source.split(|c: char| !c.is_alphanumeric()).collect();
    for character in '\u{E000}'..='\u{F8FF}' {
        if Icon::try_from(character).is_ok_and(|icon| words.contains(&*format!("{icon:?}"))) {
            println!("{:x}", u32::from(character));
        }
    }
    Ok(())
}

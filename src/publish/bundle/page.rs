//! The one HTML file.

use std::io::{self, Write};

use base64::Engine as _;

use crate::project::{LookKey, Project, player_versions};

const PAGE: &str = include_str!("../../../web/page/page.html");
const SCRIPT: &str =
    concat!(include_str!("../../../web/page/sound.js"), include_str!("../../../web/page/page.js"));
const VERSIONS: &str = include_str!("../../../web/player/versions");
/// The page shows its progress after each part.
const PART_BYTES: usize = 3 << 16;

/// What a phone's home screen asks for.
const ICON_SIDE: u32 = 180;

/// What `web/build` makes.
pub(super) struct WebPlayer<'a> {
    pub versions: &'a str,
    pub bindings: &'a str,
    pub packed_wasm: &'static [u8],
}

#[cfg(not(web))]
pub(super) fn player() -> anyhow::Result<WebPlayer<'static>> {
    Ok(WebPlayer {
        versions: VERSIONS,
        bindings: include_str!("../../../web/player/player.js"),
        packed_wasm: include_bytes!("../../../web/player/player.wasm.gz"),
    })
}

#[cfg(web)]
pub(super) fn player() -> anyhow::Result<WebPlayer<'static>> {
    use anyhow::Context as _;

    let file = |name| {
        crate::storage::late_file(name).context("the game's player is still loading; try again in a moment")
    };
    let bindings = str::from_utf8(file("web/player/player.js")?)?;
    Ok(WebPlayer { versions: VERSIONS, bindings, packed_wasm: file("web/player/player.wasm.gz")? })
}

/// It can be hundreds of megabytes, so its text is made as it is written.
pub struct Page {
    /// Up to the first part.
    head: String,
    player: &'static [u8],
    game: Vec<u8>,
}

impl WebPlayer<'_> {
    /// `game` is an archive in gzip.
    pub fn page(&self, title: &str, project: &Project, game: Vec<u8>) -> anyhow::Result<Page> {
        let (theirs, own) = (self.versions.trim(), player_versions());
        anyhow::ensure!(
            theirs == own,
            "the web player is for {theirs}, but this Topple has {own}; run web/build, and build Topple again"
        );
        let count = self.packed_wasm.len().div_ceil(PART_BYTES) + game.len().div_ceil(PART_BYTES);
        let mut opening = around_scripts()
            .0
            .replace("{{count}}", &count.to_string())
            .replace("{{icon}}", &icon_of(project));
        for key in [LookKey::CardColor, LookKey::TextColor, LookKey::HeadingColor] {
            opening = opening.replace(&format!("{{{{{}}}}}", key.key()), &project.look.color(key).hex());
        }
        // The title goes in last, so that nothing in it is taken for a gap.
        let opening = opening.replace("{{title}}", &quick_xml::escape::escape(title));
        let head = format!("{opening}<script>\n{}</script>\n<script>\n{SCRIPT}</script>\n", self.bindings);
        Ok(Page { head, player: self.packed_wasm, game })
    }
}

/// As a URL.
fn icon_of(project: &Project) -> String {
    let png =
        || project.art.image(project.look.get(LookKey::Icon)?).ok()?.fitted(ICON_SIDE)?.encode_png().ok();
    png().map_or("data:,".into(), |png| {
        format!("data:image/png;base64,{}", base64::prelude::BASE64_STANDARD.encode(png))
    })
}

fn around_scripts() -> (&'static str, &'static str) {
    PAGE.split_once("{{scripts}}").unwrap_or((PAGE, ""))
}

impl Page {
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.head.as_bytes())?;
        for (name, bytes) in [("player", self.player), ("game", &self.game)] {
            for part in bytes.chunks(PART_BYTES) {
                let part = base64::prelude::BASE64_STANDARD.encode(part);
                writeln!(out, "<script>receive(\"{name}\", \"{part}\")</script>")?;
            }
        }
        out.write_all(around_scripts().1.as_bytes())
    }

    pub fn megabytes(&self) -> f64 {
        (self.head.len() + (self.player.len() + self.game.len()) * 4 / 3) as f64 / 1e6
    }
}

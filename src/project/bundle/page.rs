//! The one HTML file.

use std::io::Write as _;

use base64::Engine as _;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::packing::{MAX_ARCHIVE_BYTES, TOO_LARGE};
use super::player_versions;

const PAGE: &str = include_str!("../../../web/page/page.html");
const SCRIPT: &str = include_str!("../../../web/page/page.js");
/// The page shows its progress after each part.
const PART_BYTES: usize = 3 << 16;

/// What `web/build` makes.
pub(super) struct WebPlayer<'a> {
    pub versions: &'a str,
    pub bindings: &'a str,
    pub packed_wasm: &'a [u8],
}

pub(super) const PLAYER: WebPlayer<'_> = WebPlayer {
    versions: include_str!("../../../web/player/versions"),
    bindings: include_str!("../../../web/player/player.js"),
    packed_wasm: include_bytes!("../../../web/player/player.wasm.gz"),
};

impl WebPlayer<'_> {
    /// The error is the cause, in words.
    pub fn page(&self, title: &str, archive: &[u8]) -> Result<String, String> {
        let (theirs, own) = (self.versions.trim(), player_versions());
        if theirs != own {
            return Err(format!(
                "the web player is for {theirs}, but this Topple has {own}; run web/build, and build Topple again"
            ));
        }
        if archive.len() > MAX_ARCHIVE_BYTES {
            return Err(TOO_LARGE.into());
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let game =
            encoder.write_all(archive).and_then(|()| encoder.finish()).map_err(|error| error.to_string())?;
        let parts = [("player", self.packed_wasm), ("game", &game)].into_iter().flat_map(|(name, bytes)| {
            bytes.chunks(PART_BYTES).map(move |part| {
                format!(
                    "<script>receive(\"{name}\", \"{}\")</script>\n",
                    base64::prelude::BASE64_STANDARD.encode(part)
                )
            })
        });
        let parts: Vec<_> = parts.collect();
        // The title goes in last, so that nothing in it is taken for a gap.
        Ok(PAGE
            .replace("{{count}}", &parts.len().to_string())
            .replace(
                "{{scripts}}",
                &format!(
                    "<script>\n{}</script>\n<script>\n{SCRIPT}</script>\n{}",
                    self.bindings,
                    parts.concat()
                ),
            )
            .replace("{{title}}", &quick_xml::escape::escape(title)))
    }
}

//! A level in a link, after its `#`.
//!
//! That is `level`, the format's version, `=`, and Base64 for URLs of the zlib of the level's text, a zero byte, and a
//! prefab file.

use std::io::{Read as _, Write as _};

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::stripping::{Needs, level_for_play};
use crate::project::Project;
use crate::runtime::game::LevelErrors;
use crate::runtime::level::Level;
use crate::runtime::syntax::excerpt;

const KEY: &str = "level";
const VERSION: u32 = 1;
/// What HTTP asks all software to pass on, less room for the address.
const MAX_CHARACTERS: usize = 7800;
const MAX_BYTES: usize = 1 << 20;

#[derive(Debug, PartialEq)]
pub struct LinkedLevel {
    pub level: String,
    /// Empty if the built-in ones will do.
    pub prefabs: String,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoLink {
    #[error("A level with errors cannot be shared.")]
    HasErrors,
    #[error("This level has pictures or sounds of its own, such as {}, and a link has no room for them.", excerpt(.0))]
    HasOwnArt(String),
    #[error("This level is too long for a link.")]
    TooLong,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadLink {
    #[error("This link is damaged or cut short. Ask for it again, and copy all of it.")]
    Damaged,
    #[error(
        "This link was made by a newer Topple than this page has. Load the page again while you are online."
    )]
    Newer,
}

impl LinkedLevel {
    /// With only what play needs, as in a bundle.
    pub fn of(project: &Project, level: &Level) -> Result<Self, NoLink> {
        if project.ensure_valid().is_err() || LevelErrors::check(level, &project.catalog).is_err() {
            return Err(NoLink::HasErrors);
        }
        let mut needs = Needs::default();
        if let Some((_, own)) = needs.add(project, level).into_iter().find(|(folder, _)| *folder > 0) {
            return Err(NoLink::HasOwnArt(own.into()));
        }
        Ok(Self { level: level_for_play(level, &project.catalog), prefabs: needs.definitions(project) })
    }

    pub fn to_fragment(&self) -> Result<String, NoLink> {
        let (text, mut packer) =
            (format!("{}\0{}", self.level, self.prefabs), ZlibEncoder::new(Vec::new(), Compression::best()));
        let packed =
            (text.len() <= MAX_BYTES).then(|| packer.write_all(text.as_bytes()).and(packer.finish()).ok());
        let fragment = packed
            .flatten()
            .map(|packed| format!("{KEY}{VERSION}={}", BASE64_URL_SAFE_NO_PAD.encode(packed)));
        fragment.filter(|fragment| fragment.len() <= MAX_CHARACTERS).ok_or(NoLink::TooLong)
    }

    /// `None` if there is no fragment.
    pub fn from_fragment(fragment: &str) -> Option<Result<Self, BadLink>> {
        (!fragment.is_empty()).then(|| Self::read(fragment))
    }

    fn read(fragment: &str) -> Result<Self, BadLink> {
        // Mail programs escape the `=`, and a sentence may add its own punctuation.
        let rest = fragment.strip_prefix(KEY).ok_or(BadLink::Damaged)?;
        let (version, data) = rest.split_once('=').or(rest.split_once("%3D")).ok_or(BadLink::Damaged)?;
        let data =
            data.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next().unwrap_or_default();
        match version.parse::<u32>() {
            Ok(VERSION) if data.len() <= MAX_CHARACTERS => {}
            Ok(version) if version > VERSION => return Err(BadLink::Newer),
            _ => return Err(BadLink::Damaged),
        }
        let (packed, mut text) =
            (BASE64_URL_SAFE_NO_PAD.decode(data).map_err(|_| BadLink::Damaged)?, String::new());
        let read = ZlibDecoder::new(&packed[..]).take(MAX_BYTES as u64 + 1).read_to_string(&mut text);
        let parts = text.rsplit_once('\0').filter(|_| read.is_ok_and(|length| length <= MAX_BYTES));
        parts
            .map(|(level, prefabs)| Self { level: level.into(), prefabs: prefabs.into() })
            .ok_or(BadLink::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::Storage;
    use crate::testing::level;

    const PREFABS: &str = r#"(prefabs: {"melon": (extends: "pig", health: 3), "secret": (extends: "pig")})"#;
    const LEVEL: &str =
        "# A secret\n@level title=Melons\nbirds 1\nmelon 960 618 0 # secret\n@solution 12:1\n";

    fn project() -> Project {
        let files = [("game/prefabs/own.ron", PREFABS), ("game/assets/mine.svg", "<svg/>")];
        Project::at(&Storage::in_memory(files), Some("game".into()))
    }

    fn fragment_of(text: &str) -> Result<String, NoLink> {
        LinkedLevel::of(&project(), &level(text))?.to_fragment()
    }

    #[test]
    fn a_link_has_what_play_needs_and_no_more() {
        let linked = LinkedLevel::read(&fragment_of(LEVEL).unwrap()).unwrap();
        assert_eq!(linked.level, "@level title=Melons\nbirds 1\nmelon 960 618 0\n");
        assert!(
            linked.prefabs.contains("\"melon\": (extends: \"pig\", health: 3)")
                && !linked.prefabs.contains("secret")
        );
        let frozen = include_str!("../../tests/data/frozen/7/link.txt");
        assert_eq!(LinkedLevel::read(frozen.trim()), Ok(linked));
        assert_eq!(LinkedLevel::of(&project(), &level("pig 1 2 0")).unwrap().prefabs, "");
    }

    #[test]
    fn a_level_that_a_link_cannot_hold_is_refused() {
        assert_eq!(fragment_of("pig 1 2 0 sprite=mine.svg"), Err(NoLink::HasOwnArt("mine.svg".into())));
        assert_eq!(fragment_of("nothing-known 1 2 0"), Err(NoLink::HasErrors));
        let many: String =
            (0..3000_u32).map(|at| format!("bush {} {} 0\n", at * at % 9973, at * 7919 % 601)).collect();
        assert_eq!(fragment_of(&many), Err(NoLink::TooLong));
    }

    #[test]
    fn every_cut_or_changed_link_is_known_to_be_damaged() {
        let whole = fragment_of(LEVEL).unwrap();
        for at in 1..whole.len() {
            assert_eq!(LinkedLevel::read(&whole[..at]), Err(BadLink::Damaged), "{at}");
            let changed = format!(
                "{}{}{}",
                &whole[..at],
                if &whole[at..=at] == "x" { 'y' } else { 'x' },
                &whole[at + 1..]
            );
            assert!(
                LinkedLevel::read(&changed).ok().is_none_or(|read| Ok(read) == LinkedLevel::read(&whole)),
                "{at}"
            );
        }
        for sent in [format!("{whole})."), whole.replace('=', "%3D")] {
            assert_eq!(LinkedLevel::read(&sent), LinkedLevel::read(&whole));
        }
        assert_eq!(LinkedLevel::read("level2=abc"), Err(BadLink::Newer));
    }
}

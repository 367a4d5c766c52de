//! Where a picture that is not found may have gone.

use super::{Art, BACKDROPS, folded, within_assets};
use crate::runtime::syntax::{did_you_mean, excerpt, printable};

const MAX_NAMED: usize = 3;

impl Art {
    /// The one picture that the missing `file` seems to have become.
    pub fn moved(&self, file: &str) -> Option<&str> {
        only(self.namesakes_of(file))
    }

    /// As [`Self::moved`], with both names as a level gives them.
    pub fn moved_backdrop(&self, name: &str) -> Option<&str> {
        let file =
            only(self.with_stem(last_part(name)).filter(|file| file.starts_with(BACKDROPS)).collect())?;
        let (moved, _) = self.backdrops().find(|(_, known)| *known == file)?;
        self.backdrops().all(|(known, _)| folded(known) != folded(name)).then_some(moved)
    }

    /// What to add to the error of a picture that is not there. It takes a pass over all names.
    pub fn suggestion_for(&self, file: &str) -> String {
        match self.namesakes_of(file) {
            _ if self.has(file) => String::new(),
            namesakes if namesakes.is_empty() => did_you_mean(&within_assets(file), self.sprite_names()),
            namesakes => {
                let names: Vec<_> =
                    namesakes.iter().take(MAX_NAMED).map(|name| format!("`{}`", printable(name))).collect();
                format!("; has it moved to {}?", names.join(" or "))
            }
        }
    }

    pub(super) fn suggestion_for_backdrop(&self, name: &str) -> String {
        if let Some(moved) = self.moved_backdrop(name) {
            format!("; has it moved to `{}`?", printable(moved))
        } else if let Some(file) = self.with_stem(last_part(name)).find(|file| !file.starts_with(BACKDROPS)) {
            format!("; {} would have to lie in assets/{BACKDROPS}", excerpt(file))
        } else {
            did_you_mean(name, self.backdrops().map(|(known, _)| known))
        }
    }

    /// For a missing `file`: those of its name in other folders, or else those that differ in their format too.
    fn namesakes_of(&self, file: &str) -> Vec<&str> {
        if self.has(file) {
            return Vec::new();
        }
        let name = folded(last_part(file));
        let (same, others): (Vec<_>, _) =
            self.with_stem(stem_of(&name)).partition(|known| folded(last_part(known)) == name);
        if same.is_empty() { others } else { same }
    }

    /// The project's own pictures that are called `stem`, in any folder and any format.
    fn with_stem(&self, stem: &str) -> impl Iterator<Item = &str> + use<'_> {
        let stem = folded(stem);
        let own = self.names.iter().filter(|(_, folder)| **folder > 0).map(|(name, _)| &**name);
        own.filter(move |name| folded(stem_of(last_part(name))) == stem)
    }
}

fn only(names: Vec<&str>) -> Option<&str> {
    if let [name] = names[..] { Some(name) } else { None }
}

fn last_part(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}

fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

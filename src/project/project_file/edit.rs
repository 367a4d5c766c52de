//! The changes that the editor makes to `project.ron`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::ProjectFile;
use super::order::{Order, folder_of, key_of, relative};
use crate::project::{Campaign, CampaignLevel, Curve, LevelSource, LookChanges, Project};
use crate::runtime::syntax::counted;
use crate::storage::FileError;

/// Levels are given by their places in the order of play.
pub enum ProjectEdit {
    Title(String),
    UnlocksInOrder(bool),
    Look(LookChanges),
    Curve(Curve),
    /// With none, the simulated players are the usual ones again.
    Skill(Option<f64>),
    /// Each level once. Those of one world stay together.
    Order(Vec<usize>),
    /// The levels take the place of the one at `onto`, and join its world.
    MoveOnto {
        levels: Vec<usize>,
        onto: usize,
    },
    /// The levels become the last of that world. A new world comes last.
    MoveToWorld {
        levels: Vec<usize>,
        world: String,
    },
    /// Their files go to the trash.
    DeleteLevels(Vec<usize>),
    /// A level goes from the trash to where it was, and comes by its name.
    RestoreLevel([PathBuf; 2]),
    /// The world with this place among the worlds changes places with the next.
    SwapWorlds(usize),
    RenameWorld {
        old: String,
        new: String,
    },
    /// The level keeps any place that `order` gives it, its world, and its players' progress and results.
    RenameLevel {
        level: usize,
        to: PathBuf,
    },
    /// New files, which follow the level at `after` in its world. With none, they come by their names.
    AddLevels {
        after: Option<usize>,
        files: Vec<(PathBuf, Vec<u8>)>,
    },
}

impl ProjectEdit {
    /// As a step of the history.
    pub fn label(&self, campaign: &Campaign) -> String {
        let name =
            |level: &usize| campaign.levels.get(*level).map(|level| level.source.name()).unwrap_or_default();
        let names = |levels: &[usize]| {
            if let [level] = levels { name(level) } else { counted(levels.len(), "level") }
        };
        match self {
            Self::Look(changes) if let [(key, _)] = changes[..] => format!("Set {}", key.label()),
            Self::Look(_) => "Set the look".into(),
            Self::DeleteLevels(levels) => format!("Delete {}", names(levels)),
            Self::RestoreLevel([_, to]) => {
                format!("Bring back {}", to.file_stem().unwrap_or_default().display())
            }
            Self::Title(_) => "Set the game's title".into(),
            Self::UnlocksInOrder(_) => "Set Unlock in order".into(),
            Self::Curve(curve) if curve.is_empty() => "Clear the curve".into(),
            Self::Curve(_) => "Draw the curve".into(),
            Self::Skill(_) => "Set the players' skill".into(),
            Self::Order(_) => "Sort the levels".into(),
            Self::MoveOnto { levels, .. } | Self::MoveToWorld { levels, .. } => {
                format!("Move {}", names(levels))
            }
            Self::SwapWorlds(_) => "Move a world".into(),
            Self::RenameWorld { old, .. } => format!("Rename {old}"),
            Self::RenameLevel { level, .. } => format!("Rename {}", name(level)),
            Self::AddLevels { files, .. } => format!("Add {}", counted(files.len(), "level")),
        }
    }
}

impl Project {
    /// The text of its `project.ron`, which lies in `root`, with `edit` made. Nothing is written.
    pub(crate) fn edited_project_file(
        &self,
        root: &Path,
        campaign: &Campaign,
        edit: &ProjectEdit,
    ) -> Result<String, FileError> {
        let order = Order::read(self.storage(), root)?;
        let levels: Vec<_> = campaign.levels.iter().collect();
        let split = |places: &[usize]| -> (Vec<_>, Vec<_>) {
            let chosen: HashSet<_> =
                places.iter().filter_map(|place| Some(&levels.get(*place)?.path)).collect();
            levels.iter().copied().partition(|level| chosen.contains(&level.path))
        };
        let file = match edit {
            ProjectEdit::Title(title) => order.file.with_id()?.with_title(title)?,
            ProjectEdit::UnlocksInOrder(is_in_order) => order.file.with_unlocking(*is_in_order)?,
            ProjectEdit::Curve(curve) => order.file.with_curve(curve)?,
            ProjectEdit::Skill(skill) => order.file.with_skill(*skill)?,
            ProjectEdit::Order(places) => {
                order.with_levels(&order.file, places.iter().map(|place| levels[*place]))?
            }
            ProjectEdit::Look(changes) => order.file.with_look(changes)?,
            ProjectEdit::MoveOnto { levels: places, onto } => {
                let (moved, mut rest) = split(places);
                // From before it, they land after it.
                let is_forward = places.iter().any(|place| place < onto);
                let place =
                    onto - places.iter().filter(|place| *place < onto).count() + usize::from(is_forward);
                let place = place.min(rest.len());
                rest.splice(place..place, moved.clone());
                order.with_levels(&order.with_world_of(&moved, &levels[*onto].world)?, rest)?
            }
            ProjectEdit::MoveToWorld { levels: places, world }
                if split(places).0.iter().all(|level| level.world == *world) =>
            {
                order.file
            }
            ProjectEdit::MoveToWorld { levels: places, world } => {
                let (moved, mut rest) = split(places);
                let place =
                    rest.iter().rposition(|other| other.world == *world).map_or(rest.len(), |last| last + 1);
                rest.splice(place..place, moved.clone());
                order.with_levels(&order.with_world_of(&moved, world)?, rest)?
            }
            ProjectEdit::DeleteLevels(_) if !self.is_whole() => order.file,
            ProjectEdit::DeleteLevels(places) => order.without_levels(places, split(places))?,
            // Any other is the project's only if the file names it.
            ProjectEdit::RestoreLevel([_, to])
                if self.levels_folder().is_some_and(|home| to.starts_with(home)) =>
            {
                order.file
            }
            ProjectEdit::RestoreLevel([_, to]) => {
                let (source, path) = (LevelSource::new(self.storage(), to), relative(root, to));
                let restored = CampaignLevel { source, path, world: String::new(), version: None };
                order.with_levels(&order.file, levels.iter().copied().chain([&restored]))?
            }
            ProjectEdit::SwapWorlds(first) => {
                let mut worlds: Vec<_> = campaign.levels.chunk_by(|a, b| a.world == b.world).collect();
                worlds.swap(*first, first + 1);
                order.with_levels(&order.file, worlds.into_iter().flatten())?
            }
            ProjectEdit::RenameWorld { old, new } => order.with_world_renamed(campaign, old, new)?,
            // A `project.ron` would make a project of the folder that a lone level lies in.
            ProjectEdit::RenameLevel { .. } | ProjectEdit::AddLevels { .. } if !self.is_whole() => order.file,
            ProjectEdit::AddLevels { after: None, .. } => order.file,
            ProjectEdit::AddLevels { after: Some(after), files } => {
                let level_at = |(path, _): &(PathBuf, _)| CampaignLevel {
                    source: LevelSource::new(self.storage(), path),
                    path: relative(root, path),
                    world: levels[*after].world.clone(),
                    version: None,
                };
                order.with_levels_added(
                    levels.clone(),
                    after + 1,
                    &files.iter().map(level_at).collect::<Vec<_>>(),
                )?
            }
            ProjectEdit::RenameLevel { level, to } => {
                order.with_level_renamed(&campaign.levels[*level].path, &relative(root, to))?
            }
        };
        Ok(file.text.as_str().to_owned())
    }
}

type Changed = Result<ProjectFile, FileError>;

impl Order {
    /// `file` has the same `order` as this. Its items that stand for none of `levels` are kept, after them.
    fn with_levels<'a>(
        &self,
        file: &ProjectFile,
        levels: impl IntoIterator<Item = &'a CampaignLevel>,
    ) -> Changed {
        self.with_levels_but(file, levels, &[])
    }

    /// The same, without the items of those that are `gone`.
    fn with_levels_but<'a>(
        &self,
        file: &ProjectFile,
        levels: impl IntoIterator<Item = &'a CampaignLevel>,
        gone: &[&CampaignLevel],
    ) -> Changed {
        let places = self.places();
        let mut paths: Vec<_> =
            levels.into_iter().map(|level| (&*level.path, places.get(&*level.path).copied())).collect();
        let moved: HashSet<_> = paths
            .iter()
            .filter_map(|(_, place)| *place)
            .chain(gone.iter().filter_map(|level| places.get(&*level.path).copied()))
            .collect();
        let others = self.file.order().iter().enumerate().filter(|(place, _)| !moved.contains(place));
        paths.extend(others.map(|(place, item)| (&*item.text, Some(place))));
        file.with_order(&paths)
    }

    fn with_levels_added<'a>(
        &self,
        mut levels: Vec<&'a CampaignLevel>,
        place: usize,
        new: &'a [CampaignLevel],
    ) -> Changed {
        let (mut file, world_of, mut curve) = (self.file.clone(), self.worlds(), self.file.curve());
        for level in new.iter().filter(|level| world_of(&level.path) != level.world) {
            file = file.with_path_in_world(&level.path, &level.world)?;
        }
        // The curve goes by place, and the later levels are to keep their targets.
        if curve.len() > place {
            curve.splice(place..place, new.iter().map(|_| None));
            file = file.with_curve(&curve)?;
        }
        levels.splice(place..place, new);
        self.with_levels(&file, levels)
    }

    fn with_world_of(&self, levels: &[&CampaignLevel], world: &str) -> Changed {
        let moved = || levels.iter().filter(|level| level.world != world).map(|level| &*level.path);
        let paths: HashSet<_> = moved().collect();
        let items = self.members().filter(|(path, ..)| paths.contains(path)).map(|(.., item)| item);
        let file = self.file.with_items(items, None)?;
        moved().try_fold(file, |file, path| file.with_path_in_world(path, world))?.without_empty_worlds()
    }

    /// Without the levels at `places`, nor any folder that only they were in.
    fn without_levels(
        &self,
        places: &[usize],
        (gone, rest): (Vec<&CampaignLevel>, Vec<&CampaignLevel>),
    ) -> Changed {
        let mut paths: HashSet<_> =
            gone.iter().flat_map(|level| [&*level.path, folder_of(&level.path)]).collect();
        for level in &rest {
            paths.remove(folder_of(&level.path));
        }
        let items = self.members().filter(|(path, ..)| paths.contains(path)).map(|(.., item)| item);
        let file = self.file.with_items(items, None)?.without_empty_worlds()?;
        // A world comes where its first level does, so the order is written whole.
        let file = self.with_levels_but(&file, rest, &gone)?;
        // The later levels keep their targets.
        let curve = self.file.curve();
        let left: Curve =
            (0..curve.len()).filter(|place| !places.contains(place)).map(|place| curve[place]).collect();
        if left == curve { Ok(file) } else { file.with_curve(&left) }
    }

    fn with_world_renamed(&self, campaign: &Campaign, old: &str, new: &str) -> Changed {
        let titles =
            self.file.worlds().iter().map(|world| &world.title).filter(|title| title.text.trim() == old);
        let mut file = self.file.with_items(titles, Some(new))?;
        let mut named: HashSet<_> = self.members().map(|(path, ..)| path).collect();
        for level in campaign.levels.iter().filter(|level| level.world == old) {
            // A world that was only a folder's gets an entry. That of a level outside `levels/` names just the
            // level, or the drafts beside it would join the game.
            let is_outside = self.outside_levels().contains(&level.path);
            let (path, folder) = (&*level.path, folder_of(&level.path));
            let member = if is_outside { path } else { folder };
            if !named.contains(path) && !named.contains(folder) && named.insert(member) {
                file = file.with_path_in_world(if member.is_empty() { "." } else { member }, new)?;
            }
        }
        Ok(file)
    }

    fn with_level_renamed(&self, from: &str, to: &str) -> Changed {
        let items = self.items().filter(|(_, level)| level.as_deref() == Ok(from)).map(|(item, _)| item);
        let file = self.file.with_items(items, Some(to))?;
        if key_of(from) == key_of(to) { Ok(file) } else { file.with_rename(from, to) }
    }
}

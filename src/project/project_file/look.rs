//! The keys of `project.ron` that give a game a look of its own.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::ProjectFile;
use crate::media::assets::Art;
use crate::runtime::syntax::{Code, Color, Name, Problem, UnlocatedProblem, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LookKey {
    Logo,
    TitlePicture,
    Icon,
    Launcher,
    Font,
    CardColor,
    TextColor,
    HeadingColor,
    ButtonColor,
    MainButtonColor,
    Credits,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LookKind {
    Picture,
    Font,
    /// With the usual one.
    Color(Color),
    Lines,
}

impl LookKey {
    pub const ALL: [Self; 11] = [
        Self::Logo,
        Self::TitlePicture,
        Self::Icon,
        Self::Launcher,
        Self::Font,
        Self::CardColor,
        Self::TextColor,
        Self::HeadingColor,
        Self::ButtonColor,
        Self::MainButtonColor,
        Self::Credits,
    ];

    /// Its key, its name in words, and what it holds.
    fn row(self) -> (&'static str, &'static str, LookKind) {
        let color = |hex| LookKind::Color(Color::rgb(hex));
        match self {
            Self::Logo => ("logo", "Logo", LookKind::Picture),
            Self::TitlePicture => ("title_picture", "Title picture", LookKind::Picture),
            Self::Icon => ("icon", "Icon", LookKind::Picture),
            Self::Launcher => ("launcher", "Launcher", LookKind::Picture),
            Self::Font => ("font", "Font", LookKind::Font),
            Self::CardColor => ("card_color", "Cards", color(0xFBEFD9)),
            Self::TextColor => ("text_color", "Text", color(0x33283A)),
            Self::HeadingColor => ("heading_color", "Headings", color(0xF5B84A)),
            Self::ButtonColor => ("button_color", "Buttons", color(0x2F8F9D)),
            Self::MainButtonColor => ("main_button_color", "Main button", color(0xEE6F5E)),
            Self::Credits => ("credits", "Credits", LookKind::Lines),
        }
    }

    pub fn key(self) -> &'static str {
        self.row().0
    }

    pub fn label(self) -> &'static str {
        self.row().1
    }

    pub fn kind(self) -> LookKind {
        self.row().2
    }

    pub(super) fn holds(self) -> &'static str {
        match self.kind() {
            LookKind::Picture | LookKind::Font => "the name of a file in assets/",
            LookKind::Color(_) => r##"a colour such as "#D9A05B""##,
            LookKind::Lines => "text, or a list of lines",
        }
    }
}

/// Each key with its new value, or with none to reset it.
pub type LookChanges = Vec<(LookKey, Option<Name>)>;

/// What is not set is as Topple has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameLook(BTreeMap<LookKey, Name>);

impl GameLook {
    pub fn get(&self, key: LookKey) -> Option<&Name> {
        self.0.get(&key)
    }

    pub fn set(&mut self, key: LookKey, value: Option<Name>) {
        self.0.remove(&key);
        self.0.extend(value.filter(|value| !value.trim().is_empty()).map(|value| (key, value)));
    }

    /// Always opaque. A key that is no colour gives black.
    pub fn color(&self, key: LookKey) -> Color {
        let usual = if let LookKind::Color(usual) = key.kind() { usual } else { Color::rgb(0) };
        self.get(key).and_then(|hex| Color::parse(hex)).unwrap_or(usual).with_opacity(1.0)
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().filter(|(key, _)| key.kind() == LookKind::Picture).map(|(_, file)| file)
    }

    /// What makes `other` of it.
    pub fn changes_to(&self, other: &Self) -> LookChanges {
        let differing = LookKey::ALL.into_iter().filter(|key| self.get(*key) != other.get(*key));
        differing.map(|key| (key, other.get(key).cloned())).collect()
    }

    pub fn with(mut self, changes: &LookChanges) -> Self {
        for (key, value) in changes {
            self.set(*key, value.clone());
        }
        self
    }

    /// Without the files that cannot be used. Their names may be a designer's own paths.
    pub fn usable_with(&self, art: &Art) -> Self {
        let mut look = self.clone();
        look.0.retain(|key, file| match key.kind() {
            LookKind::Picture => art.image(file).is_ok(),
            LookKind::Font => art.font(file).is_ok(),
            LookKind::Color(_) | LookKind::Lines => true,
        });
        look
    }

    /// A `project.ron` with nothing else in it.
    pub fn to_project_file(&self) -> String {
        let entries = self.0.iter().map(|(key, value)| format!("{}: {:#},", key.key(), Value::text(value)));
        format!("({})", entries.collect::<String>())
    }
}

impl ProjectFile {
    pub fn look(&self) -> GameLook {
        GameLook(
            LookKey::ALL.into_iter().filter_map(|key| Some((key, self.text_of(key.key())?.into()))).collect(),
        )
    }

    /// The pictures and the font that it names, and that cannot be used.
    pub fn look_problems(&self, art: &Art) -> Vec<(PathBuf, Problem)> {
        let problem_of = |key: LookKey| {
            let (file, place) = (self.text_of(key.key())?, self.entry(key.key())?.value_span.start);
            let problem = match key.kind() {
                LookKind::Picture => {
                    UnlocatedProblem::new(Code::BadSprite, art.problem_of(file)? + &art.suggestion_for(file))
                }
                LookKind::Font => UnlocatedProblem::new(Code::BadFont, art.font(file).err()?),
                LookKind::Color(_) | LookKind::Lines => return None,
            };
            Some((self.path.clone(), self.text.locate(place, problem)))
        };
        LookKey::ALL.into_iter().filter_map(problem_of).collect()
    }
}

//! The messages in the strip over the canvas.

use super::TabId;
use crate::interop::science_birds::Fork;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Tip,
    Warning,
    Error,
}

/// A newer notice takes the place of an older one on the same topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The result of the user's last action. The next command clears it.
    Transient,
    Tip,
    Recovery,
    RecoveryFailure,
    /// A browser has failed to store something, or may lose it.
    Storage,
    StorageRisk,
    Update,
    ProjectAnalysis,
    Project(usize),
    File(TabId),
    Tiles(TabId),
}

/// What a button in the strip does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeAction {
    Restore,
    DiscardRecovered,
    Reload(TabId),
    Overwrite(TabId),
    SaveAgain(TabId),
    SaveAs(TabId),
    /// Asks by typing for the path that the system's dialog did not give.
    TypePath,
    Reimport(TabId, Fork),
    Renumber(TabId),
    DownloadProject,
    ExportWeb,
    Update,
}

impl NoticeAction {
    pub fn label(self) -> &'static str {
        match self {
            Self::Renumber(_) => "Renumber them",
            Self::DownloadProject => "Download project",
            Self::ExportWeb => "Export for the web…",
            Self::Update => "Use it now",
            Self::Restore => "Restore",
            Self::DiscardRecovered => "Discard",
            Self::Reload(_) => "Load theirs",
            Self::Overwrite(_) => "Save mine over it",
            Self::SaveAgain(_) => "Save it again",
            Self::TypePath => "Type a path…",
            Self::SaveAs(_) => "Save elsewhere…",
            Self::Reimport(_, Fork::Original) => "Original",
            Self::Reimport(_, Fork::PhyQ) => "Phy-Q",
            Self::Reimport(_, Fork::Pcg) => "ChatGPT4PCG",
            Self::Reimport(_, Fork::Iratus) => "IratusAves",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub topic: Topic,
    pub tone: Tone,
    pub text: String,
    pub actions: Vec<NoticeAction>,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn post(&mut self, topic: Topic, tone: Tone, text: impl ToString, actions: &[NoticeAction]) {
        self.withdraw(topic);
        self.0.push(Notice { topic, tone, text: text.to_string(), actions: actions.to_vec() });
    }

    pub fn error(&mut self, text: impl ToString) {
        self.post(Topic::Transient, Tone::Error, text, &[]);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.post(Topic::Transient, Tone::Warning, text, &[]);
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.post(Topic::Transient, Tone::Tip, text, &[]);
    }

    pub fn withdraw(&mut self, topic: Topic) {
        self.0.retain(|notice| notice.topic != topic);
    }

    pub fn newest(&self) -> Option<&Notice> {
        self.0.last()
    }
}

//! What the editor and its page tell each other. `web/editor/messages.d.ts` has the same types.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::storage::Entries;

pub type Page = Rc<dyn Fn(ToPage)>;

/// A project, as the start page lists it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: String,
    /// What its folder and its zip are called.
    pub folder: String,
    pub title: String,
    pub levels: u32,
    pub bytes: f64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub summary: Summary,
    /// When it was last edited, as the browser writes a date.
    pub edited: String,
    /// Whether this tab was the last to open it. No other may write to it.
    pub is_ours: bool,
}

/// All that is known before the first frame.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Visit {
    /// Of the page, without its `#`.
    pub address: String,
    pub fragment: String,
    /// Tells this version of the editor from every other.
    pub build: String,
    pub settings: Entries,
    /// The last edited comes first.
    pub projects: Vec<Listed>,
    /// The project that this tab had open before a reload.
    pub resumed: Option<String>,
    /// How many simulated players rate a level, if not the usual number.
    #[serde(skip)]
    pub players: Option<usize>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToPage {
    /// One that `claims` the project takes it from any other tab.
    Load {
        id: String,
        claims: bool,
    },
    /// All or nothing. The paths are within the project's folder.
    Store {
        summary: Summary,
        is_new: bool,
        entries: Entries,
    },
    StoreSettings {
        entries: Entries,
    },
    Delete {
        id: String,
    },
    /// What a reload is to come back to. It also takes a shared level out of the address.
    Resume {
        id: Option<String>,
    },
    Download {
        name: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    /// Files with one of these extensions, or with none a folder. They come as if they were dropped.
    Pick {
        extensions: Vec<&'static str>,
    },
    Copy {
        text: String,
    },
    Paste {},
    Title {
        text: String,
    },
    /// Loads the page again, in its new version.
    Update {},
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromPage {
    Listed(Vec<Listed>),
    Loaded {
        id: String,
        entries: Entries,
    },
    Stored {
        id: String,
        failure: Option<StoreFailure>,
    },
    /// Another tab has deleted the project with this id.
    Deleted(String),
    AtRisk(Risk),
    Dropped(Entries),
    Pasted(String),
    /// In words for the designer.
    Failed(String),
    HasUpdate {},
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum StoreFailure {
    Refused,
    Full,
    /// Another tab has opened or deleted the project.
    Taken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Risk {
    MayBeCleared,
    NearlyFull,
}

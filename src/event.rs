//! What a site tells the core. Events may arrive twice, late or in any order.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Milliseconds since the Unix epoch.
pub type Millis = i64;

pub const DAY: Millis = 24 * 60 * 60 * 1000;

/// A chat, in the organisation that owns it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct ChatId {
    pub org: String,
    pub chat: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Event {
    pub chat: ChatId,
    /// When this was observed. The latest observation of a chat's place and leaf wins.
    pub at: Millis,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    Seen(Seen),
    Deleted,
    /// The chat was last read by another extractor or model. The core raises this one itself.
    Outdated,
}

/// Some of what a chat holds. Whatever is left out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Seen {
    pub place: Place,
    pub messages: Vec<SeenMessage>,
    /// The last message of the branch on screen.
    pub leaf: Option<String>,
    pub given: Option<Given>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SeenMessage {
    pub id: String,
    pub parent: Parent,
    pub role: Role,
    /// The speaker's own prose, already through [`crate::redact::storable`]. Empty if there is none or it is not
    /// known yet; the message still links its thread.
    pub text: String,
    pub at: Option<Millis>,
    pub origin: Origin,
}

/// The memories that went along with a message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Given {
    pub message: String,
    pub receipt: Receipt,
}

/// What a block held, without its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Receipt {
    pub memories: Vec<String>,
    pub tokens: u32,
}

/// Where a chat is filed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    #[default]
    Unknown,
    NoProject,
    Project(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Parent {
    #[default]
    Unknown,
    Root,
    Message(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    User,
    Assistant,
}

/// How a message was come by. When two sightings disagree, the later variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    /// Read from traffic, which a page script could have made up.
    Loaded,
    /// Sent from this browser, with a trusted event to show for it.
    Typed,
    /// Sent while paused. It has no text, and keeps none if its chat is opened later.
    Withheld,
}

impl Parent {
    pub fn id(&self) -> Option<&str> {
        match self {
            Self::Message(id) => Some(id),
            Self::Unknown | Self::Root => None,
        }
    }
}

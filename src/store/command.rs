//! What the store can be asked, and what it answers. The extension's types are generated from these.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::event::{ChatId, Event, Millis};
use crate::heads::Topic;
use crate::memory::{Grounds, Kind, Scope};
use crate::request::{Block, RecallRequest};
use crate::select::Reason;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "name", content = "input", rename_all = "camelCase")]
#[ts(export)]
pub enum Command {
    /// Stores an event. It is done with once every message that this returns has been read.
    Capture(Event),
    /// Makes one message's memories.
    Read(Unread),
    Recall(RecallRequest),
    /// Why a recall takes what it does, and leaves out what comes near.
    Explain(RecallRequest),
    /// The newest memories, or with a query the best matches.
    List {
        org: String,
        query: String,
        limit: usize,
    },
    Delete {
        id: String,
    },
    Undo {
        id: String,
    },
    Pin {
        id: String,
        pinned: bool,
    },
    /// Does one chore that is due.
    Upkeep,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "name", content = "output", rename_all = "camelCase")]
#[ts(export)]
pub enum Answer {
    Capture(Vec<Unread>),
    /// Whether any memory changed.
    Read(bool),
    Recall(Option<Block>),
    Explain(Vec<Verdict>),
    List(Listing),
    Delete(Option<Deleted>),
    /// Whether it was in time.
    Undo(bool),
    /// Whether the memory exists.
    Pin(bool),
    Upkeep(Upkeep),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Unread {
    pub chat: ChatId,
    pub message: String,
    pub parent: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Listing {
    pub memories: Vec<MemoryView>,
    /// How many the organisation has in all.
    pub total: usize,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MemoryView {
    pub id: String,
    pub text: String,
    pub kind: Kind,
    pub grounds: Grounds,
    pub tags: Vec<Topic>,
    pub entities: Vec<String>,
    pub scope: Scope,
    pub at: Option<Millis>,
    pub chat: String,
    pub sensitive: bool,
    pub pinned: bool,
    /// It has been replaced, is done, or has expired. Pinning brings it back.
    pub outdated: bool,
    /// A request to forget may have meant it, so it goes with no chat until it is pinned.
    pub held_back: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Verdict {
    pub memory: MemoryView,
    pub taken: bool,
    pub reason: Reason,
    /// Its chance of being relevant, if it came before the gate.
    pub relevance: Option<f32>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Deleted {
    pub undo_until: Millis,
    /// Other memories that may say the same in other words.
    pub similar: Vec<MemoryView>,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "next", rename_all = "camelCase")]
pub enum Upkeep {
    /// A chore was done, and there may be more.
    Again,
    /// This is to be captured like any other event, and then there may be more.
    Capture { event: Event },
    /// Nothing is due before then.
    Rest { until: Option<Millis> },
}

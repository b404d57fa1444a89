//! The lines that `replay` reads and writes.

use claude_mem_core::event::Role;
use claude_mem_core::memory::{Grounds, Kind};
use claude_mem_core::store::Verdict;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Scenario {
    pub id: String,
    pub conversations: Vec<Conversation>,
    pub probes: Vec<Probe>,
}

#[derive(Deserialize)]
pub struct Conversation {
    pub id: String,
    pub at: Timestamp,
    pub project: Option<String>,
    pub messages: Vec<Message>,
}

#[derive(Deserialize)]
pub struct Message {
    pub id: String,
    pub role: Role,
    pub text: String,
}

/// The first message of a new chat.
#[derive(Deserialize)]
pub struct Probe {
    pub id: String,
    pub at: Timestamp,
    pub project: Option<String>,
    pub text: String,
}

#[derive(Serialize)]
pub struct Outcome {
    pub id: String,
    pub memories: Vec<Item>,
    pub probes: Vec<ProbeOutcome>,
}

#[derive(Serialize)]
pub struct Item {
    pub text: String,
    /// The ids of the messages that said it.
    pub sources: Vec<String>,
    pub kind: Kind,
    pub grounds: Grounds,
}

#[derive(Serialize)]
pub struct ProbeOutcome {
    pub id: String,
    pub block: String,
    pub injected: Vec<Item>,
    /// The source messages of the popup's search results, best first.
    pub search: Vec<String>,
    pub verdicts: Vec<Verdict>,
}

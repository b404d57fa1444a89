//! Which messages this tab has sent, and which it has told the core about. It holds digests, never text.

use std::hash::Hash;

use claude_mem_core::event::{ChatId, Millis, Parent, SeenMessage};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::keep_last;
use crate::id::digest;

const MAX_SENT: usize = 512;
const MAX_TOLD: usize = 3000;

#[derive(Default, Serialize, Deserialize)]
pub struct Told {
    sent: IndexMap<u64, Sent>,
    /// Short digests keep a long chat small. A clash of keys only makes a message be told twice.
    messages: IndexMap<u32, Version>,
}

/// A message of a turn that began in this tab.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sent {
    pub at: Millis,
    pub withheld: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Version {
    parent: Option<u32>,
    text: Option<u32>,
}

impl Told {
    pub fn note_sent(&mut self, message: &str, sent: Sent) {
        self.sent.insert(digest(message), sent);
    }

    pub fn sent(&self, message: &str) -> Option<Sent> {
        self.sent.get(&digest(message)).copied()
    }

    /// Records a message as told, and says whether it adds anything to what was told before.
    pub fn note(&mut self, chat: &ChatId, message: &SeenMessage) -> bool {
        let key = digest((chat, &message.id));
        let earlier = self.messages.get(&short(key)).copied();
        let parent = match &message.parent {
            Parent::Unknown => None,
            Parent::Root => Some(short(key)),
            Parent::Message(parent) => Some(short((key, parent))),
        };
        let text = (!message.text.is_empty()).then(|| short((key, &message.text)));
        let known = earlier.unwrap_or_default();
        let version = Version { parent: parent.or(known.parent), text: text.or(known.text) };
        self.messages.insert(short(key), version);
        earlier != Some(version)
    }

    pub fn trim(&mut self) {
        keep_last(&mut self.sent, MAX_SENT);
        keep_last(&mut self.messages, MAX_TOLD);
    }
}

fn short(value: impl Hash) -> u32 {
    digest(value) as u32
}

//! The records on disk. Chats, threads, messages, deletions and owned memories are the source of truth;
//! other memories and segments can be made again from them.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Keys, Table, Want};
use crate::event::{ChatId, Given, Millis, Origin, Parent, Place, Role};
use crate::extract::EXTRACTOR_VERSION;
use crate::memory::{Memory, Scope, Span};
use crate::model::{MODEL_VERSION, Quantized};
use crate::search::Row;
use crate::text::overwrite;

/// The extractor and the model that messages are read with.
pub const READER: (u16, u16) = (EXTRACTOR_VERSION, MODEL_VERSION);

/// The same on every platform, and longer than any message.
pub const WHOLE_MESSAGE: Range<usize> = 0..u32::MAX as usize;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Chat {
    pub id: ChatId,
    pub place: Observed<Place>,
    pub leaf: Observed<Option<String>>,
    /// Worked out from the thread, and kept here so that a memory's status needs no fetch.
    pub withdrawn: BTreeSet<String>,
    pub given: Vec<(Millis, Given)>,
    pub trashed_at: Option<Millis>,
    /// Its time in the trash is over. The record stays so that the chat cannot come back.
    pub purged: bool,
    pub read_with: (u16, u16),
}

/// A value and when it was last seen, so that a late report cannot undo a newer one.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Observed<T> {
    pub value: T,
    at: Option<Millis>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub id: String,
    pub parent: Parent,
    pub role: Role,
    pub text: String,
    pub at: Option<Millis>,
    pub origin: Origin,
    /// Tombstones. They are blanked again in every later copy of the message.
    pub erased: Vec<Range<usize>>,
    /// A digest of all that its memories were made from.
    pub read_as: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMemory {
    pub memory: Memory,
    pub row: Row,
    pub model: u16,
    pub vector: Quantized,
}

/// The user's wish to be rid of a statement. It holds no text, and stays for good to catch copies that come later.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Deletion {
    pub gist: u64,
    pub scope: Scope,
    pub memories: Vec<String>,
    /// What a vague request may have meant. These are held back from chats, but not erased.
    pub suspects: Vec<String>,
    /// Repeats said up to this time go too. One said later is the user saying it afresh.
    pub until: Option<Millis>,
    /// When the undo window opened.
    pub made_at: Millis,
    /// The words that asked for it, until they are erased.
    pub request: Option<(ChatId, Span)>,
}

impl ChatId {
    pub(super) fn key(&self) -> String {
        format!("{}/{}", self.org, self.chat)
    }

    pub(super) fn message_key(&self, message: &str) -> String {
        format!("{}/{message}", self.key())
    }

    pub(super) fn thread(&self) -> Want {
        Want { table: Table::Threads, keys: Keys::One(self.key()) }
    }

    pub(super) fn message(&self, message: &str) -> Want {
        Want { table: Table::Messages, keys: Keys::One(self.message_key(message)) }
    }

    pub(super) fn messages(&self) -> Want {
        Want { table: Table::Messages, keys: Keys::StartingWith(self.message_key("")) }
    }
}

impl Chat {
    pub fn new(id: ChatId) -> Self {
        Self {
            id,
            place: Observed::default(),
            leaf: Observed::default(),
            withdrawn: BTreeSet::new(),
            given: Vec::new(),
            trashed_at: None,
            purged: false,
            read_with: READER,
        }
    }
}

impl<T> Observed<T> {
    pub fn observe(&mut self, value: T, at: Millis) {
        if Some(at) >= self.at {
            *self = Self { value, at: Some(at) };
        }
    }
}

impl Message {
    pub fn erase(&mut self, range: Range<usize>) {
        if !self.erased.contains(&range) {
            self.erased.push(range);
        }
        self.blank_erased();
    }

    /// With line breaks, which keep the other memories' offsets and end any sentence.
    pub fn blank_erased(&mut self) {
        if self.erased.contains(&WHOLE_MESSAGE) {
            self.text.clear();
        }
        self.erased.iter().for_each(|range| overwrite(&mut self.text, range, '\n'));
    }
}

impl Deletion {
    /// The gist of one that found nothing certain to delete.
    pub const NO_TARGET: u64 = 0;

    pub fn key(&self) -> String {
        format!("{:016x}/{}/{}", self.gist, self.made_at, self.memories.first().map_or("", String::as_str))
    }

    /// For a memory of the same gist. A chat whose place is unknown could be in any scope.
    pub fn covers(&self, memory: &Memory, scope: &Scope) -> bool {
        let unknown = Scope::Only(Place::Unknown);
        let in_scope = self.scope == *scope || self.scope == unknown || *scope == unknown;
        self.memories.contains(&memory.id) || (in_scope && memory.source.at <= self.until)
    }
}

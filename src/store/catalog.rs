//! All that stays in memory: the memories with their indexes, and the chats and deletions that decide their status.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::disk::Batch;
use super::links::Links;
use super::records::{Chat, Deletion, StoredMemory};
use super::{Fetched, Keys, Table, Want};
use crate::Result;
use crate::event::{ChatId, Millis, Place};
use crate::heads::Said;
use crate::memory::{Memory, Scope, Status};
use crate::model::{MODEL_VERSION, Quantized};
use crate::search::{Index, Row, Segment};

/// A memory, with what follows from the other records. That part is never stored, so it cannot go stale or depend on
/// the order in which they arrived.
pub struct Entry {
    pub memory: Memory,
    pub row: Row,
    pub scope: Scope,
    pub status: Status,
    /// How often it or a repeat of it has gone with a message.
    pub uses: u32,
    pub last_used: Option<Millis>,
}

#[derive(Default)]
pub struct Catalog {
    pub index: Index,
    pub(super) chats: BTreeMap<ChatId, Chat>,
    /// By gist.
    pub(super) deletions: BTreeMap<u64, Vec<Deletion>>,
    pub(super) links: Links,
    entries: Vec<Option<Entry>>,
    by_id: HashMap<String, Row>,
    by_chat: HashMap<ChatId, BTreeSet<Row>>,
    by_gist: HashMap<u64, Vec<Row>>,
    /// When each memory went with a message, by memory id.
    uses: HashMap<String, Vec<Millis>>,
}

impl Catalog {
    pub(super) fn open(fetched: &Fetched) -> Result<Self> {
        let mut catalog = Self::default();
        for chat in fetched.all::<Chat>(&Want::all(Table::Chats))? {
            catalog.insert_chat(chat);
        }
        for deletion in fetched.all::<Deletion>(&Want::all(Table::Deletions))? {
            catalog.deletions.entry(deletion.gist).or_default().push(deletion);
        }
        for stored in fetched.all::<StoredMemory>(&Want::all(Table::Memories))? {
            // Another model's vector means nothing here. The memory is found by keyword until it is read again.
            let vector = if stored.model == MODEL_VERSION { stored.vector } else { Quantized::ZERO };
            catalog.insert(stored.memory, stored.row, vector);
        }
        for segment in fetched.bytes(&Want::all(Table::Segments)).iter().filter_map(|bytes| Segment::from_bytes(bytes))
        {
            catalog.index.vectors.add_segment(segment);
        }
        catalog.by_gist.keys().copied().collect::<Vec<_>>().into_iter().for_each(|gist| catalog.refresh(gist));
        Ok(catalog)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    pub fn at(&self, row: Row) -> Option<&Entry> {
        self.entries.get(row as usize)?.as_ref()
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.at(*self.by_id.get(id)?)
    }

    pub fn said<'a>(&self, entry: &'a Entry) -> Said<'a> {
        entry.memory.said(self.index.vectors.get(entry.row).to_vector())
    }

    /// The entry and its repeats, newest first.
    pub fn sayings<'a>(&'a self, entry: &'a Entry) -> Vec<&'a Entry> {
        let counts = |other: &&Entry| {
            matches!(other.status, Status::Active | Status::Repeated) && other.scope.coincides(&entry.scope)
        };
        let mut found: Vec<_> = self.with_gist(entry.memory.gist).filter(counts).collect();
        found.sort_by(|a, b| b.memory.age_order().cmp(&a.memory.age_order()));
        found
    }

    pub(super) fn with_gist(&self, gist: u64) -> impl Iterator<Item = &Entry> {
        self.by_gist.get(&gist).into_iter().flatten().filter_map(|row| self.at(*row))
    }

    pub(super) fn in_chat(&self, chat: &ChatId) -> impl Iterator<Item = &Entry> {
        self.by_chat.get(chat).into_iter().flatten().filter_map(|row| self.at(*row))
    }

    pub(super) fn has_any_in(&self, org: &str) -> bool {
        self.entries().any(|entry| entry.is_listed_in(org))
    }

    pub(super) fn place_of(&self, chat: &ChatId) -> Place {
        self.chats.get(chat).map(|chat| chat.place.value.clone()).unwrap_or_default()
    }

    pub(super) fn put_memory(&mut self, memory: Memory, vector: Quantized, batch: &mut Batch) {
        // A sealed graph has placed the row by its vector, so a changed vector gets a new row.
        let kept_row =
            self.get(&memory.id).map(|entry| entry.row).filter(|row| *self.index.vectors.get(*row) == vector);
        let row = kept_row.unwrap_or(self.index.vectors.next_row());
        self.take_out(&memory.id);
        let stored = StoredMemory { memory, row, model: MODEL_VERSION, vector };
        batch.put(Table::Memories, stored.memory.id.clone(), &stored);
        let gist = stored.memory.gist;
        self.insert(stored.memory, row, vector);
        self.refresh(gist);
    }

    pub(super) fn remove_memory(&mut self, id: &str, batch: &mut Batch) {
        batch.delete(Want { table: Table::Memories, keys: Keys::One(id.to_owned()) });
        self.take_out(id);
    }

    pub(super) fn put_chat(&mut self, chat: Chat, batch: &mut Batch) {
        if self.chats.get(&chat.id) == Some(&chat) {
            return;
        }
        batch.put(Table::Chats, chat.id.key(), &chat);
        let given = chat.given.iter().flat_map(|(_, given)| &given.receipt.memories).filter_map(|id| self.get(id));
        let touched: BTreeSet<u64> = self.in_chat(&chat.id).chain(given).map(|entry| entry.memory.gist).collect();
        self.insert_chat(chat);
        touched.into_iter().for_each(|gist| self.refresh(gist));
    }

    pub(super) fn put_deletion(&mut self, deletion: Deletion, batch: &mut Batch) {
        batch.put(Table::Deletions, deletion.key(), &deletion);
        let (gist, others) = (deletion.gist, self.deletions.entry(deletion.gist).or_default());
        others.retain(|other| other.key() != deletion.key());
        others.push(deletion);
        self.refresh(gist);
    }

    pub(super) fn remove_deletion(&mut self, deletion: &Deletion, batch: &mut Batch) {
        batch.delete(Want { table: Table::Deletions, keys: Keys::One(deletion.key()) });
        self.deletions.entry(deletion.gist).or_default().retain(|other| other != deletion);
        self.refresh(deletion.gist);
    }

    fn insert_chat(&mut self, chat: Chat) {
        let counted = self.chats.get(&chat.id).map_or(0, |old| old.given.len());
        for (at, given) in chat.given.iter().skip(counted) {
            given.receipt.memories.iter().for_each(|id| self.uses.entry(id.clone()).or_default().push(*at));
        }
        self.chats.insert(chat.id.clone(), chat);
    }

    fn insert(&mut self, memory: Memory, row: Row, vector: Quantized) {
        self.index.vectors.set(row, vector);
        self.index.keywords.insert(row, &memory.terms);
        self.links.insert(&memory, row);
        self.by_id.insert(memory.id.clone(), row);
        self.by_chat.entry(memory.source.chat.clone()).or_default().insert(row);
        self.by_gist.entry(memory.gist).or_default().push(row);
        self.entries.resize_with(self.entries.len().max(row as usize + 1), || None);
        self.entries[row as usize] =
            Some(Entry { memory, row, scope: Scope::Shared, status: Status::Active, uses: 0, last_used: None });
    }

    fn take_out(&mut self, id: &str) {
        let Some(Entry { memory, row, .. }) = self.by_id.remove(id).and_then(|row| self.entries[row as usize].take())
        else {
            return;
        };
        self.index.vectors.set(row, Quantized::ZERO);
        self.index.keywords.remove(row, &memory.terms);
        self.links.remove(&memory, row);
        self.by_chat.entry(memory.source.chat).or_default().remove(&row);
        self.by_gist.entry(memory.gist).or_default().retain(|other| *other != row);
        self.refresh(memory.gist);
    }

    /// Works out the scope, status and uses of every saying of one statement.
    fn refresh(&mut self, gist: u64) {
        let mut sayings: Vec<&Entry> = self.with_gist(gist).collect();
        sayings.sort_by_key(|Entry { memory, .. }| {
            std::cmp::Reverse((memory.owned.is_some(), !memory.is_passage(), memory.age_order()))
        });
        let used: Vec<Millis> =
            sayings.iter().filter_map(|entry| self.uses.get(&entry.memory.id)).flatten().copied().collect();
        let standings: Vec<_> = sayings.iter().map(|entry| (entry.row, self.standing(&entry.memory))).collect();

        let mut spoken_for: Vec<Scope> = Vec::new();
        for (row, (scope, mut status)) in standings {
            if status == Status::Active && spoken_for.iter().any(|other| other.coincides(&scope)) {
                status = Status::Repeated;
            } else if status == Status::Active {
                spoken_for.push(scope.clone());
            }
            if let Some(entry) = &mut self.entries[row as usize] {
                (entry.scope, entry.status) = (scope, status);
                (entry.uses, entry.last_used) = (used.len() as u32, used.iter().max().copied());
            }
        }
    }

    fn standing(&self, memory: &Memory) -> (Scope, Status) {
        let chat = self.chats.get(&memory.source.chat);
        let scope = match &memory.owned {
            Some(owned) => owned.scope.clone(),
            None => memory.reach.scope(self.place_of(&memory.source.chat)),
        };
        let status =
            if self.deletions.get(&memory.gist).into_iter().flatten().any(|deletion| deletion.covers(memory, &scope)) {
                Status::Deleted
            } else if memory.owned.is_some() {
                Status::Active
            } else if chat.is_some_and(|chat| chat.trashed_at.is_some()) {
                Status::Trashed
            } else if chat.is_some_and(|chat| chat.withdrawn.contains(&memory.source.said.message)) {
                Status::Withdrawn
            } else {
                Status::Active
            };
        (scope, status)
    }
}

impl Entry {
    pub(super) fn is_listed_in(&self, org: &str) -> bool {
        self.status == Status::Active && self.memory.source.chat.org == org
    }
}

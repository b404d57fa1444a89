//! What the store asks of a disk: tables of bytes under string keys.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// Records are postcard, which has no field names: any change to one needs a new version and a migration.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Table {
    Chats,
    Threads,
    Messages,
    Memories,
    Deletions,
    Segments,
}

impl Table {
    pub const ALL: [Self; 6] =
        [Self::Chats, Self::Threads, Self::Messages, Self::Memories, Self::Deletions, Self::Segments];

    pub fn name(self) -> &'static str {
        match self {
            Self::Chats => "chats",
            Self::Threads => "threads",
            Self::Messages => "messages",
            Self::Memories => "memories",
            Self::Deletions => "deletions",
            Self::Segments => "segments",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Keys {
    One(String),
    StartingWith(String),
}

/// Some records of one table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Want {
    pub table: Table,
    pub keys: Keys,
}

impl Want {
    pub fn all(table: Table) -> Self {
        Self { table, keys: Keys::StartingWith(String::new()) }
    }
}

#[derive(Debug)]
pub enum Write {
    Put { table: Table, key: String, value: Vec<u8> },
    Delete(Want),
}

/// The values that the host found for each want.
#[derive(Default)]
pub struct Fetched(pub HashMap<Want, Vec<Vec<u8>>>);

impl Fetched {
    pub(super) fn bytes(&self, want: &Want) -> &[Vec<u8>] {
        self.0.get(want).expect("a command reads only what it wanted")
    }

    pub(super) fn all<T: DeserializeOwned>(&self, want: &Want) -> Result<Vec<T>> {
        let damaged = |cause| Error::DamagedRecord { table: want.table.name(), cause };
        self.bytes(want).iter().map(|bytes| postcard::from_bytes(bytes).map_err(damaged)).collect()
    }

    pub(super) fn one<T: DeserializeOwned>(&self, want: &Want) -> Result<Option<T>> {
        Ok(self.all(want)?.pop())
    }
}

#[derive(Default)]
pub(super) struct Batch(Vec<Write>);

impl Batch {
    pub fn put(&mut self, table: Table, key: String, record: &impl Serialize) {
        self.0.push(Write::Put { table, key, value: encode(record) });
    }

    pub fn delete(&mut self, records: Want) {
        self.0.push(Write::Delete(records));
    }

    pub fn into_writes(self) -> Vec<Write> {
        self.0
    }
}

pub(crate) fn encode(record: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(record).expect("records hold nothing that postcard cannot write")
}

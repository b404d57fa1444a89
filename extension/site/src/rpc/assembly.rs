//! Puts messages together from records and deltas, which may come in any order and over several connections.

use std::collections::{HashMap, HashSet};

use claude_mem_core::event::{Origin, Parent, Role, SeenMessage};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::update::{BlockRecord, GroupRecord, MessageRecord, Speaker, Update};
use crate::id::digest;
use crate::prose;
use crate::state::keep_last;
use crate::wire::MAX_BYTES;

const MAX_MESSAGES: usize = 256;
const MAX_PARTS: usize = 1024;
/// The latest turn is held until its connection closes, in case a part of it comes late.
const FINISHED_MESSAGES_HELD: usize = 2;

/// The keys are digests of ids.
#[derive(Default, Serialize, Deserialize)]
pub struct Assembly {
    messages: IndexMap<u64, Message>,
    groups: IndexMap<u64, Group>,
    blocks: IndexMap<u64, Block>,
}

#[derive(Serialize, Deserialize)]
struct Message {
    record: MessageRecord,
    changed: bool,
    finished: bool,
}

#[derive(Serialize, Deserialize)]
struct Group {
    message: u64,
    index: u64,
    is_prose: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Block {
    group: Option<u64>,
    index: u64,
    complete: bool,
    is_work: bool,
    text: String,
    /// The connection whose deltas count. A second one would repeat them.
    writer: Option<u32>,
}

impl Assembly {
    pub fn apply(&mut self, update: &Update, connection: u32) {
        if update.replaces_all {
            *self = Self::default();
        }
        update.messages.iter().for_each(|record| self.upsert_message(record));
        update.groups.iter().for_each(|record| self.upsert_group(record));
        update.blocks.iter().for_each(|record| self.upsert_block(record, connection));
        self.delete(update);
    }

    pub fn append(&mut self, block: &str, text: &str, connection: u32) {
        let block = self.blocks.entry(digest(block)).or_default();
        if block.complete || block.is_work || *block.writer.get_or_insert(connection) != connection {
            return;
        }
        block.text.push_str(text);
        let group = block.group;
        self.mark_group(group);
    }

    /// The messages that changed since the last call. A reply has no text until it has ended.
    pub fn take_changed(&mut self) -> Vec<SeenMessage> {
        let mut prose_blocks = prose_by_message(&self.groups, &self.blocks);
        let changed = self.messages.iter_mut().filter(|(_, message)| message.changed);
        let seen = changed.filter_map(|(key, message)| message.take(&prose_blocks.remove(key).unwrap_or_default()));
        let seen = seen.collect();
        self.drop_finished(FINISHED_MESSAGES_HELD);
        seen
    }

    pub fn close(&mut self, connection: u32) {
        for block in self.blocks.values_mut() {
            block.writer.take_if(|writer| *writer == connection);
        }
        self.drop_finished(0);
    }

    /// Lets go of the oldest parts that never found their message. `None` if it had to let go of everything.
    pub fn trim(&mut self) -> Option<()> {
        keep_last(&mut self.messages, MAX_MESSAGES);
        keep_last(&mut self.groups, MAX_PARTS);
        keep_last(&mut self.blocks, MAX_PARTS);
        if self.blocks.values().map(|block| block.text.len()).sum::<usize>() > MAX_BYTES {
            *self = Self::default();
            return None;
        }
        Some(())
    }

    fn upsert_message(&mut self, record: &MessageRecord) {
        let key = digest(&record.id);
        let mut record = record.clone();
        if let Some(Message { record: earlier, .. }) = self.messages.get(&key) {
            record.speaker = record.speaker.or(earlier.speaker);
            record.parent = record.parent.or_else(|| earlier.parent.clone());
            record.at = record.at.or(earlier.at);
            record.ended |= earlier.ended;
        }
        self.messages.insert(key, Message { record, changed: true, finished: false });
    }

    fn upsert_group(&mut self, record: &GroupRecord) {
        let group = Group { message: digest(record.message), index: record.index, is_prose: record.is_prose };
        self.groups.insert(digest(record.id), group);
        self.mark_group(Some(digest(record.id)));
    }

    fn upsert_block(&mut self, record: &BlockRecord, connection: u32) {
        let block = self.blocks.entry(digest(record.id)).or_default();
        block.group = record.group.map(digest).or(block.group);
        block.index = record.index.unwrap_or(block.index);
        block.is_work |= record.is_work;
        // A record of an open block may be older than the deltas that have come.
        let is_behind = block.complete || block.text.starts_with(record.text);
        if !block.is_work && !record.text.is_empty() && (record.complete || !is_behind) {
            record.text.clone_into(&mut block.text);
            block.writer = Some(connection);
        }
        block.complete |= record.complete;
        let group = block.group;
        self.mark_group(group);
    }

    fn delete(&mut self, update: &Update) {
        let keys = |ids: &[&str]| ids.iter().map(digest).collect::<HashSet<_>>();
        let (blocks, groups) = (keys(&update.deleted_blocks), keys(&update.deleted_groups));
        for block in &blocks {
            self.mark_group(self.blocks.get(block).and_then(|block| block.group));
        }
        groups.iter().for_each(|&group| self.mark_group(Some(group)));
        self.blocks.retain(|key, _| !blocks.contains(key));
        self.drop_groups(&groups);
        self.drop_messages(&keys(&update.deleted_messages));
    }

    fn mark_group(&mut self, group: Option<u64>) {
        let group = group.and_then(|group| self.groups.get(&group));
        if let Some(message) = group.and_then(|group| self.messages.get_mut(&group.message)) {
            message.changed = true;
        }
    }

    fn drop_finished(&mut self, held: usize) {
        let older = self.messages.iter().rev().skip(held);
        self.drop_messages(&older.filter(|(_, message)| message.finished).map(|(&key, _)| key).collect());
    }

    fn drop_messages(&mut self, keys: &HashSet<u64>) {
        self.messages.retain(|key, _| !keys.contains(key));
        let groups = self.groups.iter().filter(|(_, group)| keys.contains(&group.message));
        self.drop_groups(&groups.map(|(&key, _)| key).collect());
    }

    fn drop_groups(&mut self, keys: &HashSet<u64>) {
        self.groups.retain(|key, _| !keys.contains(key));
        self.blocks.retain(|_, block| block.group.is_none_or(|group| !keys.contains(&group)));
    }
}

impl Message {
    fn take(&mut self, blocks: &[&Block]) -> Option<SeenMessage> {
        let record = &self.record;
        let (role, is_said) = match record.speaker? {
            Speaker::User => (Role::User, true),
            Speaker::Assistant => (Role::Assistant, record.ended),
            Speaker::Other => (Role::Assistant, false),
        };
        let blocks = if is_said { blocks } else { &[] };
        self.changed = false;
        self.finished = !blocks.is_empty() && blocks.iter().all(|block| block.complete);

        // A first message has no parent, but neither has one that is still queued.
        let unlinked = if role == Role::User && !record.held_back { Parent::Root } else { Parent::Unknown };
        Some(SeenMessage {
            id: record.id.clone(),
            parent: record.parent.clone().unwrap_or(unlinked),
            role,
            text: prose::storable(role, blocks.iter().map(|block| &block.text)),
            at: record.at,
            origin: Origin::Loaded,
        })
    }
}

/// Each message's blocks of prose, in reading order.
fn prose_by_message<'a>(
    groups: &IndexMap<u64, Group>,
    blocks: &'a IndexMap<u64, Block>,
) -> HashMap<u64, Vec<&'a Block>> {
    let mut placed: Vec<_> = (blocks.values().filter(|block| !block.is_work))
        .filter_map(|block| Some((groups.get(&block.group?).filter(|group| group.is_prose)?, block)))
        .collect();
    placed.sort_by_key(|(group, block)| (group.index, block.index));
    let mut by_message: HashMap<_, Vec<_>> = HashMap::new();
    for (group, block) in placed {
        by_message.entry(group.message).or_default().push(block);
    }
    by_message
}

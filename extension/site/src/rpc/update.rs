//! An update to a chat. A message's text is in blocks, which belong to groups, which belong to the message.

use claude_mem_core::event::{Millis, Parent, Place};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::timeline::Rejection;
use crate::id;
use crate::send::ChatRecord;
use crate::wire::proto::Record;

const REPLACE_ALL: u32 = 1;
const CHAT: u32 = 2;
const MESSAGES: u32 = 3;
const GROUPS: u32 = 4;
const BLOCKS: u32 = 5;
const DELETED_MESSAGES: u32 = 10;
const DELETED_GROUPS: u32 = 11;
const DELETED_BLOCKS: u32 = 12;
const ACKS: u32 = 20;

const ID: u32 = 1;

mod chat {
    pub const LEAF: u32 = 7;
    pub const TEMPORARY: u32 = 12;
    pub const PROJECT: u32 = 14;
}

mod message {
    pub const ROLE: u32 = 3;
    pub const COMPLETE: u32 = 6;
    pub const STOP_REASON: u32 = 7;
    pub const CREATED: u32 = 9;
    pub const PARENT: u32 = 11;
    /// Set while the message is queued, or if it was not sent.
    pub const HELD_BACK: u32 = 17;
}

mod group {
    pub const MESSAGE: u32 = 2;
    pub const INDEX: u32 = 3;
    pub const STYLE: u32 = 4;
}

mod block {
    pub const GROUP: u32 = 2;
    pub const INDEX: u32 = 3;
    pub const COMPLETE: u32 = 4;
    pub const TEXT: u32 = 9;
    /// A tool's display, its name, a thinking display and a tool call's id.
    pub const SIGNS_OF_WORK: [u32; 4] = [13, 15, 21, 41];
}

const PROSE_STYLE: u64 = 1;
/// Cancelled by the user, failed, and cancelled for a queued message.
const CUT_SHORT: [u64; 3] = [10, 11, 13];

pub struct Update<'a> {
    pub replaces_all: bool,
    pub chat: Option<ChatRecord>,
    pub messages: Vec<MessageRecord>,
    pub groups: Vec<GroupRecord<'a>>,
    pub blocks: Vec<BlockRecord<'a>>,
    pub deleted_messages: Vec<&'a str>,
    pub deleted_groups: Vec<&'a str>,
    pub deleted_blocks: Vec<&'a str>,
    pub rejections: Vec<Rejection>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MessageRecord {
    pub id: String,
    pub speaker: Option<Speaker>,
    pub parent: Option<Parent>,
    pub at: Option<Millis>,
    pub ended: bool,
    pub held_back: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
    User,
    Assistant,
    Other,
}

pub struct GroupRecord<'a> {
    pub id: &'a str,
    pub message: &'a str,
    pub index: u64,
    pub is_prose: bool,
}

pub struct BlockRecord<'a> {
    pub id: &'a str,
    pub group: Option<&'a str>,
    pub index: Option<u64>,
    pub complete: bool,
    pub is_work: bool,
    pub text: &'a str,
}

impl<'a> Update<'a> {
    pub(super) fn read(update: &Record<'a>) -> Option<Self> {
        Self::read_as(update, update.flag(REPLACE_ALL))
    }

    /// An update that stands alone, as the answer to a read does.
    pub(super) fn read_whole(update: &Record<'a>) -> Option<Self> {
        Self::read_as(update, true)
    }

    fn read_as(update: &Record<'a>, replaces_all: bool) -> Option<Self> {
        // A missing project means none only in a full account of a chat that exists by now.
        let unfiled = if replaces_all && update.has(MESSAGES) { Place::NoProject } else { Place::Unknown };
        Some(Self {
            replaces_all,
            chat: if update.has(CHAT) { Some(chat_record(&update.record(CHAT)?, unfiled)) } else { None },
            messages: list(update, MESSAGES, message_record)?,
            groups: list(update, GROUPS, group_record)?,
            blocks: list(update, BLOCKS, block_record)?,
            deleted_messages: update.texts(DELETED_MESSAGES).collect(),
            deleted_groups: update.texts(DELETED_GROUPS).collect(),
            deleted_blocks: update.texts(DELETED_BLOCKS).collect(),
            rejections: update.records(ACKS).flatten().filter_map(|ack| Rejection::read(&ack)).collect(),
        })
    }
}

/// Leaves out the records that `read` has no use for, and fails on one that is not protobuf.
fn list<'a, T>(update: &Record<'a>, number: u32, read: fn(&Record<'a>) -> Option<T>) -> Option<Vec<T>> {
    let mut items = Vec::new();
    for record in update.records(number) {
        items.extend(read(&record?));
    }
    Some(items)
}

fn chat_record(record: &Record, unfiled: Place) -> ChatRecord {
    ChatRecord {
        id: record.text(ID).and_then(id::checked),
        temporary: record.may_be_true(chat::TEMPORARY),
        place: id::project(record.text_or_empty(chat::PROJECT)).unwrap_or(unfiled),
        leaf: record.text(chat::LEAF).and_then(id::message),
    }
}

fn message_record(record: &Record) -> Option<MessageRecord> {
    let cut_short = record.varint(message::STOP_REASON).is_some_and(|reason| CUT_SHORT.contains(&reason));
    Some(MessageRecord {
        id: id::message(record.text(ID)?)?,
        speaker: record.varint(message::ROLE).map(|role| match role {
            1 => Speaker::User,
            2 => Speaker::Assistant,
            _ => Speaker::Other,
        }),
        parent: record.has(message::PARENT).then(|| record.text(message::PARENT).map_or(Parent::Unknown, id::parent)),
        at: record.record(message::CREATED).as_ref().and_then(time),
        ended: record.flag(message::COMPLETE) || cut_short,
        held_back: record.flag(message::HELD_BACK),
    })
}

fn time(timestamp: &Record) -> Option<Millis> {
    const SECONDS: u32 = 1;
    const NANOSECONDS: u32 = 2;
    let seconds = timestamp.varint(SECONDS)?.try_into().ok()?;
    let nanoseconds = timestamp.varint(NANOSECONDS).unwrap_or_default().try_into().ok()?;
    Timestamp::new(seconds, nanoseconds).ok().map(Timestamp::as_millisecond)
}

fn group_record<'a>(record: &Record<'a>) -> Option<GroupRecord<'a>> {
    Some(GroupRecord {
        id: record.text(ID)?,
        message: record.text(group::MESSAGE)?,
        index: record.varint(group::INDEX).unwrap_or_default(),
        is_prose: record.varint(group::STYLE) == Some(PROSE_STYLE),
    })
}

fn block_record<'a>(record: &Record<'a>) -> Option<BlockRecord<'a>> {
    Some(BlockRecord {
        id: record.text(ID)?,
        group: record.text(block::GROUP),
        index: record.varint(block::INDEX),
        complete: record.flag(block::COMPLETE),
        is_work: block::SIGNS_OF_WORK.iter().any(|&sign| record.bytes(sign).is_some()),
        text: record.text_or_empty(block::TEXT)?,
    })
}

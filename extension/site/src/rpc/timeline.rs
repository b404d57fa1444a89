//! The events of a `StreamTimeline`, and the answers to the other calls, which reuse their parts.

use super::mutation_digest;
use super::update::Update;
use crate::id;
use crate::wire::proto::Record;

const EVENT: u32 = 1;

mod event {
    pub const UPDATE: u32 = 1;
    pub const APPEND: u32 = 2;
    pub const ERROR: u32 = 3;
    pub const ACK: u32 = 5;
    pub const DELETED: u32 = 9;
}

mod append {
    pub const BLOCK: u32 = 1;
    pub const TEXT: u32 = 2;
}

mod ack {
    pub const MUTATION: u32 = 1;
    pub const FAILURE: u32 = 3;
}

mod failure {
    pub const ERROR: u32 = 1;
    pub const MESSAGE: u32 = 2;
}

mod error {
    pub const RATE_LIMIT: u32 = 5;
    pub const OVERLOADED: u32 = 6;
}

const DELETED_CHAT: u32 = 1;

pub enum TimelineEvent<'a> {
    Update(Box<Update<'a>>),
    Append {
        block: &'a str,
        text: &'a str,
    },
    Rejected(Rejection),
    /// The turn failed for lack of quota or capacity.
    Busy,
    /// With the chat's id, if it is given.
    Deleted(Option<String>),
    Other,
}

/// An acknowledgement that says no.
pub struct Rejection {
    pub mutation: Option<u64>,
    pub message: Option<String>,
    /// It was for lack of quota or capacity, not for what was sent.
    pub busy: bool,
}

pub fn read_event(frame: &[u8]) -> Option<TimelineEvent<'_>> {
    let frame = Record::parse(frame)?;
    if !frame.has(EVENT) {
        return Some(TimelineEvent::Other);
    }
    let event = frame.record(EVENT)?;
    Some(if event.has(event::UPDATE) {
        TimelineEvent::Update(Box::new(Update::read(&event.record(event::UPDATE)?)?))
    } else if event.has(event::APPEND) {
        let append = event.record(event::APPEND)?;
        TimelineEvent::Append { block: append.text(append::BLOCK)?, text: append.text_or_empty(append::TEXT)? }
    } else if let Some(rejection) = event.record(event::ACK).and_then(|ack| Rejection::read(&ack)) {
        TimelineEvent::Rejected(rejection)
    } else if event.record(event::ERROR).is_some_and(|error| is_busy(&error)) {
        TimelineEvent::Busy
    } else if let Some(deleted) = event.record(event::DELETED) {
        TimelineEvent::Deleted(deleted.text(DELETED_CHAT).and_then(id::checked))
    } else {
        TimelineEvent::Other
    })
}

/// The answer to a `PerformAction` is usually empty, but may hold the acknowledgement.
pub fn read_action_answer(body: &[u8]) -> Option<Rejection> {
    const ACK: u32 = 1;
    Rejection::read(&Record::parse(body)?.record(ACK)?)
}

/// The answer to a read. Its update is in field 1, or in field 2 where field 1 is a status.
pub fn read_messages_answer(body: &[u8]) -> Option<Update<'_>> {
    let answer = Record::parse(body)?;
    let update = answer.bytes(1).or(answer.bytes(2)).unwrap_or_default();
    Update::read_whole(&Record::parse(update)?)
}

impl Rejection {
    pub(super) fn read(ack: &Record) -> Option<Self> {
        let failure = ack.record(ack::FAILURE)?;
        Some(Self {
            mutation: ack.record(ack::MUTATION).as_ref().map(mutation_digest),
            message: failure.text(failure::MESSAGE).and_then(id::message),
            busy: failure.record(failure::ERROR).is_some_and(|error| is_busy(&error)),
        })
    }
}

fn is_busy(error: &Record) -> bool {
    error.has(error::RATE_LIMIT) || error.has(error::OVERLOADED)
}

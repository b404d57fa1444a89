//! The newer transport: Connect-RPC with binary protobuf. Actions go up one call, and all answers come down a stream.

pub mod action;
pub mod assembly;
pub mod timeline;
pub mod update;

use crate::id;
use crate::wire::frames;
use crate::wire::proto::Record;

/// The chat that a read asks for.
pub fn requested_chat(body: &[u8]) -> Option<String> {
    const CHAT: u32 = 1;
    id::checked(Record::parse(body)?.text(CHAT)?)
}

/// The chat that a stream asks for.
pub fn streamed_chat(body: &[u8]) -> Option<String> {
    requested_chat(&frames::messages(body).next()??)
}

/// Ties an action to its acknowledgement.
fn mutation_digest(mutation: &Record) -> u64 {
    const SESSION: u32 = 1;
    const COUNTER: u32 = 2;
    id::digest((mutation.bytes(SESSION), mutation.varint(COUNTER).unwrap_or_default()))
}

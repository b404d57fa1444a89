//! Chats as they are created, listed, read and deleted.

use claude_mem_core::event::{Origin, Place, Role, SeenMessage};
use jiff::Timestamp;

use super::{is_temporary, message_id, parent, project};
use crate::send::ChatRecord;
use crate::wire::json::Object;
use crate::{id, prose};

/// A chat with the messages of all its branches.
pub fn read(body: &[u8]) -> Option<(ChatRecord, Vec<SeenMessage>)> {
    let chat = Object::parse(body)?;
    let listed = chat.objects("chat_messages")?;
    let messages: Vec<_> = listed.iter().filter_map(message).collect();
    (listed.is_empty() || !messages.is_empty()).then(|| (record(&chat), messages))
}

/// The request that creates a chat, or its answer.
pub fn read_creation(body: &[u8]) -> Option<ChatRecord> {
    Object::parse(body).as_ref().map(record)
}

pub fn read_list(body: &[u8]) -> Vec<ChatRecord> {
    let rows = Object::parse(body).and_then(|page| page.objects("data")).or_else(|| serde_json::from_slice(body).ok());
    rows.unwrap_or_default().iter().map(record).collect()
}

pub fn read_leaf(body: &[u8]) -> Option<String> {
    message_id(&Object::parse(body)?, "current_leaf_message_uuid")
}

/// The chats that a `delete_many` did delete.
pub fn read_deleted(body: &[u8]) -> Vec<String> {
    let deleted: Vec<String> = Object::parse(body).and_then(|answer| answer.get("deleted")).unwrap_or_default();
    deleted.iter().filter_map(|chat| id::checked(chat)).collect()
}

fn record(chat: &Object) -> ChatRecord {
    let unfiled = if chat.has_key("project_uuid") { Place::NoProject } else { Place::Unknown };
    ChatRecord {
        id: chat.text("uuid").and_then(|chat| id::checked(&chat)),
        temporary: is_temporary(chat),
        place: project(chat).unwrap_or(unfiled),
        leaf: message_id(chat, "current_leaf_message_uuid"),
    }
}

fn message(message: &Object) -> Option<SeenMessage> {
    // Any other sender still links its thread, but has no words of its own.
    let (role, blocks) = match message.text("sender")?.as_str() {
        "human" => (Role::User, prose_blocks(message)),
        "assistant" => (Role::Assistant, prose_blocks(message)),
        _ => (Role::Assistant, Vec::new()),
    };
    Some(SeenMessage {
        id: message_id(message, "uuid")?,
        parent: parent(message),
        role,
        text: prose::storable(role, blocks),
        at: message.text("created_at").and_then(|time| time.parse().ok()).map(Timestamp::as_millisecond),
        origin: Origin::Loaded,
    })
}

/// `text` has placeholders for tools mixed into it, so it is only the fallback.
fn prose_blocks(message: &Object) -> Vec<String> {
    let content = message.objects("content").unwrap_or_default();
    if content.is_empty() {
        return Vec::from_iter(message.text("text"));
    }
    let is_prose = |block: &&Object| block.text("type").as_deref() == Some("text");
    content.iter().filter(is_prose).filter_map(|block| block.text("text")).collect()
}

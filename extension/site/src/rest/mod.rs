//! The older transport: JSON requests, with replies as server-sent events.

pub mod completion;
pub mod conversation;
pub mod reply;

use claude_mem_core::event::{Parent, Place};

use crate::id;
use crate::wire::json::Object;

fn is_temporary(chat: &Object) -> bool {
    chat.raw("is_temporary").is_some_and(|raw| raw != "false")
}

fn project(chat: &Object) -> Option<Place> {
    chat.raw("project_uuid").and_then(|_| id::project(chat.text("project_uuid").as_deref()))
}

fn parent(message: &Object) -> Parent {
    message.text("parent_message_uuid").map_or(Parent::Unknown, |parent| id::parent(&parent))
}

fn message_id(object: &Object, key: &str) -> Option<String> {
    id::message(&object.text(key)?)
}

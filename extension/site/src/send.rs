//! What both transports say, in common terms.

use claude_mem_core::event::{ChatId, Parent, Place};
use claude_mem_core::format::delimiter;

/// A request for a reply.
pub struct Send {
    pub chat: String,
    /// It asks for another reply to `parent`, and has no message of its own.
    pub is_retry: bool,
    pub user_message: Option<String>,
    pub assistant_message: Option<String>,
    pub parent: Parent,
    pub text: String,
    pub lists_our_attachment: bool,
    /// It carries the settings that only a new chat needs.
    pub sets_up_chat: bool,
    pub temporary: bool,
    pub project: Option<Place>,
    pub transport: Transport,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Transport {
    Rest,
    /// With the digest of the id that the server's acknowledgement will repeat.
    Rpc {
        mutation: Option<u64>,
    },
}

impl Send {
    pub fn can_take_block(&self) -> bool {
        !self.is_retry && !self.lists_our_attachment && can_take_block(&self.text)
    }
}

pub fn can_take_block(text: &str) -> bool {
    !text.trim().is_empty() && !delimiter::holds_block(text)
}

/// The server's record of a chat, without its messages.
pub struct ChatRecord {
    pub id: Option<String>,
    pub temporary: bool,
    pub place: Place,
    pub leaf: Option<String>,
}

impl ChatRecord {
    pub fn describes(&self, chat: &ChatId) -> bool {
        self.id.as_ref().is_none_or(|id| *id == chat.chat)
    }
}

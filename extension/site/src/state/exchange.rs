//! A fetch that has begun, and what its answer will mean.

use claude_mem_core::event::{ChatId, Millis, Origin, Parent, Place, Receipt};
use serde::{Deserialize, Serialize};

use crate::rest::reply::Reply;
use crate::send::Transport;
use crate::wire::Buffer;

#[derive(Serialize, Deserialize)]
pub enum Exchange {
    Turn(Box<Turn>),
    Stream(Stream),
    Call(Call),
}

/// A send or a retry.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub chat: ChatId,
    pub at: Millis,
    pub place: Place,
    pub transport: Transport,
    pub is_retry: bool,
    pub user_message: Option<String>,
    pub assistant_message: Option<String>,
    pub parent: Parent,
    /// Storable, and held only until the turn is captured.
    pub text: String,
    pub text_digest: u64,
    pub origin: Origin,
    /// Present if it was rewritten.
    pub receipt: Option<Receipt>,
    pub accepted: bool,
    pub captured: bool,
    /// The body of the response on REST.
    pub reply: Reply,
    /// The body of the response on RPC.
    pub answer: Buffer,
}

/// One connection to a chat's timeline.
#[derive(Serialize, Deserialize)]
pub struct Stream {
    pub chat: ChatId,
    pub from_ordinary_page: bool,
    pub accepted: bool,
    pub buffer: Buffer,
}

/// A request whose answer is read whole.
#[derive(Serialize, Deserialize)]
pub struct Call {
    pub purpose: Purpose,
    pub at: Millis,
    pub from_ordinary_page: bool,
    pub accepted: bool,
    pub body: Buffer,
}

#[derive(Serialize, Deserialize)]
pub enum Purpose {
    ReadRest(ChatId),
    ReadRpc(ChatId),
    List,
    Create { org: String, temporary: bool, place: Place },
    SetLeaf(ChatId, String),
    Delete(ChatId),
    DeleteMany { org: String },
}

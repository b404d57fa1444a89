//! Adds a block to a send, and changes nothing else.

use claude_mem_core::request::Block;

use crate::api::PageRequest;
use crate::route::{Endpoint, Route};
use crate::rpc::action::Action;
use crate::send::Send;
use crate::{rest, rpc, wire};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RewriteError {
    #[error("the request is not a send")]
    NotASend,
    #[error("the send cannot be read")]
    Unreadable,
    #[error("the send has no text, or has a block already")]
    NoRoom,
}

/// The new body, as base64. It is never compressed.
pub fn rewrite(request: &PageRequest, block: &Block) -> Result<String, RewriteError> {
    let body = wire::request_body(request).ok_or(RewriteError::Unreadable)?;
    let rewritten = match Route::of(request).map(|route| route.endpoint) {
        Some(Endpoint::Completion(chat)) => {
            check_room(&rest::completion::read_send(chat, &body).ok_or(RewriteError::Unreadable)?)?;
            rest::completion::with_block(&body, block)
        }
        Some(Endpoint::PerformAction) => match rpc::action::read(&body).ok_or(RewriteError::Unreadable)? {
            Action::Send(send) => {
                check_room(&send)?;
                rpc::action::with_block(&body, block)
            }
            _ => return Err(RewriteError::NotASend),
        },
        _ => return Err(RewriteError::NotASend),
    };
    rewritten.map(|body| wire::to_base64(&body)).ok_or(RewriteError::Unreadable)
}

fn check_room(send: &Send) -> Result<(), RewriteError> {
    if send.can_take_block() { Ok(()) } else { Err(RewriteError::NoRoom) }
}

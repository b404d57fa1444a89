//! If the server refuses our rewrite, the user's own retry must go untouched.

use serde::{Deserialize, Serialize};

use crate::rpc::timeline::Rejection;

const MAX_UNCONFIRMED: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct Refusals {
    spare_next_send: bool,
    /// On RPC a send that was refused may simply never show up.
    unconfirmed: Vec<Rewrite>,
}

/// An RPC send that we rewrote.
#[derive(Serialize, Deserialize)]
pub struct Rewrite {
    pub chat: String,
    pub message: String,
    pub text_digest: u64,
    pub mutation: Option<u64>,
}

/// Whether an HTTP error may be our doing. A lost login, a used-up quota and an overloaded server are not.
pub fn may_be_ours(status: u16) -> bool {
    !matches!(status, 401 | 429 | 503 | 529)
}

impl Refusals {
    pub fn await_confirmation(&mut self, rewrite: Rewrite) {
        self.unconfirmed.push(rewrite);
        self.unconfirmed.drain(..self.unconfirmed.len().saturating_sub(MAX_UNCONFIRMED));
    }

    /// The message showed up, or failed through no fault of ours.
    pub fn clear_message(&mut self, message: &str) {
        self.unconfirmed.retain(|rewrite| rewrite.message != message);
    }

    pub fn clear_chat(&mut self, chat: &str) {
        self.unconfirmed.retain(|rewrite| rewrite.chat != chat);
    }

    pub fn refuse(&mut self) {
        self.spare_next_send = true;
    }

    /// Whether it refuses a rewrite of ours.
    pub fn reject(&mut self, rejection: &Rejection) -> bool {
        let is_meant = |rewrite: &mut Rewrite| {
            (rewrite.mutation.is_some() && rewrite.mutation == rejection.mutation)
                || rejection.message.as_ref() == Some(&rewrite.message)
        };
        let Some(rewrite) = self.unconfirmed.extract_if(.., is_meant).last() else { return false };
        if rejection.busy {
            return false;
        }
        self.refuse();
        // Another send may come before the retry, so its text stays on record, but not to be rejected twice.
        self.await_confirmation(Rewrite { message: String::new(), mutation: None, ..rewrite });
        true
    }

    /// Whether this send must go untouched. It is asked once for each send.
    pub fn spares(&mut self, text_digest: u64) -> bool {
        let is_retry = self.unconfirmed.extract_if(.., |rewrite| rewrite.text_digest == text_digest).count() > 0;
        std::mem::take(&mut self.spare_next_send) || is_retry
    }
}

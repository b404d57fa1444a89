//! Asking for memories to go with a message, and the answer.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::event::{Parent, Place, Receipt};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RecallRequest {
    pub org: String,
    /// Absent while a new chat has no id yet.
    pub chat: Option<String>,
    pub place: Place,
    /// What the message follows; `Unknown` means the end of the chat. An edit may be given again what only the
    /// branch it leaves behind has had.
    pub parent: Parent,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Block {
    /// Exactly what goes before the user's text, closing blank line included.
    pub text: String,
    /// It holds something sensitive, so it must travel as an attachment, which a shared link does not show.
    pub attach: bool,
    pub receipt: Receipt,
}

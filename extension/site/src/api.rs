//! What the tab and the background exchange with this crate. Bytes travel as base64.

use claude_mem_core::event::{Millis, Receipt};
use claude_mem_core::request::RecallRequest;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One step of a `fetch` that the page made. The steps of one fetch share an `id` and come in this order.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "step", rename_all = "camelCase")]
#[ts(export)]
#[allow(clippy::large_enum_variant, reason = "a step lives only while its batch is read")]
pub enum Traffic {
    Request {
        id: u32,
        request: PageRequest,
        context: Context,
    },
    /// Our rewrite went out in place of the request.
    Rewritten {
        id: u32,
        receipt: Receipt,
    },
    Response {
        id: u32,
        status: u16,
    },
    Chunk {
        id: u32,
        bytes: String,
    },
    /// The body ended or was cut short. With no `Response` before it, the fetch failed or was aborted.
    End {
        id: u32,
    },
}

/// A request as the page wrote it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PageRequest {
    pub method: String,
    /// Absolute.
    pub url: String,
    /// The `x-organization-uuid` header.
    pub org_header: Option<String>,
    pub content_encoding: Option<String>,
    pub body: String,
}

/// What the tab script itself saw when a request was made.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Context {
    pub at: Millis,
    pub page: Page,
    /// The editor's text at the user's last trusted Enter or click, until a send has used it.
    pub submitted: Option<String>,
    /// When the user last really clicked or pressed a key.
    pub gesture_at: Option<Millis>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub url: String,
    /// The raw value of the site's session-storage entry for its incognito chat.
    pub incognito_note: Option<String>,
    /// The `lastActiveOrg` cookie.
    pub org_cookie: Option<String>,
}

/// Text that is still being typed.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Draft {
    pub page: Page,
    pub text: String,
    /// It is typed over an earlier message, not in the composer.
    pub rewording: bool,
}

/// What some traffic came to.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Reading {
    /// All that must be known to read the tab's later traffic. The tab keeps it, so the background can be
    /// stopped at any time. A new tab starts with the empty string.
    pub state: String,
    pub entries: Vec<InboxEntry>,
    /// The requests that turned out to be sends, readable or not.
    pub sends: Vec<SendReport>,
    /// The latest thing that the user should be told.
    pub notice: Option<SiteNotice>,
    /// The organisation that the page last used.
    pub org: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct InboxEntry {
    /// It is happening now, so a recall waits for it. Loaded history is not live.
    pub live: bool,
    /// A core `Event`, as JSON.
    pub event: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SendReport {
    pub id: u32,
    /// Present if memories may go with it.
    pub recall: Option<RecallRequest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SiteNotice {
    /// A send could not be read, so it went untouched and was not captured.
    Unrecognised,
    /// The send's text is not what the user was seen to submit, so it went without memory.
    Unverified,
    /// The server refused our rewrite, or this is the retry that goes untouched because of that.
    Refused,
    /// A reply or a loaded chat could not be read.
    Unreadable,
    /// The send belongs to an incognito chat, or may.
    Incognito,
}

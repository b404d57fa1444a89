//! The body of a `PerformAction`.

use claude_mem_core::event::Parent;
use claude_mem_core::format::delimiter::ATTACHMENT_NAME;
use claude_mem_core::request::Block;

use super::mutation_digest;
use crate::id;
use crate::send::{Send, Transport};
use crate::wire::proto::{Record, bytes_field, splice, varint_field};

const HEADER: u32 = 1;
const SEND: u32 = 2;
const WARM_TURN: u32 = 15;
const SET_LEAF: u32 = 23;
/// Stop, rename, warm turn, set leaf, set model and fork.
const OTHER_ARMS: [u32; 6] = [3, 6, WARM_TURN, SET_LEAF, 27, 37];

mod header {
    pub const MUTATION: u32 = 1;
    pub const CHAT: u32 = 2;
}

mod send {
    pub const USER_MESSAGE: u32 = 1;
    pub const ASSISTANT_MESSAGE: u32 = 2;
    pub const TEXT: u32 = 3;
    pub const FILES: u32 = 4;
    pub const PARENT: u32 = 5;
    pub const MODE: u32 = 6;
    pub const MODEL: u32 = 7;
    pub const PROJECT: u32 = 9;
    pub const TEMPORARY: u32 = 10;
    pub const ATTACHMENTS: u32 = 15;
}

mod attachment {
    pub const NAME: u32 = 1;
    pub const SIZE: u32 = 2;
    pub const TYPE: u32 = 3;
    pub const CONTENT: u32 = 4;
}

const FILE_NAME: u32 = 2;
const LEAF: u32 = 1;
const RETRY_MODE: u64 = 2;

pub enum Action {
    Send(Send),
    SetLeaf { chat: String, leaf: String },
    Other,
}

/// `None` if it may be a send but cannot be read.
pub fn read(body: &[u8]) -> Option<Action> {
    let action = Record::parse(body)?;
    if !action.has(SEND) {
        return Some(read_set_leaf(&action).unwrap_or(Action::Other));
    }
    // The server would take only one of two arms, and it might not be the send.
    if OTHER_ARMS.iter().any(|&arm| action.has(arm)) {
        return None;
    }
    read_send(&action.record(HEADER)?, &action.record(SEND)?).map(Action::Send)
}

fn read_set_leaf(action: &Record) -> Option<Action> {
    let chat = id::checked(action.record(HEADER)?.text(header::CHAT)?)?;
    Some(Action::SetLeaf { chat, leaf: id::message(action.record(SET_LEAF)?.text(LEAF)?)? })
}

fn read_send(header: &Record, message: &Record) -> Option<Send> {
    let is_retry = message.varint(send::MODE) == Some(RETRY_MODE);
    // An edit lists the attachments of the original as files.
    let lists_ours = |list, name| message.records(list).flatten().any(|file| file.text(name) == Some(ATTACHMENT_NAME));
    Some(Send {
        chat: id::checked(header.text(header::CHAT)?)?,
        is_retry,
        user_message: if is_retry { None } else { Some(id::message(message.text(send::USER_MESSAGE)?)?) },
        assistant_message: message.text(send::ASSISTANT_MESSAGE).and_then(id::message),
        parent: message.text(send::PARENT).map_or(Parent::Unknown, id::parent),
        text: message.text_or_empty(send::TEXT)?.to_owned(),
        lists_our_attachment: lists_ours(send::ATTACHMENTS, attachment::NAME) || lists_ours(send::FILES, FILE_NAME),
        sets_up_chat: message.has(send::MODEL) && !message.has(send::PARENT),
        temporary: message.may_be_true(send::TEMPORARY),
        project: id::project(message.text_or_empty(send::PROJECT)),
        transport: Transport::Rpc { mutation: header.record(header::MUTATION).as_ref().map(mutation_digest) },
    })
}

pub fn with_block(body: &[u8], block: &Block) -> Option<Vec<u8>> {
    splice(body, SEND, |message| {
        if block.attach {
            Some([message, &attachment_field(&block.text)].concat())
        } else {
            splice(message, send::TEXT, |text| Some([block.text.as_bytes(), text].concat()))
        }
    })
}

fn attachment_field(text: &str) -> Vec<u8> {
    let fields = [
        bytes_field(attachment::NAME, ATTACHMENT_NAME.as_bytes()),
        varint_field(attachment::SIZE, text.len() as u64),
        bytes_field(attachment::TYPE, b"txt"),
        bytes_field(attachment::CONTENT, text.as_bytes()),
    ];
    bytes_field(send::ATTACHMENTS, &fields.concat())
}

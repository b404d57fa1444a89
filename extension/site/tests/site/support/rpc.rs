//! Requests and frames of the RPC transport, encoded here without the crate's own protobuf code.

use super::*;

pub type Bytes = Vec<u8>;

fn varint(mut value: u64) -> Bytes {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

pub fn key(field: u64, wire_type: u64) -> Bytes {
    varint(field << 3 | wire_type)
}

pub fn number(field: u64, value: u64) -> Bytes {
    [key(field, 0), varint(value)].concat()
}

pub fn text(field: u64, value: impl AsRef<[u8]>) -> Bytes {
    [&key(field, 2), &varint(value.as_ref().len() as u64), value.as_ref()].concat()
}

pub fn nested(field: u64, parts: &[Bytes]) -> Bytes {
    text(field, parts.concat())
}

pub fn call(method: &str, body: impl AsRef<[u8]>) -> PageRequest {
    let path = format!("/claudeai-rpc/anthropic.bard.api.v1alpha.ConversationService/{method}");
    PageRequest { org_header: Some(ORG.into()), ..request("POST", &path, body) }
}

pub fn mutation(turn: u32) -> Bytes {
    nested(1, &[text(1, "session"), number(2, turn.into())])
}

pub fn action(turn: u32, arm: Bytes) -> PageRequest {
    call("PerformAction", [nested(1, &[mutation(turn), text(2, CHAT)]), arm].concat())
}

pub fn send(turn: u32, prompt: &str, extra: &[Bytes]) -> PageRequest {
    let prompt = if prompt.is_empty() { Vec::new() } else { text(3, prompt) };
    action(turn, nested(2, &[text(1, format!("u{turn}")), text(2, format!("a{turn}")), prompt, extra.concat()]))
}

pub fn model() -> Bytes {
    nested(7, &[text(2, "claude-sonnet")])
}

pub fn first(prompt: &str) -> PageRequest {
    send(1, prompt, &[model()])
}

pub fn stream(chat: &str) -> PageRequest {
    call("StreamTimeline", frame(0, &text(1, chat)))
}

pub fn frame(flags: u8, payload: &[u8]) -> Bytes {
    [&[flags][..], &(payload.len() as u32).to_be_bytes(), payload].concat()
}

pub fn event(field: u64, parts: &[Bytes]) -> Bytes {
    frame(0, &nested(1, &[nested(field, parts), nested(10, &[text(1, "v1")])]))
}

pub fn update(parts: &[Bytes]) -> Bytes {
    event(1, parts)
}

pub fn snapshot(parts: &[Bytes]) -> Bytes {
    update(&[number(1, 1), parts.concat()])
}

pub fn append(message: &str, delta: &str) -> Bytes {
    event(2, &[text(1, format!("b-{message}")), text(2, delta)])
}

pub fn conversation(leaf: &str, extra: &[Bytes]) -> Bytes {
    nested(2, &[text(1, CHAT), text(7, leaf), extra.concat()])
}

pub fn message(id: &str, parent: &str, extra: &[Bytes]) -> Bytes {
    let parent = if parent.is_empty() { Vec::new() } else { text(11, parent) };
    nested(3, &[text(1, id), number(3, if id.starts_with('u') { 1 } else { 2 }), parent, extra.concat()])
}

pub fn complete(id: &str, parent: &str) -> Bytes {
    message(id, parent, &[number(6, 1)])
}

pub fn group(id: &str, message: &str, index: u64, style: u64) -> Bytes {
    nested(4, &[text(1, format!("g-{id}")), text(2, message), number(3, index), number(4, style)])
}

pub fn content(id: &str, is_complete: bool, words: &str) -> Bytes {
    nested(5, &[text(1, format!("b-{id}")), text(2, format!("g-{id}")), number(4, is_complete.into()), text(9, words)])
}

/// A finished message with its text.
pub fn said(id: &str, parent: &str, words: &str) -> Bytes {
    [complete(id, parent), group(id, id, 0, 1), content(id, true, words)].concat()
}

/// A reply that is still being written.
pub fn begun(id: &str, parent: &str, words: &str) -> Bytes {
    [message(id, parent, &[]), group(id, id, 0, 1), content(id, false, words)].concat()
}

pub fn one_turn() -> Bytes {
    [said("u1", "", "Plan a garden"), said("a1", "u1", "Start with thyme.")].concat()
}

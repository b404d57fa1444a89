//! Requests and answers of the REST transport. Turn `n` has the messages `u<n>` and `a<n>`.

use super::*;

pub fn call(method: &str, path: &str, body: impl AsRef<[u8]>) -> PageRequest {
    request(method, &format!("/api/organizations/{ORG}/chat_conversations{path}"), body)
}

pub fn merged(mut base: Value, extra: Value) -> Value {
    base.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    base
}

pub fn send(turn: u32, text: &str, extra: Value) -> PageRequest {
    let ids = json!({"human_message_uuid": format!("u{turn}"), "assistant_message_uuid": format!("a{turn}")});
    let body = json!({"prompt": text, "timezone": "Europe/Oslo", "turn_message_uuids": ids, "attachments": []});
    call("POST", "/c1/completion", merged(body, extra).to_string())
}

pub fn first(text: &str) -> PageRequest {
    first_with(text, json!({"name": "", "is_temporary": false}))
}

pub fn first_with(text: &str, settings: Value) -> PageRequest {
    send(1, text, json!({"create_conversation_params": settings}))
}

pub fn follow_up(turn: u32, text: &str, parent: &str) -> PageRequest {
    send(turn, text, json!({"parent_message_uuid": parent}))
}

pub fn get() -> PageRequest {
    call("GET", "/c1?tree=True&rendering_mode=messages", "")
}

/// Padded before its last brace, as the site's are.
pub fn event(data: Value) -> String {
    let text = data.to_string();
    format!("event: {}\ndata: {}   }}\n\n", data["type"].as_str().unwrap(), text.strip_suffix('}').unwrap())
}

pub fn start(user: &str, assistant: &str) -> String {
    event(json!({"type": "message_start", "message": {"id": "chatcompl_x", "parent_uuid": user, "uuid": assistant}}))
}

pub fn open_block(index: u32, kind: &str) -> String {
    event(json!({"type": "content_block_start", "index": index, "content_block": {"type": kind, "text": ""}}))
}

pub fn delta(index: u32, text: &str) -> String {
    event(json!({"type": "content_block_delta", "index": index, "delta": {"type": "text_delta", "text": text}}))
}

pub fn stop() -> String {
    event(json!({"type": "message_stop"}))
}

pub fn reply(turn: u32, text: &str) -> String {
    [start(&format!("u{turn}"), &format!("a{turn}")), open_block(0, "text"), delta(0, text), stop()].concat()
}

pub fn message(id: &str, parent: &str, text: &str) -> Value {
    json!({
        "uuid": id, "parent_message_uuid": parent, "sender": if id.starts_with('u') { "human" } else { "assistant" },
        "text": "", "content": [{"type": "text", "text": text}], "created_at": "2027-01-02T09:00:00.250000Z",
    })
}

pub fn chat(messages: &[Value], extra: Value) -> String {
    let leaf = messages.last().map(|message| &message["uuid"]);
    let chat = json!({
        "uuid": CHAT, "is_temporary": false, "project_uuid": null, "current_leaf_message_uuid": leaf,
        "chat_messages": messages,
    });
    merged(chat, extra).to_string()
}

pub fn one_turn() -> [Value; 2] {
    [message("u1", ROOT, "Plan a garden"), message("a1", "u1", "Start with thyme.")]
}

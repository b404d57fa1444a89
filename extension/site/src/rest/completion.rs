//! The body of a `completion` or a `retry_completion`.

use claude_mem_core::format::delimiter::ATTACHMENT_NAME;
use claude_mem_core::request::Block;
use serde_json::json;
use serde_json::value::{RawValue, to_raw_value};

use super::{is_temporary, message_id, parent, project};
use crate::send::{Send, Transport};
use crate::wire::json::Object;

pub fn read_send(chat: String, body: &[u8]) -> Option<Send> {
    let body = Object::parse(body)?;
    Some(Send { text: body.text("prompt")?, ..without_text(chat, &body) })
}

pub fn read_retry(chat: String, body: &[u8]) -> Option<Send> {
    Some(Send { is_retry: true, user_message: None, ..without_text(chat, &Object::parse(body)?) })
}

fn without_text(chat: String, body: &Object) -> Send {
    let ids = body.object("turn_message_uuids").unwrap_or_default();
    let settings = body.object("create_conversation_params");
    let attachments = body.objects("attachments").unwrap_or_default();
    Send {
        chat,
        is_retry: false,
        user_message: message_id(&ids, "human_message_uuid"),
        assistant_message: message_id(&ids, "assistant_message_uuid"),
        parent: parent(body),
        text: String::new(),
        lists_our_attachment: attachments.iter().any(|file| file.text("file_name").as_deref() == Some(ATTACHMENT_NAME)),
        sets_up_chat: settings.is_some(),
        temporary: is_temporary(body) || settings.as_ref().is_some_and(is_temporary),
        project: settings.as_ref().and_then(project),
        transport: Transport::Rest,
    }
}

pub fn with_block(body: &[u8], block: &Block) -> Option<Vec<u8>> {
    let body = Object::parse(body)?;
    if block.attach {
        body.write_with("attachments", &attachments_with(&body, &block.text)?)
    } else {
        body.write_with("prompt", &prompt_after(&body, &block.text)?)
    }
}

/// Joins the two strings while they are still escaped, so that the user's text keeps its exact spelling.
fn prompt_after(body: &Object, text: &str) -> Option<Box<RawValue>> {
    let opening = serde_json::to_string(text).ok()?;
    RawValue::from_string([opening.strip_suffix('"')?, body.raw("prompt")?.strip_prefix('"')?].concat()).ok()
}

fn attachments_with(body: &Object, text: &str) -> Option<Box<RawValue>> {
    let ours = json!({
        "file_name": ATTACHMENT_NAME,
        "file_type": "text/plain",
        "file_size": text.len(),
        "extracted_content": text,
    });
    let ours = to_raw_value(&ours).ok()?;
    let mut attachments: Vec<&RawValue> = serde_json::from_str(body.raw("attachments").unwrap_or("[]")).ok()?;
    attachments.push(&ours);
    to_raw_value(&attachments).ok()
}

//! A message's text as it may be stored. Every transport goes through here, so that they all agree.

use std::sync::LazyLock;

use claude_mem_core::event::Role;
use claude_mem_core::{pattern, redact};
use regex::Regex;

// Older replies hold their artifacts and thinking inline. One that was cut short lacks the closing tag.
static INLINE_WORK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)<antArtifact[\s>].*?(?:</antArtifact>|\z)|<antThinking[\s>].*?(?:</antThinking>|\z)")
});

pub fn storable(role: Role, blocks: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for block in blocks.into_iter().filter(|block| !block.as_ref().is_empty()) {
        if !text.is_empty() {
            text.push_str("\n\n");
        }
        text.push_str(block.as_ref());
    }
    match role {
        Role::User => redact::storable(&text),
        Role::Assistant => redact::storable(INLINE_WORK.replace_all(&text, "").trim()),
    }
}

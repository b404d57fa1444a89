//! A reply as it streams in.

use std::collections::BTreeMap;

use claude_mem_core::event::Role;
use serde::{Deserialize, Serialize};
use sse_core::MessageEvent;

use super::message_id;
use crate::prose;
use crate::wire::json::Object;
use crate::wire::{Buffer, MAX_BYTES, sse};

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    /// The ids that the server gave, once the reply has started.
    pub ids: Option<ReplyIds>,
    progress: Progress,
    /// By index, with `None` for thinking and tools.
    blocks: BTreeMap<u64, Option<String>>,
    size: usize,
    buffer: Buffer,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReplyIds {
    pub user: Option<String>,
    pub assistant: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Progress {
    #[default]
    Silent,
    /// Bytes have come, but no event that we know.
    Unfamiliar,
    Streaming,
    Stopped,
    Broken,
}

impl Reply {
    /// `None` stands for a chunk that was lost on the way here.
    pub fn push(&mut self, chunk: Option<&[u8]>) {
        if self.progress == Progress::Silent && chunk != Some(&[]) {
            self.progress = Progress::Unfamiliar;
        }
        if chunk.and_then(|chunk| self.try_push(chunk)).is_none() {
            self.progress = Progress::Broken;
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.progress, Progress::Stopped | Progress::Broken)
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.progress, Progress::Unfamiliar | Progress::Broken)
    }

    pub fn prose(&self) -> String {
        prose::storable(Role::Assistant, self.blocks.values().flatten())
    }

    fn try_push(&mut self, chunk: &[u8]) -> Option<()> {
        for event in sse::push(&mut self.buffer, chunk)? {
            if self.is_over() {
                break;
            }
            self.apply(&event)?;
        }
        Some(())
    }

    /// `None` if part of the reply cannot be read. What follows would have a hole before it, so it is not used.
    fn apply(&mut self, event: &MessageEvent) -> Option<()> {
        let data = Object::parse(event.data.as_bytes());
        let kind = data.as_ref().and_then(|data| data.text("type"));
        self.progress = match kind.as_deref().unwrap_or(&event.event) {
            "message_start" => self.start(&data?.object("message")?),
            "content_block_start" => self.start_block(&data?)?,
            "content_block_delta" => self.extend_block(&data?)?,
            "message_stop" => Progress::Stopped,
            "ping" | "conversation_ready" | "error" => Progress::Streaming,
            _ => self.progress,
        };
        Some(())
    }

    fn start(&mut self, message: &Object) -> Progress {
        let (user, assistant) = (message_id(message, "parent_uuid"), message_id(message, "uuid"));
        self.ids.get_or_insert(ReplyIds { user, assistant });
        Progress::Streaming
    }

    fn start_block(&mut self, data: &Object) -> Option<Progress> {
        let block = data.object("content_block")?;
        let text = (block.text("type")? == "text").then(|| block.text("text").unwrap_or_default());
        self.grow(text.as_deref().unwrap_or_default())?;
        self.blocks.insert(data.get("index")?, text);
        Some(Progress::Streaming)
    }

    fn extend_block(&mut self, data: &Object) -> Option<Progress> {
        let delta = data.object("delta")?;
        if delta.text("type")? == "text_delta" {
            let more = delta.text("text")?;
            self.grow(&more)?;
            if let Some(text) = self.blocks.entry(data.get("index")?).or_insert(Some(String::new())) {
                text.push_str(&more);
            }
        }
        Some(Progress::Streaming)
    }

    fn grow(&mut self, text: &str) -> Option<()> {
        self.size += size_of::<u64>() + text.len();
        (self.size <= MAX_BYTES).then_some(())
    }
}

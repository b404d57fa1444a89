//! Fills a block with whole items, within its limits.

use crate::event::Receipt;
use crate::format::{Language, estimate_tokens};
use crate::request::Block;
use crate::store::Entry;

const MAX_ITEMS: usize = 8;
const MAX_TOKENS: u32 = 400;
/// For all the blocks of one chat.
pub const CHAT_TOKENS: u32 = 800;

pub struct Budget<'a> {
    language: Language,
    limit: u32,
    spent: u32,
    taken: Vec<&'a Entry>,
}

impl<'a> Budget<'a> {
    /// `left` is what remains of the chat's tokens.
    pub fn new(language: Language, left: u32) -> Self {
        Self { language, limit: left.min(MAX_TOKENS), spent: estimate_tokens(&language.block([])), taken: Vec::new() }
    }

    pub fn take(&mut self, entries: impl IntoIterator<Item = &'a Entry>) {
        self.fill(entries, MAX_ITEMS, self.limit);
    }

    pub fn take_up_to_half(&mut self, entries: impl IntoIterator<Item = &'a Entry>) {
        self.fill(entries, MAX_ITEMS / 2, self.limit.min(self.spent + self.limit.saturating_sub(self.spent) / 2));
    }

    fn fill(&mut self, entries: impl IntoIterator<Item = &'a Entry>, items: usize, tokens: u32) {
        for entry in entries {
            if self.taken.len() >= items {
                break;
            }
            let cost = estimate_tokens(&self.language.item(&entry.memory));
            if self.spent + cost <= tokens && self.taken.iter().all(|taken| taken.memory.gist != entry.memory.gist) {
                self.spent += cost;
                self.taken.push(entry);
            }
        }
    }

    /// With no item there is no block.
    pub fn into_block(self) -> Option<Block> {
        let memories = || self.taken.iter().map(|entry| &entry.memory);
        (!self.taken.is_empty()).then(|| Block {
            text: self.language.block(memories()),
            attach: memories().any(|memory| memory.is_sensitive()),
            receipt: Receipt { memories: memories().map(|memory| memory.id.clone()).collect(), tokens: self.spent },
        })
    }
}

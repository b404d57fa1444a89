//! Fills a block with whole items, within its limits.

use super::Reason;
use crate::event::Receipt;
use crate::format::{Language, estimate_tokens};
use crate::request::Block;
use crate::store::{Catalog, Entry};

const MAX_ITEMS: usize = 8;
const MAX_TOKENS: u32 = 400;
/// For all the blocks of one chat.
pub const CHAT_TOKENS: u32 = 800;
/// After this many have not fitted, nothing is likely to.
const MAX_REFUSED: usize = 16;

pub struct Budget<'a> {
    pub taken: Vec<(&'a Entry, Reason)>,
    /// For want of room.
    pub refused: Vec<&'a Entry>,
    catalog: &'a Catalog,
    language: Language,
    limit: u32,
    spent: u32,
    items: String,
}

impl<'a> Budget<'a> {
    /// `left` is what remains of the chat's tokens.
    pub fn new(catalog: &'a Catalog, language: Language, left: u32) -> Self {
        let (limit, spent) = (left.min(MAX_TOKENS), estimate_tokens(&language.block("")));
        Self { taken: Vec::new(), refused: Vec::new(), catalog, language, limit, spent, items: String::new() }
    }

    pub fn offer(&mut self, entries: Vec<&'a Entry>, reason: Reason) {
        self.fill(entries.into_iter().map(|entry| (entry, reason)), MAX_ITEMS, self.limit);
    }

    pub fn offer_up_to_half(&mut self, entries: impl Iterator<Item = (&'a Entry, Reason)>) {
        self.fill(entries, MAX_ITEMS / 2, self.limit.min(self.spent + self.limit.saturating_sub(self.spent) / 2));
    }

    fn fill(&mut self, entries: impl Iterator<Item = (&'a Entry, Reason)>, items: usize, tokens: u32) {
        for (entry, reason) in entries.take(items + MAX_REFUSED) {
            if self.taken.iter().any(|(taken, _)| taken.memory.gist == entry.memory.gist) {
                continue;
            }
            let item = self.language.item(&entry.memory, self.catalog.subject_of(entry));
            let cost = estimate_tokens(&item);
            if self.taken.len() < items && self.spent + cost <= tokens {
                self.spent += cost;
                self.items.push_str(&item);
                self.taken.push((entry, reason));
            } else {
                self.refused.push(entry);
            }
        }
    }

    /// With no item there is no block.
    pub fn block(&self) -> Option<Block> {
        let memories = || self.taken.iter().map(|(entry, _)| &entry.memory);
        (!self.taken.is_empty()).then(|| Block {
            text: self.language.block(&self.items),
            attach: memories().any(|memory| memory.is_sensitive()),
            receipt: Receipt { memories: memories().map(|memory| memory.id.clone()).collect(), tokens: self.spent },
        })
    }
}

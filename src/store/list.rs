//! The popup's list.

use super::{Entry, Listing, MemoryView, Step};
use crate::Result;

const LONGEST_QUERY: usize = 1000;

impl Step<'_> {
    /// Passages, and memories that no longer hold, are found only by a search.
    pub(super) fn list(&self, org: &str, query: &str, limit: usize) -> Result<Listing> {
        let query: String = query.trim().chars().take(LONGEST_QUERY).collect();
        let is_listed = |entry: &Entry| entry.is_listed_in(org);
        let memories = self.catalog.entries().filter(|entry| !entry.memory.is_passage() && is_listed(entry));
        let current: Vec<&Entry> = memories.filter(|entry| !self.is_outdated(entry)).collect();
        let total = current.len();
        let searches = !query.is_empty() && self.catalog.has_any_in(org);
        let found = if searches { self.search(&query, &is_listed, limit)? } else { newest(current, limit) };
        Ok(Listing { memories: found.into_iter().take(limit).map(|entry| self.view(entry)).collect(), total })
    }

    pub(super) fn view(&self, entry: &Entry) -> MemoryView {
        let memory = &entry.memory;
        MemoryView {
            id: memory.id.clone(),
            text: memory.text.clone(),
            kind: memory.kind,
            grounds: memory.grounds,
            tags: memory.tags.clone(),
            entities: memory.entities.clone(),
            scope: entry.scope.clone(),
            at: memory.source.at,
            chat: memory.source.chat.chat.clone(),
            sensitive: memory.is_sensitive(),
            pinned: memory.is_pinned(),
            held_back: self.catalog.is_held_back(entry),
            outdated: self.is_outdated(entry),
        }
    }

    fn is_outdated(&self, entry: &Entry) -> bool {
        entry.memory.has_expired(self.now) || self.catalog.successor(entry).is_some()
    }
}

pub fn newest(mut entries: Vec<&Entry>, limit: usize) -> Vec<&Entry> {
    let order = |a: &&Entry, b: &&Entry| b.memory.age_order().cmp(&a.memory.age_order());
    if entries.len() > limit {
        entries.select_nth_unstable_by(limit, order);
        entries.truncate(limit);
    }
    entries.sort_unstable_by(order);
    entries
}

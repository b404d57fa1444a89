//! The popup's list and its search.

use regex::RegexBuilder;

use super::{Entry, Listing, MemoryView, Step};
use crate::Result;
use crate::heads::{Heads, Query};

/// A memory that shares no word with the query is shown from this closeness in meaning.
const CLOSE_ENOUGH: f32 = 0.1;
const LONGEST_QUERY: usize = 1000;

impl Step<'_> {
    pub(super) fn list(&self, org: &str, query: &str, limit: usize) -> Result<Listing> {
        let query: String = query.trim().chars().take(LONGEST_QUERY).collect();
        let shown = |entry: &Entry| entry.is_listed_in(org) && !entry.memory.has_expired(self.now);
        let all: Vec<&Entry> = self.catalog.entries().filter(|entry| shown(entry)).collect();
        let total = all.len();
        let found = if query.is_empty() || all.is_empty() {
            newest(all, limit)
        } else {
            self.search(&query, all, &shown, limit)?
        };
        Ok(Listing { memories: found.into_iter().take(limit).map(view).collect(), total })
    }

    /// Memories that hold the query as typed come first, which is what finds a half-typed word.
    fn search<'e>(
        &'e self,
        text: &str,
        mut all: Vec<&'e Entry>,
        shown: &dyn Fn(&Entry) -> bool,
        limit: usize,
    ) -> Result<Vec<&'e Entry>> {
        let index = &self.catalog.index;
        let query = Query::new(Heads::trained(), text, &self.model()?.embed(text)?);
        let ranked = index.search(&query.vector, &query.terms, &|row| self.catalog.at(row).is_some_and(shown), limit);
        let ranked = ranked.into_iter().filter_map(|row| self.catalog.at(row));

        let word_start = if text.starts_with(|c: char| c.is_ascii_alphanumeric()) { r"(?-u:\b)" } else { "" };
        let literal = RegexBuilder::new(&format!("{word_start}{}", regex::escape(text))).case_insensitive(true).build();
        let holds_it = |entry: &&Entry| literal.as_ref().is_ok_and(|literal| literal.is_match(&entry.memory.text));
        let (mut found, mut others): (Vec<&Entry>, Vec<&Entry>) = ranked.partition(holds_it);
        all.retain(|entry| holds_it(entry) && found.iter().all(|ranked| ranked.row != entry.row));
        others.retain(|entry| {
            query.overlap(&entry.memory.terms) > 0.0
                || query.closeness(&index.vectors.get(entry.row).to_vector()) >= CLOSE_ENOUGH
        });
        found.extend(newest(all, limit).into_iter().chain(others));
        Ok(found)
    }
}

fn newest(mut entries: Vec<&Entry>, limit: usize) -> Vec<&Entry> {
    let order = |a: &&Entry, b: &&Entry| b.memory.age_order().cmp(&a.memory.age_order());
    if entries.len() > limit {
        entries.select_nth_unstable_by(limit, order);
        entries.truncate(limit);
    }
    entries.sort_unstable_by(order);
    entries
}

pub fn view(entry: &Entry) -> MemoryView {
    let memory = &entry.memory;
    MemoryView {
        id: memory.id.clone(),
        text: memory.text.clone(),
        kind: memory.kind,
        scope: entry.scope.clone(),
        at: memory.source.at,
        chat: memory.source.chat.chat.clone(),
        sensitive: memory.is_sensitive(),
        pinned: memory.is_pinned(),
    }
}

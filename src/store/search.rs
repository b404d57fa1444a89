//! The popup's search, over memories and passages.

use regex::RegexBuilder;

use super::context::in_context;
use super::list::newest;
use super::{Entry, Step};
use crate::Result;
use crate::heads::{Heads, Query, Topic};

/// A text that shares no word with the query is shown from this closeness in meaning.
const CLOSE_ENOUGH: f32 = 0.1;
/// From each of meaning and keywords. More are scored than shown, as evidence for their neighbours.
const LEAST_CANDIDATES: usize = 100;

impl Step<'_> {
    /// Texts that hold the query as typed come first, which is what finds a half-typed word. So do those tagged with it.
    pub(super) fn search(&self, text: &str, shown: &dyn Fn(&Entry) -> bool, limit: usize) -> Result<Vec<&Entry>> {
        let catalog = &*self.catalog;
        let query = Query::new(Heads::trained(), text, &self.model()?.embed(text)?);
        let admit = |row| catalog.at(row).is_some_and(shown);
        let scored = catalog.index.search(&query.vector, &query.terms, &admit, limit.max(LEAST_CANDIDATES));
        let scored = scored.into_iter().filter_map(|(row, score)| Some((catalog.at(row)?, score)));

        let word_start = if text.starts_with(|c: char| c.is_ascii_alphanumeric()) { r"(?-u:\b)" } else { "" };
        let literal = RegexBuilder::new(&format!("{word_start}{}", regex::escape(text))).case_insensitive(true).build();
        let tag = Topic::named(text);
        let holds_it = |Entry { memory, .. }: &&Entry| {
            let is_tagged = tag.is_some_and(|tag| memory.tags.contains(&tag)) && !memory.is_passage();
            is_tagged || literal.as_ref().is_ok_and(|literal| literal.is_match(&memory.text))
        };
        let (mut found, mut others): (Vec<&Entry>, Vec<&Entry>) =
            in_context(catalog, scored, text, &query.terms).partition(holds_it);
        let is_unranked = |entry: &&Entry| found.iter().all(|ranked| ranked.row != entry.row);
        let unranked = catalog.entries().filter(|entry| shown(entry)).filter(holds_it).filter(is_unranked).collect();
        others.retain(|entry| {
            query.overlap(&entry.memory.terms) > 0.0 || query.closeness(&catalog.said(entry).vector) >= CLOSE_ENOUGH
        });
        found.extend(newest(unranked, limit));
        found.sort_by_key(|entry| (entry.memory.is_passage(), catalog.successor(entry).is_some()));
        found.extend(others);
        Ok(found)
    }
}

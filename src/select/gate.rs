//! How likely each memory is to bear on a request.

use std::collections::HashSet;

use super::Selection;
use crate::event::Place;
use crate::heads::{Heads, Need, sigmoid};
use crate::memory::{Grounds, Kind, Scope};
use crate::model::between;
use crate::search::Row;
use crate::store::Entry;

/// From each of meaning and keywords.
const CANDIDATES: usize = 24;
/// The least chance of being relevant.
const RELEVANT: f32 = 0.2;
/// What is added to that for a request whose answer is the same whoever asks.
const IMPERSONAL: f32 = 0.15;
/// How far, in log odds, a memory may trail the best one.
const TRAILING: f32 = 2.5;
/// From this chance it passes however far it trails.
const LIKELY: f32 = 0.5;
/// The relevance head is calibrated for this many memories. Among more, each is less likely to be the one, and the odds
/// are lowered by this power of the ratio. Among fewer, down to the least size, they are raised.
const CALIBRATED_SIZE: f32 = 12.0;
const LEAST_SIZE: f32 = 4.0;
const CROWDING: f32 = 0.6;

pub struct Candidate<'a> {
    pub entry: &'a Entry,
    pub log_odds: f32,
    pub chance: f32,
    pub passes: bool,
}

impl<'a> Selection<'a> {
    /// The likeliest first.
    pub(super) fn candidates(&self) -> Vec<Candidate<'a>> {
        let (catalog, query) = (self.catalog, self.query);
        let brought_by = |row: Row| {
            catalog.at(row).into_iter().flat_map(|matched| self.brought_by(matched).map(move |entry| (matched, entry)))
        };
        let towards = between(&query.vector, &query.aim);
        let found = catalog.index.search(&towards, &query.terms, &|row| brought_by(row).next().is_some(), CANDIDATES);
        let (matched, brought): (Vec<_>, Vec<&Entry>) = (found.into_iter())
            .flat_map(|(row, _)| brought_by(row))
            .map(|(matched, entry)| (catalog.said(matched), entry))
            .filter(|(_, entry)| self.is_on_subject(entry) != Some(false))
            .unzip();

        let crowding = self.crowding();
        let log_odds = |(inputs, entry): ([f32; _], &'a Entry)| {
            (entry, Heads::trained().relevance.scores(&inputs)[0] + self.prior(entry) - crowding)
        };
        let mut scored: Vec<_> = query.relevance_inputs(&matched).into_iter().zip(brought).map(log_odds).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut seen = HashSet::new();
        scored.retain(|(entry, _)| seen.insert(entry.row));

        let best = scored.first().map_or(0.0, |(_, score)| *score);
        // Someone who asks about their past is better served by a guess than by nothing.
        let least =
            if self.asks_about_the_past() { RELEVANT / 2.0 } else { RELEVANT + IMPERSONAL * query.need.of(Need::None) };
        let candidate = |(entry, score)| {
            let chance = sigmoid(score);
            Candidate {
                entry,
                log_odds: score,
                chance,
                passes: chance >= least && (score >= best - TRAILING || chance >= LIKELY),
            }
        };
        scored.into_iter().map(candidate).collect()
    }

    /// A question about the past has an answer somewhere, however many memories there are.
    fn crowding(&self) -> f32 {
        let size =
            self.catalog.entries().filter(|entry| !entry.memory.is_passage() && (self.barred)(entry).is_none()).count();
        CROWDING * (1.0 - 0.9 * self.query.need.of(Need::Past)) * ((size as f32).max(LEAST_SIZE) / CALIBRATED_SIZE).ln()
    }

    /// Log odds for what the head's data does not show.
    fn prior(&self, entry: &Entry) -> f32 {
        let memory = &entry.memory;
        let for_grounds = match memory.grounds {
            Grounds::Reply => 1.5,
            _ if memory.is_passage() => -0.5,
            Grounds::Marked | Grounds::Accepted => 0.7,
            // A taste is easily matched by topic alone, as a dislike of hiking is by any question on travel.
            _ if memory.kind == Kind::Preference => -0.3,
            _ => 0.0,
        };
        let for_subject = if self.is_on_subject(entry) == Some(true) { 1.5 } else { 0.0 };

        let for_project = if matches!(entry.scope, Scope::Only(Place::Project(_))) { 0.7 } else { 0.0 };
        for_grounds + for_subject + for_project - if self.is_about_someone_absent(entry) { 3.0 } else { 0.0 }
    }
}

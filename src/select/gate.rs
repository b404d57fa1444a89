//! Whether a memory may go with a request, and whether it should.

use crate::heads::{Heads, Need, Query, Topic, sigmoid};
use crate::memory::Memory;
use crate::search::Row;
use crate::store::{Catalog, Entry};

/// The least chance of being relevant.
const RELEVANT: f32 = 0.35;
/// How far, in log odds, a memory may trail the best one.
const TRAILING: f32 = 2.0;
/// The relevance head is calibrated for a store of about this size. In a larger one more memories look
/// relevant by chance, so the odds are lowered by this power of the excess.
const CALIBRATED_SIZE: f32 = 8.0;
const CROWDING: f32 = 0.4;
const ON_TOPIC: f32 = 0.4;

/// A sensitive memory goes only with a request on its subject, or where safety needs it.
pub fn is_discreet(memory: &Memory, query: &Query) -> bool {
    let mut subjects = memory.tags.iter().filter(|tag| tag.is_sensitive());
    !memory.is_sensitive()
        || subjects.any(|tag| query.intent.topics.of(*tag) > ON_TOPIC)
        || is_needed_for_safety(memory, query)
}

/// An allergy goes with a request for dinner, however little the two resemble each other.
pub fn is_needed_for_safety(memory: &Memory, query: &Query) -> bool {
    let at_stake = |tag: &Topic| matches!(tag, Topic::Food | Topic::Fitness) && query.intent.topics.of(*tag) > ON_TOPIC;
    memory.tags.contains(&Topic::Safety)
        && memory.tags.iter().any(at_stake)
        && query.intent.chance_of(Need::Personal) > 0.5
}

/// The candidates that pass, each with its chance of being relevant.
pub fn relevant<'a>(
    catalog: &'a Catalog,
    candidates: Vec<Row>,
    query: &Query,
    pool_size: usize,
) -> Vec<(&'a Entry, f32)> {
    let heads = Heads::trained();
    let crowding = CROWDING * (pool_size as f32 / CALIBRATED_SIZE).max(1.0).ln();
    let log_odds = |entry: &Entry| {
        let vector = catalog.index.vectors.get(entry.row).to_vector();
        heads.relevance.scores(&query.relevance_inputs(&vector, &entry.memory.terms, &entry.memory.topics))[0]
            - crowding
    };
    let scored: Vec<_> =
        candidates.into_iter().filter_map(|row| catalog.at(row)).map(|entry| (entry, log_odds(entry))).collect();
    let best = scored.iter().map(|(_, score)| *score).fold(f32::MIN, f32::max);
    let close = scored.into_iter().filter(|(_, score)| *score >= best - TRAILING);
    close.map(|(entry, score)| (entry, sigmoid(score))).filter(|(_, chance)| *chance >= RELEVANT).collect()
}

//! Chooses the few memories that go with a message. Most one-off questions get none.

mod budget;
mod gate;

pub use budget::{Budget, CHAT_TOKENS};

use crate::event::{DAY, Millis, Place};
use crate::heads::{Need, Query, Topic};
use crate::memory::{Kind, Scope};
use crate::search::Row;
use crate::store::{Catalog, Entry};

/// From each of meaning and keywords.
const CANDIDATES: usize = 24;
/// How many memories answer "where did we leave off?".
const RECAP_ITEMS: usize = 3;
const HALF_LIFE: Millis = 14 * DAY;
const SURE: f32 = 0.6;

/// Fills the budget from the entries that `eligible` admits.
pub fn select<'a>(
    catalog: &'a Catalog,
    eligible: &dyn Fn(&Entry) -> bool,
    query: &Query,
    now: Millis,
    budget: &mut Budget<'a>,
) {
    let allowed = |entry: &Entry| eligible(entry) && gate::is_discreet(&entry.memory, query);
    let pool: Vec<&Entry> = catalog.entries().filter(|entry| allowed(entry)).collect();

    budget.take_up_to_half(newest(&pool, |entry| entry.memory.is_pinned() || entry.memory.kind == Kind::Instruction));
    budget.take(newest(&pool, |entry| gate::is_needed_for_safety(&entry.memory, query)));

    let mut admitted = vec![false; catalog.index.vectors.next_row() as usize];
    pool.iter().for_each(|entry| admitted[entry.row as usize] = true);
    let found = catalog.index.search(&query.vector, &query.terms, &|row: Row| admitted[row as usize], CANDIDATES);
    let mut relevant = gate::relevant(catalog, found, query, pool.len());
    relevant.sort_by(|a, b| {
        let by_rank = rank(b.0, b.1, now).total_cmp(&rank(a.0, a.1, now));
        by_rank
            .then(a.0.memory.text.len().cmp(&b.0.memory.text.len()))
            .then(b.0.memory.age_order().cmp(&a.0.memory.age_order()))
    });
    let relevant = relevant.into_iter().map(|(entry, _)| entry);

    let [recap, profile, forget] = [Need::Recap, Need::Profile, Need::Forget].map(|need| query.intent.chance_of(need));
    if recap + profile > SURE {
        // Such a request is about nothing in particular, so only a word in common links it to a memory.
        let named: Vec<&Entry> = relevant.filter(|entry| query.overlap(&entry.memory.terms) > 0.0).collect();
        let general = || if recap > profile { latest_work(&pool) } else { about_the_user(&pool) };
        budget.take(if named.is_empty() { general() } else { named });
    } else if forget <= SURE {
        budget.take(relevant);
    }
}

fn rank(entry: &Entry, relevance: f32, now: Millis) -> f32 {
    let touched = entry.memory.source.at.max(entry.last_used);
    let recency = touched.map_or(0.0, |at| 0.5_f32.powf((now - at).max(0) as f32 / HALF_LIFE as f32));
    let habit = (entry.uses as f32).ln_1p().min(2.0);
    let projects_own = f32::from(matches!(entry.scope, Scope::Only(Place::Project(_))));
    let decided = f32::from(entry.memory.kind == Kind::Decision);
    relevance + 0.1 * entry.memory.importance + 0.05 * recency + 0.01 * habit + 0.05 * projects_own + 0.03 * decided
}

fn newest<'a>(pool: &[&'a Entry], wanted: impl Fn(&Entry) -> bool) -> Vec<&'a Entry> {
    let mut found: Vec<&Entry> = pool.iter().copied().filter(|entry| wanted(entry)).collect();
    found.sort_unstable_by(|a, b| b.memory.age_order().cmp(&a.memory.age_order()));
    found
}

/// The work in the last chat that had any.
fn latest_work<'a>(pool: &[&'a Entry]) -> Vec<&'a Entry> {
    let mut work = newest(pool, |entry| matches!(entry.memory.kind, Kind::Episode | Kind::Todo | Kind::Decision));
    let latest = work.iter().find(|entry| entry.memory.kind == Kind::Episode).or(work.first());
    let chat = latest.map(|entry| &entry.memory.source.chat);
    work.retain(|entry| Some(&entry.memory.source.chat) == chat);
    work.truncate(RECAP_ITEMS);
    work
}

/// Who the user is comes before what they like.
fn about_the_user<'a>(pool: &[&'a Entry]) -> Vec<&'a Entry> {
    let mut facts = newest(pool, |entry| entry.scope == Scope::Shared);
    facts.sort_by_key(|entry| {
        !entry.memory.tags.iter().any(|tag| matches!(tag, Topic::Identity | Topic::Career | Topic::Place))
    });
    facts
}

//! Ranks a search's matches by what surrounds them. A clause is short, and the rest of a query is often answered by its
//! message, the one before, or its chat.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Catalog, Entry};
use crate::event::{ChatId, DAY, Millis};
use crate::memory::Grounds;
use crate::text::{Term, named_date};

/// The gain for having all the query's terms in a match's message, again for within a message of it, and again for its chat.
const TERMS_AROUND: f32 = 4.0;
/// The share that a match gains of the best other score in its chat.
const BEST_IN_CHAT: f32 = 0.3;
const OWN_WORDS_FIRST: f32 = 2.0;
const OUTDATED_LAST: f32 = 4.0;
const ON_THE_DATE: f32 = 4.0;
/// People tell of a thing some days after it happened.
const TOLD_WITHIN: Millis = 10 * DAY;

/// Best first.
pub fn in_context<'a>(
    catalog: &Catalog,
    scored: impl Iterator<Item = (&'a Entry, f32)>,
    query: &str,
    terms: &[Term],
) -> impl Iterator<Item = &'a Entry> {
    let mut by_chat: HashMap<&ChatId, Vec<(&Entry, f32)>> = HashMap::new();
    scored.for_each(|(entry, score)| by_chat.entry(&entry.memory.source.chat).or_default().push((entry, score)));
    let date = named_date(query);
    let is_on_the_date = |at: Millis| {
        let days = date.as_ref().and_then(|date| date.period_from(at - TOLD_WITHIN));
        days.is_some_and(|days| (days.start - DAY..days.end + TOLD_WITHIN).contains(&at))
    };
    let weight = |term: &Term| catalog.index.keywords.rarity(*term);
    let total = terms.iter().map(weight).sum::<f32>().max(f32::MIN_POSITIVE);
    let covered = |messages: &[BTreeSet<Term>]| {
        terms.iter().filter(|term| messages.iter().any(|message| message.contains(term))).map(weight).sum::<f32>()
            / total
    };

    let mut ranked = Vec::new();
    for (chat, mut matches) in by_chat {
        let mut by_time: BTreeMap<Option<Millis>, BTreeSet<Term>> = BTreeMap::new();
        for Entry { memory, .. } in catalog.in_chat(chat) {
            by_time
                .entry(memory.source.at)
                .or_default()
                .extend(memory.terms.iter().filter(|term| terms.contains(term)));
        }
        let (times, messages): (Vec<_>, Vec<_>) = by_time.into_iter().unzip();
        let in_chat = covered(&messages);
        matches.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (position, (entry, score)) in matches.iter().enumerate() {
            let at = times.partition_point(|at| *at < entry.memory.source.at);
            let near = &messages[at.saturating_sub(1)..messages.len().min(at + 2)];
            let for_terms = TERMS_AROUND * (covered(&messages[at..=at]) + covered(near) + in_chat);
            let best_other = matches.get(usize::from(position == 0)).map_or(0.0, |(_, score)| score.max(0.0));
            let for_age = if catalog.successor(entry).is_some() { -OUTDATED_LAST } else { 0.0 };
            let dated = f32::from(entry.memory.source.at.is_some_and(is_on_the_date));
            let for_speaker = if entry.memory.grounds == Grounds::Reply { -OWN_WORDS_FIRST } else { 0.0 };
            ranked.push((
                *entry,
                score + for_speaker + for_age + for_terms + BEST_IN_CHAT * best_other + ON_THE_DATE * dated,
            ));
        }
    }
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.memory.age_order().cmp(&a.0.memory.age_order())));
    ranked.into_iter().map(|(entry, _)| entry)
}

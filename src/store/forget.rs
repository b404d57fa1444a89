//! Finds what a request to forget refers to.

use std::cmp::Reverse;

use super::records::{Deletion, Message};
use super::{Catalog, Entry, Step};
use crate::Result;
use crate::event::{ChatId, Origin, Role};
use crate::extract::ForgetRequest;
use crate::heads::{Heads, Query};
use crate::memory::{Scope, Span, Status};

/// The share of the request's terms that a memory must have, with rare ones counting for more.
const NAMED: f32 = 0.5;
const NAMED_IN_PASSAGE: f32 = 0.8;
/// Failing that, how close in meaning the best memory must be, and how far ahead of the next.
const CLOSE: f32 = 0.35;
const CLEAR_LEAD: f32 = 0.12;
/// From this closeness it is held back from chats, since erasing the wrong memory could not be undone.
const POSSIBLE: f32 = 0.2;
/// What a memory gains in closeness for being on the same topic. Having all its Chinese characters counts double.
const SAME_TOPIC: f32 = 0.2;
/// A request that fits more than this many statements is too vague to erase them.
const MAX_TARGETS: usize = 12;

impl Step<'_> {
    pub(super) fn forget(
        &mut self,
        chat: &ChatId,
        message: &Message,
        parent: Option<&Message>,
        request: ForgetRequest,
    ) -> Result<()> {
        if self.catalog.chats.get(chat).is_some_and(|chat| chat.withdrawn.contains(&message.id)) {
            return Ok(());
        }
        // A page can make up a message that was not typed here, so such a one reaches only its own chat.
        let anywhere = request.reaches_other_chats && message.origin == Origin::Typed;
        let place = self.catalog.place_of(chat);
        let in_reach = |entry: &&Entry| {
            let source = &entry.memory.source;
            let nearby =
                source.chat == *chat || (anywhere && source.chat.org == chat.org && entry.scope.reaches(&place));
            nearby && source.at <= message.at && source.said.message != message.id && entry.status != Status::Deleted
        };
        let candidates = self.catalog.entries().filter(in_reach);
        let (targets, suspects) = match &request.about {
            Some(about) => self.named(about, candidates.collect())?,
            None => {
                let previous = parent
                    .and_then(|parent| if parent.role == Role::User { Some(&*parent.id) } else { parent.parent.id() });
                let was_last = |entry: &&Entry| {
                    entry.memory.source.chat == *chat && Some(&*entry.memory.source.said.message) == previous
                };
                (candidates.filter(was_last).collect(), Vec::new())
            }
        };

        let asked = Some((chat.clone(), Span { message: message.id.clone(), range: request.said }));
        let mut deletions: Vec<Deletion> = targets.iter().map(|entry| self.deletion_of(entry, message.at)).collect();
        if request.about.is_some() && (deletions.is_empty() || !suspects.is_empty()) {
            // Nothing is sure to be meant, but the request itself spells it out.
            let memories = vec![chat.message_key(&message.id)];
            deletions.push(Deletion {
                gist: Deletion::NO_TARGET,
                suspects: suspects.iter().map(|entry| entry.memory.id.clone()).collect(),
                scope: Scope::Shared,
                memories,
                until: None,
                made_at: self.now,
                request: None,
            });
        }
        for deletion in deletions {
            self.catalog.put_deletion(Deletion { request: asked.clone(), ..deletion }, &mut self.batch);
        }
        Ok(())
    }

    /// The entries that are surely meant, or failing those, the ones that may be.
    fn named<'e>(&self, about: &str, mut candidates: Vec<&'e Entry>) -> Result<(Vec<&'e Entry>, Vec<&'e Entry>)> {
        let heads = Heads::trained();
        let query = Query::new(heads, about, &self.model()?.embed(about)?);
        candidates
            .sort_by_key(|entry| (entry.memory.gist, entry.memory.is_passage(), Reverse(entry.memory.age_order())));
        candidates.dedup_by(|a, b| a.memory.gist == b.memory.gist && a.scope == b.scope);

        let has_its_words = |entry: &&Entry| {
            let least = if entry.memory.is_passage() { NAMED_IN_PASSAGE } else { NAMED };
            heads.rarity.share(&query.terms, &entry.memory.terms) >= least
        };
        let mut targets: Vec<&Entry> = candidates.iter().copied().filter(has_its_words).collect();
        match targets.iter().filter(|entry| !entry.memory.is_passage()).count() {
            0 if targets.len() > MAX_TARGETS => return Ok((Vec::new(), targets)),
            0 => {}
            1..=MAX_TARGETS => return Ok((targets, Vec::new())),
            _ => return Ok((Vec::new(), targets)),
        }
        let closeness = |entry: &Entry| {
            let said = self.catalog.said(entry);
            query.fit(&said.vector)
                + SAME_TOPIC
                    * (query.topics.likeness(&said.judgement.topics) + 2.0 * query.shared_characters(said.text))
        };
        let memories = candidates.into_iter().filter(|entry| !entry.memory.is_passage());
        let mut scored: Vec<(f32, &Entry)> = memories.map(|entry| (closeness(entry), entry)).collect();
        let best = scored.iter().map(|(closeness, _)| *closeness).fold(0.0, f32::max);
        let is_alone = scored.iter().filter(|(closeness, _)| *closeness >= best - CLEAR_LEAD).count() == 1;
        scored.retain(|(closeness, _)| *closeness >= POSSIBLE.max(best - CLEAR_LEAD / 4.0));
        let mut suspects: Vec<&Entry> = scored.into_iter().map(|(_, entry)| entry).collect();
        if is_alone && best >= CLOSE {
            targets.append(&mut suspects);
        }
        Ok((targets, suspects))
    }
}

impl Catalog {
    /// Whether a request to forget may have meant it. Pinning says that it did not.
    pub(super) fn is_held_back(&self, entry: &Entry) -> bool {
        let mut vague = self.deletions.get(&Deletion::NO_TARGET).into_iter().flatten();
        entry.memory.owned.is_none() && vague.any(|request| request.suspects.contains(&entry.memory.id))
    }
}

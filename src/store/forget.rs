//! Finds what a request to forget refers to.

use super::records::{Deletion, Message};
use super::{Entry, Step};
use crate::Result;
use crate::event::{ChatId, Origin};
use crate::extract::ForgetRequest;
use crate::heads::{Heads, Query};
use crate::memory::{Scope, Span, Status};

/// The share of the request's terms that a memory must have.
const NAMED: f32 = 0.6;
/// Failing that, how close in meaning the best memory must be, and how far ahead of the next.
const CLOSE: f32 = 0.25;
const CLEAR_LEAD: f32 = 0.08;
/// A request that fits more than this many statements is too vague to act on.
const MAX_TARGETS: usize = 12;

impl Step<'_> {
    pub(super) fn forget(
        &mut self,
        chat: &ChatId,
        message: &Message,
        reply: Option<&Message>,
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
        let targets = match &request.about {
            Some(about) => self.named(about, candidates.collect())?,
            None => {
                let previous = reply.and_then(|reply| reply.parent.id());
                candidates
                    .filter(|entry| {
                        entry.memory.source.chat == *chat && Some(&*entry.memory.source.said.message) == previous
                    })
                    .collect()
            }
        };

        let asked = Some((chat.clone(), Span { message: message.id.clone(), range: request.said }));
        let mut deletions: Vec<Deletion> = targets.iter().map(|entry| self.deletion_of(entry, message.at)).collect();
        if deletions.is_empty() && request.about.is_some() {
            // Nothing was kept of it, but the request itself spells it out.
            let memories = vec![chat.message_key(&message.id)];
            deletions.push(Deletion {
                gist: 0,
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

    fn named<'e>(&self, about: &str, candidates: Vec<&'e Entry>) -> Result<Vec<&'e Entry>> {
        let query = Query::new(Heads::trained(), about, &self.model()?.embed(about)?);
        let mut candidates = candidates;
        candidates.sort_by_key(|entry| (entry.memory.gist, entry.memory.age_order()));
        candidates.dedup_by(|a, b| a.memory.gist == b.memory.gist && a.scope == b.scope);

        let by_words: Vec<&Entry> =
            candidates.iter().copied().filter(|entry| query.overlap(&entry.memory.terms) >= NAMED).collect();
        if !by_words.is_empty() {
            return Ok(if by_words.len() <= MAX_TARGETS { by_words } else { Vec::new() });
        }
        let closeness = |entry: &Entry| query.closeness(&self.catalog.index.vectors.get(entry.row).to_vector());
        let mut scored: Vec<(f32, &Entry)> = candidates.into_iter().map(|entry| (closeness(entry), entry)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let runner_up = scored.get(1).map_or(0.0, |(closeness, _)| *closeness);
        Ok(scored
            .first()
            .filter(|(best, _)| *best >= CLOSE.max(runner_up + CLEAR_LEAD))
            .map(|(_, entry)| *entry)
            .into_iter()
            .collect())
    }
}

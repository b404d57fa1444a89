//! Finds what a request to forget refers to.

use std::cmp::Reverse;

use super::records::{Deletion, Message};
use super::{Catalog, Entry, Step};
use crate::Result;
use crate::event::{ChatId, Origin, Role};
use crate::extract::{ForgetRequest, Named};
use crate::heads::{Heads, Query, Said};
use crate::memory::{Grounds, Scope, Span, Status};

/// The share of the request's terms that a memory must have, with rare ones counting for more.
const NAMED: f32 = 0.5;
const NAMED_IN_PASSAGE: f32 = 0.8;
/// Failing that, the chance from which the only likely memory is erased.
const SURE: f32 = 0.75;
/// From this chance a memory is held back from chats, since erasing the wrong one could not be undone.
const POSSIBLE: f32 = 0.2;
/// That chance is its share of the odds of this many of the likeliest, and of the thing never having been said.
const RIVALS: usize = 8;
const NEVER_SAID: f32 = 0.2;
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
            Some(about) => self.named(about, chat, candidates.collect())?,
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
    fn named<'e>(
        &self,
        about: &Named,
        chat: &ChatId,
        mut candidates: Vec<&'e Entry>,
    ) -> Result<(Vec<&'e Entry>, Vec<&'e Entry>)> {
        let heads = Heads::trained();
        let query = Query::new(heads, &about.words, &self.model()?.embed(&about.words)?);
        candidates
            .sort_by_key(|entry| (entry.memory.gist, entry.memory.is_passage(), Reverse(entry.memory.age_order())));
        candidates.dedup_by(|a, b| a.memory.gist == b.memory.gist && a.scope == b.scope);

        let has_its_words = |entry: &&Entry| {
            let least = if entry.memory.is_passage() { NAMED_IN_PASSAGE } else { NAMED };
            heads.rarity.share(&query.terms, &entry.memory.terms) >= least
        };
        let targets: Vec<&Entry> = candidates.iter().copied().filter(has_its_words).collect();
        match targets.iter().filter(|entry| !entry.memory.is_passage()).count() {
            0 if targets.len() > MAX_TARGETS => return Ok((Vec::new(), targets)),
            0 => {}
            1..=MAX_TARGETS => return Ok((targets, Vec::new())),
            _ => return Ok((Vec::new(), targets)),
        }
        candidates.retain(|entry| !entry.memory.is_passage() || entry.memory.grounds == Grounds::Remark);
        let said: Vec<Said> = candidates.iter().map(|entry| self.catalog.said(entry)).collect();
        let odds = |(inputs, entry): ([f32; _], &'e Entry)| {
            let prior =
                if entry.memory.is_passage() { -1.0 } else { 0.0 } + f32::from(entry.memory.source.chat == *chat);
            ((heads.forgets.scores(&inputs)[0] + prior).exp(), entry)
        };
        let mut likely: Vec<(f32, &Entry)> = query
            .forgetting_inputs(&self.model()?.embed(&about.request)?.meaning, &said)
            .into_iter()
            .zip(candidates)
            .map(odds)
            .collect();
        likely.sort_by(|a, b| b.0.total_cmp(&a.0));
        likely.truncate(RIVALS);
        let total = NEVER_SAID + likely.iter().map(|(odds, _)| odds).sum::<f32>();
        likely.retain(|(odds, _)| odds / total >= POSSIBLE);
        Ok(match likely[..] {
            [(odds, only)] if odds / total >= SURE => ([targets, vec![only]].concat(), Vec::new()),
            _ => (targets, likely.into_iter().map(|(_, entry)| entry).collect()),
        })
    }
}

impl Catalog {
    /// Whether a request to forget may have meant it. Pinning says that it did not.
    pub(super) fn is_held_back(&self, entry: &Entry) -> bool {
        let mut vague = self.deletions.get(&Deletion::NO_TARGET).into_iter().flatten();
        entry.memory.owned.is_none() && vague.any(|request| request.suspects.contains(&entry.memory.id))
    }
}

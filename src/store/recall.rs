//! Works out which memories a chat may have and has not had, and asks for a block of them. It changes nothing.

use std::collections::HashSet;

use super::records::Chat;
use super::{Catalog, Entry, Step, Want};
use crate::Result;
use crate::event::{ChatId, Parent, Place, Receipt};
use crate::extract::query_text;
use crate::format::Language;
use crate::heads::{Heads, Query};
use crate::reconcile::Thread;
use crate::request::{Block, RecallRequest};
use crate::select::{Budget, CHAT_TOKENS, select};

fn chat_of<'a>(catalog: &'a Catalog, request: &RecallRequest) -> Option<&'a Chat> {
    catalog.chats.get(&ChatId { org: request.org.clone(), chat: request.chat.clone()? })
}

pub fn wants(catalog: &Catalog, request: &RecallRequest) -> Vec<Want> {
    chat_of(catalog, request).filter(|chat| !chat.given.is_empty()).map(|chat| chat.id.thread()).into_iter().collect()
}

impl Step<'_> {
    pub(super) fn recall(&self, request: &RecallRequest) -> Result<Option<Block>> {
        let catalog = &*self.catalog;
        let text = query_text(&request.text);
        if text.trim().is_empty() || !catalog.has_any_in(&request.org) {
            return Ok(None);
        }
        let chat = chat_of(catalog, request);
        let place = chat.filter(|_| request.place == Place::Unknown).map_or(&request.place, |chat| &chat.place.value);
        let receipts = chat.map(|chat| self.receipts_on_branch(chat, &request.parent)).transpose()?.unwrap_or_default();

        let given = receipts.iter().flat_map(|receipt| &receipt.memories).filter_map(|id| catalog.get(id));
        let said_here = chat.into_iter().flat_map(|chat| catalog.in_chat(&chat.id));
        let known: HashSet<u64> = given.chain(said_here).map(|entry| entry.memory.gist).collect();
        let eligible = |entry: &Entry| {
            entry.is_listed_in(&request.org)
                && entry.scope.reaches(place)
                && !entry.memory.has_expired(self.now)
                && !known.contains(&entry.memory.gist)
        };

        let left = receipts.iter().fold(CHAT_TOKENS, |left, receipt| left.saturating_sub(receipt.tokens));
        let mut budget = Budget::new(Language::of(&text), left);
        let query = Query::new(Heads::trained(), &text, &self.model()?.embed(&text)?);
        select(catalog, &eligible, &query, self.now, &mut budget);
        Ok(budget.into_block())
    }

    /// The blocks that Claude will have seen before this message. Where the branch is not known, all of them.
    fn receipts_on_branch<'c>(&self, chat: &'c Chat, parent: &Parent) -> Result<Vec<&'c Receipt>> {
        if chat.given.is_empty() || *parent == Parent::Root {
            return Ok(Vec::new());
        }
        let thread: Thread = self.fetched.one(&chat.id.thread())?.unwrap_or_default();
        let line = parent.id().and_then(|parent| thread.whole_line(parent));
        let seen =
            chat.given.iter().filter(|(_, given)| line.as_ref().is_none_or(|line| line.contains(&*given.message)));
        Ok(seen.map(|(_, given)| &given.receipt).collect())
    }
}

//! Works out which memories a chat may have and has not had, and asks for a block of them. It changes nothing.

use std::collections::{HashMap, HashSet};

use super::records::Chat;
use super::{Catalog, Entry, Step, Verdict, Want};
use crate::Result;
use crate::event::{ChatId, Parent, Place, Receipt};
use crate::extract::{ends, query_text};
use crate::format::Language;
use crate::heads::{Heads, Query};
use crate::reconcile::Thread;
use crate::request::{Block, RecallRequest};
use crate::select::{Budget, CHAT_TOKENS, Reason, Selection};
use crate::text::terms;

/// How many near misses an explanation lists, from each of meaning and keywords.
const NEAR_MISSES: usize = 6;

fn chat_of<'a>(catalog: &'a Catalog, request: &RecallRequest) -> Option<&'a Chat> {
    catalog.chats.get(&ChatId { org: request.org.clone(), chat: request.chat.clone()? })
}

pub fn wants(catalog: &Catalog, request: &RecallRequest) -> Vec<Want> {
    chat_of(catalog, request).filter(|chat| !chat.given.is_empty()).map(|chat| chat.id.thread()).into_iter().collect()
}

impl Step<'_> {
    pub(super) fn recall(&self, request: &RecallRequest) -> Result<Option<Block>> {
        Ok(self.select(request, |_, budget| budget.block())?.flatten())
    }

    /// What a recall takes, in order, and then the nearest things that it leaves out.
    pub(super) fn explain(&self, request: &RecallRequest) -> Result<Vec<Verdict>> {
        let verdicts = self.select(request, |selection, budget| {
            let Selection { catalog, query, .. } = selection;
            let is_listed = |row| catalog.at(row).is_some_and(|entry| entry.is_listed_in(&request.org));
            let near = catalog.index.search(&query.vector, &query.terms, &is_listed, NEAR_MISSES);
            let near = near
                .into_iter()
                .filter_map(|(row, _)| catalog.at(row))
                .map(|entry| (entry, selection.objection(entry)));
            let left_out = budget.refused.iter().map(|entry| (*entry, Reason::NoRoom)).chain(near);
            let chances: HashMap<_, _> = selection.chances().map(|(entry, chance)| (entry.row, chance)).collect();
            let mut seen = HashSet::new();
            let all = budget.taken.iter().copied().chain(left_out).filter(|(entry, _)| seen.insert(entry.row));
            let verdict = |(position, (entry, reason))| Verdict {
                memory: self.view(entry),
                taken: position < budget.taken.len(),
                reason,
                relevance: chances.get(&entry.row).copied(),
            };
            all.enumerate().map(verdict).collect()
        });
        Ok(verdicts?.unwrap_or_default())
    }

    fn select<T>(&self, request: &RecallRequest, report: impl FnOnce(&Selection, &Budget) -> T) -> Result<Option<T>> {
        let catalog = &*self.catalog;
        let text = query_text(&request.text);
        if text.is_empty() || !catalog.has_any_in(&request.org) {
            return Ok(None);
        }
        let chat = chat_of(catalog, request);
        let place = chat.filter(|_| request.place == Place::Unknown).map_or(&request.place, |chat| &chat.place.value);
        let receipts = chat.map(|chat| self.receipts_on_branch(chat, &request.parent)).transpose()?.unwrap_or_default();

        let given = receipts.iter().flat_map(|receipt| &receipt.memories).filter_map(|id| catalog.get(id));
        let said_here = || chat.into_iter().flat_map(|chat| catalog.in_chat(&chat.id));
        let known: HashSet<u64> = given.chain(said_here()).map(|entry| entry.memory.gist).collect();

        // A stack trace names its codebase in a path, and a later message may leave it to the chat.
        let mut subjects: Vec<&str> =
            catalog.subjects_in(&request.org, &terms(&ends(&request.text).replace(['.', ':'], " "))).collect();
        if subjects.is_empty() {
            subjects.extend(
                said_here().max_by_key(|entry| entry.memory.age_order()).and_then(|entry| catalog.subject_of(entry)),
            );
        }
        let mut query = Query::new(Heads::trained(), &text, &self.model()?.embed(&text)?);
        query.terms.extend(subjects.iter().flat_map(|name| terms(name)));
        query.terms.sort_unstable();
        query.terms.dedup();

        let barred = |entry: &Entry| match &entry.memory {
            _ if !entry.is_listed_in(&request.org) || !entry.scope.reaches(place) => Some(Reason::OtherScope),
            _ if catalog.is_held_back(entry) => Some(Reason::HeldBack),
            memory if memory.has_expired(self.now) && !query.looks_back => Some(Reason::Expired),
            memory => known.contains(&memory.gist).then_some(Reason::AlreadyInChat),
        };

        let left = receipts.iter().fold(CHAT_TOKENS, |left, receipt| left.saturating_sub(receipt.tokens));
        let mut budget = Budget::new(catalog, Language::of(&text), left);
        let selection = Selection { catalog, query: &query, subjects, barred: &barred, now: self.now };
        selection.fill(&mut budget);
        Ok(Some(report(&selection, &budget)))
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

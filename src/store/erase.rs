//! Carries out a deletion: blanks the words, and all that answered or echoed them.

use std::collections::{BTreeSet, HashSet};

use super::records::{Chat, Deletion, Message, WHOLE_MESSAGE};
use super::{Catalog, Step, Table};
use crate::Result;
use crate::event::{ChatId, Role};
use crate::memory::{Memory, Span};
use crate::text::{Term, sentences, slice, terms};

/// What is left to erase for one deletion.
pub struct Erasure {
    deletion: Deletion,
    memories: Vec<Memory>,
}

impl Erasure {
    /// `None` if nothing is.
    pub fn of(catalog: &Catalog, deletion: &Deletion) -> Option<Self> {
        let covered = catalog.with_gist(deletion.gist).filter(|entry| deletion.covers(&entry.memory, &entry.scope));
        let memories: Vec<Memory> = covered.map(|entry| entry.memory.clone()).collect();
        (!memories.is_empty() || deletion.request.is_some()).then(|| Self { deletion: deletion.clone(), memories })
    }

    pub fn made_at(&self) -> crate::event::Millis {
        self.deletion.made_at
    }

    /// The chats that it was said in, asked about in, or given to.
    pub fn chats(&self, catalog: &Catalog) -> BTreeSet<ChatId> {
        let is_ours = |id: &String| self.memories.iter().any(|memory| memory.id == *id);
        let given = catalog
            .chats
            .values()
            .filter(|chat| chat.given.iter().any(|(_, given)| given.receipt.memories.iter().any(is_ours)));
        self.spans().map(|(chat, _)| chat).chain(given.map(|chat| &chat.id)).cloned().collect()
    }

    fn spans(&self) -> impl Iterator<Item = (&ChatId, &Span)> {
        let said =
            self.memories.iter().flat_map(|memory| memory.source.spans().map(|span| (&memory.source.chat, span)));
        said.chain(self.deletion.request.iter().map(|(chat, span)| (chat, span)))
    }

    /// Whether a sentence of Claude's repeats a name from the statement, or a third of its terms.
    fn is_echoed_by(&self, sentence: &str) -> bool {
        let Some(memory) = self.memories.first() else { return false };
        let said: HashSet<Term> = terms(sentence).into_iter().collect();
        let shared = memory.terms.iter().filter(|term| said.contains(term)).count();
        shared > 0 && (shared * 3 >= memory.terms.len() || memory.entities.iter().any(|name| sentence.contains(name)))
    }
}

impl Step<'_> {
    pub(super) fn erase(&mut self, erasure: Erasure) -> Result<()> {
        for chat in erasure.chats(self.catalog) {
            let spans: Vec<&Span> =
                erasure.spans().filter(|(said_in, _)| **said_in == chat).map(|(_, span)| span).collect();
            for mut message in self.fetched.all::<Message>(&chat.messages())? {
                let mut ranges: Vec<_> =
                    spans.iter().filter(|span| span.message == message.id).map(|span| span.range.clone()).collect();
                if message.role == Role::Assistant
                    && spans.iter().any(|span| Some(&*span.message) == message.parent.id())
                {
                    ranges.push(WHOLE_MESSAGE);
                } else if message.role == Role::Assistant {
                    ranges.extend(
                        sentences(&message.text)
                            .into_iter()
                            .filter(|range| erasure.is_echoed_by(slice(&message.text, range))),
                    );
                }
                if ranges.is_empty() {
                    continue;
                }
                let is_derived = |memory: &&Memory| {
                    memory.owned.is_none()
                        && memory
                            .source
                            .spans()
                            .any(|span| ranges.iter().any(|range| span.overlaps(&message.id, range)))
                };
                let derived = self.catalog.in_chat(&chat).map(|entry| &entry.memory).filter(is_derived);
                for id in derived.map(|memory| memory.id.clone()).collect::<Vec<_>>() {
                    self.catalog.remove_memory(&id, &mut self.batch);
                }
                ranges.into_iter().for_each(|range| message.erase(range));
                self.read_again_what_is_left(&chat, &mut message);
                self.batch.put(Table::Messages, chat.message_key(&message.id), &message);
            }
        }
        erasure.memories.iter().for_each(|memory| self.catalog.remove_memory(&memory.id, &mut self.batch));
        self.catalog.put_deletion(Deletion { request: None, ..erasure.deletion }, &mut self.batch);
        Ok(())
    }

    /// The other memories of a message were judged and embedded beside the erased words.
    fn read_again_what_is_left(&mut self, chat: &ChatId, message: &mut Message) {
        let has_others = self.catalog.in_chat(chat).any(|entry| entry.memory.source.said.message == message.id);
        if let Some(chat) = self.catalog.chats.get(chat).filter(|_| has_others) {
            message.read_as = None;
            self.catalog.put_chat(Chat { read_with: Default::default(), ..chat.clone() }, &mut self.batch);
        }
    }
}

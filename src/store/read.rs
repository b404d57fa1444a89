//! Makes a stored message's memories, in place of any it had.

use xxhash_rust::xxh3::xxh3_64;

use super::records::{Message, READER};
use super::{Step, Table, Unread, Want, encode};
use crate::Result;
use crate::event::ChatId;
use crate::extract::{Statement, extract};
use crate::memory::{Memory, Source, Span};
use crate::model::Quantized;
use crate::reconcile::gist;
use crate::text::terms;

pub fn wants(unread: &Unread) -> Vec<Want> {
    [&unread.message].into_iter().chain(&unread.parent).map(|id| unread.chat.message(id)).collect()
}

/// Of all that a message's memories depend on. Lengths stand for texts, which change only by growing or by erasure.
pub fn digest(message: &Message, parent: Option<&Message>) -> u64 {
    let parent = parent.map(|parent| (parent.text.len() as u64, &parent.parent));
    xxh3_64(&encode(&(READER, message.text.len() as u64, message.at, message.origin, parent)))
}

impl Step<'_> {
    pub(super) fn read(&mut self, unread: &Unread) -> Result<bool> {
        let chat = &unread.chat;
        let Some(mut message) = self.fetched.one::<Message>(&chat.message(&unread.message))? else { return Ok(false) };
        let parent: Option<Message> =
            unread.parent.as_ref().map(|id| self.fetched.one(&chat.message(id))).transpose()?.flatten();
        let digest = Some(digest(&message, parent.as_ref()));
        if message.read_as == digest {
            return Ok(false);
        }
        let extraction = extract(&message.text, parent.as_ref().map_or("", |reply| &reply.text), self.model()?)?;

        let earlier = self
            .catalog
            .in_chat(chat)
            .map(|entry| &entry.memory)
            .filter(|memory| memory.source.said.message == message.id);
        let (owned, mut stale): (Vec<Memory>, Vec<Memory>) =
            earlier.cloned().partition(|memory| memory.owned.is_some());
        let changed = !stale.is_empty() || !extraction.statements.is_empty() || extraction.forget.is_some();
        for statement in extraction.statements {
            if !owned.iter().any(|memory| memory.source.said.overlaps(&message.id, &statement.said)) {
                let vector = Quantized::new(&statement.vector);
                let memory = memory(statement, chat, &message);
                stale.retain(|old| old.id != memory.id);
                self.catalog.put_memory(memory, vector, &mut self.batch);
            }
        }
        stale.iter().for_each(|memory| self.catalog.remove_memory(&memory.id, &mut self.batch));
        if let Some(request) = extraction.forget {
            self.forget(chat, &message, parent.as_ref(), request)?;
        }
        message.read_as = digest;
        self.batch.put(Table::Messages, chat.message_key(&message.id), &message);
        Ok(changed)
    }
}

fn memory(statement: Statement, chat: &ChatId, message: &Message) -> Memory {
    let Statement { said, accepted, text, kind, tags, topics, entities, subject, importance, reach, lasts, .. } =
        statement;
    let source = Source {
        chat: chat.clone(),
        said: Span { message: message.id.clone(), range: said },
        accepted: accepted.zip(message.parent.id()).map(|(range, reply)| Span { message: reply.to_owned(), range }),
        at: message.at,
    };
    let unspoken_subject = subject.as_deref().filter(|subject| !text.contains(subject));
    Memory {
        id: source.memory_id(),
        gist: gist(&chat.org, subject.as_deref(), &text),
        terms: [terms(&text), terms(unspoken_subject.unwrap_or_default())].concat(),
        expires_at: lasts.map(|lasts| message.at.unwrap_or(0).saturating_add(lasts)),
        owned: None,
        text,
        kind,
        tags,
        topics,
        entities,
        subject,
        importance,
        reach,
        source,
    }
}

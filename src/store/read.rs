//! Makes a stored message's memories, in place of any it had.

use xxhash_rust::xxh3::xxh3_64;

use super::records::{Message, READER};
use super::{Step, Table, Unread, Want, encode};
use crate::Result;
use crate::event::{ChatId, Role};
use crate::extract::{Statement, condition, extract, extract_reply};
use crate::memory::{Kind, Memory, Reach, Source, Span};
use crate::model::Quantized;
use crate::reconcile::{changes, gist};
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
        let reply = parent.as_ref().filter(|parent| parent.role == Role::Assistant).map_or("", |reply| &reply.text);
        let extraction = match message.role {
            Role::User => extract(&message.text, message.at.unwrap_or(0), reply, self.model()?)?,
            Role::Assistant => extract_reply(&message.text, self.model()?)?,
        };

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
                let mut memory = memory(statement, extraction.subject.clone(), chat, &message, parent.as_ref());
                memory.changes = changes(self.catalog, &memory, vector.to_vector());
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

fn memory(
    statement: Statement,
    subject: Option<String>,
    chat: &ChatId,
    message: &Message,
    reply: Option<&Message>,
) -> Memory {
    let Statement {
        said, accepted, text, grounds, judgement, kind, tags, entities, importance, reach, expires_at, ..
    } = statement;
    let reply = reply.filter(|_| accepted.is_some());
    let source = Source {
        chat: chat.clone(),
        said: Span { message: message.id.clone(), range: said },
        accepted: accepted.zip(reply).map(|(range, reply)| Span { message: reply.id.clone(), range }),
        asked: reply.and_then(|reply| reply.parent.id()).map(str::to_owned),
        at: message.at,
    };
    let own_subject = subject.as_deref().filter(|_| reach == Reach::WhereSaid);
    let unspoken_subject = own_subject.filter(|subject| !text.to_lowercase().contains(subject));
    Memory {
        id: source.memory_id(),
        gist: gist(&chat.org, unspoken_subject, &text),
        terms: [statement.terms, terms(unspoken_subject.unwrap_or_default())].concat(),
        is_conditional: kind == Kind::Preference && judgement.keep > 0.8 && condition(&text).is_some(),
        changes: Vec::new(),
        owned: None,
        text,
        grounds,
        judgement,
        kind,
        tags,
        entities,
        subject,
        importance,
        reach,
        expires_at,
        source,
    }
}

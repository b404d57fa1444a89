//! The one way out for events, where the incognito rule is applied.

use std::collections::HashMap;

use claude_mem_core::event::{Change, ChatId, Event, Millis, Origin, Parent, Place, Seen, SeenMessage};

use super::Reader;
use crate::api::InboxEntry;

/// Loaded history is cut into events of this size, so that a recall never waits long for one.
const BATCH_SIZE: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    Live,
    Background,
}

impl Reader {
    pub(super) fn tell(&mut self, chat: &ChatId, at: Millis, pace: Pace, seen: Seen) {
        if !self.state.chats.is_ordinary(&chat.chat) || seen == Seen::default() {
            return;
        }
        for message in &seen.messages {
            self.state.told.note(chat, message);
        }
        let known = self.state.chats.entry(chat);
        if seen.place != Place::Unknown {
            known.told_place = seen.place.clone();
        }
        if seen.leaf.is_some() {
            known.told_leaf.clone_from(&seen.leaf);
        }
        self.push(pace, &Event { chat: chat.clone(), at, change: Change::Seen(seen) });
    }

    /// The place and the leaf go with the first batch.
    pub(super) fn tell_in_batches(&mut self, chat: &ChatId, at: Millis, pace: Pace, mut seen: Seen) {
        let mut messages = parents_first(std::mem::take(&mut seen.messages)).into_iter();
        loop {
            seen.messages = messages.by_ref().take(BATCH_SIZE).collect();
            self.tell(chat, at, pace, std::mem::take(&mut seen));
            if messages.len() == 0 {
                break;
            }
        }
    }

    /// Doubt is no bar here: a chat deleted from a list was never opened in this tab, and only its id is told.
    pub(super) fn tell_deleted(&mut self, chat: &ChatId, at: Millis) {
        if !self.state.chats.is_incognito(&chat.chat) {
            self.push(Pace::Live, &Event { chat: chat.clone(), at, change: Change::Deleted });
        }
    }

    /// The server's copies of messages, less what has been told already and what was said while paused.
    pub(super) fn news(&mut self, chat: &ChatId, mut messages: Vec<SeenMessage>) -> Vec<SeenMessage> {
        if !self.state.chats.is_ordinary(&chat.chat) {
            return Vec::new();
        }
        messages.retain_mut(|message| {
            if let Some(sent) = self.state.told.sent(&message.id) {
                message.at = Some(sent.at);
                if sent.withheld {
                    (message.text, message.origin) = (String::new(), Origin::Withheld);
                }
            }
            self.state.told.note(chat, message)
        });
        messages
    }

    /// Takes in that the server has these messages.
    pub(super) fn note_history<'a>(&mut self, chat: &ChatId, messages: impl Iterator<Item = &'a str>) {
        let known = self.state.chats.entry(chat);
        for message in messages {
            (known.has_history, known.awaits_first_send) = (true, false);
            self.state.refusals.clear_message(message);
        }
    }

    fn push(&mut self, pace: Pace, event: &Event) {
        let entry = serde_json::to_string(event).map(|event| InboxEntry { live: pace == Pace::Live, event });
        self.entries.extend(entry);
    }
}

/// Keeps the given order where it can. A cycle of parents is cut wherever it is met.
fn parents_first(messages: Vec<SeenMessage>) -> Vec<SeenMessage> {
    let order: Vec<_> = messages.iter().map(|message| message.id.clone()).collect();
    let mut unplaced: HashMap<_, _> = order.iter().zip(messages).collect();
    let mut placed = Vec::new();
    for id in &order {
        let mut lineage = Vec::new();
        let mut next = unplaced.remove(id);
        while let Some(message) = next {
            next = match &message.parent {
                Parent::Message(parent) => unplaced.remove(parent),
                _ => None,
            };
            lineage.push(message);
        }
        placed.extend(lineage.into_iter().rev());
    }
    placed
}

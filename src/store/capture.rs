//! Stores what a site saw. It needs no model, and storing the same thing twice changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::records::{Chat, Message, READER, WHOLE_MESSAGE};
use super::{Step, Table, Unread, Want, read};
use crate::Result;
use crate::event::{Change, ChatId, Event, Millis, Origin, Parent, Place, Role, Seen, SeenMessage};
use crate::extract::fiction_cue;
use crate::reconcile::Thread;
use crate::redact::storable;

pub fn wants(event: &Event) -> Vec<Want> {
    let messages = match &event.change {
        Change::Seen(seen) => mentioned(seen),
        Change::Deleted | Change::Outdated => BTreeSet::new(),
    };
    messages.into_iter().map(|id| event.chat.message(id)).chain([event.chat.thread()]).collect()
}

fn mentioned(seen: &Seen) -> BTreeSet<&str> {
    seen.messages.iter().flat_map(|message| [Some(message.id.as_str()), message.parent.id()]).flatten().collect()
}

impl Step<'_> {
    pub(super) fn capture(&mut self, event: Event) -> Result<Vec<Unread>> {
        let mut chat = self.catalog.chats.get(&event.chat).cloned().unwrap_or_else(|| Chat::new(event.chat.clone()));
        if chat.purged {
            return Ok(Vec::new());
        }
        let thread: Thread = self.fetched.one(&chat.id.thread())?.unwrap_or_default();
        let unread = match event.change {
            Change::Seen(seen) => self.see(&mut chat, thread, seen, event.at)?,
            Change::Deleted => {
                chat.trashed_at = chat.trashed_at.into_iter().chain([event.at]).min();
                Vec::new()
            }
            Change::Outdated => {
                chat.read_with = READER;
                thread.messages().map(|(id, parent)| unread(&chat.id, id, parent)).collect()
            }
        };
        self.catalog.put_chat(chat, &mut self.batch);
        Ok(unread)
    }

    fn see(&mut self, chat: &mut Chat, mut thread: Thread, seen: Seen, at: Millis) -> Result<Vec<Unread>> {
        let mut messages: BTreeMap<String, Message> = BTreeMap::new();
        for id in mentioned(&seen) {
            messages.extend(self.fetched.one(&chat.id.message(id))?.map(|message| (id.to_owned(), message)));
        }
        let order: Vec<String> = seen.messages.iter().map(|message| message.id.clone()).collect();
        let mut relinked = false;
        for seen in seen.messages {
            let stored = messages.get(&seen.id);
            let mut message = merged(stored.cloned(), seen);
            let answers_erased =
                message.parent.id().and_then(|id| messages.get(id)).is_some_and(|parent| !parent.erased.is_empty());
            if message.role == Role::Assistant && answers_erased {
                message.erase(WHOLE_MESSAGE);
            }
            if stored != Some(&message) {
                let fiction = (message.role == Role::User).then(|| fiction_cue(&message.text)).flatten();
                thread.link(&message.id, message.parent.clone(), message.role, fiction);
                relinked = true;
                self.batch.put(Table::Messages, chat.id.message_key(&message.id), &message);
                messages.insert(message.id.clone(), message);
            }
        }
        if relinked {
            self.batch.put(Table::Threads, chat.id.key(), &thread);
        }

        if seen.place != Place::Unknown {
            chat.place.observe(seen.place, at);
        }
        if seen.leaf.is_some() {
            chat.leaf.observe(seen.leaf, at);
        }
        if let Some(given) = seen.given.filter(|given| chat.given.iter().all(|(_, old)| old.message != given.message)) {
            chat.given.push((at, given));
        }
        chat.withdrawn = thread.withdrawn(chat.leaf.value.as_deref());
        Ok(to_read(&chat.id, &thread, &order, &messages))
    }
}

/// The event's own messages that are unread, in its order, then those elsewhere that follow one of them.
fn to_read(chat: &ChatId, thread: &Thread, order: &[String], messages: &BTreeMap<String, Message>) -> Vec<Unread> {
    let parent_of = |message: &Message| messages.get(message.parent.id()?);
    let own = order.iter().map(|id| &messages[id]).filter(|message| !message.text.is_empty());
    let own = own.filter(|message| message.read_as != Some(read::digest(message, parent_of(message))));
    let in_event: BTreeSet<&str> = order.iter().map(String::as_str).collect();
    let followers = thread.messages().filter(|(id, parent)| {
        !in_event.contains(id.as_str()) && parent.id().is_some_and(|parent| in_event.contains(parent))
    });
    own.map(|message| (&message.id, &message.parent))
        .chain(followers)
        .map(|(id, parent)| unread(chat, id, parent))
        .collect()
}

fn unread(chat: &ChatId, message: &str, parent: &Parent) -> Unread {
    Unread { chat: chat.clone(), message: message.to_owned(), parent: parent.id().map(str::to_owned) }
}

/// Comes out the same whichever of two sightings is first.
fn merged(stored: Option<Message>, seen: SeenMessage) -> Message {
    let SeenMessage { id, parent, role, text, at, origin } = seen;
    let blank = || Message {
        id,
        parent: Parent::Unknown,
        role,
        text: String::new(),
        at,
        origin,
        erased: Vec::new(),
        read_as: None,
    };
    let mut message = stored.unwrap_or_else(blank);
    if parent != Parent::Unknown {
        message.parent = parent;
    }
    let dates = [(message.origin, message.at), (origin, at)].into_iter().filter_map(|(origin, at)| Some((origin, at?)));
    message.at = dates.min_by_key(|(origin, at)| (std::cmp::Reverse(*origin), *at)).map(|(_, at)| at);
    message.origin = message.origin.max(origin);
    // A reply can be seen half-written. The user's text never changes, and memories point into it.
    let says_more = if message.role == Role::User { message.text.is_empty() } else { text.len() > message.text.len() };
    if says_more {
        message.text = storable(&text);
        message.blank_erased();
    }
    if message.origin == Origin::Withheld {
        message.erase(WHOLE_MESSAGE);
    }
    message
}

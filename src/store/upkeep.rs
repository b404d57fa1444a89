//! Chores that fall due with time, one to a command.

use super::erase::Erasure;
use super::records::{Chat, READER};
use super::{Catalog, Step, UNDO_WINDOW, Upkeep, Want};
use crate::Result;
use crate::event::{Change, ChatId, DAY, Event, Millis};

/// How long a chat that was deleted on the site stays in the trash.
pub const TRASH_PERIOD: Millis = 30 * DAY;

enum Chore {
    Erase(Erasure),
    Purge(Chat),
    ReadAgain(ChatId),
}

/// The chore that is due first, and when.
fn next_chore(catalog: &Catalog, now: Millis) -> Option<(Millis, Chore)> {
    let erasures = catalog.deletions.values().flatten().filter_map(|deletion| Erasure::of(catalog, deletion));
    let erasures = erasures.map(|erasure| (erasure.made_at() + UNDO_WINDOW, Chore::Erase(erasure)));
    let chats = || catalog.chats.values().filter(|chat| !chat.purged);
    let purge = chats().filter_map(|chat| Some((chat.trashed_at? + TRASH_PERIOD, chat))).min_by_key(|(due, _)| *due);
    let outdated = chats().find(|chat| chat.read_with != READER).map(|chat| (now, Chore::ReadAgain(chat.id.clone())));
    erasures
        .chain(purge.map(|(due, chat)| (due, Chore::Purge(chat.clone()))))
        .chain(outdated)
        .min_by_key(|(due, _)| *due)
}

pub fn wants(catalog: &Catalog, now: Millis) -> Vec<Want> {
    match next_chore(catalog, now) {
        Some((due, Chore::Erase(erasure))) if due <= now => {
            erasure.chats(catalog).iter().map(ChatId::messages).collect()
        }
        _ => Vec::new(),
    }
}

impl Step<'_> {
    pub(super) fn upkeep(&mut self) -> Result<Upkeep> {
        match next_chore(self.catalog, self.now) {
            None => return Ok(Upkeep::Rest { until: None }),
            Some((due, _)) if due > self.now => return Ok(Upkeep::Rest { until: Some(due) }),
            Some((at, Chore::ReadAgain(chat))) => {
                return Ok(Upkeep::Capture { event: Event { chat, at, change: Change::Outdated } });
            }
            Some((_, Chore::Erase(erasure))) => self.erase(erasure)?,
            Some((_, Chore::Purge(chat))) => self.purge(chat),
        }
        Ok(Upkeep::Again)
    }

    fn purge(&mut self, chat: Chat) {
        let derived = self.catalog.in_chat(&chat.id).filter(|entry| entry.memory.owned.is_none());
        for id in derived.map(|entry| entry.memory.id.clone()).collect::<Vec<_>>() {
            self.catalog.remove_memory(&id, &mut self.batch);
        }
        self.batch.delete(chat.id.messages());
        self.batch.delete(chat.id.thread());
        self.catalog.put_chat(Chat { purged: true, withdrawn: Default::default(), ..chat }, &mut self.batch);
    }
}

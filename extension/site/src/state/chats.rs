//! What the tab has learned about each chat.

use claude_mem_core::event::{ChatId, Place};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::keep_last;
use crate::id::digest;
use crate::rpc::assembly::Assembly;
use crate::send::ChatRecord;

const MAX_CHATS: usize = 64;
const MAX_ASSEMBLIES: usize = 8;
const MAX_INCOGNITO: usize = 1024;

#[derive(Default, Serialize, Deserialize)]
pub struct Chats {
    /// The most recently used is last.
    known: IndexMap<String, Chat>,
    /// Kept apart, so that no amount of ordinary browsing pushes one out.
    incognito: IndexSet<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Chat {
    org: String,
    /// There is evidence that it is not incognito.
    pub vouched_for: bool,
    /// It was created here, and no send has got through yet.
    pub awaits_first_send: bool,
    /// The server has shown messages of it.
    pub has_history: bool,
    pub place: Place,
    pub told_place: Place,
    pub told_leaf: Option<String>,
    pub timeline_leaf: Option<String>,
    pub assembly: Assembly,
}

impl Chats {
    pub fn get(&self, chat: &str) -> Option<&Chat> {
        self.known.get(chat)
    }

    pub fn org_of(&self, chat: &str) -> Option<String> {
        self.get(chat).map(|known| known.org.clone())
    }

    pub fn entry(&mut self, id: &ChatId) -> &mut Chat {
        let known = self.known.shift_remove(&id.chat).filter(|known| known.org == id.org);
        let chat = known.unwrap_or_else(|| Chat { org: id.org.clone(), ..Chat::default() });
        self.known.entry(id.chat.clone()).or_insert(chat)
    }

    pub fn mark_incognito(&mut self, chat: &str) {
        self.incognito.insert(digest(chat));
        self.known.shift_remove(chat);
    }

    pub fn is_incognito(&self, chat: &str) -> bool {
        self.incognito.contains(&digest(chat))
    }

    /// A chat that is neither this nor incognito is in doubt, and is treated as incognito.
    pub fn is_ordinary(&self, chat: &str) -> bool {
        !self.is_incognito(chat) && self.get(chat).is_some_and(|known| known.vouched_for)
    }

    pub fn learn(&mut self, id: &ChatId, record: &ChatRecord, from_ordinary_page: bool) {
        if record.temporary {
            return self.mark_incognito(&id.chat);
        }
        let chat = self.entry(id);
        chat.vouched_for |= from_ordinary_page;
        chat.learn_place(&record.place);
    }

    /// A list is long, so it adds no chats, which would push out the ones in use.
    pub fn learn_from_list(&mut self, row: &ChatRecord) {
        let Some(chat) = &row.id else { return };
        if row.temporary {
            self.mark_incognito(chat);
        } else if let Some(known) = self.known.get_mut(chat) {
            known.learn_place(&row.place);
        }
    }

    pub fn trim(&mut self) {
        keep_last(&mut self.known, MAX_CHATS);
        for chat in self.known.values_mut().rev().skip(MAX_ASSEMBLIES) {
            chat.assembly = Assembly::default();
        }
        self.incognito.drain(..self.incognito.len().saturating_sub(MAX_INCOGNITO));
    }
}

impl Chat {
    fn learn_place(&mut self, place: &Place) {
        if *place != Place::Unknown {
            self.place = place.clone();
        }
    }
}

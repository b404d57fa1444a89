//! All that is known about a tab's traffic so far. The tab holds it between batches, so every part is bounded.

pub mod chats;
pub mod exchange;
pub mod refusals;
pub mod told;

use claude_mem_core::event::Millis;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::wire;
use chats::Chats;
use exchange::Exchange;
use refusals::Refusals;
use told::Told;

/// Raise it with any change to the layout, because postcard's bytes do not describe themselves.
const VERSION: u8 = 1;
const MAX_EXCHANGES: usize = 64;

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    /// The organisation last used.
    pub org: Option<String>,
    /// The time of the latest request. Chunks carry no time, so this is the only clock.
    pub now: Millis,
    pub gesture_at: Option<Millis>,
    pub exchanges: IndexMap<u32, Exchange>,
    pub chats: Chats,
    pub told: Told,
    pub refusals: Refusals,
}

impl State {
    /// A state that cannot be read counts as empty.
    pub fn load(saved: &str) -> Self {
        let bytes = wire::from_base64(saved).unwrap_or_default();
        bytes.strip_prefix(&[VERSION]).and_then(|bytes| postcard::from_bytes(bytes).ok()).unwrap_or_default()
    }

    pub fn save(mut self) -> String {
        keep_last(&mut self.exchanges, MAX_EXCHANGES);
        self.chats.trim();
        self.told.trim();
        postcard::to_extend(&self, vec![VERSION]).map(|bytes| wire::to_base64(&bytes)).unwrap_or_default()
    }

    /// A time after everything seen so far, for something that a stream says.
    pub fn tick(&mut self) -> Millis {
        self.now = self.now.saturating_add(1);
        self.now
    }
}

pub fn keep_last<K, V>(map: &mut IndexMap<K, V>, count: usize) {
    map.drain(..map.len().saturating_sub(count));
}

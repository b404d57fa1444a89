//! The recall to prepare while the user types.

use claude_mem_core::event::{Parent, Place};
use claude_mem_core::request::RecallRequest;

use crate::api::Draft;
use crate::page::{Location, Screen};
use crate::state::State;
use crate::{id, send, submitted};

pub fn draft(state: &str, draft: &Draft) -> Option<RecallRequest> {
    let location = Location::of(&draft.page);
    if !location.is_ordinary() || !send::can_take_block(&draft.text) {
        return None;
    }
    let state = State::load(state);
    let (chat, place) = match &location.screen {
        Screen::NewChat => (None, Place::NoProject),
        Screen::Project(place) => (None, place.clone()),
        Screen::Chat(chat) if !location.marks_incognito(chat) && !state.chats.is_incognito(chat) => {
            (Some(chat.clone()), state.chats.get(chat).map(|known| known.place.clone()).unwrap_or_default())
        }
        _ => return None,
    };
    let org = (chat.as_deref().and_then(|chat| state.chats.org_of(chat)))
        .or_else(|| draft.page.org_cookie.as_deref().and_then(id::checked))
        .or(state.org)?;
    let parent = if draft.rewording { Parent::Root } else { Parent::Unknown };
    Some(RecallRequest { org, chat, place, parent, text: submitted::query(&draft.text) })
}

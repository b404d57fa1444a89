//! The start of an exchange.

use claude_mem_core::event::{ChatId, Millis, Place};

use super::Reader;
use crate::api::{Context, PageRequest, SendReport, SiteNotice};
use crate::page::Location;
use crate::rest::{completion, conversation};
use crate::route::{Endpoint, Route};
use crate::rpc::action::{self, Action};
use crate::send::{ChatRecord, Send};
use crate::state::exchange::{Call, Exchange, Purpose, Stream};
use crate::wire::{self, Buffer};
use crate::{id, rpc};

/// The circumstances of a request.
pub(super) struct Start<'a> {
    pub id: u32,
    pub context: &'a Context,
    pub location: Location<'a>,
    org: Option<String>,
}

impl Reader {
    /// `None` if the answer is of no interest.
    pub(super) fn begin(&mut self, id: u32, request: &PageRequest, context: &Context) -> Option<Exchange> {
        self.state.now = self.state.now.max(context.at);
        self.state.gesture_at = context.gesture_at;
        let Route { org, endpoint } = Route::of(request)?;
        if org.is_some() {
            self.state.org.clone_from(&org);
        }
        let start = Start { id, context, location: Location::of(&context.page), org };
        let body = || wire::request_body(request);

        let purpose = match endpoint {
            Endpoint::Completion(chat) => {
                return self.begin_send(&start, body().and_then(|body| completion::read_send(chat, &body)));
            }
            Endpoint::RetryCompletion(chat) => {
                return self.begin_send(&start, Some(completion::read_retry(chat, &body()?)?));
            }
            Endpoint::PerformAction => match body().and_then(|body| action::read(&body)) {
                None => return self.begin_send(&start, None),
                Some(Action::Send(send)) => return self.begin_send(&start, Some(send)),
                Some(Action::SetLeaf { chat, leaf }) => Purpose::SetLeaf(self.meet(&start, &chat)?, leaf),
                Some(Action::Other) => return None,
            },
            Endpoint::StreamTimeline => return self.begin_stream(&start, &rpc::streamed_chat(&body()?)?),
            Endpoint::ReadMessages => Purpose::ReadRpc(self.meet(&start, &rpc::requested_chat(&body()?)?)?),
            Endpoint::Conversation(chat) => Purpose::ReadRest(self.meet(&start, &chat)?),
            Endpoint::SetLeaf(chat) => Purpose::SetLeaf(self.meet(&start, &chat)?, conversation::read_leaf(&body()?)?),
            Endpoint::Create => self.begin_creation(&start, conversation::read_creation(&body()?)?)?,
            Endpoint::List => Purpose::List,
            Endpoint::Delete(chat) if self.user_is_present(context.at) => Purpose::Delete(self.meet(&start, &chat)?),
            Endpoint::DeleteMany if self.user_is_present(context.at) => Purpose::DeleteMany { org: start.org? },
            Endpoint::Delete(_) | Endpoint::DeleteMany | Endpoint::Other => return None,
        };
        let from_ordinary_page = start.location.is_ordinary();
        let body = Buffer::default();
        Some(Exchange::Call(Call { purpose, at: context.at, from_ordinary_page, accepted: false, body }))
    }

    /// A page can forge traffic, so a deletion counts only soon after a real click or key press.
    pub(super) fn user_is_present(&self, at: Millis) -> bool {
        const TWO_MINUTES: u64 = 2 * 60 * 1000;
        self.state.gesture_at.is_some_and(|gesture_at| at.abs_diff(gesture_at) <= TWO_MINUTES)
    }

    /// Finds a chat's organisation, and takes in what the page says about the chat.
    fn meet(&mut self, start: &Start, chat: &str) -> Option<ChatId> {
        let chats = &mut self.state.chats;
        let org = (start.org.clone())
            .or_else(|| chats.org_of(chat))
            .or_else(|| start.context.page.org_cookie.as_deref().and_then(id::checked))?;
        let id = ChatId { org, chat: chat.to_owned() };
        if start.location.marks_incognito(chat) {
            chats.mark_incognito(chat);
        } else if start.location.shows(chat) {
            chats.entry(&id).vouched_for = true;
        }
        Some(id)
    }

    fn begin_send(&mut self, start: &Start, send: Option<Send>) -> Option<Exchange> {
        let is_retry = send.as_ref().is_some_and(|send| send.is_retry);
        match send.and_then(|send| Some((self.meet(start, &send.chat)?, send))) {
            Some((chat, send)) => self.begin_turn(start, chat, send).map(|turn| Exchange::Turn(Box::new(turn))),
            None if is_retry => None,
            None => {
                self.sends.push(SendReport { id: start.id, recall: None });
                self.notice = Some(SiteNotice::Unrecognised);
                None
            }
        }
    }

    fn begin_stream(&mut self, start: &Start, chat: &str) -> Option<Exchange> {
        let (chat, from_ordinary_page) = (self.meet(start, chat)?, start.location.is_ordinary());
        Some(Exchange::Stream(Stream { chat, from_ordinary_page, accepted: false, buffer: Buffer::default() }))
    }

    fn begin_creation(&mut self, start: &Start, mut record: ChatRecord) -> Option<Purpose> {
        record.temporary |= start.location.incognito;
        if !matches!(record.place, Place::Project(_)) {
            record.place = start.location.project().unwrap_or(record.place);
        }
        // The page may send without reading the answer.
        if let Some(chat) = record.id.as_deref().and_then(|chat| self.meet(start, chat)) {
            self.learn_creation(&chat, &record, start.location.is_ordinary());
        }
        Some(Purpose::Create { org: start.org.clone()?, temporary: record.temporary, place: record.place })
    }

    pub(super) fn learn_creation(&mut self, chat: &ChatId, record: &ChatRecord, from_ordinary_page: bool) {
        self.state.chats.learn(chat, record, from_ordinary_page);
        let known = self.state.chats.entry(chat);
        known.awaits_first_send = known.told_leaf.is_none();
    }
}

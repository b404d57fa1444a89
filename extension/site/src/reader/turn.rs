//! A send or a retry: whether memories may go with it, and its capture.

use claude_mem_core::event::{ChatId, Given, Origin, Parent, Place, Receipt, Role, Seen, SeenMessage};
use claude_mem_core::request::RecallRequest;

use super::output::Pace;
use super::request::Start;
use super::{Flow, Reader};
use crate::api::{SendReport, SiteNotice};
use crate::id::digest;
use crate::page::{Location, Screen};
use crate::rest::reply::Reply;
use crate::rpc::timeline;
use crate::send::{Send, Transport};
use crate::state::exchange::Turn;
use crate::state::refusals::{self, Rewrite};
use crate::state::told::Sent;
use crate::wire::Buffer;
use crate::{prose, submitted};

impl Reader {
    pub(super) fn begin_turn(&mut self, start: &Start, chat: ChatId, mut send: Send) -> Option<Turn> {
        if send.temporary || start.location.incognito {
            self.state.chats.mark_incognito(&chat.chat);
        }
        let place = self.situate(&start.location, &chat, &mut send);
        let is_chat_product = start.location.screen != Screen::OtherProduct;
        let is_ordinary = self.state.chats.is_ordinary(&chat.chat);
        let typed = start.context.submitted.as_deref().filter(|typed| submitted::matches(typed, &send.text));
        let text_digest = digest(&send.text);

        if !send.is_retry {
            let is_spared = self.state.refusals.spares(text_digest);
            let verdict = match typed {
                _ if self.paused || !is_chat_product => Err(None),
                _ if !is_ordinary => Err(Some(SiteNotice::Incognito)),
                _ if !send.can_take_block() => Err(None),
                _ if is_spared => Err(Some(SiteNotice::Refused)),
                None => Err(Some(SiteNotice::Unverified)),
                Some(typed) => Ok(typed),
            };
            self.notice = verdict.err().flatten().or(self.notice);
            // The submitted text is the query, so a page cannot steer a recall with words of its own.
            let recall = verdict.ok().map(|typed| RecallRequest {
                org: chat.org.clone(),
                chat: Some(chat.chat.clone()),
                place: place.clone(),
                parent: send.parent.clone(),
                text: submitted::query(typed),
            });
            self.sends.push(SendReport { id: start.id, recall });
        }

        let is_kept = is_ordinary && is_chat_product;
        let mut turn = Turn {
            chat,
            at: start.context.at,
            place,
            transport: send.transport,
            is_retry: send.is_retry,
            user_message: send.user_message,
            assistant_message: send.assistant_message,
            parent: send.parent,
            text: if is_kept { prose::storable(Role::User, [&send.text]) } else { String::new() },
            text_digest,
            origin: if typed.is_some() { Origin::Typed } else { Origin::Loaded },
            receipt: None,
            accepted: false,
            captured: false,
            reply: Reply::default(),
            answer: Buffer::default(),
        };
        // The timeline may show these messages before the response comes.
        self.note_sent(&mut turn);
        is_kept.then_some(turn)
    }

    /// Works out the chat's place, and the parent if this is its first send.
    fn situate(&mut self, location: &Location, chat: &ChatId, send: &mut Send) -> Place {
        let known = self.state.chats.entry(chat);
        let is_new = known.awaits_first_send || (send.sets_up_chat && !known.has_history);
        if is_new && !send.is_retry && !matches!(send.parent, Parent::Message(_)) {
            send.parent = Parent::Root;
            known.awaits_first_send = true;
            known.vouched_for |= location.is_ordinary();
            if !matches!(known.place, Place::Project(_)) {
                known.place = location.project().unwrap_or(Place::NoProject);
            }
        }
        if let Some(project) = send.project.take() {
            known.place = project;
        }
        known.place.clone()
    }

    fn note_sent(&mut self, turn: &mut Turn) {
        if self.paused {
            turn.origin = Origin::Withheld;
            turn.text.clear();
        }
        for message in turn.user_message.iter().chain(&turn.assistant_message) {
            self.state.told.note_sent(message, Sent { at: turn.at, withheld: turn.origin == Origin::Withheld });
        }
    }

    pub(super) fn turn_rewritten(&mut self, turn: &mut Turn, receipt: &Receipt) -> Flow {
        turn.receipt = Some(receipt.clone());
        if let (Transport::Rpc { mutation }, Some(message)) = (turn.transport, turn.user_message.clone()) {
            let (chat, text_digest) = (turn.chat.chat.clone(), turn.text_digest);
            self.state.refusals.await_confirmation(Rewrite { chat, message, text_digest, mutation });
        }
        Flow::Open
    }

    pub(super) fn turn_failed(&mut self, turn: &Turn, status: u16) -> Flow {
        if turn.receipt.is_some() && refusals::may_be_ours(status) {
            self.state.refusals.refuse();
            self.notice = Some(SiteNotice::Refused);
        } else if let Some(message) = &turn.user_message {
            self.state.refusals.clear_message(message);
        }
        Flow::Done
    }

    pub(super) fn turn_accepted(&mut self, turn: &mut Turn) -> Flow {
        turn.accepted = true;
        self.capture(turn);
        Flow::Open
    }

    pub(super) fn turn_chunk(&mut self, turn: &mut Turn, chunk: Option<&[u8]>) -> Flow {
        if turn.transport != Transport::Rest {
            return chunk.and_then(|chunk| turn.answer.push(chunk)).map_or(Flow::Done, |()| Flow::Open);
        }
        turn.reply.push(chunk);
        if let Some(ids) = turn.reply.ids.clone().filter(|_| !turn.captured) {
            turn.adopt(ids.user, ids.assistant);
            self.capture(turn);
        }
        if turn.reply.is_over() { self.turn_ended(turn) } else { Flow::Open }
    }

    pub(super) fn turn_ended(&mut self, turn: &mut Turn) -> Flow {
        if !turn.is_retry && turn.user_message.is_none() {
            // Nobody named the message. Once the chat is read again, this copy is a branch that was left behind.
            turn.user_message = Some(format!("unnamed-{:x}", digest((turn.at, turn.text_digest))));
        }
        self.capture(turn);
        self.capture_reply(turn);
        if turn.reply.is_unreadable() {
            self.report_unreadable(&turn.chat.chat);
        }
        if let Some(rejection) = timeline::read_action_answer(turn.answer.bytes()) {
            self.rejected(&rejection);
        }
        Flow::Done
    }

    /// Does nothing if it was done before, or if the turn's ids are not known yet.
    fn capture(&mut self, turn: &mut Turn) {
        let is_named = if turn.is_retry { turn.assistant_message.is_some() } else { turn.user_message.is_some() };
        if turn.captured || !is_named {
            return;
        }
        turn.captured = true;
        self.note_sent(turn);
        self.state.chats.entry(&turn.chat).awaits_first_send = false;

        let question = turn.user_message.clone().map(|id| SeenMessage {
            id,
            parent: turn.parent.clone(),
            role: Role::User,
            text: std::mem::take(&mut turn.text),
            at: Some(turn.at),
            origin: turn.origin,
        });
        let placeholder = turn.assistant_message.clone().map(|id| turn.reply_message(id, String::new()));
        let seen = Seen {
            place: turn.place.clone(),
            messages: question.into_iter().chain(placeholder).collect(),
            leaf: turn.assistant_message.clone().or_else(|| turn.user_message.clone()),
            given: turn
                .user_message
                .clone()
                .zip(turn.receipt.clone())
                .map(|(message, receipt)| Given { message, receipt }),
        };
        self.tell(&turn.chat, turn.at, Pace::Live, seen);
    }

    fn capture_reply(&mut self, turn: &Turn) {
        let named_by_server = turn.reply.ids.as_ref().and_then(|ids| ids.assistant.clone());
        let Some(id) = named_by_server.or_else(|| turn.assistant_message.clone()) else { return };
        let text = turn.reply.prose();
        if text.is_empty() || self.paused || turn.origin == Origin::Withheld {
            return;
        }
        let leaf = Some(id.clone()).filter(|_| turn.assistant_message.as_ref() != Some(&id));
        let seen = Seen { messages: vec![turn.reply_message(id, text)], leaf, ..Seen::default() };
        self.tell(&turn.chat, turn.at.saturating_add(1), Pace::Live, seen);
    }
}

impl Turn {
    /// Fills in the ids that the request left to the server.
    fn adopt(&mut self, user: Option<String>, assistant: Option<String>) {
        self.assistant_message = self.assistant_message.take().or(assistant);
        if !self.is_retry {
            self.user_message = self.user_message.take().or(user);
        } else if self.parent == Parent::Unknown {
            self.parent = user.map_or(Parent::Unknown, Parent::Message);
        }
    }

    fn reply_message(&self, id: String, text: String) -> SeenMessage {
        SeenMessage {
            id,
            parent: self.user_message.clone().map_or_else(|| self.parent.clone(), Parent::Message),
            role: Role::Assistant,
            text,
            at: Some(self.at),
            origin: if self.origin == Origin::Withheld { Origin::Withheld } else { Origin::Loaded },
        }
    }
}

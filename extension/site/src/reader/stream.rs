//! A chat's timeline, which carries new turns and replayed history alike.

use claude_mem_core::event::{ChatId, Place, Seen};

use super::output::Pace;
use super::{Flow, Reader};
use crate::api::SiteNotice;
use crate::rpc::timeline::{self, Rejection, TimelineEvent};
use crate::rpc::update::Update;
use crate::state::exchange::Stream;
use crate::wire::frames;

impl Reader {
    pub(super) fn stream_chunk(&mut self, id: u32, stream: &mut Stream, chunk: Option<&[u8]>) -> Flow {
        let is_intact = chunk.and_then(|chunk| stream.buffer.push(chunk)).is_some();
        for frame in frames::messages(&frames::take_whole(&mut stream.buffer)) {
            match frame.as_deref().and_then(timeline::read_event) {
                Some(event) => self.timeline_event(id, stream, event),
                None => self.report_unreadable(&stream.chat.chat),
            }
        }
        if self.state.chats.entry(&stream.chat).assembly.trim().is_none() {
            self.report_unreadable(&stream.chat.chat);
        }
        if is_intact && frames::can_start(stream.buffer.bytes()) {
            return Flow::Open;
        }
        self.report_unreadable(&stream.chat.chat);
        self.stream_ended(id, stream)
    }

    /// The server closes a stream every few seconds, so this is not the end of a turn.
    pub(super) fn stream_ended(&mut self, id: u32, stream: &Stream) -> Flow {
        self.tell_changes(&stream.chat, Place::Unknown, None);
        self.state.chats.entry(&stream.chat).assembly.close(id);
        Flow::Done
    }

    pub(super) fn rejected(&mut self, rejection: &Rejection) {
        if self.state.refusals.reject(rejection) {
            self.notice = Some(SiteNotice::Refused);
        }
    }

    fn timeline_event(&mut self, id: u32, stream: &Stream, event: TimelineEvent) {
        let chat = &stream.chat;
        match event {
            TimelineEvent::Update(update) => self.timeline_update(id, stream, *update),
            TimelineEvent::Append { block, text } if !self.state.chats.is_incognito(&chat.chat) => {
                self.state.chats.entry(chat).assembly.append(block, text, id);
            }
            TimelineEvent::Rejected(rejection) => self.rejected(&rejection),
            TimelineEvent::Busy => self.state.refusals.clear_chat(&chat.chat),
            TimelineEvent::Deleted(named)
                if named.as_ref().is_none_or(|named| *named == chat.chat) && self.user_is_present(self.state.now) =>
            {
                let at = self.state.tick();
                self.tell_deleted(chat, at);
            }
            _ => {}
        }
    }

    fn timeline_update(&mut self, id: u32, stream: &Stream, update: Update) {
        let chat = &stream.chat;
        if let Some(record) = &update.chat {
            if !record.describes(chat) {
                return self.report_unreadable(&chat.chat);
            }
            self.state.chats.learn(chat, record, stream.from_ordinary_page);
        }
        if self.state.chats.is_incognito(&chat.chat) {
            return;
        }
        update.rejections.iter().for_each(|rejection| self.rejected(rejection));
        let taken = update.messages.iter().filter(|message| !message.held_back);
        self.note_history(chat, taken.map(|message| message.id.as_str()));
        self.state.chats.entry(chat).assembly.apply(&update, id);
        let (place, leaf) = update.chat.map(|record| (record.place, record.leaf)).unwrap_or_default();
        self.tell_changes(chat, place, leaf);
    }

    fn tell_changes(&mut self, chat: &ChatId, place: Place, leaf: Option<String>) {
        let messages = self.state.chats.entry(chat).assembly.take_changed();
        if self.paused || !self.state.chats.is_ordinary(&chat.chat) {
            return;
        }
        let known = self.state.chats.entry(chat);
        let place = if place == known.told_place { Place::Unknown } else { place };
        // Just after a send the timeline may still repeat the old leaf, which is no switch back to it.
        let leaf = leaf.filter(|leaf| known.timeline_leaf.replace(leaf.clone()).as_ref() != Some(leaf));
        let leaf = leaf.filter(|leaf| known.told_leaf.as_ref() != Some(leaf));

        let news = self.news(chat, messages);
        let is_ours = |message: &str| self.state.told.sent(message).is_some();
        let (ours, others) = news.into_iter().partition(|message| is_ours(&message.id));
        let mut live = Seen { messages: ours, ..Seen::default() };
        let mut history = Seen { messages: others, ..Seen::default() };
        let carrier = if leaf.as_deref().is_some_and(is_ours) { &mut live } else { &mut history };
        (carrier.place, carrier.leaf) = (place, leaf);

        for (pace, seen) in [(Pace::Background, history), (Pace::Live, live)] {
            if seen != Seen::default() {
                let at = self.state.tick();
                self.tell_in_batches(chat, at, pace, seen);
            }
        }
    }
}

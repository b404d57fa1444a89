//! Requests whose answer is read whole: reads, creation, branch switches and deletions.

use claude_mem_core::event::{ChatId, Millis, Place, Seen, SeenMessage};

use super::output::Pace;
use super::{Flow, Reader};
use crate::rest::conversation;
use crate::rpc::assembly::Assembly;
use crate::rpc::timeline;
use crate::send::ChatRecord;
use crate::state::exchange::{Call, Purpose};

/// How long after a send a read may still lack its messages.
const READ_LAG: Millis = 60 * 1000;

impl Reader {
    pub(super) fn call_accepted(&mut self, call: &mut Call) -> Flow {
        call.accepted = true;
        match &call.purpose {
            Purpose::SetLeaf(chat, leaf) => {
                self.tell(chat, call.at, Pace::Live, Seen { leaf: Some(leaf.clone()), ..Seen::default() });
            }
            Purpose::Delete(chat) => self.tell_deleted(chat, call.at),
            _ => return Flow::Open,
        }
        Flow::Done
    }

    pub(super) fn call_chunk(&mut self, call: &mut Call, chunk: Option<&[u8]>) -> Flow {
        if chunk.and_then(|chunk| call.body.push(chunk)).is_some() {
            return Flow::Open;
        }
        if let Purpose::ReadRest(chat) | Purpose::ReadRpc(chat) = &call.purpose {
            self.report_unreadable(&chat.chat);
        }
        Flow::Done
    }

    pub(super) fn call_ended(&mut self, call: &Call) -> Flow {
        let body = call.body.bytes();
        match &call.purpose {
            _ if !call.accepted => {}
            Purpose::ReadRest(chat) => {
                self.load(call, chat, conversation::read(body).map(|(record, messages)| (Some(record), messages)));
            }
            Purpose::ReadRpc(chat) => self.load(call, chat, read_rpc_messages(body)),
            Purpose::List => conversation::read_list(body).iter().for_each(|row| self.state.chats.learn_from_list(row)),
            Purpose::Create { org, temporary, place } => {
                if let Some(mut record) = conversation::read_creation(body)
                    && let Some(chat) = record.id.take()
                {
                    record.temporary |= temporary;
                    if !matches!(record.place, Place::Project(_)) {
                        record.place = place.clone();
                    }
                    self.learn_creation(&ChatId { org: org.clone(), chat }, &record, call.from_ordinary_page);
                }
            }
            Purpose::DeleteMany { org } => {
                for chat in conversation::read_deleted(body) {
                    self.tell_deleted(&ChatId { org: org.clone(), chat }, call.at);
                }
            }
            Purpose::SetLeaf(..) | Purpose::Delete(_) => {}
        }
        Flow::Done
    }

    fn load(&mut self, call: &Call, chat: &ChatId, read: Option<(Option<ChatRecord>, Vec<SeenMessage>)>) {
        let Some((record, messages)) = read.filter(|(record, _)| record.as_ref().is_none_or(|r| r.describes(chat)))
        else {
            return self.report_unreadable(&chat.chat);
        };
        if let Some(record) = &record {
            self.state.chats.learn(chat, record, call.from_ordinary_page);
        }
        self.note_history(chat, messages.iter().map(|message| message.id.as_str()));
        if self.paused {
            return;
        }
        let (place, leaf) = record.map(|record| (record.place, record.leaf)).unwrap_or_default();
        let leaf = leaf.filter(|_| !self.lags_behind_send(chat, call.at, &messages));
        let messages = self.news(chat, messages);
        self.tell_in_batches(chat, call.at, Pace::Background, Seen { place, messages, leaf, given: None });
    }

    /// The leaf of such a read would withdraw what the user has just said.
    fn lags_behind_send(&self, chat: &ChatId, at: Millis, messages: &[SeenMessage]) -> bool {
        let Some(leaf) = self.state.chats.get(&chat.chat).and_then(|known| known.told_leaf.as_ref()) else {
            return false;
        };
        self.state.told.sent(leaf).is_some_and(|sent| at.saturating_sub(sent.at) < READ_LAG)
            && !messages.iter().any(|message| message.id == *leaf)
    }
}

fn read_rpc_messages(body: &[u8]) -> Option<(Option<ChatRecord>, Vec<SeenMessage>)> {
    let update = timeline::read_messages_answer(body)?;
    let mut assembly = Assembly::default();
    assembly.apply(&update, 0);
    Some((update.chat, assembly.take_changed()))
}

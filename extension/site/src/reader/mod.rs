//! Decides what a tab's traffic comes to. The same batch read from the same state always gives the same result.

mod call;
mod output;
mod request;
mod stream;
mod turn;

use crate::api::{InboxEntry, Reading, SendReport, SiteNotice, Traffic};
use crate::state::State;
use crate::state::exchange::Exchange;
use crate::wire;

struct Reader {
    state: State,
    paused: bool,
    entries: Vec<InboxEntry>,
    sends: Vec<SendReport>,
    notice: Option<SiteNotice>,
}

/// Whether an exchange has more to say.
#[derive(PartialEq)]
enum Flow {
    Open,
    Done,
}

pub fn read(state: &str, traffic: &[Traffic], paused: bool) -> Reading {
    let mut reader = Reader { state: State::load(state), paused, entries: Vec::new(), sends: Vec::new(), notice: None };
    traffic.iter().for_each(|step| reader.step(step));
    let Reader { state, entries, sends, notice, .. } = reader;
    Reading { org: state.org.clone(), state: state.save(), entries, sends, notice }
}

impl Reader {
    fn step(&mut self, step: &Traffic) {
        use Traffic::{Chunk, End, Request, Response, Rewritten};
        let (Request { id, .. } | Rewritten { id, .. } | Response { id, .. } | Chunk { id, .. } | End { id }) = *step;
        let exchange = match (step, self.state.exchanges.shift_remove(&id)) {
            (Request { request, context, .. }, _) => self.begin(id, request, context),
            (_, Some(mut exchange)) => (self.advance(id, &mut exchange, step) == Flow::Open).then_some(exchange),
            (_, None) => None,
        };
        self.state.exchanges.extend(exchange.map(|exchange| (id, exchange)));
    }

    fn advance(&mut self, id: u32, exchange: &mut Exchange, step: &Traffic) -> Flow {
        match (step, exchange) {
            (Traffic::Rewritten { receipt, .. }, Exchange::Turn(turn)) => self.turn_rewritten(turn, receipt),
            (Traffic::Rewritten { .. } | Traffic::Request { .. }, _) => Flow::Open,

            (&Traffic::Response { status, .. }, Exchange::Turn(turn)) if !is_success(status) => {
                self.turn_failed(turn, status)
            }
            (&Traffic::Response { status, .. }, _) if !is_success(status) => Flow::Done,
            (Traffic::Response { .. }, Exchange::Turn(turn)) => self.turn_accepted(turn),
            (Traffic::Response { .. }, Exchange::Call(call)) => self.call_accepted(call),
            (Traffic::Response { .. }, Exchange::Stream(stream)) => {
                stream.accepted = true;
                Flow::Open
            }

            (Traffic::Chunk { bytes, .. }, exchange) => {
                let chunk = wire::from_base64(bytes);
                match exchange {
                    Exchange::Turn(turn) if turn.accepted => self.turn_chunk(turn, chunk.as_deref()),
                    Exchange::Call(call) if call.accepted => self.call_chunk(call, chunk.as_deref()),
                    Exchange::Stream(stream) if stream.accepted => self.stream_chunk(id, stream, chunk.as_deref()),
                    _ => Flow::Open,
                }
            }

            (Traffic::End { .. }, Exchange::Turn(turn)) => self.turn_ended(turn),
            (Traffic::End { .. }, Exchange::Call(call)) => self.call_ended(call),
            (Traffic::End { .. }, Exchange::Stream(stream)) => self.stream_ended(id, stream),
        }
    }

    /// Says nothing while paused, or about an incognito chat, since nothing would have been kept anyway.
    fn report_unreadable(&mut self, chat: &str) {
        if !self.paused && !self.state.chats.is_incognito(chat) {
            self.notice = Some(SiteNotice::Unreadable);
        }
    }
}

fn is_success(status: u16) -> bool {
    (200..300).contains(&status)
}

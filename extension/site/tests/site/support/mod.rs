//! A tab that reports traffic one step at a time, and keeps what came of it.

pub mod rest;
pub mod rpc;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
pub use claude_mem_core::event::{Change, Event, Millis, Origin, Parent, Place, Receipt, Role, Seen, SeenMessage};
pub use claude_mem_core::request::{Block, RecallRequest};
pub use claude_mem_site::api::{Context, Page, PageRequest, SendReport, SiteNotice, Traffic};
use flate2::{Compression, write::GzEncoder};
pub use serde_json::{Value, json};

pub const ORG: &str = "org-1";
pub const CHAT: &str = "c1";
pub const ROOT: &str = "00000000-0000-4000-8000-000000000000";
pub const BLOCK: &str = "<claude-mem>\nNotes.\n- [fact] I live in \"Tromsø\"\n</claude-mem>\n\n";

pub struct Tab {
    pub context: Context,
    pub paused: bool,
    pub state: String,
    /// Each with whether it is live.
    pub events: Vec<(bool, Event)>,
    pub sends: Vec<SendReport>,
    pub notice: Option<SiteNotice>,
    pub org: Option<String>,
    pub traffic: Vec<Traffic>,
    last_id: u32,
}

impl Tab {
    pub fn at(path: &str) -> Self {
        let page = Page { url: format!("https://claude.ai{path}"), incognito_note: None, org_cookie: None };
        Self {
            context: Context { at: 1_800_000_000_000, page, submitted: None, gesture_at: None },
            paused: false,
            state: String::new(),
            events: Vec::new(),
            sends: Vec::new(),
            notice: None,
            org: None,
            traffic: Vec::new(),
            last_id: 0,
        }
    }

    pub fn in_chat() -> Self {
        Self::at("/chat/c1")
    }

    pub fn go(&mut self, path: &str) {
        self.context.page.url = format!("https://claude.ai{path}");
    }

    pub fn click(&mut self) {
        self.context.gesture_at = Some(self.context.at);
    }

    pub fn submit(&mut self, text: &str) -> &mut Self {
        self.click();
        self.context.submitted = Some(text.into());
        self
    }

    pub fn report(&mut self, traffic: Vec<Traffic>) {
        let reading = claude_mem_site::read(&self.state, &traffic, self.paused);
        self.events
            .extend(reading.entries.iter().map(|entry| (entry.live, serde_json::from_str(&entry.event).unwrap())));
        self.sends.extend(reading.sends);
        (self.state, self.notice, self.org) = (reading.state, reading.notice.or(self.notice), reading.org);
        self.traffic.extend(traffic);
    }

    pub fn request(&mut self, request: PageRequest) -> u32 {
        self.last_id += 1;
        self.context.at += 1000;
        self.report(vec![Traffic::Request { id: self.last_id, request, context: self.context.clone() }]);
        self.last_id
    }

    pub fn rewritten(&mut self, request: PageRequest) -> u32 {
        let id = self.request(request);
        self.report(vec![Traffic::Rewritten { id, receipt: receipt() }]);
        id
    }

    pub fn respond(&mut self, id: u32, status: u16) {
        self.report(vec![Traffic::Response { id, status }]);
    }

    pub fn chunk(&mut self, id: u32, bytes: impl AsRef<[u8]>) {
        self.report(vec![Traffic::Chunk { id, bytes: base64(bytes) }]);
    }

    pub fn end(&mut self, id: u32) {
        self.report(vec![Traffic::End { id }]);
    }

    pub fn answer(&mut self, id: u32, status: u16, body: impl AsRef<[u8]>) {
        self.respond(id, status);
        self.chunk(id, body);
        self.end(id);
    }

    /// A request that has been answered with 200 and is still open.
    pub fn open(&mut self, request: PageRequest) -> u32 {
        let id = self.request(request);
        self.respond(id, 200);
        id
    }

    pub fn fetch(&mut self, request: PageRequest, status: u16, body: impl AsRef<[u8]>) {
        let id = self.request(request);
        self.answer(id, status, body);
    }

    pub fn recall(&self) -> Option<&RecallRequest> {
        self.sends.last().unwrap().recall.as_ref()
    }

    pub fn seen(&self) -> Vec<&Seen> {
        let seen = self.events.iter().filter_map(|(_, event)| match &event.change {
            Change::Seen(seen) => Some(seen),
            _ => None,
        });
        seen.collect()
    }

    pub fn messages(&self) -> Vec<&SeenMessage> {
        self.seen().into_iter().flat_map(|seen| &seen.messages).collect()
    }

    /// The latest sighting.
    pub fn message(&self, id: &str) -> &SeenMessage {
        self.messages().into_iter().rfind(|message| message.id == id).unwrap()
    }

    pub fn texts(&self) -> Vec<&str> {
        self.messages().into_iter().map(|message| message.text.as_str()).filter(|text| !text.is_empty()).collect()
    }

    pub fn leaves(&self) -> Vec<&str> {
        self.seen().into_iter().filter_map(|seen| seen.leaf.as_deref()).collect()
    }

    pub fn deleted(&self) -> Vec<&str> {
        let deleted = self.events.iter().filter(|(live, event)| *live && event.change == Change::Deleted);
        deleted.map(|(_, event)| event.chat.chat.as_str()).collect()
    }

    pub fn state_holds(&self, text: &str) -> bool {
        unbase64(&self.state).windows(text.len()).any(|window| window == text.as_bytes())
    }
}

pub fn request(method: &str, path: &str, body: impl AsRef<[u8]>) -> PageRequest {
    let url = format!("https://claude.ai{path}");
    PageRequest { method: method.into(), url, org_header: None, content_encoding: None, body: base64(body) }
}

pub fn gzipped(request: PageRequest) -> PageRequest {
    PageRequest { body: base64(gzip(&unbase64(&request.body))), content_encoding: Some("gzip".into()), ..request }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn base64(bytes: impl AsRef<[u8]>) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub fn unbase64(text: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(text).unwrap()
}

pub fn receipt() -> Receipt {
    Receipt { memories: vec!["m1".into()], tokens: 20 }
}

pub fn block(attach: bool) -> Block {
    Block { text: BLOCK.into(), attach, receipt: receipt() }
}

pub fn after(id: &str) -> Parent {
    Parent::Message(id.into())
}

pub fn project(id: &str) -> Place {
    Place::Project(id.into())
}

//! The crate as the background uses it: bytes in, events out. One binary, so that it links once.

#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

mod changes;
mod drafts;
mod incognito;
mod pause;
mod properties;
mod reads;
mod refusals;
mod replies;
mod rewriting;
mod sends;
mod size;
mod support;
mod timeline;

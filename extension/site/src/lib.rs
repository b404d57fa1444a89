//! Reads claude.ai's traffic into plain redacted events, and adds a block to a send.
//!
//! `wire` knows encodings, `rest` and `rpc` know the site's two transports, and `reader` decides what they come to.

pub mod api;
mod bindings;
mod draft;
mod id;
mod page;
mod prose;
mod reader;
mod rest;
mod rewrite;
mod route;
mod rpc;
mod send;
mod state;
mod submitted;
mod wire;

pub use draft::draft;
pub use reader::read;
pub use rewrite::{RewriteError, rewrite};

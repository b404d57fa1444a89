//! The block of memories that goes with a message.

#[cfg(feature = "engine")]
mod block;
pub mod delimiter;

#[cfg(feature = "engine")]
pub use block::{Language, estimate_tokens};

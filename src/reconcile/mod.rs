//! How statements bear on each other: which are repeats, and which an edit has withdrawn.
//! Statements that differ are all kept, dated.

mod repeats;
mod thread;

pub use repeats::gist;
pub use thread::Thread;

//! How statements bear on each other: which are repeats, which are out of date, and which an edit has withdrawn.

mod changes;
mod repeats;
mod thread;

pub use changes::changes;
pub use repeats::gist;
pub use thread::Thread;

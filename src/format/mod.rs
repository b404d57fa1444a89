//! The block of memories that goes with a message.

pub mod delimiter;

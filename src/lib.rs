//! Every decision about memory. It knows nothing of browsers or wire formats, and takes the time as an argument.
//!
//! A turn goes through [`redact`], `extract` and `reconcile` into the `store`. A request goes through `search` and
//! `select` to [`format`].

pub mod event;
pub mod format;
pub mod redact;
pub mod request;

#[cfg(feature = "engine")]
mod error;
#[cfg(feature = "engine")]
pub mod extract;
#[cfg(feature = "engine")]
pub mod heads;
#[cfg(feature = "engine")]
pub mod memory;
#[cfg(feature = "engine")]
pub mod model;
#[cfg(feature = "engine")]
mod reconcile;
#[cfg(feature = "engine")]
pub mod search;
#[cfg(feature = "engine")]
mod select;
#[cfg(feature = "engine")]
pub mod store;
#[cfg(feature = "engine")]
pub mod text;

#[cfg(feature = "engine")]
pub use error::{Error, Result};

/// Compiles a regular expression written in this project's source.
pub fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("a pattern in the source is valid")
}

//! Every decision about memory. It knows nothing of browsers or wire formats, and takes the time as an argument.

pub mod event;
pub mod format;
pub mod redact;
pub mod request;

/// Compiles a regular expression written in this project's source.
pub fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("a pattern in the source is valid")
}

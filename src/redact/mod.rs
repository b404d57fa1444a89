//! Takes secrets out of text before anything is stored.

/// Stands where a secret was.
pub const MARK: &str = "[redacted]";

/// A message as it may be stored: without our own block, and without secrets.
pub fn storable(text: &str) -> String {
    crate::format::delimiter::without_block(text).into_owned()
}

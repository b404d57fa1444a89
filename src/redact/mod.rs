//! Takes secrets out of text before anything is stored.
//!
//! Each family of secrets has a file whose `find` reports where their values are. Families may overlap. To stay
//! linear, a family reads only a bounded stretch around a label, unless it then skips what it has read.

mod assignment;
mod command;
mod header;
mod label;
mod labelled_number;
mod number;
mod private_key;
mod prose;
mod random;
mod recovery;
mod sentence;
mod text;
mod url;
mod value;
mod vendor;
mod words;

use crate::format::delimiter::without_block;
use text::{Span, Text};

/// Stands where a secret was.
pub const MARK: &str = "[redacted]";

const FAMILIES: [fn(&Text, &mut Vec<Span>); 10] = [
    command::find,
    header::find,
    label::find,
    labelled_number::find,
    number::find,
    private_key::find,
    random::find,
    recovery::find,
    url::find,
    vendor::find,
];

/// Real text settles in two or three passes.
const MAX_PASSES: usize = 8;

/// A message as it may be stored: without our own block, and without secrets.
pub fn storable(text: &str) -> String {
    // Editors and pasted pages are full of no-break spaces, which no pattern here expects.
    let mut current = text.replace('\u{a0}', " ");
    // A removal gives its neighbours a new context, so repeat until nothing changes.
    for _ in 0..MAX_PASSES {
        let next = without_secrets(&without_block(&current));
        if next == current {
            return next;
        }
        current = next;
    }
    // Text built to uncover one secret a pass is not worth quadratic time, nor a leak.
    MARK.to_owned()
}

fn without_secrets(original: &str) -> String {
    let text = Text::new(original);
    let mut found = Vec::new();
    for find in FAMILIES {
        find(&text, &mut found);
    }
    found.retain(|span| !span.is_empty());
    found.sort_unstable_by_key(|span| span.start);

    let mut redacted = String::with_capacity(original.len());
    let mut copied = 0;
    for span in found {
        let (start, end) = (text.original_offset(span.start), text.original_offset(span.end));
        if let Some(kept) = original.get(copied..start) {
            redacted.push_str(kept);
            redacted.push_str(MARK);
        }
        copied = copied.max(end);
    }
    redacted.push_str(original.get(copied..).unwrap_or_default());
    redacted
}

//! Server-sent events. The decoder cannot be saved in the tab's state, so it is only ever given whole events.

use std::num::NonZeroUsize;

use sse_core::{MessageEvent, SseDecoder, SseEvent};

use super::Buffer;

const BLANK_LINES: [&[u8]; 3] = [b"\n\n", b"\n\r", b"\r\r"];

/// Adds a chunk, and returns the events that it completes. `None` if an event grows too large.
pub fn push(buffer: &mut Buffer, chunk: &[u8]) -> Option<Vec<MessageEvent>> {
    // Only the new bytes are searched, so that one huge event in many chunks is not scanned again and again.
    let searched = buffer.bytes().len().saturating_sub(1);
    buffer.push(chunk)?;
    let blank_line = buffer.bytes().get(searched..)?.windows(2).rposition(|pair| BLANK_LINES.contains(&pair));
    let whole = buffer.take(blank_line.map_or(0, |position| searched + position + 2));

    let mut decoder = SseDecoder::with_limit(NonZeroUsize::MAX);
    let mut rest = whole.as_slice();
    let events = std::iter::from_fn(|| decoder.next(&mut rest)).filter_map(|event| match event {
        Ok(SseEvent::Message(message)) => Some(message),
        _ => None,
    });
    Some(events.collect())
}

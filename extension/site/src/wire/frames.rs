//! Connect's streaming envelope: a flag byte, a big-endian length and a payload.

use std::borrow::Cow;

use super::{Buffer, MAX_BYTES, gunzip};

const GZIP: u8 = 1;
/// The closing frame, which holds JSON trailers and no message.
const TRAILER: u8 = 2;

struct Frame<'a> {
    flags: u8,
    payload: &'a [u8],
}

/// Removes the whole frames from the front of the buffer.
pub fn take_whole(buffer: &mut Buffer) -> Vec<u8> {
    let mut rest = buffer.bytes();
    while next(&mut rest).is_some() {}
    buffer.take(buffer.bytes().len() - rest.len())
}

/// Whether the bytes can be the start of a frame. If not, the stream's framing is lost for good.
pub fn can_start(bytes: &[u8]) -> bool {
    header(bytes).is_none_or(|(flags, length, _)| is_plausible(flags, length))
}

/// Each frame's message, or `None` for one that cannot be unpacked.
pub fn messages(mut bytes: &[u8]) -> impl Iterator<Item = Option<Cow<'_, [u8]>>> {
    std::iter::from_fn(move || next(&mut bytes)).filter(|frame| frame.flags & TRAILER == 0).map(|frame| {
        if frame.flags & GZIP == 0 { Some(Cow::Borrowed(frame.payload)) } else { gunzip(frame.payload).map(Cow::Owned) }
    })
}

fn next<'a>(bytes: &mut &'a [u8]) -> Option<Frame<'a>> {
    let (flags, length, rest) = header(bytes).filter(|&(flags, length, _)| is_plausible(flags, length))?;
    let (payload, rest) = rest.split_at_checked(length)?;
    *bytes = rest;
    Some(Frame { flags, payload })
}

fn header(bytes: &[u8]) -> Option<(u8, usize, &[u8])> {
    let (&[flags, length @ ..], rest) = bytes.split_first_chunk::<5>()?;
    Some((flags, u32::from_be_bytes(length) as usize, rest))
}

fn is_plausible(flags: u8, length: usize) -> bool {
    flags <= GZIP | TRAILER && length <= MAX_BYTES
}

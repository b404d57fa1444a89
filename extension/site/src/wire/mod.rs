//! Encodings, with no knowledge of the site's fields.

pub mod frames;
pub mod json;
pub mod proto;
pub mod sse;

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Serialize};

use crate::api::PageRequest;

/// The most that is held of one body, or unpacked from one.
pub const MAX_BYTES: usize = 64 << 20;

pub fn to_base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(text).ok()
}

pub fn request_body(request: &PageRequest) -> Option<Vec<u8>> {
    let body = from_base64(&request.body).filter(|body| body.len() <= MAX_BYTES)?;
    match request.content_encoding.as_deref().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
        "" | "identity" => Some(body),
        "gzip" => gunzip(&body),
        _ => None,
    }
}

fn gunzip(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    MultiGzDecoder::new(packed).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= MAX_BYTES).then_some(bytes)
}

/// The part of a response that has arrived but cannot be read yet.
#[derive(Default, Serialize, Deserialize)]
pub struct Buffer(#[serde(with = "serde_bytes")] Vec<u8>);

impl Buffer {
    /// `None` if it would grow too large.
    pub fn push(&mut self, chunk: &[u8]) -> Option<()> {
        (self.0.len() + chunk.len() <= MAX_BYTES).then(|| self.0.extend_from_slice(chunk))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Removes the first `length` bytes and returns them.
    fn take(&mut self, length: usize) -> Vec<u8> {
        if length == 0 {
            return Vec::new();
        }
        let rest = self.0.split_off(length);
        std::mem::replace(&mut self.0, rest)
    }
}

//! From `tokenizer.json` to the vocabulary file.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use base64::prelude::*;
use claude_mem_core::model::tokenizer::Vocabulary;
use serde::Deserialize;

#[derive(Deserialize)]
struct Stock {
    added_tokens: Vec<SpecialToken>,
    normalizer: serde_json::Value,
    model: Unigram,
}

#[derive(Deserialize)]
struct SpecialToken {
    id: u64,
}

#[derive(Deserialize)]
struct Unigram {
    vocab: Vec<(String, f32)>,
}

pub fn convert(json: &[u8]) -> Result<Vec<u8>> {
    let stock: Stock = serde_json::from_slice(json)?;
    let charsmap = stock.normalizer["normalizers"][0]["precompiled_charsmap"].as_str().context("no charsmap")?;
    let sorted: BTreeMap<&str, u64> = (stock.model.vocab.iter().zip(0..))
        .filter(|(_, id)| stock.added_tokens.iter().all(|special| special.id != *id))
        .map(|((piece, _), id)| (piece.as_str(), id))
        .collect();
    Ok(postcard::to_stdvec(&Vocabulary {
        charsmap: &BASE64_STANDARD.decode(charsmap)?,
        pieces: fst::Map::from_iter(sorted)?.as_fst().as_bytes(),
        scores: stock.model.vocab.iter().map(|(_, score)| *score).collect(),
    })?)
}

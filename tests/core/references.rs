//! Holds the converted model to what the published one gives. The wasm tests run this file too.

use claude_mem_core::model::{Model, dot};
use serde_json::Value;

/// Returns the lowest cosine.
pub fn check(model: &Model) -> f32 {
    let cosines = include_str!(env!("CLAUDE_MEM_REFERENCES")).lines().map(|line| {
        let reference: Value = serde_json::from_str(line).unwrap();
        let text = reference["text"].as_str().unwrap();
        let tokens = model.tokenize(text, 512).unwrap();
        assert_eq!(Value::from_iter(tokens.iter().map(|token| token.id)), reference["token_ids"], "{text}");
        let expected: Vec<f32> = serde_json::from_value(reference["vector"].clone()).unwrap();
        let cosine = dot(&model.embed_tokens(&tokens).unwrap().meaning, &expected);
        assert!(cosine >= 0.99, "{cosine} for {text}");
        cosine
    });
    cosines.reduce(f32::min).unwrap()
}

//! Text in, vector out: the tokenizer, the embedding table and the encoder.

#[cfg(not(target_arch = "wasm32"))]
mod cache;
pub mod dense;
mod encoder;
pub mod product;
pub mod table;
pub mod tokenizer;
mod vector;

#[cfg(not(target_arch = "wasm32"))]
pub use cache::CachedModel;
use half::vec::HalfFloatVecExt;
pub use vector::{DIMENSIONS, Embedding, Quantized, Vector, between, dot, normalized};

use crate::Result;
use encoder::Encoder;
use table::Table;
use tokenizer::{Token, Tokenizer};

/// Stored beside every vector. Change it whenever the same text would embed differently.
pub const MODEL_VERSION: u16 = 1;

/// The most tokens of one text that are embedded. It bounds the time of a recall.
pub const MAX_TOKENS: usize = 64;

/// The files that the converter writes, in the order that [`Model::new`] takes them.
pub const FILES: [&str; 3] = ["vocabulary.bin", "table.bin", "encoder.onnx"];

pub trait Embedder {
    fn embed(&self, text: &str) -> Result<Embedding>;
}

pub struct Model {
    tokenizer: Tokenizer,
    table: Table,
    encoder: Encoder,
}

impl Model {
    pub fn new(vocabulary: &[u8], table: Vec<u8>, encoder: Vec<u8>) -> Result<Self> {
        let tokenizer = Tokenizer::new(vocabulary)?;
        let table = Table::new(table, tokenizer.vocabulary_size())?;
        Ok(Self { tokenizer, table, encoder: Encoder::new(encoder)? })
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(folder: &std::path::Path) -> Result<Self> {
        let [vocabulary, table, encoder] = FILES.map(|name| {
            let path = folder.join(name);
            std::fs::read(&path).map_err(|cause| crate::Error::model(format!("{}: {cause}", path.display())))
        });
        Self::new(&vocabulary?, table?, encoder?)
    }

    pub fn tokenize(&self, text: &str, max_tokens: usize) -> Result<Vec<Token>> {
        self.tokenizer.encode(text, max_tokens)
    }

    pub fn embed_tokens(&self, tokens: &[Token]) -> Result<Embedding> {
        let rows: Vec<f32> = tokens.iter().flat_map(|token| self.table.row(token.id)).collect();
        let (meaning, states) = self.encoder.encode(&rows)?;
        Ok(Embedding {
            meaning: normalized(meaning),
            states: Vec::from_f32_slice(&states),
            tokens: tokens.iter().map(|token| token.range.clone()).collect(),
        })
    }
}

impl Embedder for Model {
    fn embed(&self, text: &str) -> Result<Embedding> {
        self.embed_tokens(&self.tokenize(text, MAX_TOKENS)?)
    }
}

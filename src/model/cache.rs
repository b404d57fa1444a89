//! The model with a file of the vectors it has made, for native tools that embed the same texts again and again.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_128;

use super::{Embedder, Embedding, MODEL_VERSION, Model, Vector};
use crate::{Error, Result};

const KEY_BYTES: usize = 16;
const RECORD_BYTES: usize = KEY_BYTES + size_of::<[Vector; 2]>();

pub struct CachedModel {
    model: Model,
    vectors: RefCell<HashMap<[u8; KEY_BYTES], [Vector; 2]>>,
    file: File,
}

impl CachedModel {
    /// Keeps its file beside the model's own.
    pub fn open(folder: &Path) -> Result<Self> {
        let model = Model::open(folder)?;
        let path = folder.join(format!("vectors-{MODEL_VERSION}.cache"));
        let failed = |cause| Error::model(format!("{}: {cause}", path.display()));
        let mut file = File::options().read(true).append(true).create(true).open(&path).map_err(failed)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(failed)?;
        let (records, torn) = bytes.as_chunks::<RECORD_BYTES>();
        if !torn.is_empty() {
            file.set_len((bytes.len() - torn.len()) as u64).map_err(failed)?;
        }
        let parts = records.iter().filter_map(|record| record.split_first_chunk::<KEY_BYTES>());
        let vectors = parts.map(|(key, vector)| (*key, bytemuck::pod_read_unaligned(vector))).collect();
        Ok(Self { model, vectors: RefCell::new(vectors), file })
    }
}

impl Embedder for CachedModel {
    fn embed(&self, text: &str) -> Result<Embedding> {
        let key = xxh3_128(text.as_bytes()).to_le_bytes();
        if let Some(&[meaning, phrasing]) = self.vectors.borrow().get(&key) {
            return Ok(Embedding { meaning, phrasing });
        }
        let embedding = self.model.embed(text)?;
        let vectors = [embedding.meaning, embedding.phrasing];
        // One write, so that records from processes sharing the file do not interleave.
        (&self.file).write_all(&[&key, bytemuck::bytes_of(&vectors)].concat()).map_err(Error::model)?;
        self.vectors.borrow_mut().insert(key, vectors);
        Ok(embedding)
    }
}

//! The model with a file of the embeddings it has made, for native tools that embed the same texts again and again.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use half::slice::HalfFloatSliceExt;
use half::vec::HalfBitsVecExt;
use xxhash_rust::xxh3::xxh3_64;

use super::{DIMENSIONS, Embedder, Embedding, MODEL_VERSION, Model, Vector};
use crate::{Error, Result};

/// A record's digest of its text and its number of tokens. The meaning, the tokens' ranges and their states follow.
type Header = [u64; 2];

pub struct CachedModel {
    model: Model,
    shelf: Mutex<Shelf>,
}

struct Shelf {
    file: File,
    /// By digest, where a record's body starts, and its number of tokens.
    records: HashMap<u64, (u64, usize)>,
}

impl CachedModel {
    /// Keeps its file beside the model's own.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(format!("embeddings-{MODEL_VERSION}.cache"));
        let shelf = Shelf::open(&path).map_err(|cause| Error::model(format!("{}: {cause}", path.display())))?;
        Ok(Self { model: Model::open(folder)?, shelf: Mutex::new(shelf) })
    }
}

impl Embedder for CachedModel {
    fn embed(&self, text: &str) -> Result<Embedding> {
        let (digest, shelf) = (xxh3_64(text.as_bytes()), || self.shelf.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(embedding) = shelf().get(digest).map_err(Error::model)? {
            return Ok(embedding);
        }
        let embedding = self.model.embed(text)?;
        shelf().put(digest, &embedding).map_err(Error::model)?;
        Ok(embedding)
    }
}

impl Shelf {
    fn open(path: &Path) -> std::io::Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        // Other processes share the file, and a record that one is still writing must not be taken for a torn one.
        file.lock()?;
        let (length, mut records, mut end) = (file.metadata()?.len(), HashMap::new(), 0);
        let (mut reader, mut header) = (BufReader::with_capacity(size_of::<Header>(), &file), Header::default());
        while reader.read_exact(bytemuck::bytes_of_mut(&mut header)).is_ok() {
            let ([digest, tokens], start) = (header, end + size_of::<Header>() as u64);
            let body = size_of::<Vector>() as u64 + tokens * (size_of::<[u32; 2]>() + 2 * DIMENSIONS) as u64;
            if start + body > length {
                break;
            }
            records.insert(digest, (start, tokens as usize));
            end = reader.seek(SeekFrom::Start(start + body))?;
        }
        file.set_len(end)?;
        file.unlock()?;
        Ok(Self { file, records })
    }

    fn get(&mut self, digest: u64) -> std::io::Result<Option<Embedding>> {
        let Some(&(start, count)) = self.records.get(&digest) else { return Ok(None) };
        let (mut meaning, mut ranges) = ([0.0; DIMENSIONS], vec![[0_u32; 2]; count]);
        let mut states = vec![0_u16; count * DIMENSIONS];
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(bytemuck::bytes_of_mut(&mut meaning))?;
        self.file.read_exact(bytemuck::cast_slice_mut(&mut ranges))?;
        self.file.read_exact(bytemuck::cast_slice_mut(&mut states))?;
        let tokens = ranges.into_iter().map(|[start, end]| start as usize..end as usize).collect();
        Ok(Some(Embedding { meaning, states: states.reinterpret_into(), tokens }))
    }

    fn put(&mut self, digest: u64, Embedding { meaning, states, tokens }: &Embedding) -> std::io::Result<()> {
        let header: Header = [digest, tokens.len() as u64];
        let ranges: Vec<[u32; 2]> = tokens.iter().map(|range| [range.start as u32, range.end as u32]).collect();
        let body: [&[u8]; 3] = [
            bytemuck::bytes_of(meaning),
            bytemuck::cast_slice(&ranges),
            bytemuck::cast_slice(states.reinterpret_cast()),
        ];
        self.file.lock()?;
        let start = self.file.seek(SeekFrom::End(0))? + size_of::<Header>() as u64;
        self.file.write_all(&[bytemuck::bytes_of(&header), &body.concat()].concat())?;
        self.records.insert(digest, (start, tokens.len()));
        self.file.unlock()
    }
}

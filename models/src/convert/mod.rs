//! Turns the published model into the three files that the core loads.

mod encoder;
mod onnx;
mod vocabulary;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use claude_mem_core::model::{DIMENSIONS, FILES, table};
use half::bf16;
use safetensors::{Dtype, SafeTensors};

pub fn convert(source: &Path, target: &Path) -> Result<()> {
    let read = |name| fs::read(source.join(name)).with_context(|| format!("reading {}", source.join(name).display()));
    let file = read("model.safetensors")?;
    let weights = Weights(SafeTensors::deserialize(&file)?);

    let mut rows = Vec::new();
    for row in weights.get("embeddings.word_embeddings.weight")?.as_chunks::<DIMENSIONS>().0 {
        table::pack_row(row, &mut rows);
    }
    let contents = [vocabulary::convert(&read("tokenizer.json")?)?, rows, encoder::convert(&weights)?];

    fs::create_dir_all(target)?;
    for (name, bytes) in FILES.iter().zip(contents) {
        fs::write(target.join(name), bytes).with_context(|| format!("writing {name}"))?;
    }
    Ok(())
}

struct Weights<'a>(SafeTensors<'a>);

impl Weights<'_> {
    fn get(&self, name: &str) -> Result<Vec<f32>> {
        let tensor = self.0.tensor(name)?;
        ensure!(tensor.dtype() == Dtype::BF16, "{name} is {:?}, not bf16", tensor.dtype());
        Ok(tensor.data().as_chunks().0.iter().map(|bytes| bf16::from_le_bytes(*bytes).to_f32()).collect())
    }
}

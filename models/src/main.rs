//! Converts the embedding model and trains the small heads on top of it.

mod convert;
mod train;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Arguments {
    /// The folder of the converted model.
    #[arg(long, env = "CLAUDE_MEM_MODEL")]
    model: PathBuf,
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Converts `model.safetensors` and `tokenizer.json` from the source folder.
    Convert { source: PathBuf },
    /// Fits the heads to the labelled sentences, and prints their figures on the part kept out of training.
    Train { data: PathBuf, heads: PathBuf },
}

fn main() -> anyhow::Result<()> {
    let Arguments { model, job } = Arguments::parse();
    match job {
        Job::Convert { source } => convert::convert(&source, &model),
        Job::Train { data, heads } => train::train(&model, &data, &heads),
    }
}

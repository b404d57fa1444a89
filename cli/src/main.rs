//! The native claude-mem program.

mod replay;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about = "claude-mem's core, outside the browser.")]
struct Arguments {
    /// The folder of the converted model.
    #[arg(long, env = "CLAUDE_MEM_MODEL")]
    model: PathBuf,
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Reads one scenario a line on stdin, plays it from an empty store, and writes one result a line on stdout.
    Replay,
}

fn main() -> ExitCode {
    let Arguments { model, job } = Arguments::parse();
    let outcome = match job {
        Job::Replay => replay::replay(&model, std::io::stdin().lock(), std::io::stdout().lock()),
    };
    outcome.inspect_err(|error| eprintln!("claude-mem: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

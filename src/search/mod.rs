//! Hybrid search over numbered rows: by meaning, by keyword, and the two fused.

mod keywords;
mod segment;
mod vectors;

pub use keywords::Keywords;
pub use segment::{Segment, SegmentJob};
pub use vectors::Vectors;

use crate::model::{Quantized, Vector};
use crate::text::Term;

/// A memory's place in the indexes. Rows only count up, so a stored graph never points at the wrong memory.
pub type Row = u32;

const KEYWORD_WEIGHT: f32 = 0.5;

#[derive(Default)]
pub struct Index {
    pub vectors: Vectors,
    pub keywords: Keywords,
}

impl Index {
    /// The `each` best admitted rows by meaning and by keyword, together, with their fused scores.
    pub fn search(&self, vector: &Vector, terms: &[Term], admit: &dyn Fn(Row) -> bool, each: usize) -> Vec<(Row, f32)> {
        let query = Quantized::new(vector);
        let matches = self.keywords.scores(terms);
        let by_keyword = best(matches.iter().map(|(row, score)| (*row, *score)).filter(|(row, _)| admit(*row)), each);
        let mut rows = [self.vectors.nearest(&query, admit, each), by_keyword].concat();
        rows.sort_unstable();
        rows.dedup();

        let meaning = z_scores(rows.iter().map(|row| self.vectors.get(*row).cosine(&query)).collect());
        let keyword = z_scores(rows.iter().map(|row| matches.get(row).copied().unwrap_or(0.0)).collect());

        let fused = meaning.iter().zip(keyword).map(|(meaning, keyword)| meaning + KEYWORD_WEIGHT * keyword);
        rows.iter().copied().zip(fused).collect()
    }
}

/// The rows with the highest scores, best first.
fn best(scored: impl Iterator<Item = (Row, f32)>, count: usize) -> Vec<Row> {
    let order = |a: &(Row, f32), b: &(Row, f32)| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0));
    let mut scored: Vec<_> = scored.collect();
    if scored.len() > count {
        scored.select_nth_unstable_by(count, order);
        scored.truncate(count);
    }
    scored.sort_unstable_by(order);
    scored.into_iter().map(|(row, _)| row).collect()
}

fn z_scores(scores: Vec<f32>) -> Vec<f32> {
    let mean = scores.iter().sum::<f32>() / scores.len() as f32;
    let deviation = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f32>() / scores.len() as f32).sqrt();
    scores.into_iter().map(|score| (score - mean) / deviation.max(1e-4)).collect()
}

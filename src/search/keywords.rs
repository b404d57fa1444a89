//! BM25.

use std::collections::HashMap;

use super::Row;
use crate::text::Term;

const K1: f32 = 1.2;
const B: f32 = 0.75;

#[derive(Default)]
pub struct Keywords {
    postings: HashMap<Term, Vec<Posting>>,
    rows: usize,
    total_length: usize,
}

struct Posting {
    row: Row,
    count: u16,
    /// Of the row's text, in terms.
    length: u16,
}

impl Keywords {
    pub fn insert(&mut self, row: Row, terms: &[Term]) {
        (self.rows, self.total_length) = (self.rows + 1, self.total_length + terms.len());
        for term in terms {
            let postings = self.postings.entry(*term).or_default();
            match postings.last_mut() {
                Some(last) if last.row == row => last.count += 1,
                _ => postings.push(Posting { row, count: 1, length: terms.len() as u16 }),
            }
        }
    }

    pub fn remove(&mut self, row: Row, terms: &[Term]) {
        (self.rows, self.total_length) = (self.rows - 1, self.total_length - terms.len());
        for term in terms {
            self.postings.entry(*term).or_default().retain(|posting| posting.row != row);
        }
    }

    pub fn rarity(&self, term: Term) -> f32 {
        let found = self.postings.get(&term).map_or(0, Vec::len) as f32;
        (1.0 + (self.rows as f32 - found + 0.5) / (found + 0.5)).ln()
    }

    /// For every row that has one of the terms.
    pub fn scores(&self, terms: &[Term]) -> HashMap<Row, f32> {
        let mean_length = self.total_length as f32 / self.rows as f32;
        let mut scores = HashMap::new();
        for (term, postings) in terms.iter().filter_map(|term| self.postings.get_key_value(term)) {
            let rarity = self.rarity(*term);
            for posting in postings {
                let count = f32::from(posting.count);
                let damping = K1 * (1.0 - B + B * f32::from(posting.length) / mean_length);
                *scores.entry(posting.row).or_default() += rarity * count * (K1 + 1.0) / (count + damping);
            }
        }
        scores
    }
}

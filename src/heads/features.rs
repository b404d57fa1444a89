//! The heads' inputs. The trainer and the product both get them here.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Heads, Intent, Topic};
use crate::model::{DIMENSIONS, Vector, dot, normalized};
use crate::text::{Term, terms, words};

const WORD_BUCKETS: usize = 2048;

/// The embedding, then hashed words and opening words. An embedding says what a sentence is about, but blurs the
/// small words that tell "I use Vim" from "should I use Vim".
pub fn sentence(text: &str, vector: &Vector) -> Vec<f32> {
    let mut inputs = vector.to_vec();
    inputs.resize(DIMENSIONS + WORD_BUCKETS, 0.0);
    let words = words(text);
    let mut mark = |feature: &str, seed| {
        inputs[DIMENSIONS + (xxh3_64_with_seed(feature.as_bytes(), seed) % WORD_BUCKETS as u64) as usize] = 1.0;
    };
    words.iter().for_each(|word| mark(word, 0));
    (1..=words.len().min(2)).for_each(|length| mark(&words[..length].join(" "), 1));
    inputs
}

/// A request, worked out once for all the memories it is compared with.
pub struct Query {
    pub vector: Vector,
    pub terms: Vec<Term>,
    pub intent: Intent,
    centred: Vector,
}

impl Query {
    pub fn new(heads: &Heads, text: &str, vector: Vector) -> Self {
        let mut terms = terms(text);
        terms.sort_unstable();
        terms.dedup();
        Self { terms, intent: heads.intent(text, &vector), centred: centred(&vector, &heads.request_centre), vector }
    }

    /// The cosine, once the direction that all texts share is taken off. Unrelated texts score about zero.
    pub fn closeness(&self, heads: &Heads, memory: &Vector) -> f32 {
        dot(&self.centred, &centred(memory, &heads.statement_centre))
    }

    /// The share of its terms that a memory has too.
    pub fn overlap(&self, memory_terms: &[Term]) -> f32 {
        self.terms.iter().filter(|term| memory_terms.contains(term)).count() as f32 / self.terms.len().max(1) as f32
    }
}

pub fn pair(heads: &Heads, query: &Query, memory: &Vector, memory_terms: &[Term]) -> [f32; 8] {
    let topics = heads.topics_of_statement(memory);
    let shared = |topic| query.intent.topics.of(topic) * topics.of(topic);
    let agreement = Topic::ALL.iter().copied().map(shared).fold(0.0, f32::max);
    let overlap = query.overlap(memory_terms);
    let impersonal = query.intent.chance_of(super::Need::None).clamp(0.01, 0.99);
    [
        dot(&query.vector, memory),
        query.closeness(heads, memory),
        agreement.sqrt(),
        // Work on code is one topic with a thousand subjects, so agreeing on it says less.
        shared(Topic::Code),
        overlap,
        f32::from(overlap > 0.0),
        impersonal,
        (impersonal / (1.0 - impersonal)).ln(),
    ]
}

fn centred(vector: &Vector, centre: &[f32]) -> Vector {
    normalized(std::array::from_fn(|index| vector[index] - centre[index]))
}

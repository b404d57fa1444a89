//! A request, and how a memory compares with it. The trainer and the product both get the gate's inputs here.

use super::{Heads, Intent, Need, Topic, TopicShares};
use crate::model::{Embedding, Vector, dot, normalized};
use crate::text::{Term, terms};

pub struct Query<'a> {
    pub vector: Vector,
    pub terms: Vec<Term>,
    pub intent: Intent,
    centred: Vector,
    heads: &'a Heads,
}

impl<'a> Query<'a> {
    pub fn new(heads: &'a Heads, text: &str, embedding: &Embedding) -> Self {
        let mut terms = terms(text);
        terms.sort_unstable();
        terms.dedup();
        let vector = embedding.meaning;
        Self { terms, intent: heads.intent(embedding), centred: centred(&vector, &heads.request_centre), vector, heads }
    }

    /// The cosine, once the direction that all texts share is taken off. Unrelated texts score about zero.
    pub fn closeness(&self, memory: &Vector) -> f32 {
        dot(&self.centred, &centred(memory, &self.heads.statement_centre))
    }

    /// The share of its terms that a memory has too.
    pub fn overlap(&self, memory: &[Term]) -> f32 {
        self.terms.iter().filter(|term| memory.contains(term)).count() as f32 / self.terms.len().max(1) as f32
    }

    /// The chance that the two have their likeliest topic in common.
    pub fn agreement(&self, memory: &TopicShares) -> f32 {
        Topic::ALL.iter().map(|topic| self.intent.topics.of(*topic) * memory.of(*topic)).fold(0.0, f32::max)
    }

    pub fn relevance_inputs(&self, vector: &Vector, terms: &[Term], topics: &TopicShares) -> [f32; 8] {
        let (closeness, overlap) = (self.closeness(vector), self.overlap(terms));
        let impersonal = self.intent.chance_of(Need::None).clamp(0.02, 0.98);
        [
            dot(&self.vector, vector),
            closeness,
            self.agreement(topics).sqrt(),
            // Work on code is one topic with a thousand subjects, so agreeing on it says less.
            self.intent.topics.of(Topic::Code) * topics.of(Topic::Code),
            overlap.sqrt(),
            // A general question can be very close to a memory and still not need it.
            impersonal * closeness,
            impersonal,
            (impersonal / (1.0 - impersonal)).ln(),
        ]
    }
}

fn centred(vector: &Vector, centre: &[f32]) -> Vector {
    normalized(std::array::from_fn(|index| vector[index] - centre[index]))
}

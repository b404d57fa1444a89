//! How unusual a term is in chat at large. A store is often too small to tell.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::text::{Term, distinct_terms};

#[derive(Default, Serialize, Deserialize)]
pub struct Rarity {
    texts: u32,
    /// How many texts have each term, for those that more than one has.
    counts: BTreeMap<Term, u32>,
}

impl Rarity {
    /// Two texts that share a word this rare are likely to be about the same thing.
    pub const TELLING: f32 = 0.65;

    pub fn count<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut rarity = Self::default();
        for text in texts {
            rarity.texts += 1;
            distinct_terms(text).into_iter().for_each(|term| *rarity.counts.entry(term).or_default() += 1);
        }
        rarity.counts.retain(|_, count| *count > 1);
        rarity
    }

    /// From 0 for a term in every text to 1 for one in none.
    pub fn of(&self, term: Term) -> f32 {
        1.0 - (self.counts.get(&term).copied().unwrap_or(1) as f32).log(self.texts as f32)
    }

    /// The share of `terms` that `others` has too, with rare ones counting for more.
    pub fn share(&self, terms: &[Term], others: &[Term]) -> f32 {
        let weight = |term: &Term| self.of(*term);
        let shared: f32 = terms.iter().filter(|term| others.contains(term)).map(weight).sum();
        shared / terms.iter().map(weight).sum::<f32>().max(1.0)
    }

    /// Of the rarest term that the two have in common.
    pub fn rarest_shared(&self, terms: &[Term], others: &[Term]) -> f32 {
        self.highest(terms.iter().filter(|term| others.contains(term)))
    }

    /// Of the rarest of them.
    pub fn highest<'a>(&self, terms: impl Iterator<Item = &'a Term>) -> f32 {
        terms.map(|term| self.of(*term)).fold(0.0, f32::max)
    }
}

//! How a memory compares with a request to forget.

use super::{About, Query, Said, Topic};
use crate::memory::Kind;
use crate::model::{Vector, dot};
use crate::text::is_han;

impl Query<'_> {
    /// For each candidate, where this is the words that say what is meant, and `request` is all of it.
    pub fn forgetting_inputs(&self, request: &Vector, candidates: &[Said]) -> Vec<[f32; 18]> {
        let heads = self.heads;
        let meant = heads.aim_to_forget.direction(&heads.forget_centre.taken_from(request));
        let measures = |said: &Said| {
            [
                dot(&meant, &heads.statement_centre.taken_from(&said.vector)),
                self.fit(&said.vector),
                self.closeness(&said.vector),
                self.topics.likeness(&said.judgement.topics),
                self.heads.rarity.share(&self.terms, said.terms),
                self.shared_characters(said.text),
            ]
        };
        let all: Vec<[f32; 6]> = candidates.iter().map(measures).collect();
        let best: [f32; 6] = std::array::from_fn(|at| all.iter().map(|own| own[at]).fold(0.0, f32::max));
        let inputs = |(said, own): (&Said, &[f32; 6])| {
            let judgement = said.judgement;
            let sensitive = Topic::ALL.iter().filter(|topic| topic.is_sensitive());
            let others = [
                self.rarest_shared(said.terms),
                sensitive.map(|topic| judgement.topics.of(*topic)).fold(0.0, f32::max),
                f32::from(judgement.about == About::Other && self.names_a_person),
                f32::from(judgement.about == About::Work),
                judgement.kinds.of(Kind::Preference) + judgement.kinds.of(Kind::Method),
                f32::from(self.han.is_empty() == said.text.contains(is_han)),
            ];
            std::array::from_fn(|at| [own[at % 6], own[at % 6] - best[at % 6], others[at % 6]][at / 6])
        };
        candidates.iter().zip(&all).map(inputs).collect()
    }
}

//! A request, and how a memory compares with it. The trainer and the product both get the gate's inputs here.

use super::{About, Chances, Heads, Need, Said, Topic, likeliest, sigmoid};
use crate::memory::Kind;
use crate::model::{Embedding, Vector, dot};
use crate::text::{PERSON, Term, character_share, content_characters, cues, distinct_terms};

cues! {
    WHAT_CLAUDE_SAID = r"\bdid you (?:say|suggest|recommend|tell|give|mention|advise)|\byou (?:said|suggested|recommended|told|gave|mentioned|advised)\b|你(?:上次|之前|以前|那天)\S{0,3}(?:说|推荐|建议|给|提)|你(?:说|推荐|建议)过";
    TODOS = r"\bmy to-?dos?\b[^.]*\?|\b(?:what|anything|any)\b.*\b(?:i|my)\b.*\b(?:outstanding|unfinished|pending|left to do|still open|got round to)\b|我.*(?:[啥些]|什么).{0,3}(?:待办|没[做办干弄])";
    OWN = r"\b(?:my|our|mine)\b|我[的们家]|咱";
    LOOKS_BACK = r"\b(?:did|was|were|had) (?:i|we|my|our)\b|\bago\b|^how (?:many|much|long|often)\b[^.?]*\b(?:have i|do i (?:own|have|currently))\b|当时|那次|上次|来着";
}

pub struct Query<'a> {
    pub vector: Vector,
    pub terms: Vec<Term>,
    pub need: Chances<Need>,
    pub topics: Chances<Topic>,
    /// Whether it speaks of a relative, a friend or the like.
    pub names_a_person: bool,
    /// Whether it is in the past tense, so that a state that is over may still answer it.
    pub looks_back: bool,
    pub asks_what_claude_said: bool,
    pub speaks_of_todos: bool,
    /// Points at what would help with the request, where `vector` points at what resembles it.
    pub aim: Vector,
    speaks_of_self: bool,
    centred: Vector,
    pub(super) han: Vec<char>,
    /// The log odds that it could use any memory at all.
    wants: f32,
    pub(super) heads: &'a Heads,
}

impl<'a> Query<'a> {
    pub fn new(heads: &'a Heads, text: &str, embedding: &Embedding) -> Self {
        let centred = heads.request_centre.taken_from(&embedding.meaning);
        let reading = heads.reader.read(embedding);
        Self {
            vector: embedding.meaning,
            terms: distinct_terms(text),
            need: reading.need(),
            topics: reading.topics(),
            aim: heads.aim.direction(&centred),
            names_a_person: PERSON.is_match(text),
            speaks_of_todos: TODOS.is_match(text),
            speaks_of_self: OWN.is_match(text),
            looks_back: LOOKS_BACK.is_match(text),
            asks_what_claude_said: WHAT_CLAUDE_SAID.is_match(text),
            centred,
            han: content_characters(text),
            wants: heads.wants.scores(&embedding.summary())[0].clamp(-5.0, 4.0),
            heads,
        }
    }

    /// The cosine, once the direction that all texts share is taken off. Unrelated texts score about zero.
    pub fn closeness(&self, memory: &Vector) -> f32 {
        dot(&self.centred, &self.heads.statement_centre.taken_from(memory))
    }

    /// Like closeness, but to what would help with the request.
    pub fn fit(&self, memory: &Vector) -> f32 {
        dot(&self.aim, &self.heads.statement_centre.taken_from(memory))
    }

    /// The share of its terms that a memory has too.
    pub fn overlap(&self, memory: &[Term]) -> f32 {
        self.terms.iter().filter(|term| memory.contains(term)).count() as f32 / self.terms.len().max(1) as f32
    }

    /// Whether most of what it asks about, by the rarity of the words, is in the text.
    pub fn names(&self, text: &[Term]) -> bool {
        self.heads.rarity.share(&self.terms, text) >= 0.5
    }

    /// The share of its Chinese characters that the text has too.
    pub fn shared_characters(&self, text: &str) -> f32 {
        character_share(&self.han, text)
    }

    /// The rarity of the rarest term that it shares with the text.
    pub fn rarest_shared(&self, text: &[Term]) -> f32 {
        self.heads.rarity.rarest_shared(&self.terms, text)
    }

    /// Whether the text has a few terms that it lacks.
    pub fn is_added_to_by(&self, text: &[Term]) -> bool {
        text.iter().filter(|term| self.terms.binary_search(term).is_err()).count() >= 3
    }

    /// For each candidate. They are taken together, because one that trails the best is less likely to be wanted.
    pub fn relevance_inputs(&self, candidates: &[Said]) -> Vec<[f32; 32]> {
        let fits: Vec<f32> = candidates.iter().map(|said| self.fit(&said.vector)).collect();
        let leader = likeliest(&fits);
        let Some((best, leading)) = fits.get(leader).copied().zip(candidates.get(leader)) else { return Vec::new() };
        let centred = |said: &Said| self.heads.statement_centre.taken_from(&said.vector);
        let towards_leader = centred(leading);
        let rarity = &self.heads.rarity;
        let (impersonal, past) = (self.need.of(Need::None), self.need.of(Need::Past));
        let inputs = |(said, fit): (&Said, f32)| {
            let (judgement, share) = (said.judgement, rarity.share(&self.terms, said.terms));
            let rarest = self.rarest_shared(said.terms);
            // Two of a sort, such as two children, are needed together.
            let like_the_leader = if fit < best { dot(&centred(said), &towards_leader) } else { 0.0 };
            let in_common = Topic::ALL.iter().map(|topic| self.topics.of(*topic) * judgement.topics.of(*topic));
            [
                dot(&self.vector, &said.vector),
                fit,
                fit - best,
                in_common.fold(0.0, f32::max).sqrt(),
                self.topics.likeness(&judgement.topics),
                // Work on code is one topic with a thousand subjects, so agreeing on it says less.
                self.topics.of(Topic::Code) * judgement.topics.of(Topic::Code),
                share,
                rarest,
                // A general question can be very close to a memory and still not need it.
                impersonal * fit,
                self.shared_characters(said.text),
                impersonal,
                past,
                past * fit,
                f32::from(judgement.kind == Kind::Preference) * self.need.of(Need::Personal),
                f32::from(matches!(judgement.kind, Kind::Todo | Kind::Episode)),
                f32::from(judgement.about == About::Work) * impersonal,
                // What concerns someone else is seldom wanted unless they come up.
                f32::from(judgement.about == About::Other && rarest == 0.0),
                self.wants,
                sigmoid(self.wants) * fit,
                sigmoid(self.wants) * rarest,
                past * share,
                self.closeness(&said.vector),
                judgement.topics.of(Topic::Safety) * self.topics.likeness(&judgement.topics),
                judgement.kinds.of(Kind::Preference) * self.topics.likeness(&judgement.topics),
                like_the_leader,
                like_the_leader * best,
                share.powi(2),
                (share * self.terms.len() as f32).min(4.0),
                f32::from(self.speaks_of_self),
                f32::from(self.speaks_of_self) * share,
                f32::from(fit == best),
                (1.0 - judgement.personal) * f32::from(!self.names_a_person) * self.need.of(Need::Personal),
            ]
        };
        candidates.iter().zip(fits).map(inputs).collect()
    }
}

//! What the reader makes of a text.

use std::ops::Range;

use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};

use super::reader::{Pass, Reader, Texts, output};
use super::stretches::likeliest_stretches;
use super::{About, Bias, Chances, Need, Shift, Tag, Topic, likeliest};
use crate::memory::Kind;
use crate::model::{Embedding, Vector};

/// How much a stretch's reading within its message counts, against its reading alone.
const IN_CONTEXT: f32 = 0.6;

pub struct Reading {
    pub meaning: Vector,
    tokens: Vec<Range<usize>>,
    by_token: Array2<f32>,
    by_text: Vec<f32>,
}

/// What is made of a statement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub keep: f32,
    /// The likeliest of `kinds`.
    pub kind: Kind,
    pub kinds: Chances<Kind>,
    pub about: About,
    /// The chance that it is about the user themselves.
    pub personal: f32,
    pub topics: Chances<Topic>,
    pub shift: Chances<Shift>,
}

impl Reader {
    pub fn read(&self, embedding: &Embedding) -> Reading {
        let Pass { by_token, by_text, .. } = self.pass(&Texts::of(embedding));
        Reading {
            meaning: embedding.meaning,
            tokens: embedding.tokens.clone(),
            by_token,
            by_text: by_text.row(0).to_vec(),
        }
    }
}

impl Reading {
    /// How many bytes of its text were read.
    pub fn length(&self) -> usize {
        self.tokens[self.tokens.len() - 1].end
    }

    pub fn need(&self) -> Chances<Need> {
        Chances::new(&self.by_text[output::NEED])
    }

    pub fn accepts(&self) -> f32 {
        self.by_text[output::ACCEPTS.start]
    }

    pub fn topics(&self) -> Chances<Topic> {
        Chances::new(&self.by_text[output::TOPICS])
    }

    pub fn judgement(&self) -> Judgement {
        self.judgement_from(self.by_text[output::KEEP.start], &self.by_text)
    }

    /// For a text that is these bytes of a longer one. "Send in the form" is a todo only after "I need to".
    pub fn judgement_within(&self, whole: &Self, range: &Range<usize>) -> Judgement {
        let inside: Vec<usize> = whole.spelled().filter(|at| range.contains(&(whole.tokens[*at].end - 1))).collect();
        let Some(there) = whole.by_token.select(Axis(0), &inside).mean_axis(Axis(0)) else { return self.judgement() };
        let blend = |there: f32, alone: f32| IN_CONTEXT * there + (1.0 - IN_CONTEXT) * alone;
        let keep =
            blend(1.0 - there[output::STATEMENT.start + Tag::Outside as usize], self.by_text[output::KEEP.start]);
        let chances: Vec<f32> = (0..output::SHIFT.end).map(|at| blend(there[at], self.by_text[at])).collect();
        self.judgement_from(keep, &chances)
    }

    fn judgement_from(&self, keep: f32, chances: &[f32]) -> Judgement {
        Judgement {
            keep,
            kind: Kind::ALL[likeliest(&chances[output::KIND])],
            kinds: Chances::new(&chances[output::KIND]),
            about: About::ALL[likeliest(&chances[output::ABOUT])],
            personal: chances[output::ABOUT.start + About::Me as usize],
            topics: self.topics(),
            shift: Chances::new(&chances[output::SHIFT]),
        }
    }

    /// In the text that was read, for one of the taggings in [`output`].
    pub fn stretches(&self, text: &str, tagging: Range<usize>, bias: Bias) -> Vec<Range<usize>> {
        let token =
            |at: usize| (self.tokens[at].clone(), std::array::from_fn(|tag| self.by_token[[at, tagging.start + tag]]));
        likeliest_stretches(text, &self.spelled().map(token).collect::<Vec<_>>(), bias)
    }

    /// The positions of the tokens that stand for some of the text.
    fn spelled(&self) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(|at| !self.tokens[*at].is_empty())
    }
}

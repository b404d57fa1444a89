//! Small trained classifiers on top of the embedding. `models/` holds their data and their trainer.

mod labels;
mod query;

use std::sync::LazyLock;

pub(crate) use labels::labels;
pub use labels::{About, Need, Topic, TopicShares};
pub use query::Query;
use serde::{Deserialize, Serialize};

use crate::memory::Kind;
use crate::model::{Embedding, dot};

static TRAINED: LazyLock<Heads> = LazyLock::new(|| {
    postcard::from_bytes(include_bytes!("../../models/heads.bin")).expect("`./build.sh train` wrote the heads")
});

#[derive(Default, Serialize, Deserialize)]
pub struct Heads {
    /// Is a statement worth remembering?
    pub keep: Linear,
    pub kind: Linear,
    pub about: Linear,
    pub statement_topics: Linear,
    /// What does a request want from memory?
    pub need: Linear,
    pub request_topics: Linear,
    /// Does a memory bear on a request? Its inputs are [`Query::relevance_inputs`].
    pub relevance: Linear,
    /// The mean statement and the mean request. All of this model's vectors lean the same way, and differ more
    /// clearly once that is taken off.
    pub statement_centre: Vec<f32>,
    pub request_centre: Vec<f32>,
}

/// What the heads make of a statement.
pub struct Judgement {
    pub keep: f32,
    pub kind: Kind,
    pub about: About,
    pub topics: TopicShares,
}

/// What the heads make of a request.
pub struct Intent {
    needs: Vec<f32>,
    pub topics: TopicShares,
}

impl Intent {
    pub fn chance_of(&self, need: Need) -> f32 {
        self.needs[need as usize]
    }
}

impl Heads {
    pub fn trained() -> &'static Self {
        &TRAINED
    }

    pub fn judge(&self, statement: &Embedding) -> Judgement {
        let inputs = statement.both();
        Judgement {
            keep: self.keep.chances(&inputs)[0],
            kind: Kind::ALL[self.kind.best(&inputs)],
            about: About::ALL[self.about.best(&inputs)],
            topics: TopicShares::new(self.statement_topics.chances(&inputs)),
        }
    }

    pub fn intent(&self, request: &Embedding) -> Intent {
        let inputs = request.both();
        Intent {
            needs: softmax(self.need.scores(&inputs)),
            topics: TopicShares::new(self.request_topics.chances(&inputs)),
        }
    }
}

/// One row of weights and one bias for each label.
#[derive(Default, Serialize, Deserialize)]
pub struct Linear {
    pub weights: Vec<Vec<f32>>,
    pub biases: Vec<f32>,
}

impl Linear {
    pub fn scores(&self, inputs: &[f32]) -> Vec<f32> {
        self.weights.iter().zip(&self.biases).map(|(row, bias)| dot(row, inputs) + bias).collect()
    }

    /// For labels that do not exclude each other.
    pub fn chances(&self, inputs: &[f32]) -> Vec<f32> {
        self.scores(inputs).into_iter().map(sigmoid).collect()
    }

    pub fn best(&self, inputs: &[f32]) -> usize {
        let scores = self.scores(inputs).into_iter().enumerate();
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(label, _)| label)
    }
}

pub fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

pub fn softmax(scores: Vec<f32>) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - highest).exp()).sum();
    scores.into_iter().map(|score| (score - highest).exp() / total).collect()
}

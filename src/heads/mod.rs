//! Small trained classifiers on top of the embedding. `models/` holds their data and their trainer.

mod change;
mod labels;
mod network;
mod rarity;
mod relevance;

use std::sync::LazyLock;

pub use change::{change_inputs, says_it_changed, says_it_is_done};
pub(crate) use labels::labels;
pub use labels::{About, Chances, Need, Reaction, Shift, Topic};
pub use network::{Layer, Network, sigmoid, softmax};
pub use rarity::Rarity;
pub use relevance::Query;
use serde::{Deserialize, Serialize};

use crate::memory::Kind;
use crate::model::{Embedding, Vector, normalized};
use crate::text::Term;

static TRAINED: LazyLock<Heads> = LazyLock::new(|| {
    postcard::from_bytes(include_bytes!("../../models/heads.bin")).expect("`./build.sh train` wrote the heads")
});

#[derive(Default, Serialize, Deserialize)]
pub struct Heads {
    /// Is a statement worth remembering?
    pub keep: Network,
    pub kind: Network,
    pub about: Network,
    pub shift: Network,
    /// Of a statement or a request.
    pub topics: Network,
    pub need: Network,
    /// Could a request use any memory at all?
    pub wants: Network,
    pub reaction: Network,
    /// Does a sentence of Claude's propose something?
    pub suggests: Network,
    /// Turns a request's vector towards those of the memories that it would need.
    pub aim: Network,
    /// Turns a statement's vector towards those of the statements that it could replace.
    pub slot: Network,
    /// Does a memory bear on a request? Its inputs are [`Query::relevance_inputs`].
    pub relevance: Network,
    /// Does a statement put an earlier one out of date? Its inputs are [`change_inputs`].
    pub outdates: Network,
    pub statement_centre: Centre,
    pub request_centre: Centre,
    pub rarity: Rarity,
}

/// What the heads make of a statement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub keep: f32,
    /// The likeliest of `kinds`.
    pub kind: Kind,
    pub kinds: Chances<Kind>,
    pub about: About,
    pub topics: Chances<Topic>,
    pub shift: Chances<Shift>,
}

/// A statement, as the heads that compare two texts see it.
pub struct Said<'a> {
    pub text: &'a str,
    pub vector: Vector,
    pub terms: &'a [Term],
    pub judgement: &'a Judgement,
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
            kinds: Chances::new(self.kind.shares(&inputs)),
            about: About::ALL[self.about.best(&inputs)],
            topics: Chances::new(self.topics.chances(&inputs)),
            shift: Chances::new(self.shift.shares(&inputs)),
        }
    }

    pub fn need(&self, request: &Embedding) -> Chances<Need> {
        Chances::new(self.need.shares(&request.both()))
    }

    pub fn reaction(&self, opening: &Embedding) -> Chances<Reaction> {
        Chances::new(self.reaction.shares(&opening.both()))
    }
}

/// A mean vector. All of this model's vectors lean the same way, and differ more clearly once that is taken off.
#[derive(Default, Serialize, Deserialize)]
pub struct Centre(pub Vec<f32>);

impl Centre {
    pub fn taken_from(&self, vector: &Vector) -> Vector {
        normalized(std::array::from_fn(|index| vector[index] - self.0[index]))
    }
}

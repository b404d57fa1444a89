//! Small trained networks on top of the embedding. `models/` holds their data and their trainer.

mod change;
mod choice;
mod forgetting;
mod labels;
mod network;
mod rarity;
pub mod reader;
mod reading;
mod relevance;
mod stretches;

use std::sync::LazyLock;

pub use change::{Compared, says_it_changed, says_it_is_done};
pub use choice::{Answer, Offered};
pub(crate) use labels::labels;
pub use labels::{About, Chances, Need, Shift, Tag, Topic};
pub use network::{Layer, Network, likeliest, rows, sigmoid, softmax};
pub use rarity::Rarity;
pub use reading::{Judgement, Reading};
pub use relevance::Query;
use serde::{Deserialize, Serialize};
pub use stretches::Bias;

use crate::model::{Vector, normalized};
use crate::text::Term;

static TRAINED: LazyLock<Heads> = LazyLock::new(|| {
    postcard::from_bytes(include_bytes!("../../models/heads.bin")).expect("`./build.sh train` wrote the heads")
});

#[derive(Default, Serialize, Deserialize)]
pub struct Heads {
    pub reader: reader::Reader,
    /// Could a request use any memory at all?
    pub wants: Network,
    /// Turns a request's vector towards those of the memories that it would need.
    pub aim: Network,
    /// The same, for a request to forget.
    pub aim_to_forget: Network,
    /// Turns a statement's vector towards those of the statements that it could replace.
    pub slot: Network,
    /// Does a memory bear on a request? Its inputs are [`Query::relevance_inputs`].
    pub relevance: Network,
    /// Is a memory what a request to forget means? Its inputs are [`Query::forgetting_inputs`].
    pub forgets: Network,
    /// Does a statement put an earlier one out of date? Its inputs are [`Compared::change_inputs`].
    pub outdates: Network,
    /// Does an answer take a suggestion? Its inputs are [`Answer::choice_inputs`].
    pub takes: Network,
    pub statement_centre: Centre,
    pub request_centre: Centre,
    pub forget_centre: Centre,
    pub rarity: Rarity,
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
}

/// A mean vector. All of this model's vectors lean the same way, and differ more clearly once that is taken off.
#[derive(Default, Serialize, Deserialize)]
pub struct Centre(pub Vec<f32>);

impl Centre {
    pub fn taken_from(&self, vector: &Vector) -> Vector {
        normalized(std::array::from_fn(|index| vector[index] - self.0[index]))
    }
}

//! Fits the maps that turn one text's vector towards another's. Each starts as the identity, and a few passes of a
//! contrastive loss move it only a little, since there is far less data than the model was trained on.

use claude_mem_core::heads::{Heads, Network};
use claude_mem_core::model::{DIMENSIONS, Vector};
use ndarray::{Array2, Axis};

use super::data::{Change, Person, Sentence};
use super::fit::{layer, matrix, softmax_rows};

const BATCH: usize = 256;
const RATE: f32 = 0.3;
/// The inverse temperature.
const SHARPNESS: f32 = 20.0;

/// From a request to the memories that it needs.
pub fn aim<'a>(heads: &Heads, people: impl Iterator<Item = &'a Person>) -> Network {
    let mut pairs = Vec::new();
    for person in people {
        for (request, needed) in &person.requests {
            let request = heads.request_centre.taken_from(&request.embedding.meaning);
            pairs.extend(needed.iter().map(|at| [request, statement(heads, &person.memories[*at])]));
        }
    }
    fit(pairs, 3)
}

/// From a statement to the one that it replaces or ends.
pub fn slot<'a>(heads: &Heads, changes: impl Iterator<Item = &'a Change>) -> Network {
    let pairs =
        changes.flat_map(|Change { earlier, later }| later[..2].iter().flatten().map(move |later| [later, earlier]));
    fit(pairs.map(|pair| pair.map(|sentence| statement(heads, sentence))).collect(), 8)
}

fn statement(heads: &Heads, sentence: &Sentence) -> Vector {
    heads.statement_centre.taken_from(&sentence.embedding.meaning)
}

fn fit(mut pairs: Vec<[Vector; 2]>, epochs: usize) -> Network {
    let (mut map, mut random) = (Array2::<f32>::eye(DIMENSIONS), fastrand::Rng::with_seed(1));
    for _ in 0..epochs {
        random.shuffle(&mut pairs);
        for batch in pairs.chunks_exact(BATCH) {
            let [sources, targets] = [0, 1].map(|side| matrix(batch.iter().map(|pair| pair[side].as_slice())));
            let aimed = sources.dot(&map);
            let lengths = aimed.pow2().sum_axis(Axis(1)).sqrt().insert_axis(Axis(1));
            let aimed = aimed / &lengths;
            let chances = softmax_rows(&(aimed.dot(&targets.t()) * SHARPNESS));
            let pull = (chances - Array2::<f32>::eye(BATCH)).dot(&targets) * (SHARPNESS / BATCH as f32);
            let along = (&pull * &aimed).sum_axis(Axis(1)).insert_axis(Axis(1));
            map.scaled_add(-RATE, &sources.t().dot(&((pull - aimed * along) / lengths)));
        }
    }
    Network(vec![layer(&map, vec![0.0; DIMENSIONS])])
}

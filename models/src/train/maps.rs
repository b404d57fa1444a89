//! Fits the maps that turn one text's vector towards another's. Each starts as the identity, and a few passes of a
//! contrastive loss move it only a little, since there is far less data than the model was trained on.

use claude_mem_core::heads::{Centre, Heads, Network, rows, softmax};
use claude_mem_core::model::{DIMENSIONS, Vector};
use ndarray::{Array2, Axis};

use super::data::{Change, Person, Pointing, Sentence};
use super::descent::{layer, matrix};

const BATCH: usize = 256;
const RATE: f32 = 0.3;
/// The inverse temperature.
const SHARPNESS: f32 = 20.0;

/// From a request to the memories that it needs.
pub fn aim<'a>(heads: &Heads, people: impl Iterator<Item = &'a Person>) -> Network {
    fit(people.flat_map(|person| pairs(heads, &heads.request_centre, person, person.requests.iter())).collect(), 3)
}

/// From a request to forget to the memories that it means.
pub fn aim_to_forget(heads: &Heads, people: &[&Person]) -> Network {
    let of_one = |person: &&Person| {
        pairs(heads, &heads.forget_centre, person, person.to_forget.iter().map(|(request, _)| request))
    };
    fit(people.iter().flat_map(of_one).collect(), 8)
}

/// From a statement to the one that it replaces or ends.
pub fn slot(heads: &Heads, changes: &[Change], people: &[&Person]) -> Network {
    let rows = changes
        .iter()
        .flat_map(|Change { earlier, later }| later[..2].iter().flatten().map(move |later| [later, earlier]));
    let told = people.iter().flat_map(|person| pairs(heads, &heads.statement_centre, person, person.changes.iter()));
    fit(rows.map(|pair| pair.map(|sentence| statement(heads, sentence))).chain(told).collect(), 8)
}

fn pairs<'a>(
    heads: &Heads,
    centre: &Centre,
    person: &Person,
    texts: impl Iterator<Item = &'a Pointing>,
) -> Vec<[Vector; 2]> {
    let of_one = |(text, meant): &'a Pointing| {
        meant.iter().map(|at| [centre.taken_from(&text.embedding.meaning), statement(heads, &person.memories[*at])])
    };
    texts.flat_map(of_one).collect()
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
            let mut scores: Vec<f32> = aimed.dot(&targets.t()).iter().map(|cosine| cosine * SHARPNESS).collect();
            scores.chunks_mut(BATCH).for_each(softmax);
            let chances = rows(&scores, BATCH).to_owned();
            let pull = (chances - Array2::<f32>::eye(BATCH)).dot(&targets) * (SHARPNESS / BATCH as f32);
            let along = (&pull * &aimed).sum_axis(Axis(1)).insert_axis(Axis(1));
            map.scaled_add(-RATE, &sources.t().dot(&((pull - aimed * along) / lengths)));
        }
    }
    Network(vec![layer(&map.reversed_axes(), vec![0.0; DIMENSIONS])])
}

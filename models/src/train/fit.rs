//! Fits a small network that answers yes or no. The seed is fixed.

use claude_mem_core::heads::{Network, rows, sigmoid};
use fastrand::Rng;

use super::descent::{Adam, Scaling, fresh_layer, gradient, matrix, rate, through_rectifier};

const BATCH: usize = 64;
const RATE: f32 = 0.003;

pub struct Example {
    pub inputs: Vec<f32>,
    pub is_so: bool,
}

#[derive(Clone, Copy)]
pub struct Recipe {
    /// The width of the hidden layer, if there is one.
    pub hidden: Option<usize>,
    pub dropout: f32,
    pub decay: f32,
    pub epochs: usize,
}

pub fn fit(examples: &[Example], recipe: Recipe) -> Network {
    let scaling = Scaling::of(&matrix(examples.iter().map(|example| &*example.inputs)));
    let mut random = Rng::with_seed(1);
    let widths: Vec<usize> = [Some(examples[0].inputs.len()), recipe.hidden, Some(1)].into_iter().flatten().collect();
    let mut layers: Vec<_> =
        widths.windows(2).map(|pair| (fresh_layer(pair[0], pair[1], &mut random), Adam::default())).collect();
    let mut order: Vec<&Example> = examples.iter().collect();
    let batches = order.len().div_ceil(BATCH);
    for epoch in 0..recipe.epochs {
        random.shuffle(&mut order);
        for (number, batch) in order.chunks(BATCH).enumerate() {
            let mut inputs: Vec<f32> = batch.iter().flat_map(|example| &example.inputs).copied().collect();
            inputs.chunks_mut(widths[0]).for_each(|row| scaling.apply(row, recipe.dropout, &mut random));
            let (mut values, mut fed) = (rows(&inputs, widths[0]).to_owned(), Vec::new());
            for (depth, (layer, _)) in layers.iter().enumerate() {
                fed.push(if depth == 0 { values } else { values.mapv_into(|value| value.max(0.0)) });
                values = layer.apply(&fed[depth]);
            }
            let mut errors = values;
            errors
                .iter_mut()
                .zip(batch)
                .for_each(|(score, example)| *score = sigmoid(*score) - f32::from(example.is_so));
            let rate = rate(RATE, epoch * batches + number, recipe.epochs * batches);
            for (depth, ((layer, adam), fed)) in layers.iter_mut().zip(fed).enumerate().rev() {
                let gradient = gradient(&fed, &errors);
                if depth > 0 {
                    errors = through_rectifier(errors.dot(&layer.matrix()), &fed);
                }
                adam.update(layer, &gradient, rate, recipe.decay);
            }
        }
    }
    scaling.fold_into(&mut layers[0].0);
    Network(layers.into_iter().map(|(layer, _)| layer).collect())
}

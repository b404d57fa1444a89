//! Fits a network by AdamW, with dropout on its inputs. The seed is fixed.

use claude_mem_core::heads::{Layer, Network, sigmoid, softmax};
use fastrand::Rng;
use ndarray::{Array2, Axis, Zip};

const BATCH: usize = 64;
const RATE: f32 = 0.003;

pub struct Example {
    pub inputs: Vec<f32>,
    /// One or zero for each label.
    pub targets: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    OneOf,
    AnyOf,
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub labels: Labels,
    /// The width of the hidden layer, if there is one.
    pub hidden: Option<usize>,
    pub dropout: f32,
    pub decay: f32,
    pub epochs: usize,
}

pub fn matrix<'a>(rows: impl Iterator<Item = &'a [f32]>) -> Array2<f32> {
    let rows: Vec<&[f32]> = rows.collect();
    Array2::from_shape_fn((rows.len(), rows[0].len()), |(row, column)| rows[row][column])
}

/// `weights` has a column for each output.
pub fn layer(weights: &Array2<f32>, biases: Vec<f32>) -> Layer {
    Layer { weights: weights.columns().into_iter().map(|column| column.to_vec()).collect(), biases }
}

pub fn fit(examples: &[Example], recipe: Recipe) -> Network {
    let raw = matrix(examples.iter().map(|example| &*example.inputs));
    let targets = matrix(examples.iter().map(|example| &*example.targets));
    let (mean, spread) = (raw.sum_axis(Axis(0)) / raw.nrows() as f32, raw.std_axis(Axis(0), 0.0) + 1e-6);
    let inputs = (raw - &mean) / &spread;

    let mut random = Rng::with_seed(1);
    let widths: Vec<usize> =
        [Some(inputs.ncols()), recipe.hidden, Some(targets.ncols())].into_iter().flatten().collect();
    let fresh = |pair: &[usize]| {
        let weights =
            Array2::from_shape_simple_fn((pair[0], pair[1]), || (random.f32() - 0.5) / (pair[0] as f32).sqrt());
        [weights, Array2::zeros((1, pair[1]))].map(Parameters::new)
    };
    let mut layers: Vec<[Parameters; 2]> = widths.windows(2).map(fresh).collect();
    let mut order: Vec<usize> = (0..examples.len()).collect();
    let (steps, mut step) = (recipe.epochs * order.len().div_ceil(BATCH), 0);
    for _ in 0..recipe.epochs {
        random.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            let thin = |value: f32| if random.f32() < recipe.dropout { 0.0 } else { value / (1.0 - recipe.dropout) };
            let thinned = inputs.select(Axis(0), batch).mapv_into(thin);
            step += 1;
            let rate = RATE * (1.0 - step as f32 / steps as f32).min(step as f32 / 50.0);
            learn(&mut layers, thinned, &targets.select(Axis(0), batch), recipe, rate);
        }
    }

    // The scaling is folded into the first layer, so that the network takes raw inputs.
    let [weights, biases] = &mut layers[0];
    weights.values /= &spread.insert_axis(Axis(1));
    biases.values -= &mean.dot(&weights.values);
    Network(layers.iter().map(|[weights, biases]| layer(&weights.values, biases.values.row(0).to_vec())).collect())
}

pub fn softmax_rows(scores: &Array2<f32>) -> Array2<f32> {
    let rows: Vec<Vec<f32>> = scores.rows().into_iter().map(|row| softmax(row.to_vec())).collect();
    matrix(rows.iter().map(Vec::as_slice))
}

/// Each layer is its weights and its biases.
fn learn(layers: &mut [[Parameters; 2]], inputs: Array2<f32>, targets: &Array2<f32>, recipe: Recipe, rate: f32) {
    let (mut values, mut fed) = (inputs, Vec::new());
    for (depth, [weights, biases]) in layers.iter().enumerate() {
        fed.push(if depth == 0 { values } else { values.mapv_into(|value| value.max(0.0)) });
        values = fed[depth].dot(&weights.values) + &biases.values;
    }
    let chances = if recipe.labels == Labels::OneOf { softmax_rows(&values) } else { values.mapv_into(sigmoid) };
    let mut errors = (chances - targets) / BATCH as f32;
    for (depth, ([weights, biases], fed)) in layers.iter_mut().zip(fed).enumerate().rev() {
        let gradient = fed.t().dot(&errors);
        biases.update(&errors.sum_axis(Axis(0)).insert_axis(Axis(0)), rate, 0.0);
        if depth > 0 {
            errors = errors.dot(&weights.values.t()) * fed.mapv(|value| f32::from(value > 0.0));
        }
        weights.update(&gradient, rate, recipe.decay);
    }
}

struct Parameters {
    values: Array2<f32>,
    momentum: Array2<f32>,
    variance: Array2<f32>,
}

impl Parameters {
    fn new(values: Array2<f32>) -> Self {
        Self { momentum: Array2::zeros(values.dim()), variance: Array2::zeros(values.dim()), values }
    }

    fn update(&mut self, gradient: &Array2<f32>, rate: f32, decay: f32) {
        let all = Zip::from(&mut self.values).and(&mut self.momentum).and(&mut self.variance).and(gradient);
        all.for_each(|value, momentum, variance, gradient| {
            // The small terms keep a dead unit's numbers from going subnormal, which is very slow.
            *momentum = 0.9 * *momentum + 0.1 * gradient + 1e-20;
            *variance = 0.99 * *variance + 0.01 * gradient * gradient + 1e-16;
            *value -= rate * (*momentum / variance.sqrt() + decay * *value);
        });
    }
}

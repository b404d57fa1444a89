//! Gradient descent on layers: AdamW, on inputs that are standardised and thinned by dropout.

use claude_mem_core::heads::{Layer, rows};
use fastrand::Rng;
use ndarray::{Array1, Array2, Axis};

pub fn matrix<'a>(rows: impl Iterator<Item = &'a [f32]>) -> Array2<f32> {
    let all: Vec<&[f32]> = rows.collect();
    self::rows(&all.concat(), all[0].len()).to_owned()
}

/// `weights` has a row for each output.
pub fn layer(weights: &Array2<f32>, biases: Vec<f32>) -> Layer {
    Layer { weights: weights.iter().copied().collect(), biases }
}

pub fn fresh_layer(inputs: usize, outputs: usize, random: &mut Rng) -> Layer {
    let weight = |_| (2.0 * random.f32() - 1.0) / (inputs as f32).sqrt();
    Layer { weights: (0..inputs * outputs).map(weight).collect(), biases: vec![0.0; outputs] }
}

/// Of a layer's weights and biases, given what it was fed and the errors in what it gave.
pub fn gradient(fed: &Array2<f32>, errors: &Array2<f32>) -> Layer {
    layer(&errors.t().dot(fed), errors.sum_axis(Axis(0)).to_vec())
}

/// The errors that pass back through a rectifier that gave these values.
pub fn through_rectifier(mut errors: Array2<f32>, gave: &Array2<f32>) -> Array2<f32> {
    errors.zip_mut_with(gave, |error, value| *error = if *value > 0.0 { *error } else { 0.0 });
    errors
}

/// It warms up, and then falls to nothing.
pub fn rate(highest: f32, step: usize, steps: usize) -> f32 {
    highest * (1.0 - step as f32 / steps as f32).min((step + 1) as f32 / 50.0)
}

pub struct Scaling {
    mean: Array1<f32>,
    gain: Array1<f32>,
}

impl Scaling {
    pub fn of(sample: &Array2<f32>) -> Self {
        Self {
            mean: sample.sum_axis(Axis(0)) / sample.nrows() as f32,
            gain: 1.0 / (sample.std_axis(Axis(0), 0.0) + 1e-6),
        }
    }

    /// All the rows lose the same columns.
    pub fn apply(&self, inputs: &mut [f32], dropout: f32, random: &mut Rng) {
        let gain = self.gain.mapv(|gain| if random.f32() < dropout { 0.0 } else { gain / (1.0 - dropout) });
        for row in inputs.chunks_exact_mut(gain.len()) {
            let mut row = ndarray::aview_mut1(row);
            row -= &self.mean;
            row *= &gain;
        }
    }

    /// Makes a layer that was fitted on scaled inputs take raw ones.
    pub fn fold_into(&self, fitted: &mut Layer) {
        let weights = &fitted.matrix() * &self.gain;
        *fitted = layer(&weights, (ndarray::aview1(&fitted.biases).to_owned() - weights.dot(&self.mean)).to_vec());
    }
}

/// The running mean and mean square of each number's gradient, for one layer.
#[derive(Default)]
pub struct Adam([Vec<[f32; 2]>; 2]);

impl Adam {
    pub fn update(&mut self, layer: &mut Layer, gradient: &Layer, rate: f32, decay: f32) {
        let parts = [(&mut layer.weights, &gradient.weights, decay), (&mut layer.biases, &gradient.biases, 0.0)];
        for (moments, (values, gradients, decay)) in self.0.iter_mut().zip(parts) {
            moments.resize(values.len(), [0.0; 2]);
            for ((value, gradient), [momentum, variance]) in values.iter_mut().zip(gradients).zip(moments) {
                // The small terms keep a dead unit's numbers from going subnormal, which is very slow.
                *momentum = 0.9 * *momentum + 0.1 * gradient + 1e-20;
                *variance = 0.99 * *variance + 0.01 * gradient * gradient + 1e-16;
                *value -= rate * (*momentum / variance.sqrt() + decay * *value);
            }
        }
    }
}

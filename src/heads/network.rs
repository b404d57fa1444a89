//! A small feed-forward network. With one layer it is a logistic regression.

use ndarray::{Array2, ArrayView2, aview1};
use serde::{Deserialize, Serialize};

use crate::model::{Vector, normalized};

/// Rectified between its layers.
#[derive(Default, Serialize, Deserialize)]
pub struct Network(pub Vec<Layer>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Layer {
    /// A row for each output.
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Layer {
    pub fn matrix(&self) -> ArrayView2<'_, f32> {
        rows(&self.weights, self.weights.len() / self.biases.len())
    }

    /// A row of outputs for each row of inputs.
    pub fn apply(&self, inputs: &Array2<f32>) -> Array2<f32> {
        inputs.dot(&self.matrix().t()) + aview1(&self.biases)
    }

    pub fn scores(&self, inputs: &[f32]) -> Vec<f32> {
        (self.matrix().dot(&aview1(inputs)) + aview1(&self.biases)).to_vec()
    }
}

impl Network {
    pub fn scores(&self, inputs: &[f32]) -> Vec<f32> {
        self.0.iter().enumerate().fold(inputs.to_vec(), |mut values, (depth, layer)| {
            if depth > 0 {
                values.iter_mut().for_each(|value| *value = value.max(0.0));
            }
            layer.scores(&values)
        })
    }

    /// For one that answers yes or no.
    pub fn chance(&self, inputs: &[f32]) -> f32 {
        sigmoid(self.scores(inputs)[0])
    }

    /// For one that maps vectors to vectors.
    pub fn direction(&self, vector: &Vector) -> Vector {
        let mapped = self.scores(vector);
        normalized(std::array::from_fn(|index| mapped[index]))
    }
}

pub fn rows(values: &[f32], width: usize) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((values.len() / width, width), values).expect("the shape is worked out from the length")
}

pub fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

/// Turns scores into shares of one.
pub fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

pub fn likeliest(chances: &[f32]) -> usize {
    (0..chances.len()).max_by(|a, b| chances[*a].total_cmp(&chances[*b])).unwrap_or(0)
}

//! Embeddings, as floats and as the int8 rows that are stored and searched.

use std::ops::Range;

use half::f16;
use half::slice::HalfFloatSliceExt;
use serde::{Deserialize, Serialize};
use wide::{f32x8, i8x16, i16x16, i32x8};

pub const DIMENSIONS: usize = 384;

/// Of unit length, so that a dot product is a cosine.
pub type Vector = [f32; DIMENSIONS];

#[derive(Clone)]
pub struct Embedding {
    /// The model's own output, which is what is stored and searched.
    pub meaning: Vector,
    /// A row for each token, from halfway through the model. These still tell "I use Vim" from "should I use Vim", which
    /// the output blurs.
    pub states: Vec<f16>,
    /// The bytes of the text that each token stands for. They stop short of the end of a long text.
    pub tokens: Vec<Range<usize>>,
}

impl Embedding {
    /// The meaning, and then the direction of the mean state.
    pub fn summary(&self) -> Vec<f32> {
        let add = |sum: Vector, state: &Vector| std::array::from_fn(|at| sum[at] + state[at]);
        let total = self.states.to_f32_vec().as_chunks().0.iter().fold([0.0; DIMENSIONS], add);
        [self.meaning, normalized(total)].concat()
    }
}

/// Over the shorter of the two, whose length is a multiple of eight.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let pairs = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    pairs.fold(f32x8::ZERO, |sum, (a, b)| sum + f32x8::from_array(*a) * f32x8::from_array(*b)).reduce_add()
}

pub fn normalized(vector: Vector) -> Vector {
    let length = dot(&vector, &vector).sqrt().max(f32::MIN_POSITIVE);
    vector.map(|value| value / length)
}

/// The direction halfway between two.
pub fn between(a: &Vector, b: &Vector) -> Vector {
    normalized(std::array::from_fn(|at| a[at] + b[at]))
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quantized {
    scale: f32,
    values: [[i8; 16]; DIMENSIONS / 16],
}

impl Quantized {
    pub const ZERO: Self = Self { scale: 0.0, values: [[0; 16]; DIMENSIONS / 16] };

    pub fn new(vector: &Vector) -> Self {
        let scale = vector.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs())) / 127.0;
        Self { scale, values: bytemuck::cast(vector.map(|value| (value / scale).round() as i8)) }
    }

    pub fn is_zero(&self) -> bool {
        self.scale == 0.0
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        let widen = |lane: &[i8; 16]| i16x16::from_i8x16(i8x16::from_array(*lane));
        let sum = self.values.iter().zip(&other.values).fold(i32x8::ZERO, |sum, (a, b)| sum + widen(a).dot(widen(b)));
        sum.reduce_add() as f32 * self.scale * other.scale
    }

    pub fn to_vector(&self) -> Vector {
        bytemuck::cast::<_, [i8; DIMENSIONS]>(self.values).map(|value| f32::from(value) * self.scale)
    }
}

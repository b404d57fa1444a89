//! The token embedding table. It is nine tenths of the model, so it stays outside the graph, at six bits a value.

use super::{DIMENSIONS, Vector};
use crate::{Error, Result};

/// A row is its scale as a little-endian `f32`, then four values in every three bytes.
const ROW_BYTES: usize = 4 + DIMENSIONS / 4 * 3;
const LARGEST: f32 = 31.0;

pub struct Table(Vec<u8>);

impl Table {
    pub fn new(bytes: Vec<u8>, rows: usize) -> Result<Self> {
        if bytes.len() != rows * ROW_BYTES {
            return Err(Error::model(format!("its table has {} bytes, not {}", bytes.len(), rows * ROW_BYTES)));
        }
        Ok(Self(bytes))
    }

    pub fn row(&self, token: u32) -> Vector {
        let [a, b, c, d, packed @ ..] = &self.0.as_chunks::<ROW_BYTES>().0[token as usize];
        let scale = f32::from_le_bytes([*a, *b, *c, *d]);
        std::array::from_fn(|index| {
            let [low, middle, high] = packed.as_chunks::<3>().0[index / 4];
            let level = u32::from_le_bytes([low, middle, high, 0]) >> (index % 4 * 6) & 0x3f;
            (level as f32 - LARGEST) * scale
        })
    }
}

pub fn pack_row(row: &Vector, table: &mut Vec<u8>) {
    let scale = row.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs())) / LARGEST;
    table.extend(scale.to_le_bytes());
    for four in row.as_chunks::<4>().0 {
        let bits = four.iter().rev().fold(0, |bits, value| bits << 6 | (value / scale + LARGEST).round() as u32);
        table.extend(&bits.to_le_bytes()[..3]);
    }
}

//! The network's weights as floats, and a step of gradient descent on them.

use fastrand::Rng;

use crate::incoming::estimate::Network;
use crate::incoming::estimate::features::{FACTS, Facts};
use crate::incoming::estimate::network::{FACT_SCALE, HEADS, Row, UNITS};

/// The points in an output of 1, which is also the fixed-point value of 1 in a head's row.
const POINTS: f32 = 4096.0;
/// Errors are clipped to this, so that a lost game does not outweigh the others.
const MAX_ERROR: f32 = 0.25;

/// A training example: a position, and the points that the network should give for it.
#[derive(Clone, Copy)]
pub struct Example {
    pub facts: Facts,
    pub head: usize,
    pub points: f32,
}

#[derive(Clone, Copy)]
struct Weights {
    values: [f32; UNITS],
    /// The recent mean square of the error, which scales this row's steps.
    variance: f32,
}

pub struct Learner {
    /// The weights rounded to integers, updated with each step.
    pub network: Network,
    rows: Vec<Weights>,
}

fn scale_of(row: usize) -> f32 {
    if row < FACTS { FACT_SCALE as f32 } else { POINTS }
}

impl Learner {
    /// Small random weights. All heads start alike, so that what one learns suits the others.
    pub fn untrained(rng: &mut Rng) -> Self {
        let mut rows = Vec::new();
        rows.resize_with(FACTS, || Row(std::array::from_fn(|_| rng.i16(-16..=16))));
        let head = Row(std::array::from_fn(|unit| if unit % 2 == 0 { 300 } else { -300 }));
        rows.resize(FACTS + HEADS, head);
        let weights = |(index, row): (usize, &Row)| Weights {
            values: row.0.map(|weight| f32::from(weight) / scale_of(index)),
            variance: MAX_ERROR * MAX_ERROR / 4.0,
        };
        Self { rows: rows.iter().enumerate().map(weights).collect(), network: Network { rows } }
    }

    pub fn learn(&mut self, example: &Example, rate: f32) {
        let mut sums = [0.0; UNITS];
        for fact in example.facts.numbers() {
            sums.iter_mut().zip(&self.rows[fact].values).for_each(|(sum, value)| *sum += value);
        }
        let active = sums.map(|sum: f32| sum.max(0.0));
        let head = self.rows[FACTS + example.head].values;
        let output: f32 = active.iter().zip(&head).map(|(sum, weight)| sum * weight).sum();
        let error = (example.points / POINTS - output).clamp(-MAX_ERROR, MAX_ERROR);

        let slopes = std::array::from_fn(|unit| if active[unit] > 0.0 { head[unit] } else { 0.0 });
        for fact in example.facts.numbers() {
            self.step(fact, &slopes, error, 10.0 * rate);
        }
        self.step(FACTS + example.head, &active, error, rate);
    }

    fn step(&mut self, row: usize, slopes: &[f32; UNITS], error: f32, rate: f32) {
        let Weights { values, variance } = &mut self.rows[row];
        *variance += (error * error - *variance) / 256.0;
        let (stride, scale) = (rate * error / (variance.sqrt() + 1e-3), scale_of(row));
        for ((value, slope), rounded) in
            values.iter_mut().zip(slopes).zip(&mut self.network.rows[row].0)
        {
            *value += stride * slope;
            // Adding 1.5 * 2^23 leaves the nearest integer in the low bits, far faster than a cast.
            *rounded = (*value * scale + 12_582_912.0).to_bits() as i16;
        }
    }

    /// The weights as `weights.bin` holds them.
    pub fn bytes(&self) -> Vec<u8> {
        self.network.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect()
    }
}

//! A small network that turns facts into an estimate, in integers so that all machines agree.
//!
//! Each fact adds its row to the sums. The estimate weighs the positive sums by the row of the
//! position's head. `weights.bin` is the facts' rows and then the heads', low bytes first.

use std::sync::LazyLock;

use super::features::{FACTS, Facts};
use super::ledger::CLASSES;

/// The numbers in a row.
pub const UNITS: usize = 64;
/// One for each objective and class.
pub const HEADS: usize = 2 * CLASSES;
/// A fact's weight of 1.
pub const FACT_SCALE: i32 = 512;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i16; UNITS]);

impl Row {
    pub const ZERO: Self = Self([0; UNITS]);
}

pub struct Network {
    /// [`FACTS`] rows, then [`HEADS`].
    pub rows: Vec<Row>,
}

impl Network {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Network> =
            LazyLock::new(|| Network::read(include_bytes!("weights.bin")));
        &SHIPPED
    }

    pub fn read(bytes: &[u8]) -> Self {
        assert_eq!(bytes.len(), 2 * UNITS * (FACTS + HEADS), "the weights fit the facts");
        let numbers = bytes.as_chunks().0.as_chunks().0;
        Self { rows: numbers.iter().map(|row| Row(row.map(i16::from_le_bytes))).collect() }
    }

    /// `sums` with the rows of `facts` added.
    pub fn add(&self, mut sums: Row, facts: &Facts) -> Row {
        for fact in facts.numbers() {
            for (sum, weight) in sums.0.iter_mut().zip(&self.rows[fact].0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        sums
    }

    /// In points.
    pub fn output(&self, sums: &Row, head: usize) -> i32 {
        let terms = sums.0.iter().zip(&self.rows[FACTS + head].0);
        let terms = terms.map(|(&sum, &weight)| i32::from(sum.max(0)) * i32::from(weight));
        terms.fold(0, i32::wrapping_add) / FACT_SCALE
    }
}

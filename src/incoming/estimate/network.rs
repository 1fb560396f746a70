//! A small neural network that maps facts to an estimate, in integers so that all machines agree.
//!
//! A *fact* is a binary input, and each true one adds its row of weights to the hidden sums. The
//! output is the dot product of the positive sums with the row of the position's *head*.
//! `weights.bin` holds a hash of the facts, the facts' rows and the heads' rows, little-endian.

use std::ops::Range;
use std::sync::LazyLock;

use super::counts::CLASSES;
use super::features::{FACTS, FAMILIES, Facts};

/// The number of hidden units, and so of weights in a row.
pub const UNITS: usize = 64;
/// The number of output heads: one for each objective and class.
pub const HEADS: usize = 2 * CLASSES;
/// The fixed-point value of 1 in a fact's row.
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

/// The hash in `weights.bin`, which a test compares with the current facts, and the weights.
pub const SHIPPED: (&[u8; 4], &[u8]) = include_bytes!("weights.bin").split_first_chunk().unwrap();

impl Network {
    pub fn shipped() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::read(SHIPPED.1));
        &NETWORK
    }

    /// # Panics
    ///
    /// If the weights are too many, too few, or so large that some position could overflow a sum.
    pub fn read(bytes: &[u8]) -> Self {
        assert_eq!(bytes.len(), 2 * UNITS * (FACTS + HEADS), "the weights do not fit the facts");
        let numbers = bytes.as_chunks().0.as_chunks().0;
        let rows = numbers.iter().map(|row| Row(row.map(i16::from_le_bytes))).collect();
        let network = Self { rows };
        assert!(network.cannot_overflow(), "the weights could overflow a sum");
        network
    }

    /// Whether the sums and the output fit even if every fact has its family's largest weights.
    fn cannot_overflow(&self) -> bool {
        let size = |row: &Row, unit: usize| i32::from(row.0[unit]).abs();
        let largest_sums: [i32; UNITS] = std::array::from_fn(|unit| {
            let largest =
                |numbers: Range<usize>| self.rows[numbers].iter().map(|row| size(row, unit)).max();
            FAMILIES.map(|(numbers, most)| most * largest(numbers).unwrap_or(0)).iter().sum()
        });
        let largest_output = |head: &Row| -> i64 {
            (0..UNITS).map(|unit| i64::from(largest_sums[unit]) * i64::from(size(head, unit))).sum()
        };
        largest_sums.iter().all(|&sum| sum <= i16::MAX.into())
            && self.rows[FACTS..].iter().all(|head| largest_output(head) <= i32::MAX.into())
    }

    /// `sums` with the rows of `facts` added. [`Self::read`] has checked that no sum overflows.
    pub fn add(&self, mut sums: Row, facts: &Facts) -> Row {
        for fact in facts.numbers() {
            for (sum, weight) in sums.0.iter_mut().zip(&self.rows[fact].0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        sums
    }

    /// The output of `head` for `sums`, in points.
    pub fn output(&self, sums: &Row, head: usize) -> i32 {
        let terms = sums.0.iter().zip(&self.rows[FACTS + head].0);
        let terms = terms.map(|(&sum, &weight)| i32::from(sum.max(0)) * i32::from(weight));
        terms.fold(0, i32::wrapping_add) / FACT_SCALE
    }
}

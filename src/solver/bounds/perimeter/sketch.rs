//! A table from classes to small numbers that has no keys, and errs only upward.
//!
//! A class raises three bytes of one cache line to its number, and is read as the least of the
//! three. Other classes can only raise them further, so nothing is ever lost, however full it is.

use super::coded::Class;
use crate::solver::kernel::Kernel;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([u8; 64]);

/// Where a class is kept: its block in the high half, and its three bytes in the low bits.
#[derive(Clone, Copy, Default)]
pub struct Place(u64);

impl Place {
    #[inline(always)]
    fn block(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    fn byte(self, which: u32) -> usize {
        (self.0 >> (14 + 6 * which) & 63) as usize
    }
}

pub struct Sketch(Vec<Block>);

impl Sketch {
    pub fn new(bytes: usize) -> Self {
        Self(vec![Block([0; 64]); bytes.div_ceil(64).max(1)])
    }

    /// The place of `class`, which starts to load.
    #[inline(always)]
    pub fn locate(&self, kernel: impl Kernel, Class(hash): Class) -> Place {
        let mixed = (hash ^ hash >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let place = Place(((mixed >> 32) * self.0.len() as u64) & !0xFFFF_FFFF | mixed << 32 >> 32);
        kernel.prefetch(&self.0[place.block()]);
        place
    }

    #[inline(always)]
    pub fn raise(&mut self, place: Place, number: u8) {
        let Block(bytes) = &mut self.0[place.block()];
        for which in 0..3 {
            bytes[place.byte(which)] = bytes[place.byte(which)].max(number);
        }
    }

    /// At least the highest number that was given to the class at `place`.
    #[inline(always)]
    pub fn read(&self, place: Place) -> u8 {
        let Block(bytes) = &self.0[place.block()];
        bytes[place.byte(0)].min(bytes[place.byte(1)]).min(bytes[place.byte(2)])
    }
}

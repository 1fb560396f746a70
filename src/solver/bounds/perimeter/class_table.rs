//! A lossy map from classes to small numbers, like a Bloom filter: keyless, and never too low.
//!
//! A write raises three bytes of one cache line to at least its number, and a read takes the lowest
//! of the three. Collisions can only raise a byte, so a full table never reads too low.

use super::coded::Class;
use crate::solver::kernel::Kernel;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([u8; 64]);

/// Where a class is stored: its block in the high 32 bits, and three byte offsets in the low.
#[derive(Clone, Copy, Default)]
pub struct Slot(u64);

impl Slot {
    #[inline(always)]
    fn block(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    fn byte(self, which: u32) -> usize {
        (self.0 >> (14 + 6 * which) & 63) as usize
    }
}

pub struct ClassTable(Vec<Block>);

impl ClassTable {
    pub fn new(bytes: usize) -> Self {
        Self(vec![Block([0; 64]); bytes.div_ceil(64).max(1)])
    }

    /// Finds the slot of `class`, and prefetches it.
    #[inline(always)]
    pub fn locate(&self, kernel: impl Kernel, Class(hash): Class) -> Slot {
        let mixed = (hash ^ hash >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let slot = Slot(((mixed >> 32) * self.0.len() as u64) & !0xFFFF_FFFF | mixed << 32 >> 32);
        kernel.prefetch(&self.0[slot.block()]);
        slot
    }

    #[inline(always)]
    pub fn raise(&mut self, slot: Slot, number: u8) {
        let Block(bytes) = &mut self.0[slot.block()];
        for which in 0..3 {
            bytes[slot.byte(which)] = bytes[slot.byte(which)].max(number);
        }
    }

    /// At least the highest number that was written for the class at `slot`.
    #[inline(always)]
    pub fn read(&self, slot: Slot) -> u8 {
        let Block(bytes) = &self.0[slot.block()];
        bytes[slot.byte(0)].min(bytes[slot.byte(1)]).min(bytes[slot.byte(2)])
    }
}

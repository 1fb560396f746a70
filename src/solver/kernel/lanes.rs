//! Vectors of sixteen 16-bit lanes.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    fn shifted_up<const BITS: i32>(self) -> Self;

    fn shifted_down<const BITS: i32>(self) -> Self;

    fn times(self, other: Self) -> Self;

    /// A bit for each lane that is 0.
    fn zeros(self) -> u16;
}

/// Safe code for any processor.
#[derive(Clone, Copy)]
pub struct PortableLanes(pub [u16; 16]);

impl PortableLanes {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident),+) => {$(
        impl $trait for PortableLanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u16::$method)
            }
        }
    )+};
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Lanes for PortableLanes {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |kept, dropped| kept & !dropped)
    }

    #[inline(always)]
    fn shifted_up<const BITS: i32>(self) -> Self {
        Self(self.0.map(|lane| lane << BITS))
    }

    #[inline(always)]
    fn shifted_down<const BITS: i32>(self) -> Self {
        Self(self.0.map(|lane| lane >> BITS))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_mul)
    }

    #[inline(always)]
    fn zeros(self) -> u16 {
        (0..16).fold(0, |bits, lane| bits | u16::from(self.0[lane] == 0) << lane)
    }
}

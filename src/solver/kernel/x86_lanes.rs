//! [`Lanes`] in AVX2. The portable lanes, auto-vectorised, take twice as many instructions.

#![allow(unsafe_code, reason = "a measured hot path, tested against `PortableLanes`")]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::Lanes;

/// Constructing a value needs AVX2, so any value proves that the processor has the instructions.
#[derive(Clone, Copy)]
pub struct Avx2Lanes(__m256i);

macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: every use of this macro has an `Avx2Lanes` in scope.
        unsafe { $instructions }
    };
}

impl Avx2Lanes {
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn interleave(even: u64, odd: u64) -> Self {
        let (even, odd) = (_mm_cvtsi64_si128(even as i64), _mm_cvtsi64_si128(odd as i64));
        Self(_mm256_cvtepu8_epi16(_mm_unpacklo_epi8(even, odd)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn repeat(pair: u32) -> Self {
        Self(_mm256_set1_epi32(pair as i32))
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident = $instruction:ident),+) => {$(
        impl $trait for Avx2Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($instruction(self.0, other.0)))
            }
        }
    )+};
}
operators!(
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256
);

impl Lanes for Avx2Lanes {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn shifted_up<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_slli_epi16::<BITS>(self.0)))
    }

    #[inline(always)]
    fn shifted_down<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_srli_epi16::<BITS>(self.0)))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(avx2!(_mm256_mullo_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn zeros(self) -> u16 {
        let is_zero = avx2!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()));
        let low = avx2!(_mm256_castsi256_si128(is_zero));
        let high = avx2!(_mm256_extracti128_si256::<1>(is_zero));
        avx2!(_mm_movemask_epi8(_mm_packs_epi16(low, high))) as u16
    }
}

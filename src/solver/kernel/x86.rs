//! The kernel in AVX2 and in AVX-512.
//!
//! Counting each kind in each line is most of a search's time, and these instructions do it for the
//! whole board at once. Calling them is `unsafe` only because a processor may lack them: each type
//! here can be made only by `detect`, which checks.

#![allow(unsafe_code, reason = "a measured hot path, tested against `Portable`")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::x86_lanes::Avx2Lanes;
use super::{Kernel, Peaks, Weights};
use crate::solver::grid::Planes;

/// Defines a kernel's method as the function of that name.
macro_rules! forward {
    ($module:ident::$method:ident($($argument:ident: $type:ty),+) -> $result:ty) => {
        #[inline(always)]
        fn $method(self, $($argument: $type),+) -> $result {
            // SAFETY: `self` proves that the processor has the features.
            unsafe { $module::$method($($argument),+) }
        }
    };
}

/// Defines a kernel whose value proves that the processor has `features`.
macro_rules! kernel {
    ($name:ident, $module:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl Kernel for $name {
            type Vector = $module::Vector;
            type Lanes = Avx2Lanes;

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` proves that the processor has the features.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn load(self, words: &[u64; 8]) -> Self::Vector {
                // SAFETY: any 64 bytes are a valid vector.
                unsafe { transmute::<[u64; 8], Self::Vector>(*words) }
            }

            #[inline(always)]
            fn store(self, vector: Self::Vector) -> [u64; 8] {
                // SAFETY: any 64 bytes are eight valid words.
                unsafe { transmute::<Self::Vector, [u64; 8]>(vector) }
            }

            #[inline(always)]
            fn peaks(self, planes: &Planes) -> Peaks {
                // SAFETY: `self` proves that the processor has the features.
                Peaks(unsafe { $module::peaks(self.load(&planes.0)) })
            }

            #[inline(always)]
            fn weigh(self, planes: &Planes, weights: Weights) -> u32 {
                // SAFETY: `self` proves that the processor has the features.
                unsafe { $module::weigh(self.load(&planes.0), i64::from_le_bytes(weights)) }
            }

            #[inline(always)]
            fn prefetch<T>(self, item: &T) {
                // SAFETY: `self` proves that the processor has the features.
                unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
            }

            forward!(Avx2Lanes::interleave(even: u64, odd: u64) -> Avx2Lanes);
            forward!(Avx2Lanes::repeat(pair: u32) -> Avx2Lanes);
            forward!($module::splat(word: u64) -> Self::Vector);
            forward!($module::and(left: Self::Vector, right: Self::Vector) -> Self::Vector);
            forward!($module::or(left: Self::Vector, right: Self::Vector) -> Self::Vector);
            forward!($module::overlaps(left: Self::Vector, right: Self::Vector) -> u8);
        }
    };
}

kernel!(Avx2, avx2, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
kernel!(
    Avx512, avx512, "avx2", "avx512f", "avx512bw", "avx512dq", "avx512vl", "bmi1", "bmi2", "lzcnt",
    "popcnt"
);

mod avx2 {
    use super::*;

    pub type Vector = [__m256i; 2];

    #[inline]
    #[target_feature(enable = "avx2")]
    fn line_counts(planes: __m256i) -> __m256i {
        let of_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        let (of_nibble, nibble) = (_mm256_broadcastsi128_si256(of_nibble), _mm256_set1_epi8(15));
        let low = _mm256_and_si256(planes, nibble);
        let high = _mm256_and_si256(_mm256_srli_epi16::<4>(planes), nibble);
        _mm256_add_epi8(_mm256_shuffle_epi8(of_nibble, low), _mm256_shuffle_epi8(of_nibble, high))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn peaks([first, last]: Vector) -> u64 {
        let (first, last) = (line_counts(first), line_counts(last));
        // Folds each plane in half, and interleaves the last four planes with the first four.
        let first = _mm256_max_epu8(first, _mm256_srli_epi64::<32>(first));
        let last = _mm256_max_epu8(last, _mm256_slli_epi64::<32>(last));
        let both = _mm256_blend_epi32::<0xAA>(first, last);
        let both = _mm256_max_epu8(both, _mm256_srli_epi32::<16>(both));
        let both = _mm256_max_epu8(both, _mm256_srli_epi32::<8>(both));
        let (low, high) = (_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
        let mixed = _mm_blend_epi16::<0xAA>(low, _mm_slli_epi32::<16>(high));
        let in_order = _mm_setr_epi8(0, 8, 2, 10, 4, 12, 6, 14, 0, 0, 0, 0, 0, 0, 0, 0);
        _mm_cvtsi128_si64(_mm_shuffle_epi8(mixed, in_order)) as u64
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn weigh([first, last]: Vector, weights: i64) -> u32 {
        let weights = _mm256_set1_epi64x(weights);
        let sums = |planes| {
            _mm256_sad_epu8(
                _mm256_shuffle_epi8(weights, line_counts(planes)),
                _mm256_setzero_si256(),
            )
        };
        let sums = _mm256_add_epi64(sums(first), sums(last));
        let sums = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        _mm_cvtsi128_si32(_mm_add_epi64(sums, _mm_unpackhi_epi64(sums, sums))) as u32
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn splat(word: u64) -> Vector {
        [_mm256_set1_epi64x(word as i64); 2]
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn and(left: Vector, right: Vector) -> Vector {
        [_mm256_and_si256(left[0], right[0]), _mm256_and_si256(left[1], right[1])]
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn or(left: Vector, right: Vector) -> Vector {
        [_mm256_or_si256(left[0], right[0]), _mm256_or_si256(left[1], right[1])]
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn overlaps(left: Vector, right: Vector) -> u8 {
        let apart = |half: usize| {
            let common = _mm256_and_si256(left[half], right[half]);
            let is_zero = _mm256_cmpeq_epi64(common, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(is_zero))
        };
        !(apart(0) | apart(1) << 4) as u8
    }
}

mod avx512 {
    use super::*;

    pub use std::arch::x86_64::{
        _mm512_and_si512 as and, _mm512_or_si512 as or, _mm512_test_epi64_mask as overlaps,
    };

    pub type Vector = __m512i;

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    fn line_counts(planes: Vector) -> Vector {
        let of_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        let (of_nibble, nibble) = (_mm512_broadcast_i32x4(of_nibble), _mm512_set1_epi8(15));
        let low = _mm512_and_si512(planes, nibble);
        let high = _mm512_and_si512(_mm512_srli_epi16::<4>(planes), nibble);
        _mm512_add_epi8(_mm512_shuffle_epi8(of_nibble, low), _mm512_shuffle_epi8(of_nibble, high))
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn peaks(planes: Vector) -> u64 {
        let counts = line_counts(planes);
        let counts = _mm512_max_epu8(counts, _mm512_srli_epi64::<32>(counts));
        let counts = _mm512_max_epu8(counts, _mm512_srli_epi64::<16>(counts));
        let counts = _mm512_max_epu8(counts, _mm512_srli_epi64::<8>(counts));
        _mm_cvtsi128_si64(_mm512_cvtepi64_epi8(counts)) as u64
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn weigh(planes: Vector, weights: i64) -> u32 {
        let scores = _mm512_shuffle_epi8(_mm512_set1_epi64(weights), line_counts(planes));
        _mm512_reduce_add_epi64(_mm512_sad_epu8(scores, _mm512_setzero_si512())) as u32
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    pub fn splat(word: u64) -> Vector {
        _mm512_set1_epi64(word as i64)
    }
}

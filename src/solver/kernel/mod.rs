//! The searches' innermost arithmetic, once in portable code and once for each set of vector
//! instructions. All give the same numbers, so a search gives the same plan on every machine.

mod lanes;
#[cfg(target_arch = "x86_64")]
pub mod x86;
#[cfg(target_arch = "x86_64")]
mod x86_lanes;

pub use lanes::Lanes;
use lanes::PortableLanes;

use super::grid::{LOW_BITS, Planes};

/// For each kind, a byte: the most cookies that match it in any one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peaks(pub u64);

impl Peaks {
    #[inline(always)]
    pub fn of(self, kind: usize) -> usize {
        (self.0 >> (8 * kind) & 7) as usize
    }

    /// Whether some line holds at least `count` cookies that match.
    #[inline(always)]
    pub fn reach(self, count: usize) -> bool {
        (self.0 + LOW_BITS * (8 - count as u64)) & (LOW_BITS * 8) != 0
    }
}

/// A line's score for holding 0 to 7 cookies of one kind.
pub type Weights = [u8; 8];

pub trait Kernel: Copy + Send + Sync {
    /// Eight words.
    type Vector: Copy;
    type Lanes: Lanes;

    /// Runs `work`, compiled for this kernel's instructions. `work` must be `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn peaks(self, planes: &Planes) -> Peaks;

    /// The sum of `weights` over each kind in each line.
    fn weigh(self, planes: &Planes, weights: Weights) -> u32;

    fn load(self, words: &[u64; 8]) -> Self::Vector;

    fn store(self, vector: Self::Vector) -> [u64; 8];

    fn splat(self, word: u64) -> Self::Vector;

    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;

    fn or(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;

    /// A bit for each word in which `left` and `right` have a bit in common.
    fn overlaps(self, left: Self::Vector, right: Self::Vector) -> u8;

    /// A hint that `item` will soon be read.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}

    /// The bytes of `even` and `odd`, alternately, one to a lane.
    fn interleave(self, even: u64, odd: u64) -> Self::Lanes;

    /// The two halves of `pair`, repeated across the lanes.
    fn repeat(self, pair: u32) -> Self::Lanes;
}

/// Evaluates `$work` with the kernel for `$instructions`, or with [`Portable`] if the processor
/// lacks them. `$work` is compiled once for each kernel, so it should hold only a hot loop.
macro_rules! with_kernel {
    ($instructions:expr, |$kernel:ident| $work:expr) => {{
        use $crate::solver::kernel::Portable;
        #[cfg(target_arch = "x86_64")]
        use $crate::solver::{Instructions, kernel::x86};
        match $instructions {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 if let Some($kernel) = x86::Avx2::detect() => $work,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 if let Some($kernel) = x86::Avx512::detect() => $work,
            _ => {
                let $kernel = Portable;
                $work
            }
        }
    }};
}
pub(super) use with_kernel;

/// Safe code for any processor.
#[derive(Clone, Copy)]
pub struct Portable;

fn line_counts(plane: u64) -> [u8; 8] {
    plane.to_le_bytes().map(|line| line.count_ones() as u8)
}

impl Kernel for Portable {
    type Vector = [u64; 8];
    type Lanes = PortableLanes;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn peaks(self, planes: &Planes) -> Peaks {
        Peaks(u64::from_le_bytes(
            planes.0.map(|plane| line_counts(plane).into_iter().fold(0, u8::max)),
        ))
    }

    #[inline(always)]
    fn weigh(self, planes: &Planes, weights: Weights) -> u32 {
        let counts = planes.0.into_iter().flat_map(line_counts);
        counts.map(|count| u32::from(weights[usize::from(count & 7)])).sum()
    }

    #[inline(always)]
    fn load(self, words: &[u64; 8]) -> [u64; 8] {
        *words
    }

    #[inline(always)]
    fn store(self, vector: [u64; 8]) -> [u64; 8] {
        vector
    }

    #[inline(always)]
    fn splat(self, word: u64) -> [u64; 8] {
        [word; 8]
    }

    #[inline(always)]
    fn and(self, left: [u64; 8], right: [u64; 8]) -> [u64; 8] {
        std::array::from_fn(|index| left[index] & right[index])
    }

    #[inline(always)]
    fn or(self, left: [u64; 8], right: [u64; 8]) -> [u64; 8] {
        std::array::from_fn(|index| left[index] | right[index])
    }

    #[inline(always)]
    fn overlaps(self, left: [u64; 8], right: [u64; 8]) -> u8 {
        (0..8).fold(0, |bits, index| bits | u8::from(left[index] & right[index] != 0) << index)
    }

    #[inline(always)]
    fn interleave(self, even: u64, odd: u64) -> PortableLanes {
        let bytes = [even.to_le_bytes(), odd.to_le_bytes()];
        PortableLanes(std::array::from_fn(|lane| bytes[lane % 2][lane / 2].into()))
    }

    #[inline(always)]
    fn repeat(self, pair: u32) -> PortableLanes {
        PortableLanes(std::array::from_fn(|lane| (pair >> (16 * (lane % 2))) as u16))
    }
}

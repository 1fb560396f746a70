//! How each effort spends its positions.

use super::{Effort, Request};

/// A beam search, and then exact search. Rounds grow, so that easy boards end early and hard ones
/// start each round with a plan to beat.
#[derive(Clone, Copy)]
pub struct Round {
    /// The boards of each size that the beam keeps.
    pub beam_width: usize,
    /// The cap on the beam's positions.
    pub beam_positions: u64,
    /// The cap on the exact search's positions; `None` goes on to a proof.
    pub exact_positions: Option<u64>,
}

const fn round(beam_width: usize, beam_positions: u64, exact_positions: u64) -> Round {
    Round { beam_width, beam_positions, exact_positions: Some(exact_positions) }
}

const ROUNDS: [Round; 5] = [
    round(8, 100_000, 4_000),
    round(64, 200_000, 20_000),
    round(2_000, 4_000_000, 400_000),
    round(8_000, 12_000_000, 4_000_000),
    round(30_000, 40_000_000, 10_000_000),
];

pub fn rounds(request: &Request) -> Vec<Round> {
    let mut rounds = ROUNDS[..[2, 3, 5, 5][request.effort as usize]].to_vec();
    if request.effort == Effort::Unlimited {
        rounds.push(Round { exact_positions: None, ..round(100_000, u64::MAX, 0) });
    } else if request.extra_positions > 0 {
        let width = (request.extra_positions / 1_500).clamp(1, 500_000) as usize;
        rounds.push(round(width, u64::MAX, request.extra_positions));
    }
    rounds
}

/// The most that one thread's transposition table may hold.
pub fn table_bytes(request: &Request) -> usize {
    match request.effort {
        Effort::Unlimited => (512 << 20) / request.threads.max(2),
        _ if request.extra_positions > 0 => 256 << 20,
        Effort::Deep => 32 << 20,
        Effort::Quick | Effort::Normal => 4 << 20,
    }
}

/// The most positions that one round spends on the fewest frames among the shortest plans.
pub const MOST_FOR_TIES: u64 = 20_000_000;

//! How each effort spends its positions.

use super::{Effort, Request};

/// A beam search, and then exact search. Rounds grow, so that easy boards end early and hard ones
/// start each round with a plan to beat.
#[derive(Clone, Copy)]
pub struct Round {
    /// The boards of each size that the beam keeps.
    pub beam_width: usize,
    /// The positions that the beam narrows to stay near.
    pub beam_positions: u64,
    /// Whether the beam heeds tidiness little, which finds other plans than a wider beam would.
    pub is_untidy: bool,
    /// The cap on the exact search's positions; `None` goes on to a proof.
    pub exact_positions: Option<u64>,
}

const fn round(beam_width: usize, beam_positions: u64, exact_positions: u64) -> Round {
    Round { beam_width, beam_positions, is_untidy: false, exact_positions: Some(exact_positions) }
}

const fn untidy(round: Round) -> Round {
    Round { is_untidy: true, ..round }
}

/// Two for `quick`, one more for `normal`, and all five for `deep`.
const BY_SHIFTS: [Round; 5] = [
    round(4, 100_000, 500),
    round(32, 80_000, 3_000),
    round(5_000, 8_000_000, 60_000),
    round(10_000, 15_000_000, 300_000),
    round(25_000, 25_000_000, 3_000_000),
];

/// Frames bound a beam less, so the same width takes more positions.
const BY_FRAMES: [Round; 5] = [
    round(4, 100_000, 500),
    round(14, 80_000, 4_000),
    round(550, 3_000_000, 100_000),
    untidy(round(3_000, 12_000_000, 1_000_000)),
    round(6_000, 20_000_000, 3_000_000),
];

pub fn rounds(request: &Request) -> Vec<Round> {
    let (capped, widest) = request.objective.rank((BY_SHIFTS, 80_000), (BY_FRAMES, 20_000)).0;
    let mut rounds = capped[..[2, 3, 5, 5][request.effort as usize]].to_vec();
    if request.effort == Effort::Unlimited {
        rounds.push(Round { exact_positions: None, ..round(widest, u64::MAX, 0) });
    } else if request.extra_positions > 0 {
        // The exact search comes last, when the plan that it must meet is best.
        let positions = request.extra_positions;
        let width = |share: u64| (positions / share).clamp(1, 500_000) as usize;
        rounds.push(round(width(30_000), u64::MAX, 0));
        rounds.push(untidy(round(width(7_000), u64::MAX, 0)));
        rounds.push(round(width(3_500), u64::MAX, positions / 5));
    }
    rounds
}

/// The search for the fastest of the shortest plans. Proving that would take far longer than
/// proving that they are shortest, so even an unlimited effort caps it.
pub fn tie_break(request: &Request) -> Round {
    match request.effort {
        Effort::Quick => round(8, 20_000, 4_000),
        Effort::Normal => round(200, 400_000, 100_000),
        Effort::Deep | Effort::Unlimited => round(3_000, 3_000_000, 2_000_000),
    }
}

/// The cap on the search for any plan at all, beside an exact search with `cap`. Its positions are
/// cheap, but stay in memory.
pub fn exhaustive_positions(cap: Option<u64>) -> u64 {
    cap.map_or(u64::MAX, |cap| (4 * cap).min(250_000))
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

//! How each effort spends its positions.

use super::request::{Effort, Request};
use crate::game::{Board, Cookie};

/// A beam search, and then an exact search. Each phase is larger than the last, so that easy boards
/// end early and hard ones start each phase with a plan to beat.
#[derive(Clone, Copy)]
pub struct SearchPhase {
    /// The beam's width for each size of board.
    pub beam_width: usize,
    /// The beam's budget of positions. It narrows to stay near it.
    pub beam_positions: u64,
    /// Whether the heuristic's line bonus is small, which finds plans that a wider beam would miss.
    pub low_bonus: bool,
    /// Whether the phase runs only while there is no plan of a reasonable length.
    pub is_last_resort: bool,
    /// The cap on the exact search's positions; `None` goes on to a proof.
    pub exact_positions: Option<u64>,
}

impl SearchPhase {
    /// The phase with its width and budgets divided by `parts`.
    pub fn shared(self, parts: u64) -> Self {
        Self {
            beam_width: self.beam_width.div_ceil(parts as usize),
            beam_positions: self.beam_positions / parts,
            exact_positions: self.exact_positions.map(|positions| positions / parts),
            ..self
        }
    }
}

const fn phase(beam_width: usize, beam_positions: u64, exact_positions: u64) -> SearchPhase {
    SearchPhase {
        beam_width,
        beam_positions,
        low_bonus: false,
        is_last_resort: false,
        exact_positions: Some(exact_positions),
    }
}

const fn low_bonus(phase: SearchPhase) -> SearchPhase {
    SearchPhase { low_bonus: true, ..phase }
}

const fn last_resort(phase: SearchPhase) -> SearchPhase {
    SearchPhase { is_last_resort: true, ..phase }
}

/// For boards where a Yoshi cookie must be saved for a lone cookie: a narrow beam spends it on
/// other lines. Few boards need these phases, and `quick` may then take longer than a frame.
const LAST_RESORTS: [SearchPhase; 3] = [
    last_resort(phase(60, 400_000, 4_000)),
    last_resort(low_bonus(phase(300, 1_500_000, 15_000))),
    last_resort(phase(800, 3_000_000, 30_000)),
];

/// `quick` runs the first two phases, `normal` three, and `deep` all five.
const BY_SHIFTS: [SearchPhase; 5] = [
    phase(4, 100_000, 500),
    phase(32, 80_000, 3_000),
    phase(5_000, 8_000_000, 60_000),
    phase(10_000, 15_000_000, 300_000),
    phase(25_000, 25_000_000, 3_000_000),
];

/// A beam prunes less when it minimises frames, so the same width needs more positions.
const BY_FRAMES: [SearchPhase; 5] = [
    phase(4, 100_000, 500),
    phase(14, 80_000, 4_000),
    phase(550, 3_000_000, 100_000),
    low_bonus(phase(3_000, 12_000_000, 1_000_000)),
    phase(6_000, 20_000_000, 3_000_000),
];

/// Passes are far more common on a large board with Yoshi cookies, so each position takes longer.
fn is_slow_to_search(board: &Board) -> bool {
    board.cookies().count() > 36 && board.cookies().any(|cookie| cookie == Cookie::Yoshi)
}

pub fn phases(request: &Request) -> Vec<SearchPhase> {
    let (mut capped, widest) = request.objective.rank((BY_SHIFTS, 80_000), (BY_FRAMES, 20_000)).0;
    if is_slow_to_search(&request.board) {
        capped[2].beam_positions = capped[2].beam_positions.min(4_000_000);
    }
    let mut phases = capped[..[2, 3, 5, 5][request.effort as usize]].to_vec();
    if request.effort <= Effort::Normal {
        phases.extend(LAST_RESORTS);
    }
    if request.effort == Effort::Unlimited {
        phases.push(SearchPhase { exact_positions: None, ..phase(widest, u64::MAX, 0) });
    } else if request.extra_positions > 0 {
        // The exact search comes last, when it has the best plan to prove.
        let positions = request.extra_positions;
        let width = |share: u64| (positions / share).clamp(1, 500_000) as usize;
        phases.push(phase(width(30_000), u64::MAX, 0));
        phases.push(low_bonus(phase(width(7_000), u64::MAX, 0)));
        phases.push(phase(width(3_500), u64::MAX, positions / 5));
    }
    phases
}

/// The phases and the tie-break for the board after each first move. There are up to 28 such
/// boards, and each starts with a good plan, so all but the first phases are scaled down.
pub fn after_move(request: &Request) -> (Vec<SearchPhase>, SearchPhase) {
    let (kept_whole, parts) = match request.effort {
        Effort::Quick => (1, 4),
        Effort::Normal => (2, request.objective.rank(8, 4).0),
        Effort::Deep => (2, 12),
        Effort::Unlimited => return (phases(request), tie_break(request)),
    };
    let mut phases = phases(request);
    phases[kept_whole..].iter_mut().for_each(|phase| *phase = phase.shared(parts));
    (phases, tie_break(request).shared(parts))
}

/// The search for the fastest of the shortest plans. Proving that would take far longer than
/// proving that they are shortest, so even an unlimited effort caps it.
pub fn tie_break(request: &Request) -> SearchPhase {
    match request.effort {
        Effort::Quick => phase(8, 20_000, 4_000),
        Effort::Normal => phase(200, 400_000, 100_000),
        Effort::Deep | Effort::Unlimited => phase(3_000, 3_000_000, 2_000_000),
    }
}

/// The beam that collects the boards on plans near the best.
pub fn collecting(request: &Request) -> SearchPhase {
    match request.effort {
        _ if request.extra_positions > 0 => {
            let positions = request.extra_positions;
            phase((positions / 5_000).clamp(1, 100_000) as usize, positions, 0)
        }
        Effort::Quick => phase(16, 60_000, 0),
        Effort::Normal => phase(400, 1_500_000, 0),
        Effort::Deep | Effort::Unlimited => phase(1_500, 6_000_000, 0),
    }
}

/// The exhaustive search's cap, given the exact search's. Its positions are cheap but use memory.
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

//! The exact search by frames: what its techniques gain.

use yoshis_cookie::book::Book;
use yoshis_cookie::game::{Board, Cursor};
use yoshis_cookie::solver::{Control, Objective, Techniques, is_lower_bound};

use crate::{boards, cpu_timed, duration};

/// The boards of each size and number of kinds that are compared.
const SAMPLE: usize = 3;
/// Bounds are raised until the search with no perimeter takes this many positions.
const HARD: u64 = 5_000_000;

/// The dealt boards of a size and a number of kinds, with the frames of their best plans.
fn dealt(size: (usize, usize), kinds: usize) -> impl Iterator<Item = (Board, u32)> {
    boards::dealt().filter_map(move |(board, _)| {
        let best = Book::shipped().solution(&board, Cursor::start(&board), Objective::Frames)?;
        let fits = (board.width(), board.height()) == size && boards::kinds(&board) == kinds;
        fits.then_some((board, best.frames?))
    })
}

/// The positions and seconds that it takes to prove `bound`.
fn prove(board: Board, bound: u32, techniques: Techniques) -> (u64, f64) {
    let (mut request, control) = (boards::request(board, Objective::Frames), Control::default());
    request.techniques = techniques;
    let (holds, seconds) = cpu_timed(|| is_lower_bound(&request, bound, &control));
    assert_eq!(holds, Ok(true), "a plan for {board} is faster than the book's");
    (control.positions(), seconds)
}

pub fn run() {
    let no_perimeter = Techniques { perimeter_after: None, ..Techniques::ALL };
    let no_near_cursors = Techniques { near_cursors: false, ..Techniques::ALL };
    println!("| size | kinds | frames short | usual | no perimeter | ratio | no near cursors |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (size, kinds) in [((5, 5), 4), ((5, 5), 5), ((6, 5), 4), ((6, 6), 3)] {
        let (mut short, mut seconds) = (0, [0.0; 3]);
        for (board, best) in dealt(size, kinds).take(SAMPLE) {
            let tries = (0..=30).rev().map(|steps| best - 4 * steps);
            let (bound, (_, slow)) = tries
                .map(|bound| (bound, prove(board, bound, no_perimeter)))
                .find(|&(bound, (positions, _))| positions >= HARD || bound == best)
                .expect("the last bound is the best plan's");
            short += best - bound;
            seconds[0] += prove(board, bound, Techniques::ALL).1;
            seconds[1] += slow;
            seconds[2] += prove(board, bound, no_near_cursors).1;
        }
        let [usual, slow, far] = seconds.map(|total| total / SAMPLE as f64);
        let ((width, height), short) = (size, short / SAMPLE as u32);
        let times = format!("{} | {} | {:.1}", duration(usual), duration(slow), slow / usual);
        println!("| {width}x{height} | {kinds} | {short} | {times} | {} |", duration(far));
    }
}

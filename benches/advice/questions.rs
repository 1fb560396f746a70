//! Moves and alternatives on the largest dealt boards, and small questions to one solver.

use peak_alloc::PeakAlloc;
use yoshis_cookie::book::Book;
use yoshis_cookie::solver::{self, Control, Effort, Objective, Request, Solver, Verdict};

use crate::{boards, timed};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const UNCANCELLED: &str = "nothing cancels the search";

/// Prints a row for each effort and objective. `ask` gives two figures, which are averaged.
fn table(names: [&str; 2], ask: impl Fn(&Request) -> [f64; 2]) {
    println!("| effort | objective | mean | slowest | heap | {} |", names.join(" | "));
    println!("|---|---|--:|--:|--:|--:|--:|");
    let largest = boards::largest();
    for (effort, step) in [(Effort::Quick, 1), (Effort::Normal, 2), (Effort::Deep, 19)] {
        for objective in Objective::ALL {
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage_as_mb();
            let measure = |&(board, _)| {
                let mut request = boards::request(board, objective);
                request.effort = effort;
                Book::shipped().inform(&mut request);
                let ([first, second], time) = timed(|| ask(&request));
                [time, first, second]
            };
            let rows: Vec<[f64; 3]> = largest.iter().step_by(step).map(measure).collect();
            let mean = |place| {
                rows.iter().map(|row: &[f64; 3]| row[place]).sum::<f64>() / rows.len() as f64
            };
            println!(
                "| `{}` | {} | {:.0} ms | {:.0} ms | {:.0} MiB | {:.2} | {:.2} |",
                effort.name(),
                objective.name(),
                mean(0),
                rows.iter().map(|row| row[0]).fold(0.0, f64::max),
                HEAP.peak_usage_as_mb() - before,
                mean(1),
                mean(2),
            );
        }
    }
}

pub fn moves() {
    table(["mean loss", "moves proved"], |request| {
        let moves = solver::moves(request, &Control::default()).expect(UNCANCELLED);
        let losses: Vec<u32> = moves.iter().filter_map(|it| it.loss).collect();
        let is_open = |verdict| matches!(verdict, Verdict::BestKnown | Verdict::Unknown);
        let proved = moves.iter().filter(|it| !is_open(it.solution.verdict)).count();
        [f64::from(losses.iter().sum::<u32>()) / losses.len() as f64, proved as f64]
    });
}

pub fn alternatives() {
    table(["plans", "last's loss"], |request| {
        let plans =
            solver::alternatives(request, 20, &Control::default()).expect(UNCANCELLED).plans;
        let least =
            |place: usize| request.objective.rank(plans[place].shifts, plans[place].frames).0;
        [plans.len() as f64, (least(plans.len() - 1) - least(0)).into()]
    });
}

pub fn reuse() {
    let small = boards::dealt().filter(|(board, _)| board.cookies().count() <= 12);
    let requests: Vec<_> =
        small.map(|(board, _)| boards::request(board, Objective::Frames)).collect();
    let (control, mut kept) = (Control::default(), Solver::default());
    let (_, fresh) = timed(|| requests.iter().for_each(|it| drop(solver::solve(it, &control))));
    let (_, reused) = timed(|| requests.iter().for_each(|it| drop(kept.solve(it, &control))));
    let [fresh, reused] = [fresh, reused].map(|all| 1e3 * all / requests.len() as f64);
    println!(
        "A dealt board of up to 12 cells takes {fresh:.0} µs by frames, or {reused:.0} µs with one solver for all."
    );
}

//! What each effort takes and finds on boards as large as the game has.

use peak_alloc::PeakAlloc;
use yoshis_cookie::game::Board;
use yoshis_cookie::solver::{Control, Effort, Objective, solve};

use crate::{boards, duration, timed};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn row(name: &str, boards: &[Board], effort: Effort, objective: Objective) {
    let (mut slowest, mut plans, mut total) = (0f64, 0, 0);
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage_as_mb();
    for &board in boards {
        let mut request = boards::request(board, objective);
        request.effort = effort;
        let (solution, seconds) = timed(|| solve(&request, &Control::default()));
        let solution = solution.expect("nothing cancels the search");
        slowest = slowest.max(seconds);
        plans += u32::from(solution.plan.is_some());
        total += objective.rank(solution.shifts, solution.frames).0.unwrap_or(0);
    }
    println!(
        "| {name} | `{}` | {} | {:.1} MiB | {plans} of {} | {:.2} {} |",
        effort.name(),
        duration(slowest),
        HEAP.peak_usage_as_mb() - before,
        boards.len(),
        f64::from(total) / f64::from(plans),
        objective.name(),
    );
}

pub fn run() {
    let (largest, fewest): (Vec<Board>, Vec<u32>) = boards::largest().into_iter().unzip();
    println!("| boards | effort | slowest | heap | plans | mean |\n|---|---|--:|--:|--:|--:|");
    for effort in Effort::CAPPED {
        for objective in Objective::ALL {
            row("dealt 6x6", &largest, effort, objective);
        }
    }
    for objective in Objective::ALL {
        row("random 7x7", &boards::random_7x7(100), Effort::Normal, objective);
    }
    let mean = f64::from(fewest.iter().sum::<u32>()) / fewest.len() as f64;
    println!("\nThe dealt boards' fewest shifts average {mean:.2}.");
}

//! Random boards with Yoshi cookies and shells, where plans are hardest to find.

use yoshis_cookie::game::Board;
use yoshis_cookie::solver::{Control, Effort, Objective, Verdict, solve};

use crate::{boards, timed};

/// Seeded boards that are not dead, with one to three Yoshi cookies among six kinds.
fn random(width: usize, height: usize, count: usize) -> Vec<Board> {
    let mut rng = fastrand::Rng::with_seed(8);
    let board = |case: usize| {
        let mut cells: Vec<u8> = (0..width * height).map(|_| b"HFDCOS"[rng.usize(..6)]).collect();
        cells[..=case % 3].fill(b'Y');
        rng.shuffle(&mut cells);
        let rows = cells.chunks(width).collect::<Vec<_>>().join(&b'/');
        String::from_utf8_lossy(&rows).parse().expect("a rectangle of letters")
    };
    (0..).map(board).filter(|board: &Board| !board.is_dead()).take(count).collect()
}

pub fn run() {
    println!(
        "| size | effort | answers | `impossible` | `unknown` | of which `deep` solves | mean | slowest |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let quick =
        [(4, 3), (4, 4), (5, 4), (5, 5), (6, 6), (7, 7)].map(|size| (size, Effort::Quick, 300));
    for ((width, height), effort, count) in quick.into_iter().chain([((7, 7), Effort::Normal, 20)])
    {
        let (mut verdicts, mut times, mut missed) = (Vec::new(), Vec::new(), 0);
        for board in random(width, height, count) {
            for objective in Objective::ALL {
                let mut request = boards::request(board, objective);
                request.effort = effort;
                let (solution, time) = timed(|| solve(&request, &Control::default()));
                let verdict = solution.expect("nothing cancels the search").verdict;
                if verdict == Verdict::Unknown {
                    request.effort = Effort::Deep;
                    let deep = solve(&request, &Control::default());
                    missed += u32::from(deep.is_ok_and(|it| it.plan.is_some()));
                }
                verdicts.push(verdict);
                times.push(time);
            }
        }
        let count = |verdict| verdicts.iter().filter(|&&it| it == verdict).count();
        println!(
            "| {width}x{height} | `{}` | {} | {} | {} | {missed} | {:.1} ms | {:.1} ms |",
            effort.name(),
            verdicts.len(),
            count(Verdict::Impossible),
            count(Verdict::Unknown),
            times.iter().sum::<f64>() / times.len() as f64,
            times.iter().copied().fold(0.0, f64::max),
        );
    }
}

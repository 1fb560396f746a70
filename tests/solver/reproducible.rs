//! The answer depends on the request alone, and a search can be stopped.

use fastrand::Rng;
use yoshis_cookie::game::Board;
use yoshis_cookie::solver::{self, Cancelled, Control, Effort, Instructions, Objective, Verdict};

use crate::support::*;

#[test]
fn every_instruction_set_visits_the_same_positions_and_gives_the_same_plan() {
    let mut rng = Rng::with_seed(11);
    for case in 0..120 {
        let size = (rng.usize(3..=7), rng.usize(3..=7));
        let letters = [&b"HFDCO"[..], b"HFD", b"HFDCOSY"][case % 3];
        let board = scrambled_board(&mut rng, size, letters, 4 + case % 8);
        let mut request = request(board, Objective::ALL[case % 2], Effort::Quick);
        let answers: Vec<_> = Instructions::available()
            .into_iter()
            .map(|instructions| {
                let control = Control::default();
                request.instructions = instructions;
                (solver::solve(&request, &control), control.positions())
            })
            .collect();
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{board}: {answers:?}");
    }
}

#[test]
fn threads_do_not_change_a_proof() {
    let mut rng = Rng::with_seed(12);
    for case in 0..16 {
        let board = scrambled_board(&mut rng, [(5, 5), (4, 4)][case / 8], b"HFDC", 12);
        let mut request = request(board, Objective::ALL[case / 8], Effort::Unlimited);
        let alone = solve(&request);
        request.threads = 3;
        assert_eq!(solve(&request), alone);
        if let (Verdict::Optimal, Some(least)) = (alone.verdict, alone.lower_bound) {
            let holds = |bound| solver::is_lower_bound(&request, bound, &Control::default());
            assert_eq!((holds(least), holds(least + 1)), (Ok(true), Ok(false)), "{board}");
        }
    }
}

#[test]
fn renaming_kinds_does_not_change_the_plan() {
    let text = "HFDCFD/FOHOHF/CHOFOC/FOFCHD/OFHODF/FHDFHO";
    let renamed = text.replace('H', "S").replace('O', "H").replace('F', "O");
    let solved =
        |text: &str| solve(&request(text.parse().unwrap(), Objective::Frames, Effort::Quick));
    assert_eq!(solved(text), solved(&renamed));
}

#[test]
fn an_endless_search_stops_when_cancelled() {
    let board: Board = "HFDCOHF/DCOHFDC/OHFDCOH/FDCOHFD/COHFDCO/HFDCOHF/DCOHFDC".parse().unwrap();
    let mut request = request(board, Objective::Frames, Effort::Unlimited);
    request.threads = 2;
    let control = Control::default();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| solver::solve(&request, &control));
        while control.positions() < 500_000 && !search.is_finished() {
            std::thread::yield_now();
        }
        control.cancel();
        assert_eq!(search.join().unwrap(), Err(Cancelled));
    });
}

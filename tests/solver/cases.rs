//! Boards that once exposed solver bugs, and what each effort promises.

use fastrand::Rng;
use yoshis_cookie::book::{Book, dealable_boards};
use yoshis_cookie::game::{Board, Cookie};
use yoshis_cookie::solver::{Effort, Objective, Reason, Solution, Verdict};

use crate::support::*;

fn solved(board: &str, objective: Objective) -> Solution {
    solve(&request(board.parse().unwrap(), objective, Effort::Normal))
}

#[test]
fn a_board_that_is_not_dead_can_be_impossible() {
    assert!(!"DDF/DFD/HFY".parse::<Board>().unwrap().is_dead());
    for objective in Objective::ALL {
        let solution = solved("DDF/DFD/HFY", objective);
        assert_eq!((solution.verdict, solution.lower_bound), (Verdict::Impossible, None));
        assert_eq!(solution.reason, Some(Reason::NoWayThrough));
    }
}

#[test]
fn a_dead_board_says_why() {
    let reason = |board| solved(board, Objective::Shifts).reason;
    assert_eq!(reason("HF/FF"), Some(Reason::LoneCookie(Cookie::Heart)));
    assert_eq!(reason("HFH/FHF/HSH"), Some(Reason::LoneCookie(Cookie::Shell)));
    assert_eq!(reason("HFDC/OSHF/DCOS/HFDC"), Some(Reason::UnevenCounts));
}

#[test]
fn two_lines_in_one_pass_beat_the_sum_of_their_frames() {
    let solution = solved("FH/HF", Objective::Frames);
    assert_eq!((solution.verdict, solution.shifts), (Verdict::Optimal, Some(1)));
    assert_eq!(solution.frames, Some(96));
}

#[test]
fn a_yoshi_corner_exempts_a_rectangle() {
    assert_eq!(solved("DDF/FYH/HFY", Objective::Shifts).shifts, Some(1));
}

#[test]
fn a_board_that_clears_itself_needs_the_empty_plan() {
    let solution = solved("HH/FF", Objective::Shifts);
    assert_eq!((solution.verdict, solution.shifts), (Verdict::Optimal, Some(0)));
}

#[test]
fn a_known_plan_is_kept_unless_it_fails() {
    let board = *Book::shipped().boards().filter(|board| !board.is_dead()).last().unwrap();
    let mut request = request(board, Objective::Shifts, Effort::Quick);
    let unaided = solve(&request);
    request.known_plan = Some("R0 B U1".parse().unwrap());
    assert_eq!(solve(&request), unaided);
    request.known_plan = Book::shipped().plans(&board).next().cloned();
    assert_eq!(solve(&request).plan, request.known_plan);
}

fn largest_dealt_boards() -> Vec<Board> {
    let kinds = |board: &Board| board.counts().iter().filter(|&&count| count > 0).count();
    let mut boards = dealable_boards();
    boards.retain(|it| it.cookies().count() == 36 && kinds(it) == 5 && !it.is_dead());
    assert_eq!(boards.len(), 38);
    boards
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn normal_effort_comes_close_on_the_largest_dealt_boards() {
    let (mut extra_shifts, mut frames) = (0, 0);
    for board in largest_dealt_boards() {
        let fewest = Book::shipped().plans(&board).next().unwrap().actions().len() as u32;
        let solve = |objective| solve(&request(board, objective, Effort::Normal));
        extra_shifts += solve(Objective::Shifts).shifts.unwrap() - fewest;
        frames += solve(Objective::Frames).frames.unwrap();
    }
    assert!(2 * extra_shifts <= 38, "{extra_shifts} shifts too many");
    assert!(frames <= 700 * 38, "{frames} frames");
}

#[test]
fn quick_effort_finds_a_plan_for_the_largest_dealt_boards() {
    for board in largest_dealt_boards() {
        for objective in Objective::ALL {
            assert!(solve(&request(board, objective, Effort::Quick)).plan.is_some(), "{board}");
        }
    }
}

#[test]
fn quick_effort_finds_a_plan_among_yoshi_cookies_and_shells() {
    let mut rng = Rng::with_seed(9);
    let scrambled = (0..150).map(|case| {
        let size = [(4, 3), (4, 4), (5, 4)][case % 3];
        scrambled_board(&mut rng, size, b"HFDCOSY", 20)
    });
    let stubborn = ["SYHD/DDSO/HSDH".parse().unwrap()];
    for board in stubborn.into_iter().chain(scrambled) {
        for objective in Objective::ALL {
            let verdict = solve(&request(board, objective, Effort::Quick)).verdict;
            let is_solvable = || solve(&request(board, objective, Effort::Deep)).plan.is_some();
            assert!(verdict != Verdict::Unknown || !is_solvable(), "{board}");
        }
    }
}

#[test]
fn a_plan_that_was_stumbled_on_is_bettered() {
    for objective in Objective::ALL {
        let solution = solve(&request("SYHD/DDSO/HSDH".parse().unwrap(), objective, Effort::Quick));
        // The best takes 6, and the narrow beams leave a plan of 29.
        assert!(solution.shifts.unwrap() <= 14, "{solution:?}");
    }
}

#[test]
fn random_7x7_boards_get_a_plan() {
    let mut rng = Rng::with_seed(7);
    for (case, letters) in
        [&b"HFDC"[..], b"HFDCO", b"HFDCOS", b"HFDCOSY"].repeat(2).iter().enumerate()
    {
        let board = random_board(&mut rng, (7, 7), letters);
        let solution = solve(&request(board, Objective::ALL[case / 4], Effort::Normal));
        assert_eq!(solution.plan.is_some(), !board.is_dead(), "{board}");
    }
}

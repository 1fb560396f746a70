//! Asking again after each shift, as a bot does.

use fastrand::Rng;
use yoshis_cookie::book::Book;
use yoshis_cookie::game::{Board, Cursor, Plan, Play};
use yoshis_cookie::solver::{Effort, Objective, Request, Solution, Verdict};

use crate::support::*;

fn request_at(play: &Play, objective: Objective) -> Request {
    let mut request = Request::new(*play.board(), play.cursor().unwrap(), objective);
    request.effort = Effort::Quick;
    request
}

/// What the service answers.
fn ask(mut request: Request) -> Solution {
    Book::shipped().answer(&request).unwrap_or_else(|| {
        Book::shipped().inform(&mut request);
        solve(&request)
    })
}

/// Plays the first shift of each answer, passing the rest as the known plan, and checks that the
/// total cost never rises.
fn follow(mut play: Play, objective: Objective, answer: impl Fn(&Play, Option<Plan>) -> Solution) {
    let (mut promised, mut rest) = ((u32::MAX, 0), None);
    while !play.board().is_empty() {
        let Solution { plan, shifts, frames, .. } = answer(&play, rest);
        let whole =
            objective.rank(play.shifts() + shifts.unwrap(), play.frames() + frames.unwrap());
        assert!(whole <= promised, "{whole:?} after {promised:?} at {}", play.board());
        let (first, others) = plan.as_ref().unwrap().actions().split_first().unwrap();
        play = play.run(&Plan::from_iter([*first])).unwrap();
        (promised, rest) = (whole, Some(others.iter().copied().collect()));
    }
}

fn bare(board: Board) -> Play {
    Play::bare(board, Cursor::start(&board))
}

#[test]
fn every_position_along_a_book_plan_has_its_rest_and_its_bound() {
    let book = Book::shipped();
    for (board, plan) in book.boards().flat_map(|it| book.plans(it).map(move |plan| (*it, plan))) {
        let wholes = Objective::ALL.map(|it| book.solution(&board, Cursor::start(&board), it));
        let (mut play, end) = (bare(board), bare(board).run(plan).unwrap());
        for &action in plan.actions() {
            for (objective, whole) in Objective::ALL.into_iter().zip(&wholes) {
                let advice = book.advice(play.board(), play.cursor().unwrap(), objective).unwrap();
                let rest =
                    objective.rank(end.shifts() - play.shifts(), end.frames() - play.frames());
                let advised = play.run(&advice.plan.unwrap()).unwrap();
                let taken = (advised.shifts() - play.shifts(), advised.frames() - play.frames());
                assert!(
                    advised.board().is_empty() && advice.shifts.zip(advice.frames) == Some(taken)
                );
                assert!(objective.rank(taken.0, taken.1) <= rest, "{board}: {plan}");
                let spent = objective.rank(play.shifts(), play.frames()).0;
                let bound = whole.as_ref().unwrap().lower_bound.unwrap();
                assert!(advice.lower_bound.unwrap() + spent >= bound, "{board}: {plan}");
            }
            play = play.run(&Plan::from_iter([action])).unwrap();
        }
    }
}

#[test]
fn a_shift_along_an_optimal_plan_leaves_an_optimal_rest() {
    let start = bare("ODCFDC/DHOHOD/FOHDHF/DHDFOC/HDOHCD/DOCDOH".parse().unwrap());
    let whole = ask(request_at(&start, Objective::Shifts));
    let (first, rest) = whole.plan.as_ref().unwrap().actions().split_first().unwrap();
    let next = start.run(&Plan::from_iter([*first])).unwrap();
    let answer = Book::shipped().answer(&request_at(&next, Objective::Shifts)).unwrap();
    assert_eq!((answer.verdict, answer.shifts), (Verdict::Optimal, Some(10)));
    assert_eq!(answer.plan.unwrap().actions(), rest);
}

#[test]
fn a_bot_that_asks_after_each_shift_never_loses_ground() {
    let book = Book::shipped();
    for board in book.boards().filter(|board| !board.is_dead()).step_by(9) {
        for objective in Objective::ALL {
            follow(bare(*board), objective, |play, _| ask(request_at(play, objective)));
        }
    }
}

#[test]
fn off_the_book_a_known_plan_gives_the_same_promise() {
    let board: Board = "HFDHCH/CHFDHF/HFHOCH/CHDHDC/OCHOHO/HFDHDH".parse().unwrap();
    let circling = Play::bare(board, Cursor::at(&board, 2, 3).unwrap());
    let mut rng = Rng::with_seed(5);
    let others = (0..6).map(|_| bare(scrambled_board(&mut rng, (6, 6), b"HFDCO", 30)));
    for start in [circling].into_iter().chain(others.filter(|it| !it.board().is_dead())) {
        for objective in Objective::ALL {
            follow(start.run(&Plan::default()).unwrap(), objective, |play, rest| {
                let mut request = request_at(play, objective);
                request.known_plan = rest;
                ask(request)
            });
        }
    }
}

#[test]
fn a_wrong_shift_is_undone_to_get_back_to_the_book() {
    let start = bare("ODCFDC/DHOHOD/FOHDHF/DHDFOC/HDOHCD/DOCDOH".parse().unwrap());
    let astray = start.run(&"R0".parse().unwrap()).unwrap();
    assert!(ask(request_at(&astray, Objective::Shifts)).shifts.unwrap() <= 12);
}

#[test]
fn a_known_plan_counts_by_its_shifts() {
    let mut request = request("HF/FH".parse().unwrap(), Objective::Frames, Effort::Quick);
    for (plan, clears) in
        [("B W30 R0", true), ("R0", true), ("R0 R0", false), ("", false), ("R5", false)]
    {
        request.known_plan = Some(plan.parse().unwrap());
        assert_eq!((request.known_clears(), solve(&request).frames), (clears, Some(96)), "{plan}");
    }
}

#[test]
fn a_known_plan_that_beats_the_books_is_the_answer() {
    let slow = "yoshis-cookie book 1\nboard HFH/FHF/HFH min-shifts 3 min-frames 200 searched 0
        plan 5 244 R0 L0 R0 D1 R0";
    let mut request = request("OCO/COC/OCO".parse().unwrap(), Objective::Frames, Effort::Quick);
    request.known_plan = Some("R0 D1 R0".parse().unwrap());
    let answer = slow.parse::<Book>().unwrap().answer(&request).unwrap();
    assert_eq!((answer.plan, answer.lower_bound), (request.known_plan, Some(200)));
}

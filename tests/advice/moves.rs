//! The cost of every move.

use yoshis_cookie::book::Book;
use yoshis_cookie::game::{Action, Board, Outcome};
use yoshis_cookie::solver::{
    self, Cancelled, Control, Effort, Instructions, Move, Objective, Request, Verdict,
};

use crate::brute_force::{self, one, small_requests, start};
use crate::support::*;

const HARD: &str = "ODCFDC/DHOHOD/FOHDHF/DHDFOC/HDOHCD/DOCDOH";

/// The moves for `request`, after checking what must hold on any board.
fn moves(request: &Request) -> Vec<Move> {
    let moves = solver::moves(request, &Control::default()).unwrap();
    let (start, board) = (start(request), request.board);
    let mut listed: Vec<_> = moves.iter().map(|it| it.shift).collect();
    listed.sort();
    assert_eq!(listed, brute_force::shifts(&start), "{board}");

    let rank = |it: &Move| request.objective.rank(it.solution.shifts, it.solution.frames);
    assert!(moves.is_sorted_by_key(|it| (it.solution.plan.is_none(), rank(it))), "{board}");
    for it in &moves {
        let after = *start.run(&one(it.shift)).unwrap().board();
        assert_eq!((it.board, it.dead), (after, after.is_dead()));
        assert_eq!(it.loss, rank(it).0.map(|own| own - rank(&moves[0]).0.unwrap()));
        if let Some(plan) = &it.solution.plan {
            let end = start.run(plan).unwrap();
            assert_eq!(
                (plan.actions()[0], end.outcome()),
                (Action::Shift(it.shift), Outcome::Cleared)
            );
            assert_eq!(
                (Some(end.shifts()), Some(end.frames())),
                (it.solution.shifts, it.solution.frames)
            );
        }
        let is_quiet = after.cookies().count() == start.board().cookies().count();
        if is_quiet && moves[0].loss.is_some() {
            // By frames, the way back may also cost a walk of three to the line, and one from it.
            let most = request.objective.rank(2, 2 * 8 + 4 + 4).0;
            assert!(it.loss.is_some_and(|loss| loss <= most), "{board}: {it:?}");
        }
    }
    moves
}

#[test]
fn each_move_is_worth_what_brute_force_says() {
    let (mut with_plans, mut without) = (0, 0);
    for request in small_requests(1, 84) {
        for it in moves(&request) {
            let after = start(&request).run(&one(it.shift)).unwrap();
            let best = brute_force::best(after, request.objective, 1).pop();
            let context = format!("{} {:?}: {it:?}", request.board, request.cursor);
            assert_eq!(it.solution.shifts.zip(it.solution.frames), best, "{context}");
            let verdict = if best.is_some() { Verdict::Optimal } else { Verdict::Impossible };
            assert_eq!(it.solution.verdict, verdict, "{context}");
            *(if best.is_some() { &mut with_plans } else { &mut without }) += 1;
        }
    }
    assert!(with_plans > 100 && without > 50, "{with_plans} and {without}");
}

#[test]
fn the_first_move_is_never_worse_than_the_solution() {
    let mut rng = fastrand::Rng::with_seed(2);
    for case in 0..8 {
        let board = scrambled_board(&mut rng, (5 + case % 3, 6), b"HFDCOY", 14);
        let request = request(board, Objective::ALL[case % 2], Effort::Quick);
        let (first, solution) = (moves(&request).remove(0).solution, solve(&request));
        let rank = |it: &solver::Solution| request.objective.rank(it.shifts, it.frames);
        assert!(first.plan == solution.plan || rank(&first) < rank(&solution), "{board}");
    }
}

#[test]
fn the_book_gives_the_first_move_and_every_bound() {
    let mut request = request(HARD.parse().unwrap(), Objective::Shifts, Effort::Quick);
    let answer = Book::shipped().answer(&request).unwrap();
    Book::shipped().inform(&mut request);
    let moves = moves(&request);
    assert_eq!(moves[0].solution, answer);
    assert!(moves.iter().all(|it| it.dead || it.solution.lower_bound >= Some(11)));
}

#[test]
fn moves_do_not_depend_on_instructions_or_names() {
    let answer = |text: &str, instructions| {
        let mut request = request(text.parse().unwrap(), Objective::Frames, Effort::Quick);
        request.instructions = instructions;
        Vec::from_iter(moves(&request).into_iter().map(|it| it.solution.plan))
    };
    let portable = answer(HARD, Instructions::Portable);
    for instructions in Instructions::available().into_iter().skip(1) {
        assert_eq!(answer(&HARD.replace('H', "S"), instructions), portable);
    }
}

#[test]
fn endless_moves_stop_when_cancelled() {
    let board: Board = HARD.parse().unwrap();
    let (request, control) =
        (request(board, Objective::Frames, Effort::Unlimited), Control::default());
    std::thread::scope(|scope| {
        let search = scope.spawn(|| solver::moves(&request, &control));
        while control.positions() < 100_000 && !search.is_finished() {
            std::thread::yield_now();
        }
        control.cancel();
        assert_eq!(search.join().unwrap(), Err(Cancelled));
    });
}

//! Several plans for a board.

use std::collections::HashSet;

use yoshis_cookie::book::Book;
use yoshis_cookie::game::Outcome;
use yoshis_cookie::solver::{self, Alternatives, Control, Effort, Objective, Request, Solution};

use crate::brute_force::{self, small_requests, start};
use crate::support::*;

/// The alternatives for `request`, after checking what must hold on any board.
fn alternatives(request: &Request, count: usize) -> Alternatives {
    let found = solver::alternatives(request, count, &Control::default()).unwrap();
    assert_eq!(found.plans.first().map(|it| &it.plan), found.solution.plan.as_ref());
    assert!(found.plans.is_sorted_by_key(|it| request.objective.rank(it.shifts, it.frames)));
    let mut listed = HashSet::new();
    for it in &found.plans {
        let transcript = start(request).transcribe(&it.plan).unwrap();
        let end = transcript.end;
        assert_eq!(
            (end.outcome(), end.shifts(), end.frames()),
            (Outcome::Cleared, it.shifts, it.frames)
        );
        assert!(listed.insert(brute_force::clears(&transcript)), "{}: {it:?}", request.board);
    }
    found
}

#[test]
fn they_are_the_best_that_brute_force_finds() {
    let mut plans = 0;
    for (case, request) in small_requests(3, 210).enumerate() {
        let count = [20, 1, 2, 5][case / 2 % 4];
        let found = alternatives(&request, count).plans;
        let figures: Vec<_> = found.iter().map(|it| (it.shifts, it.frames)).collect();
        let best = brute_force::best(start(&request), request.objective, count);
        assert_eq!(figures, best, "{} {:?} {:?}", request.board, request.cursor, request.objective);
        plans += best.len();
    }
    assert!(plans > 200, "{plans}");
}

#[test]
fn a_large_board_has_twenty_near_the_books_plan() {
    let board = "ODCFDC/DHOHOD/FOHDHF/DHDFOC/HDOHCD/DOCDOH".parse().unwrap();
    for objective in Objective::ALL {
        let mut request = request(board, objective, Effort::Normal);
        let answer = Book::shipped().answer(&request).unwrap();
        Book::shipped().inform(&mut request);
        let Alternatives { solution, plans, .. } = alternatives(&request, 99);
        let rank = |it: &Solution| objective.rank(it.shifts, it.frames);
        assert!(solution == answer || rank(&solution) < rank(&answer));
        let least = |place: usize| objective.rank(plans[place].shifts, plans[place].frames).0;
        assert!(plans.len() == 20 && least(19) - least(0) <= objective.rank(3, 72).0);
    }
}

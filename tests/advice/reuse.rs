//! One solver for many questions.

use yoshis_cookie::solver::{Control, Effort, Objective, Solution, Solver, Verdict};

use crate::brute_force::small_requests;
use crate::support::*;

#[test]
fn what_is_proved_does_not_depend_on_earlier_questions() {
    let mut solver = Solver::default();
    let figures = |it: Solution| (it.verdict, it.shifts, it.frames, it.lower_bound);
    for request in small_requests(4, 400) {
        let again = solver.solve(&request, &Control::default()).unwrap();
        assert_eq!(figures(again), figures(solve(&request)), "{}", request.board);
    }
}

#[test]
fn a_proof_is_not_searched_twice() {
    let request = request("HFDC/DHCF/FCHD/CDFH".parse().unwrap(), Objective::Frames, Effort::Deep);
    let mut solver = Solver::default();
    let [first, second] = [(); 2].map(|()| {
        let control = Control::default();
        assert_eq!(solver.solve(&request, &control).unwrap().verdict, Verdict::Optimal);
        control.positions()
    });
    assert!(second < first, "{second} positions after {first}");
}

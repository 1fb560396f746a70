//! Any text is refused, or is a book that reads back alike and whose answers hold.

#![no_main]

use yoshis_cookie::book::Book;
use yoshis_cookie::game::{Cursor, Outcome, Play};
use yoshis_cookie::solver::Objective;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(book) = text.parse::<Book>() else { return };
    let mut copy: Book = book.to_string().parse().unwrap();
    assert_eq!(copy.to_string(), book.to_string());
    // A merge may drop a plan that is repeated or beaten, but never the best.
    copy.merge(&book).unwrap();

    for (board, objective) in book.boards().flat_map(|it| Objective::ALL.map(|by| (it, by))) {
        let cursor = Cursor::start(board);
        let Some(solution) = book.solution(board, cursor, objective) else { continue };
        assert_eq!(copy.solution(board, cursor, objective).unwrap().plan, solution.plan);
        let Some(plan) = solution.plan else { continue };
        let end = Play::bare(*board, cursor).run(&plan).unwrap();
        assert_eq!(end.outcome(), Outcome::Cleared);
        assert!(solution.lower_bound.unwrap() <= objective.rank(end.shifts(), end.frames()).0);
        let advised = book.advice(board, cursor, objective).and_then(|advice| advice.plan);
        let end = advised.map(|plan| Play::bare(*board, cursor).run(&plan).unwrap());
        assert!(end.is_none_or(|end| end.outcome() == Outcome::Cleared));
    }
});

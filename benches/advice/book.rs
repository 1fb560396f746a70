//! What the book takes to load and to ask.

use std::hint::black_box;

use yoshis_cookie::book::Book;
use yoshis_cookie::solver::Objective;

use crate::{boards, timed};

pub fn run() {
    let (book, loading) = timed(Book::shipped);
    let plans = book.boards().flat_map(|board| book.plans(board));
    let (count, shifts) =
        plans.fold((0, 0), |(count, shifts), it| (count + 1, shifts + it.actions().len()));
    println!("{count} plans of {shifts} shifts load in {loading:.1} ms.");

    let request = |(board, _)| boards::request(board, Objective::Frames);
    let mut requests: Vec<_> = boards::largest().into_iter().map(request).collect();
    let times = 200 * requests.len();
    let (_, answering) = timed(|| {
        requests.iter().cycle().take(times).for_each(|it| drop(black_box(book.answer(it))))
    });
    let (_, informing) =
        timed(|| (0..200).for_each(|_| requests.iter_mut().for_each(|it| book.inform(it))));
    let [answering, informing] = [answering, informing].map(|all| 1e3 * all / times as f64);
    println!("On a 6x6 board, `answer` takes {answering:.1} µs and `inform` {informing:.0} µs.");
}

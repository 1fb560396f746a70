//! Measures hints. It prints the tables of `docs/methods/hints.md`.

#[path = "../support/parts.rs"]
mod parts;

use std::time::Instant;

use yoshis_cookie::book::Book;
use yoshis_cookie::game::Cursor;
use yoshis_cookie::hint::{Request, Screen, hint};
use yoshis_cookie::solver::Control;

fn dealt() {
    let time = |board| {
        let (request, start) =
            (Request::new(Screen::new(board, Cursor::start(&board))), Instant::now());
        hint(&request, &Control::default()).expect("nothing cancels it");
        start.elapsed()
    };
    println!("The slowest takes {:?}.", Book::shipped().boards().copied().map(time).max());
}

fn main() {
    parts::run(&[("dealt", dealt)]);
}

//! Measures moves, alternatives and the book's advice. It prints the tables of `docs/methods/advice.md`.
//!
//! `cargo bench --bench advice` runs every part, in about two minutes; `-- moves` runs one.

#[allow(dead_code, reason = "the solver's own benchmark uses the rest")]
#[path = "../solver/boards.rs"]
mod boards;
mod book;
#[path = "../support/parts.rs"]
mod parts;
mod questions;
mod stubborn;

use std::sync::LazyLock;
use std::time::Instant;

/// This thread's CPU time in milliseconds where the system tells it, and otherwise the wall's.
fn clock() -> f64 {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    // The count is brought up to date when the thread yields.
    std::thread::yield_now();
    let text = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = text.split(' ').next().and_then(|word| word.parse::<f64>().ok());
    nanoseconds.map_or_else(|| STARTED.elapsed().as_secs_f64() * 1e3, |it| it / 1e6)
}

/// The result of `work`, and its milliseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = clock();
    (work(), clock() - started)
}

fn main() {
    parts::run(&[
        ("book", book::run),
        ("moves", questions::moves),
        ("alternatives", questions::alternatives),
        ("reuse", questions::reuse),
        ("stubborn", stubborn::run),
    ]);
}

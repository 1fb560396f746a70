//! Measures the solver with the book off. It prints the tables of `docs/solver.md`.
//!
//! `cargo bench --bench solver` runs every part, in about five minutes; `-- efforts` runs one.

mod baseline;
mod boards;
mod efforts;
#[path = "../support/parts.rs"]
mod parts;
mod proofs;
mod techniques;

use std::time::Instant;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// Three digits, in the unit that suits.
fn duration(seconds: f64) -> String {
    let (amount, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(amount < 100.0) + usize::from(amount < 10.0);
    format!("{amount:.decimals$} {unit}")
}

fn main() {
    parts::run(&[
        ("proofs", proofs::run),
        ("techniques", techniques::run),
        ("efforts", efforts::run),
    ]);
}

//! Measures the solver with the book off. It prints the tables of `docs/methods/solver.md`.
//!
//! `cargo bench --bench solver` runs every part, in under ten minutes; `-- efforts` runs one.

mod baseline;
mod boards;
mod efforts;
mod frames;
#[path = "../support/parts.rs"]
mod parts;
mod proofs;
mod techniques;

use std::time::Instant;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// This thread's CPU time, which other programs do not add to, where Linux tells it.
fn cpu_timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let so_far = || {
        // The kernel brings the figure up to date when the thread gives way.
        std::thread::yield_now();
        let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
        Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e9)
    };
    let before = so_far();
    let (result, elapsed) = timed(work);
    (result, so_far().zip(before).map_or(elapsed, |(after, before)| after - before))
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
        ("frames", frames::run),
        ("efforts", efforts::run),
    ]);
}

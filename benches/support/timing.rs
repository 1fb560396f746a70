//! Times work by the thread's CPU time, which other programs disturb less than real time.

use std::time::Instant;

/// This thread's CPU time, where Linux tells it.
fn cpu_seconds() -> Option<f64> {
    // The figure is brought up to date when the thread gives way.
    std::thread::yield_now();
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

/// The work's result and its CPU seconds, or its real seconds on other systems.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let (before, started) = (cpu_seconds(), Instant::now());
    let result = work();
    let spent = cpu_seconds().zip(before).map(|(after, before)| after - before);
    (result, spent.unwrap_or_else(|| started.elapsed().as_secs_f64()))
}

//! Measures the solver.

fn main() {}

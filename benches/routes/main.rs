//! Measures routes and rankings.

fn main() {}

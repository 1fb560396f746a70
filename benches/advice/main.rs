//! Measures every move's worth.

fn main() {}

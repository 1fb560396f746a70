//! Measures the search through incoming cookies.

fn main() {}

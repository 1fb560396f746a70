//! The rules, against the vectors, the published measurements and cases of their own.

mod vectors;

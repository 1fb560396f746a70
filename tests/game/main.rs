//! The rules, against the vectors, the published measurements and cases of their own.

mod console;
mod deadness;
mod dealing;
mod measurements;
mod notation;
mod pace;
mod pad;
mod playing;
mod random;
mod state;
mod support;
mod vectors;

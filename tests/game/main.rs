//! The rules, against the vectors, the published measurements and cases of their own.

#[path = "../support/cartridge.rs"]
mod cartridge;
mod console;
mod deadness;
mod dealing;
mod measurements;
mod memory;
mod moments;
mod notation;
mod odds;
mod pace;
mod pad;
mod playing;
mod random;
mod state;
mod support;
mod vectors;

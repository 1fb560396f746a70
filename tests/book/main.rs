//! The book: what the shipped one holds, its file, and the commands that make one.

mod commands;
mod file;
#[cfg(unix)]
mod saving;
mod shipped;

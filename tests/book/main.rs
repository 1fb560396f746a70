//! The book: what the shipped one holds, its file, and the commands that make one.

mod commands;
mod file;
mod shipped;

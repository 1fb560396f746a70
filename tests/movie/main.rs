//! The movie readers, on files that the tests write as emulators do.

mod bk2;
mod fm2;
mod limits;
mod mesen;
mod pastes;
mod support;

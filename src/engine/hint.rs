//! A hint as a search that the service queues.

use super::Refusal;
use super::search::{Length, Search};
use crate::game::{Action, Board};
use crate::hint::{self, Hint, Request};
use crate::solver::Control;

impl Search for Request {
    type Answer = Hint;

    fn run(&self, (): &(), control: &Control) -> Result<Hint, Refusal> {
        Ok(hint::hint(self, control)?)
    }

    fn length(&self) -> Length {
        Length::Short
    }

    fn heap_bytes(hint: &Hint) -> usize {
        hint.boards.len() * (size_of::<Action>() + size_of::<Board>())
    }

    fn key_bytes(&self) -> usize {
        size_of_val(self.known.actions())
    }
}

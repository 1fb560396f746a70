//! Every stage that can follow a given one, however slowly it was played.

use super::appearances::Appearances;
use super::patterns::Patterns;
use super::setup::Setup;
use crate::game::{Carry, State};

/// Lists next stages, and caches the plans of the boards that it has been asked about.
#[derive(Default)]
pub struct Successors(Patterns);

impl Successors {
    /// The next stage, with no seconds on its clock, after each of the book's plans, and whether a
    /// line appeared. First come the plays with no line, then with the row, then with both. No line
    /// lands.
    pub fn of(&mut self, carry: Carry) -> impl Iterator<Item = (Carry, bool)> {
        let setup = Setup::new(carry.into(), &State::from(carry).position(), &mut self.0);
        let traces = setup.as_ref().map_or(&[][..], |setup| self.0[setup.pattern].traces());
        let strategies = (0..=2).flat_map(move |lines| {
            traces.iter().flat_map(move |trace| {
                Appearances::exactly(trace.shifts.len(), lines).map(move |it| (trace, it))
            })
        });
        strategies.filter_map(move |(trace, appearances)| {
            Some((setup.as_ref()?.next_stage(trace, appearances)?, appearances.count() > 0))
        })
    }
}

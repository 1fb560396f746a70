//! The stages that can follow one, however slowly it was played.

use super::patterns::Patterns;
use super::setup::Setup;
use super::track::Draws;
use crate::game::{Carry, State};

/// A next stage, with nothing on the round's clock.
pub struct Sequel {
    pub carry: Carry,
    /// Whether a line was drawn on the way.
    pub is_drawn: bool,
}

/// Remembers the plans of the boards that it has been asked about.
#[derive(Default)]
pub struct Sequels(Patterns);

impl Sequels {
    /// Where each of the book's plans leads from `carry`: with no line drawn, then with the row
    /// drawn before each shift, then with the column too. No line lands.
    pub fn of(&mut self, carry: Carry) -> impl Iterator<Item = Sequel> {
        let setup = Setup::new(carry.into(), &State::from(carry).position(), &mut self.0);
        let tracks = setup.as_ref().map_or(&[][..], |setup| self.0[setup.pattern].tracks());
        let ways = (0..=2).flat_map(move |lines| {
            tracks.iter().flat_map(move |track| {
                let draws = Draws::all(track.shifts(), lines);
                draws.filter(move |it| it.count() == lines).map(move |draws| (track, draws))
            })
        });
        ways.filter_map(move |(track, draws)| {
            let setup = setup.as_ref()?;
            let carry = setup.after(track, draws, &setup.clock.timers)?;
            Some(Sequel { carry, is_drawn: draws.count() > 0 })
        })
    }
}

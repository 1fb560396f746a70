//! One plan, played at several timings at once.

use crate::game::{Action, Outcome, Play};
use crate::incoming::beam::SearchState;
use crate::incoming::moves::Move;
use crate::people::{Cue, CuedPlan, HumanPlay, Person, Timing};
use crate::solver::{Control, Weight};

/// Real play can be this many frames slower than a wait and then a quick walk, because a line that
/// fires during a step of the cursor delays it.
const MARGIN: u32 = 2;
/// Added to the score of a shift during which a line appears, so that it is a last resort.
const UNCUED_PENALTY: u32 = 9_000;

/// How many plays have their timers compared with the slowest play's.
const DRIFT_SAMPLES: usize = 4;
/// A gap between two plays' timers counts as at most this many frames.
const MAX_GAP: u16 = 60;

/// What [drift](Ensemble::drift) adds to a score, in the estimate's points, of which a shift is 256.
#[derive(Clone, Copy)]
pub struct DriftPenalties {
    /// The penalty for events that would come in another order.
    pub disorder: u32,
    /// The penalty for each frame between two plays' timers.
    pub gap: u32,
}

/// Plays of one plan that all have the same board after every shift. The slowest may see a line
/// land only while it waits, so each landing gets a cue.
#[derive(Clone)]
pub struct Ensemble<'a> {
    person: Person,
    penalties: DriftPenalties,
    /// The slowest play, which meets each event first.
    slowest: HumanPlay,
    others: Vec<HumanPlay>,
    timings: &'a [Timing],
    control: &'a Control,
}

/// Whether two plays have the same board and coming cookies. If a line has appeared in only one, the
/// cookies are not compared, since it may yet appear with the same ones in the other.
fn agree(one: &Play, other: &Play) -> bool {
    let supplies = one.position().incoming.as_ref().zip(other.position().incoming.as_ref());
    one.board() == other.board()
        && supplies
            .is_none_or(|(one, other)| one.drawn != other.drawn || one.supply == other.supply)
}

impl<'a> Ensemble<'a> {
    pub fn new(
        start: Play,
        person: Person,
        penalties: DriftPenalties,
        timings: &'a [Timing],
        control: &'a Control,
    ) -> Self {
        let slowest = HumanPlay::new(start);
        let others = vec![slowest.clone(); timings.len()];
        Self { person, penalties, others, slowest, timings, control }
    }

    fn slowest_after(&self, choice: Move) -> Option<HumanPlay> {
        let mut slowest = self.slowest.clone();
        if let Move::Shift(shift) = choice {
            let person = Person { pace: self.person.pace + MARGIN, ..self.person };
            person.shift(&mut slowest, shift, Timing::Slowest)?;
            (slowest.play().landings() == self.play().landings()).then_some(slowest)
        } else {
            slowest.wait_for_any().map(|_| slowest)
        }
    }

    /// The penalty for how far the plays' timers differ. Different timers change the boards only many
    /// moves later, perhaps at a timing that is not in the ensemble.
    fn drift(&self) -> u32 {
        self.control.count_positions(DRIFT_SAMPLES as u64, Weight::Incoming);
        let ahead = |play: &HumanPlay| {
            let mut play = play.clone();
            let (first, then) = (play.wait_for_any(), play.play().position().incoming);
            let events = [first, play.wait_for_any(), play.wait_for_any()];
            (events, then.map(|it| (it.positions, it.timers.left)))
        };
        let (own_events, own_lines) = ahead(&self.slowest);
        let drift = |(events, lines)| {
            let gap = match own_lines.zip::<([u8; 2], [u16; 2])>(lines) {
                Some(((own, [row, column]), (positions, timers))) if own == positions => {
                    MAX_GAP.min(row.abs_diff(timers[0]).saturating_add(column.abs_diff(timers[1])))
                }
                _ => MAX_GAP,
            };
            self.penalties.disorder * u32::from(events != own_events)
                + self.penalties.gap * u32::from(gap)
        };
        self.others.iter().take(DRIFT_SAMPLES).map(ahead).map(drift).max().unwrap_or(0)
    }

    /// `moves`, played from this state, as a plan with cues.
    pub fn cued_plan(mut self, moves: &[Move]) -> Option<CuedPlan> {
        let (mut shifts, mut cues) = (Vec::new(), Vec::new());
        for &choice in moves {
            self.slowest = self.slowest_after(choice)?;
            match choice {
                Move::Shift(shift) => shifts.push(Action::Shift(shift)),
                _ => cues.push(Cue { place: shifts.len(), event: self.slowest.last_event()? }),
            }
        }
        Some(CuedPlan { plan: shifts.into_iter().collect(), cues })
    }
}

impl SearchState for Ensemble<'_> {
    fn play(&self) -> &Play {
        self.slowest.play()
    }

    fn each_child(&self, mut score: impl FnMut(Move, &Play, u32) -> u32) {
        let penalty = self.drift();
        for choice in self.play().position().moves().map(Move::Shift).chain([Move::WaitForLine]) {
            if let Some(child) = self.slowest_after(choice) {
                let is_uncued =
                    choice != Move::WaitForLine && child.last_event() != self.slowest.last_event();
                score(choice, child.play(), penalty + UNCUED_PENALTY * u32::from(is_uncued));
            }
        }
    }

    fn after(&self, choice: Move) -> Option<Self> {
        let (slowest, mut others) = (self.slowest_after(choice)?, self.others.clone());
        self.control.count_positions(3 * others.len() as u64, Weight::Exact);
        for (other, &timing) in others.iter_mut().zip(self.timings) {
            match choice {
                Move::Shift(shift) => self.person.shift(other, shift, timing)?,
                _ => _ = other.wait_for(slowest.last_event()?)?,
            }
            // Two events may come in either order, so a second wait may bring the plays together.
            let must_agree =
                choice != Move::WaitForLine || slowest.play().outcome() != Outcome::Unfinished;
            if must_agree && !agree(other.play(), slowest.play()) {
                return None;
            }
        }
        Some(Self { slowest, others, ..*self })
    }
}

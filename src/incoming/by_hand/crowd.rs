//! One plan, played at several timings at once.

use crate::game::{Action, Outcome, Play};
use crate::incoming::beam::Sofar;
use crate::incoming::moves::Move;
use crate::people::{Cue, CuedPlan, Performance, Person, Timing};
use crate::solver::{Control, Weight};

/// A line that fires on a step of the cursor puts it off by a frame, so real play can be this much
/// slower than a wait and then a quick walk.
const MARGIN: u32 = 2;
/// Added to the score of a shift during which a line is drawn, so that it is a last resort.
const UNCUED_HANDICAP: u32 = 9_000;

/// The plays whose timers are compared with the lead's.
const SCOUTS: usize = 4;
/// Timers that are this many frames apart count as no nearer than any others.
const FAR_APART: u16 = 60;

/// What [drift](Crowd::drift) adds to a score, in the estimate's points, of which a shift is 256.
#[derive(Clone, Copy)]
pub struct Caution {
    /// For events that would come in another order.
    pub disorder: u32,
    /// For each frame between the timers.
    pub gap: u32,
}

/// Plays that all stand at the same board after every shift. The slowest may see a line land only
/// while it waits, so each landing gets a cue.
#[derive(Clone)]
pub struct Crowd<'a> {
    person: Person,
    caution: Caution,
    /// The slowest play, which meets each event first.
    lead: Performance,
    others: Vec<Performance>,
    timings: &'a [Timing],
    control: &'a Control,
}

/// A line that only one of them has drawn may yet come alike for the other.
fn agree(one: &Play, other: &Play) -> bool {
    let lucks = one.position().incoming.as_ref().zip(other.position().incoming.as_ref());
    one.board() == other.board()
        && lucks.is_none_or(|(one, other)| one.drawn != other.drawn || one.supply == other.supply)
}

impl<'a> Crowd<'a> {
    pub fn new(
        start: Play,
        person: Person,
        caution: Caution,
        timings: &'a [Timing],
        control: &'a Control,
    ) -> Self {
        let lead = Performance::new(start);
        Self { person, caution, others: vec![lead.clone(); timings.len()], lead, timings, control }
    }

    fn lead_after(&self, choice: Move) -> Option<Performance> {
        let mut lead = self.lead.clone();
        if let Move::Shift(shift) = choice {
            let person = Person { pace: self.person.pace + MARGIN, ..self.person };
            person.shift(&mut lead, shift, Timing::Slowest)?;
            (lead.play().landings() == self.play().landings()).then_some(lead)
        } else {
            lead.wait_for_any().map(|_| lead)
        }
    }

    /// How far the plays' timers have parted. A clear before or after a firing leaves other timers,
    /// and that parts the boards only many moves later, perhaps at a timing that none of them has.
    fn drift(&self) -> u32 {
        self.control.count_positions(SCOUTS as u64, Weight::Incoming);
        let ahead = |play: &Performance| {
            let mut play = play.clone();
            let (first, then) = (play.wait_for_any(), play.play().position().incoming);
            (
                [first, play.wait_for_any(), play.wait_for_any()],
                then.map(|it| (it.positions, it.timers.left)),
            )
        };
        let (own_sights, own_lines) = ahead(&self.lead);
        let drift = |(sights, lines)| {
            let gap = match own_lines.zip::<([u8; 2], [u16; 2])>(lines) {
                Some(((own, [row, column]), (positions, timers))) if own == positions => FAR_APART
                    .min(row.abs_diff(timers[0]).saturating_add(column.abs_diff(timers[1]))),
                _ => FAR_APART,
            };
            self.caution.disorder * u32::from(sights != own_sights)
                + self.caution.gap * u32::from(gap)
        };
        self.others.iter().take(SCOUTS).map(ahead).map(drift).max().unwrap_or(0)
    }

    /// The plan that `moves` are from here.
    pub fn spell(mut self, moves: &[Move]) -> Option<CuedPlan> {
        let (mut shifts, mut cues) = (Vec::new(), Vec::new());
        for &choice in moves {
            self.lead = self.lead_after(choice)?;
            match choice {
                Move::Shift(shift) => shifts.push(Action::Shift(shift)),
                _ => cues.push(Cue { place: shifts.len(), sight: self.lead.last_sight()? }),
            }
        }
        Some(CuedPlan { plan: shifts.into_iter().collect(), cues })
    }
}

impl Sofar for Crowd<'_> {
    fn play(&self) -> &Play {
        self.lead.play()
    }

    fn each_child(&self, mut score: impl FnMut(Move, &Play, u32) -> u32) {
        let handicap = self.drift();
        for choice in self.play().position().moves().map(Move::Shift).chain([Move::WaitForLine]) {
            if let Some(child) = self.lead_after(choice) {
                let is_uncued =
                    choice != Move::WaitForLine && child.last_sight() != self.lead.last_sight();
                score(choice, child.play(), handicap + UNCUED_HANDICAP * u32::from(is_uncued));
            }
        }
    }

    fn after(&self, choice: Move) -> Option<Self> {
        let (lead, mut others) = (self.lead_after(choice)?, self.others.clone());
        self.control.count_positions(3 * others.len() as u64, Weight::Exact);
        for (other, &timing) in others.iter_mut().zip(self.timings) {
            match choice {
                Move::Shift(shift) => self.person.shift(other, shift, timing)?,
                _ => _ = other.wait_for(lead.last_sight()?)?,
            }
            // Two events may come in either order, so a second wait may bring the plays together.
            let must_agree =
                choice != Move::WaitForLine || lead.play().outcome() != Outcome::Unfinished;
            if must_agree && !agree(other.play(), lead.play()) {
                return None;
            }
        }
        Some(Self { lead, others, ..*self })
    }
}

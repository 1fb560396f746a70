//! Steers a run past dead boards and toward quick ones. `docs/routing.md` explains it to users.
//!
//! Drawing a line moves the generator, and so picks another next board. This is a beam search over
//! the stages, whose states are what the game carries and whose moves are the ways to draw a line.

mod bends;

use std::rc::Rc;

use bends::Bend;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::book::Book;
use crate::game::{Board, Carry, Cursor, Generator, Plan, Round};
use crate::solver::{Cancelled, Control, Objective};

/// The different setups that are kept at each stage.
const WIDTH: usize = 48;

/// The plan that `solve` gives a dealt board, and its frames.
fn fastest(board: &Board) -> Option<(Plan, u32)> {
    let solution = Book::shipped().solution(board, Cursor::start(board), Objective::Frames)?;
    solution.plan.zip(solution.frames)
}

/// A way through one stage to a board that is not dead.
#[derive(Clone, Copy)]
struct Choice {
    bend: Option<Bend>,
    frames: u32,
    next: Carry,
    /// The frames of the next board's plan, unbent.
    next_frames: u32,
    /// Setups that agree in these nearly always go on alike, so only the soonest is kept.
    next_setup: [Generator; 2],
}

/// A way to the start of a stage.
struct Arrival {
    carry: Carry,
    frames: u32,
    /// The arrival at the stage before, by its place, and how that stage was played.
    from: (usize, Option<Bend>),
}

/// Remembers each stage's choices, which the routes of different menu counts soon share. What it
/// remembers never changes a route.
#[derive(Default)]
pub struct Steering {
    choices: FxHashMap<Carry, Rc<[Choice]>>,
}

impl Steering {
    /// A plan for each stage from `start` to the end of `last_round`. If no way was found that far,
    /// the plans stop before the last board that could be cleared.
    pub fn plans(
        &mut self,
        start: Carry,
        last_round: Round,
        control: &Control,
    ) -> Result<Vec<Plan>, Cancelled> {
        let mut stages = Vec::new();
        let mut arrivals = vec![Arrival { carry: start, frames: 0, from: (0, None) }];
        while let Some(first) = arrivals.first() {
            control.check()?;
            let goes_on = first.carry.stage.next().is_some_and(|next| next.round() <= last_round);
            let next = if goes_on { self.advance(&arrivals) } else { Vec::new() };
            stages.push(std::mem::replace(&mut arrivals, next));
        }

        let (mut plans, mut choice) = (Vec::new(), (0, None));
        for arrivals in stages.iter().rev() {
            let (arrival, bend): (&Arrival, Option<Bend>) = (&arrivals[choice.0], choice.1);
            if let Some((plan, _)) = fastest(arrival.carry.deal().board()) {
                plans.push(bend.map_or_else(|| plan.clone(), |bend| bend.apply(&plan)));
            }
            choice = arrival.from;
        }
        plans.reverse();
        Ok(plans)
    }

    /// The best arrivals at the next stage, by their frames with that stage's own.
    fn advance(&mut self, arrivals: &[Arrival]) -> Vec<Arrival> {
        let choices: Vec<_> = arrivals.iter().map(|it| self.choices_at(it.carry)).collect();
        let mut ways = Vec::new();
        for (place, (arrival, choices)) in arrivals.iter().zip(&choices).enumerate() {
            ways.extend(
                choices.iter().map(|choice| (arrival.frames + choice.frames, place, choice)),
            );
        }
        // Among equals, an unbent plan is the easier to play.
        ways.sort_by_key(|(frames, _, choice)| {
            (frames + choice.next_frames, choice.bend.is_some())
        });
        let mut setups = FxHashSet::default();
        ways.into_iter()
            .filter(|(.., choice)| setups.insert((choice.next_setup, choice.next_frames)))
            .take(WIDTH)
            .map(|(frames, place, it)| Arrival { carry: it.next, frames, from: (place, it.bend) })
            .collect()
    }

    fn choices_at(&mut self, carry: Carry) -> Rc<[Choice]> {
        Rc::clone(self.choices.entry(carry).or_insert_with(|| {
            let start = carry.deal().play();
            let endings = fastest(start.board()).map(|(plan, _)| bends::endings(start, &plan));
            let choices = endings.into_iter().flatten().filter_map(|(bend, end)| {
                let next = end.next()?;
                let deal = next.deal();
                let next_frames = fastest(deal.board())?.1;
                let next_setup = [deal.after_fill(), deal.after_setup()];
                Some(Choice { bend, frames: end.frames(), next, next_frames, next_setup })
            });
            choices.collect()
        }))
    }
}

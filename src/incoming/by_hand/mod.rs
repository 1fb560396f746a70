//! Plans through incoming cookies that a person can play: no B, and no counting of frames.

mod crowd;

use crowd::{Caution, Crowd};

use super::beam::{Beam, FIRST_WIDTH, Goal, MOST_MOVES, Promise, Rank};
use super::clearing::Clearing;
use super::{Attempt, NEVER};
use crate::game::{Outcome, Play};
use crate::people::{CuedPlan, Performance, Person, Timing};
use crate::solver::{Cancelled, Control, Effort, Objective, Weight};

/// The most of a plan's trials that may fail, in 1,000.
const MOST_FAILURES: usize = 4;
/// The uneven timings that the search plays along, to begin with.
const CROWD: u32 = 20;
/// Those that join them when a plan fails its trials.
const NEW_TIMINGS: usize = 8;
/// Each beam's width, the least efforts that run it to find a plan and to better one, and how often it
/// may run to get a sound one.
const BEAMS: [(Attempt, usize); 4] = [
    (Attempt { width: FIRST_WIDTH, to_find: Effort::Quick, to_improve: Effort::Quick }, 3),
    (Attempt { width: 320, to_find: Effort::Quick, to_improve: Effort::Normal }, 6),
    (Attempt { width: 800, to_find: Effort::Normal, to_improve: NEVER }, 8),
    (Attempt { width: 4_000, to_find: Effort::Deep, to_improve: Effort::Deep }, 4),
];
/// Each run's caution and [`ByHand::discount`]. A stage that defeats one of these seldom defeats the
/// next, where a wider beam would fail again.
const TEMPERS: [(Caution, u32); 6] = [
    (Caution { disorder: 1_500, gap: 12 }, 128),
    (Caution { disorder: 1_500, gap: 25 }, 40),
    (Caution { disorder: 400, gap: 5 }, 128),
    (Caution { disorder: 1_000, gap: 18 }, 190),
    (Caution { disorder: 2_000, gap: 8 }, 70),
    (Caution { disorder: 400, gap: 25 }, 0),
];

#[derive(Clone, Copy)]
pub struct Request {
    pub start: Play,
    pub person: Person,
    pub objective: Objective,
    pub effort: Effort,
    /// The uneven timings at which a plan is tried.
    pub trials: u32,
}

/// A plan, and what came of playing it.
#[derive(Clone)]
pub struct Found {
    pub cued: CuedPlan,
    /// The share of fresh timings at which it clears the stage.
    pub holds: f32,
}

/// An empty board, for someone whose shifts take long and whose waits are no choice.
struct ByHand {
    objective: Objective,
    by_shifts: Clearing,
    /// A shift counts for this much less than the estimate has it, or the beam would wait too readily.
    discount: u32,
}

impl Goal for ByHand {
    const PATIENCE: usize = 3;

    fn rank(&self, play: &Play) -> Option<Rank> {
        Clearing::rank_by(self.objective, play)
    }

    fn bound(&mut self, play: &Play) -> Rank {
        Clearing::bound_by(self.objective, play)
    }

    fn turn_to(&mut self, parent: &Play) {
        self.by_shifts.turn_to(parent);
    }

    fn promise(&mut self, child: &Play) -> Promise {
        let promise = self.by_shifts.promise(child);
        Promise { score: promise.score - self.discount * child.shifts(), ..promise }
    }
}

impl Request {
    /// A beam that is still going after so many moves has mostly lost its way, and a fresh run is
    /// likelier to succeed. The narrowest costs little, and the widest is the last resort.
    fn most_moves(&self, beam: &Attempt) -> usize {
        let board = self.start.board();
        match beam.width == FIRST_WIDTH || beam.to_find == Effort::Deep {
            true => MOST_MOVES,
            false => 16 + 2 * board.width() * board.height() / 3,
        }
    }

    fn perform(&self, cued: &CuedPlan, timing: Timing) -> Performance {
        self.person.perform(Performance::new(self.start), cued, timing)
    }

    /// The timings of the `batch`th set of trials at which `cued` does not clear the stage.
    fn failures(&self, cued: &CuedPlan, batch: u32, control: &Control) -> Vec<Timing> {
        let moves = (cued.plan.actions().len() + cued.cues.len()) as u64;
        control.count_positions(moves * u64::from(self.trials), Weight::Exact);
        let timings = (batch * self.trials..(batch + 1) * self.trials).map(Timing::Uneven);
        timings.filter(|&timing| !self.perform(cued, timing).is_cleared()).collect()
    }

    /// The rank of its slowest play if `cued` is sound, or else timings at which it fails.
    fn try_out(&self, cued: &CuedPlan, control: &Control) -> Result<Rank, Vec<Timing>> {
        let rank = |timing| Clearing::rank_by(self.objective, self.perform(cued, timing).play());
        let slowest = rank(Timing::Slowest).ok_or_else(Vec::new)?;
        rank(Timing::Fastest).ok_or_else(Vec::new)?;
        let failures = self.failures(cued, 0, control);
        let is_sound = 1_000 * failures.len() <= MOST_FAILURES * self.trials as usize;
        if is_sound { Ok(slowest) } else { Err(failures) }
    }

    /// `cued` with only the last cue of each place, if that is as sound.
    fn simplified(
        &self,
        cued: CuedPlan,
        control: &Control,
    ) -> Result<(Rank, CuedPlan), Vec<Timing>> {
        let places = cued.cues.chunk_by(|first, second| first.place == second.place);
        let cues = places.filter_map(|cues| cues.last().copied()).collect();
        let simple = CuedPlan { plan: cued.plan.clone(), cues };
        match self.try_out(&simple, control) {
            Ok(rank) => Ok((rank, simple)),
            Err(failures) if simple == cued => Err(failures),
            Err(_) => Ok((self.try_out(&cued, control)?, cued)),
        }
    }

    /// The best plan found that clears the stage at the slowest timing, the fastest, and nearly
    /// every uneven one. `known` are plans to try as they are.
    pub fn solve(
        &self,
        known: impl IntoIterator<Item = CuedPlan>,
        control: &Control,
    ) -> Result<Option<Found>, Cancelled> {
        let ranked = |cued: CuedPlan| {
            Some((
                Clearing::rank_by(self.objective, self.perform(&cued, Timing::Slowest).play())?,
                cued,
            ))
        };
        let mut known: Vec<_> = known.into_iter().filter_map(ranked).collect();
        known.sort_by_key(|&(rank, _)| rank);
        let mut best = known.into_iter().find(|(_, cued)| self.try_out(cued, control).is_ok());

        let by_shifts = Clearing::new(Objective::Shifts);
        let mut goal = ByHand { objective: self.objective, by_shifts, discount: 0 };
        let mut timings = vec![Timing::Fastest, Timing::Slowest];
        timings.extend((0..CROWD.min(self.trials)).map(Timing::Uneven));
        let goes_on = self.start.ready().outcome() == Outcome::Unfinished;
        for (beam, runs) in BEAMS.iter().filter(|_| goes_on) {
            for (run, &(caution, discount)) in TEMPERS.iter().cycle().take(*runs).enumerate() {
                if !beam.runs(self.effort, best.is_some(), control) || run > 0 && control.is_spent()
                {
                    break;
                }
                let crowd = Crowd::new(self.start, self.person, caution, &timings, control);
                let record = best.as_ref().map(|it| it.0);
                goal.discount = discount;
                let search = Beam::new(&mut goal, crowd.clone(), record, beam.width, control);
                let found = search.within(self.most_moves(beam)).run()?;
                let cued = found.and_then(|(_, moves)| crowd.spell(&moves));
                match cued.map(|cued| self.simplified(cued, control)) {
                    Some(Ok(found)) => {
                        best = best.filter(|best| best.0 <= found.0).or(Some(found));
                        break;
                    }
                    Some(Err(failures)) => timings.extend(failures.into_iter().take(NEW_TIMINGS)),
                    None if best.is_some() => break,
                    None => {}
                }
            }
        }
        Ok(best.map(|(_, cued)| {
            let failures = self.failures(&cued, 1, control).len();
            Found { holds: 1.0 - failures as f32 / self.trials as f32, cued }
        }))
    }
}

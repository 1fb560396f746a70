//! Finds plans that let incoming lines land, and that a person can play: no B, and no counting of
//! frames. Each is tested at many *timings*: samples of how long the person takes over each action.

mod ensemble;

use ensemble::{DriftPenalties, Ensemble};

use super::beam::{Beam, FIRST_WIDTH, Goal, MAX_MOVES, Promise, Rank};
use super::clearing::ClearGoal;
use super::{BeamRun, NEVER};
use crate::game::{Outcome, Play};
use crate::people::{CuedPlan, HumanPlay, Person, Timing};
use crate::solver::{Cancelled, Control, Effort, Objective, Weight};

/// The most trials in 1,000 that a reliable plan may fail.
const MAX_FAILURES: usize = 4;
/// The number of random timings that the search starts with.
const FIRST_TIMINGS: u32 = 20;
/// The number of failing timings that are added to the search when a plan fails its trials.
const NEW_TIMINGS: usize = 8;
/// Each beam, and how many times it may run to find a reliable plan.
const BEAMS: [(BeamRun, usize); 4] = [
    (BeamRun { width: FIRST_WIDTH, to_find: Effort::Quick, to_improve: Effort::Quick }, 3),
    (BeamRun { width: 320, to_find: Effort::Quick, to_improve: Effort::Normal }, 6),
    (BeamRun { width: 800, to_find: Effort::Normal, to_improve: NEVER }, 8),
    (BeamRun { width: 4_000, to_find: Effort::Deep, to_improve: Effort::Deep }, 4),
];
/// For each run of a beam: the penalties for a plan that plays out differently at different
/// timings, and the [`ByHand::discount`]. After a failure, other parameters usually succeed, where
/// a wider beam with the same ones would fail again.
const RESTART_PARAMS: [(DriftPenalties, u32); 6] = [
    (DriftPenalties { disorder: 1_500, gap: 12 }, 128),
    (DriftPenalties { disorder: 1_500, gap: 25 }, 40),
    (DriftPenalties { disorder: 400, gap: 5 }, 128),
    (DriftPenalties { disorder: 1_000, gap: 18 }, 190),
    (DriftPenalties { disorder: 2_000, gap: 8 }, 70),
    (DriftPenalties { disorder: 400, gap: 25 }, 0),
];

#[derive(Clone, Copy)]
pub struct Request {
    pub start: Play,
    pub person: Person,
    pub objective: Objective,
    pub effort: Effort,
    /// The number of random timings at which a plan is tested.
    pub trials: u32,
}

/// A plan, and how reliable it is.
#[derive(Clone)]
pub struct Found {
    pub cued: CuedPlan,
    /// The share of fresh timings at which the plan clears the stage.
    pub clear_chance: f32,
}

/// Searches for an empty board, for a person whose shifts are slow and who cannot shorten a wait.
struct ByHand {
    objective: Objective,
    by_shifts: ClearGoal,
    /// Taken off the estimate for each shift made, since the beam would otherwise wait too readily.
    discount: u32,
}

impl Goal for ByHand {
    const PATIENCE: usize = 3;

    fn rank(&self, play: &Play) -> Option<Rank> {
        ClearGoal::rank_by(self.objective, play)
    }

    fn bound(&mut self, play: &Play) -> Rank {
        ClearGoal::bound_by(self.objective, play)
    }

    fn set_parent(&mut self, parent: &Play) {
        self.by_shifts.set_parent(parent);
    }

    fn promise(&mut self, child: &Play) -> Promise {
        let promise = self.by_shifts.promise(child);
        Promise { score: promise.score - self.discount * child.shifts(), ..promise }
    }
}

impl Request {
    /// How many moves a beam tries before it gives up, since a fresh run is then likelier to
    /// succeed. The narrowest beam is cheap and the widest is the last resort, so those two run for
    /// longer.
    fn max_moves(&self, beam: &BeamRun) -> usize {
        let board = self.start.board();
        match beam.width == FIRST_WIDTH || beam.to_find == Effort::Deep {
            true => MAX_MOVES,
            false => 16 + 2 * board.width() * board.height() / 3,
        }
    }

    fn play(&self, cued: &CuedPlan, timing: Timing) -> HumanPlay {
        self.person.play(HumanPlay::new(self.start), cued, timing)
    }

    /// The timings of the `batch`th set of trials at which `cued` does not clear the stage.
    fn failures(&self, cued: &CuedPlan, batch: u32, control: &Control) -> Vec<Timing> {
        let moves = (cued.plan.actions().len() + cued.cues.len()) as u64;
        control.count_positions(moves * u64::from(self.trials), Weight::Exact);
        let timings = (batch * self.trials..(batch + 1) * self.trials).map(Timing::Random);
        timings.filter(|&timing| !self.play(cued, timing).is_cleared()).collect()
    }

    /// The rank of the slowest play if `cued` is reliable, or else the timings at which it fails.
    fn test(&self, cued: &CuedPlan, control: &Control) -> Result<Rank, Vec<Timing>> {
        let rank = |timing| ClearGoal::rank_by(self.objective, self.play(cued, timing).play());
        let slowest = rank(Timing::Slowest).ok_or_else(Vec::new)?;
        rank(Timing::Fastest).ok_or_else(Vec::new)?;
        let failures = self.failures(cued, 0, control);
        let is_reliable = 1_000 * failures.len() <= MAX_FAILURES * self.trials as usize;
        if is_reliable { Ok(slowest) } else { Err(failures) }
    }

    /// `cued` with only the last cue of each place, if that is still reliable.
    fn simplified(
        &self,
        cued: CuedPlan,
        control: &Control,
    ) -> Result<(Rank, CuedPlan), Vec<Timing>> {
        let places = cued.cues.chunk_by(|first, second| first.place == second.place);
        let cues = places.filter_map(|cues| cues.last().copied()).collect();
        let simple = CuedPlan { plan: cued.plan.clone(), cues };
        match self.test(&simple, control) {
            Ok(rank) => Ok((rank, simple)),
            Err(failures) if simple == cued => Err(failures),
            Err(_) => Ok((self.test(&cued, control)?, cued)),
        }
    }

    /// The best plan found that clears the stage at the slowest timing, the fastest, and nearly
    /// every random one. `known` are plans to try as they are.
    pub fn solve(
        &self,
        known: impl IntoIterator<Item = CuedPlan>,
        control: &Control,
    ) -> Result<Option<Found>, Cancelled> {
        let ranked = |cued: CuedPlan| {
            let slowest = self.play(&cued, Timing::Slowest);
            Some((ClearGoal::rank_by(self.objective, slowest.play())?, cued))
        };
        let mut known: Vec<_> = known.into_iter().filter_map(ranked).collect();
        known.sort_by_key(|&(rank, _)| rank);
        let mut best = known.into_iter().find(|(_, cued)| self.test(cued, control).is_ok());

        let by_shifts = ClearGoal::new(Objective::Shifts);
        let mut goal = ByHand { objective: self.objective, by_shifts, discount: 0 };
        let mut timings = vec![Timing::Fastest, Timing::Slowest];
        timings.extend((0..FIRST_TIMINGS.min(self.trials)).map(Timing::Random));
        let goes_on = self.start.ready().outcome() == Outcome::Unfinished;
        for (beam, runs) in BEAMS.iter().filter(|_| goes_on) {
            for (run, &(penalties, discount)) in
                RESTART_PARAMS.iter().cycle().take(*runs).enumerate()
            {
                if !beam.runs(self.effort, best.is_some(), control)
                    || run > 0 && control.is_over_budget()
                {
                    break;
                }
                let ensemble = Ensemble::new(self.start, self.person, penalties, &timings, control);
                let to_beat = best.as_ref().map(|it| it.0);
                goal.discount = discount;
                let search = Beam::new(&mut goal, ensemble.clone(), to_beat, beam.width, control);
                let found = search.within(self.max_moves(beam)).run()?;
                let cued = found.and_then(|(_, moves)| ensemble.cued_plan(&moves));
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
            Found { clear_chance: 1.0 - failures as f32 / self.trials as f32, cued }
        }))
    }
}

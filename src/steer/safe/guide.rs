//! The best plan for a board, over all that may be hidden behind it.

use std::sync::Arc;

use super::RISK_PRICE;
use super::forecast::{Belief, Forecaster, Prospect};
use super::outlook::{Foresight, Outlook};
use crate::game::{Board, Carry, Cursor, Play, Stage};
use crate::incoming::{self, Progress, by_hand};
use crate::people::{CuedPlan, Person};
use crate::solver::{Cancelled, Control, Effort, Objective};
use crate::steer::setups::SetupId;

/// The likeliest setups behind a board that its plan is chosen for.
const MEMBERS: usize = 6;
/// One that is less likely than this has no say.
const LEAST_SAY: f32 = 0.02;
/// The limits for which a dead board's plan is sought, in standard deviations of the runner's times.
const MARGINS: [f32; 3] = [2.8, 1.4, 0.0];
/// The plays by which such a plan is judged.
const PLAYS: u16 = 200;

/// How a sheet plays one stage.
pub struct SheetStage {
    pub pattern: Board,
    pub cued: CuedPlan,
    /// The next stage's pattern, and the chance of it.
    pub next: Option<(Board, f32)>,
}

pub struct Advice {
    /// `None` if none was found.
    pub cued: Option<CuedPlan>,
    pub prospect: Prospect,
    /// For a dead board.
    pub progress: Option<Progress>,
}

pub struct Guide {
    pub forecaster: Forecaster,
    foresight: Foresight,
}

impl Guide {
    pub fn new(outlook: Arc<Outlook>) -> Self {
        Self {
            forecaster: Forecaster::new(outlook.terms.runner),
            foresight: Foresight::new(outlook),
        }
    }

    pub fn usual_seconds(&self, stage: Stage) -> f32 {
        self.foresight.usual_seconds(stage) as f32
    }

    /// `belief` is certain, and of one pattern. The sheet's plan is kept while it is likely to bring
    /// the sheet's next board.
    pub fn advise(
        &mut self,
        belief: &Belief,
        sheet: Option<&SheetStage>,
        control: &Control,
    ) -> Result<Advice, Cancelled> {
        control.check()?;
        let members = self.likeliest(belief);
        let found = sheet.and_then(|sheet| self.by_sheet(belief, sheet)).or_else(|| {
            let cued = self.by_shifts(belief, &members)?;
            Some((cued.clone(), self.forecaster.prospect(belief, &cued)?))
        });
        match found {
            Some((cued, prospect)) => Ok(Advice { cued: Some(cued), prospect, progress: None }),
            None => self.through_incoming(belief, &members, control),
        }
    }

    /// The plan alone, which is quicker.
    pub fn plan(
        &mut self,
        belief: &Belief,
        control: &Control,
    ) -> Result<Option<CuedPlan>, Cancelled> {
        let members = self.likeliest(belief);
        match self.by_shifts(belief, &members) {
            None => Ok(self.through_incoming(belief, &members, control)?.cued),
            found => Ok(found),
        }
    }

    fn likeliest(&mut self, belief: &Belief) -> Vec<(SetupId, f32)> {
        let members = self.forecaster.members(belief);
        let least = LEAST_SAY * members.first().map_or(0.0, |it| it.1);
        members.into_iter().take(MEMBERS).filter(|it| it.1 >= least).collect()
    }

    fn by_sheet(&mut self, belief: &Belief, sheet: &SheetStage) -> Option<(CuedPlan, Prospect)> {
        let pattern = belief.starts.first()?.0.position().board().canonical();
        let prospect =
            (pattern == sheet.pattern).then(|| self.forecaster.prospect(belief, &sheet.cued))??;
        let keeps_to_it = sheet.next.is_none_or(|(next, chance)| {
            let parts = self.forecaster.parts(&prospect.next, Board::canonical);
            parts.iter().any(|(pattern, part)| *pattern == next && part.chance() >= chance / 2.0)
        });
        keeps_to_it.then(|| (sheet.cued.clone(), prospect))
    }

    /// The way that leaves the least to regret.
    fn by_shifts(&mut self, belief: &Belief, members: &[(SetupId, f32)]) -> Option<CuedPlan> {
        let (setups, first) = (&mut self.forecaster.setups, members.first()?.0);
        let (mut ways, mut regrets) = (Vec::new(), Vec::new());
        for &(id, likelihood) in members {
            ways = self.foresight.choices(setups, id, belief.seconds.round() as u32);
            let costs =
                Vec::from_iter(ways.iter().map(|it| self.foresight.cost_with(setups, id, it)));
            let least = *costs.iter().min()?;
            regrets.resize(ways.len(), 0.0);
            // A dead board blocks a sheet, but only delays a run that is followed.
            for (regret, cost) in regrets.iter_mut().zip(costs) {
                *regret += likelihood * ((cost - least) as f32).min(RISK_PRICE);
            }
        }
        let (best, _) = ways.iter().zip(regrets).min_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(best.cued(setups, first))
    }

    fn start(&self, id: SetupId, belief: &Belief) -> Play {
        self.forecaster.setups[id].play(belief.seconds.round() as u32)
    }

    /// What comes of seeded plays of `cued` from `belief`.
    fn sampled(&mut self, belief: &Belief, cued: &CuedPlan) -> Prospect {
        let (runner, members) = (self.foresight.terms().runner, self.forecaster.members(belief));
        let (mut rng, mut prospect) = (fastrand::Rng::with_seed(0), Prospect::default());
        let mut nexts = Vec::<(Carry, f32)>::new();
        for (id, likelihood) in members {
            let (start, plays) = (self.start(id, belief), (likelihood * f32::from(PLAYS)).ceil());
            for _ in 0..plays as u32 {
                let (end, chance) = (runner.perform(start, cued, &mut rng), likelihood / plays);
                if end.is_cleared() {
                    prospect.holds += chance;
                    prospect.frames += chance * end.play().frames() as f32;
                    nexts.extend(end.play().next().map(|carry| (carry, chance)));
                }
            }
        }
        prospect.frames /= prospect.holds.max(f32::MIN_POSITIVE);
        prospect.next = self.forecaster.belief_after(belief, prospect.frames, nexts);
        prospect
    }

    fn through_incoming(
        &mut self,
        belief: &Belief,
        members: &[(SetupId, f32)],
        control: &Control,
    ) -> Result<Advice, Cancelled> {
        let runner = self.foresight.terms().runner;
        let mut best = Advice { cued: None, prospect: Prospect::default(), progress: None };
        for &(id, likelihood) in members {
            // Plans for different setups seldom serve each other, so the likeliest has the best.
            if best.prospect.holds > likelihood / 2.0 || best.cued.is_some() && control.is_spent() {
                break;
            }
            let start = self.start(id, belief);
            for margin in MARGINS {
                let person = Person {
                    pace: runner.thinking().at(margin),
                    tap: runner.stepping().at(margin),
                };
                let (objective, effort) = (Objective::Shifts, Effort::Quick);
                let request = by_hand::Request { start, person, objective, effort, trials: 6 };
                let Some(found) = request.solve([], control)? else { continue };
                let prospect = self.sampled(belief, &found.cued);
                if prospect.holds > best.prospect.holds {
                    best = Advice { cued: Some(found.cued), prospect, progress: None };
                }
                break;
            }
        }
        let board = belief.starts.first().map(|(state, _)| *state.position().board());
        let progress =
            |board| incoming::progress(board, Cursor::start(&board), Effort::Quick, control);
        Ok(Advice { progress: board.map(progress).transpose()?, ..best })
    }
}

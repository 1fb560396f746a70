//! Routes a run of any length. Expert rounds are slow to search, so they are routed one by one.

use super::given::GivenPlans;
use super::player::{Player, SafeTable};
use super::route::Route;
use super::run::Run;
use crate::engine::Refusal;
use crate::engine::search::Search;
use crate::engine::solve::Until;
use crate::game::State;
use crate::solver::{Control, Objective};

impl Player {
    /// This player, for a part of a run that is not its last.
    fn timed_to_end(self) -> Self {
        match self {
            Self::Hurry { options, .. } => Self::Hurry { until: Until::End, options },
            Self::UnsteeredToLastPress { options } => {
                Self::Unsteered { objective: Objective::Frames, widen: 1, options }
            }
            player => player,
        }
    }
}

impl Run {
    /// Whether the run takes more than one search: it spans several expert rounds.
    pub fn has_several_parts(&self) -> bool {
        self.last_round.is_expert() && self.from.stage().round() < self.last_round
    }

    /// The part of the run that begins at `from`, after `done` stages.
    fn part(&self, from: State, done: usize) -> Result<Self, Refusal> {
        let round = from.stage().round();
        let player =
            if round == self.last_round { self.player } else { self.player.timed_to_end() };
        let plans = self.given.plans.iter().skip(done).take(from.stage().through(round).count());
        let given = GivenPlans { plans: plans.cloned().collect(), ..self.given };
        Self::new(from, None, player, round, given)
    }

    /// The route, which is what chained requests for each part give. After each part, `report` is
    /// told how many stages are done.
    pub fn route_in_parts(
        &self,
        table: &SafeTable,
        control: &Control,
        report: impl Fn(usize),
    ) -> Result<Route, Refusal> {
        if !self.has_several_parts() {
            return self.run(table, control).inspect(|route| report(route.stages.len()));
        }
        let (mut stages, mut next) = (Vec::new(), Some(self.from));
        while let Some(from) = next.filter(|_| stages.len() < self.span().len()) {
            let part = self.part(from, stages.len())?.run(table, control)?;
            next = part.next().map(State::from);
            stages.extend(part.stages);
            report(stages.len());
        }
        let Self { player, menu_count, last_round, .. } = *self;
        let starts = self.menu_starts();
        let plan_window = self.menu(&starts).map(|(count, it)| it.plan_window(count, &stages));
        let (remedy, lost_frames) = Default::default();
        Ok(Route { player, menu_count, last_round, stages, plan_window, remedy, lost_frames })
    }
}

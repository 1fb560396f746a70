//! How likely a runner is to keep to a route, and what may come if they do not.

use std::sync::Arc;

use super::stage::RouteStage;
use crate::engine::Refusal;
use crate::engine::search::Search;
use crate::game::{Board, Carry, State};
use crate::people::CuedPlan;
use crate::solver::{Cancelled, Control};
use crate::steer::safe::{Belief, Forecaster, Guide, Outlook, Terms};

const MOST_BACKUPS: usize = 3;
/// A less likely board is not worth listing.
pub const LEAST_LISTED: f32 = 0.0005;

/// Caps the search for a dead board's plan, the lower the less likely the board is.
pub(super) fn allow_for(chance: f32, control: &Control) {
    control.allow(1 + (chance * 1e6) as u64);
}

/// The outlook of a run with `steer=safe`.
pub type MaybeOutlook = Option<Arc<Outlook>>;

impl Search for Terms {
    type Answer = Outlook;

    fn run(&self, control: &Control) -> Result<Outlook, Refusal> {
        Ok(Outlook::new(*self, control)?)
    }

    fn is_short(&self) -> bool {
        false
    }

    fn heap_bytes(outlook: &Outlook) -> usize {
        outlook.heap_bytes()
    }
}

/// Another board that may come in place of a stage's.
#[derive(Clone)]
pub struct Backup {
    pub pattern: Board,
    pub chance: f32,
    pub cued: Option<CuedPlan>,
}

/// Gives each cleared stage its chance, and with `sets_frames` its mean frames and the round's clock
/// that those lead to. Returns what else may come at each stage.
pub(super) fn forecast(
    forecaster: &mut Forecaster,
    stages: &mut [RouteStage],
    sets_frames: bool,
) -> Vec<Vec<(Board, Belief)>> {
    let (mut strays, mut belief) = (vec![Vec::new()], Belief::from(stages[0].from));
    for place in 0..stages.iter().take_while(|stage| stage.is_cleared).count() {
        let sheets_next = stages.get(place + 1).map(|next| next.board.canonical());
        let stage = &mut stages[place];
        let prospect = stage.cued().and_then(|cued| forecaster.prospect(&belief, &cued));
        // A stage that ends by itself has no plan.
        let (mut chance, mut others) = (1.0, Vec::new());
        belief = stage.next.map(|next| State::from(next).into()).unwrap_or_default();
        if let Some(prospect) = prospect {
            chance = prospect.holds;
            if let Some(pattern) = sheets_next {
                others = forecaster.parts(&prospect.next, Board::canonical);
                let kept =
                    others.iter().position(|(it, _)| *it == pattern).map(|it| others.remove(it).1);
                chance = kept.as_ref().map_or(0.0, Belief::chance);
                belief = Belief {
                    seconds: prospect.next.seconds,
                    ..kept.map_or(belief, Belief::certain)
                };
            }
            if sets_frames {
                let round_seconds = prospect.next.seconds.round() as u16;
                stage.frames += prospect.frames.round() as u32;
                stage.next = stage.next.map(|next| Carry { round_seconds, ..next });
            }
        }
        stage.chance = Some(chance.min(1.0));
        strays.push(others);
        if let Some((next, later)) = stage.next.zip(stages.get_mut(place + 1)) {
            later.from = next.into();
        }
    }
    strays
}

/// The likeliest of `strays`, each with its plan.
pub(super) fn backups(
    guide: &mut Guide,
    strays: Vec<(Board, Belief)>,
    control: &Control,
) -> Result<Vec<Backup>, Cancelled> {
    let likely = strays.into_iter().filter(|(_, belief)| belief.chance() >= LEAST_LISTED);
    let backup = |(pattern, belief): (Board, Belief)| {
        let chance = belief.chance();
        allow_for(chance, control);
        Ok(Backup { pattern, chance, cued: guide.plan(&belief.certain(), control)? })
    };
    likely.take(MOST_BACKUPS).map(backup).collect()
}

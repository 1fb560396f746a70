//! The best path through a movie's layers: its stages, and where the rules stopped fitting.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::fits::{Fit, Solved};
use super::starts::{SPEEDS, speed_of};
use crate::engine::review::presses::{Patience, Presses, Trial};
use crate::engine::review::same_deal::NextDeal;
use crate::engine::review::score::{OTHER_BOARD, Score};
use crate::game::{Board, Carry, Outcome, Round, Speed, Stage, State};

/// After a recognised stage, our guesses at what it left behind may be to blame for a wrong board.
/// They are taken to be right once they have predicted this many stages.
const STAGES_TO_TRUST_A_GUESS: usize = 3;

const STAGES_TO_TRUST_AN_OPENING: usize = 5;
/// The frames by which a stage's end may move if its lines fire on other frames.
const MAX_DELAY: u32 = 2;
/// The merit that other input does not reach: about that of three clean stages of Round 2.
const CONCLUSIVE: i64 = 48;

pub struct FoundStage {
    pub state: State,
    /// Of the first frames that fit, the one that charges the fewest frames: as a rule, the last.
    pub first_frame: u32,
    pub first_frames: RangeInclusive<u32>,
    pub outcome: Outcome,
    frames: u32,
    /// Whether the board was recognised from the input alone, and not predicted by the rules.
    pub is_recognised: bool,
    pub(super) score: Score,
}

/// A stage that the input does not clear as the rules deal it.
pub struct Stop {
    pub predicted: Carry,
    /// The frame after the end of the stage before.
    pub frame: u32,
    /// The pattern that the input does clear in this stage, if one was found.
    pub played: Option<Board>,
    /// The next stage that was recognised.
    pub resumed_at: Option<Stage>,
}

pub struct Reading {
    /// The first rounds of all the readings that are as good as this one, and the counts and the speeds
    /// of those that begin in its own round.
    pub rounds: BTreeSet<Round>,
    pub menu_counts: BTreeSet<u8>,
    pub speeds: BTreeSet<Speed>,
    pub stages: Vec<FoundStage>,
    pub stops: Vec<Stop>,
}

/// For each layer, the fits that lie on a path with the lowest cost, by their indices.
fn on_best_paths(layers: &[Solved]) -> Vec<Vec<usize>> {
    let (mut kept, mut wanted) = (Vec::new(), None::<BTreeSet<usize>>);
    for (number, Solved { candidates, fits, links, .. }) in layers.iter().enumerate().rev() {
        let cost = |index: usize| fits[index].total_cost(candidates);
        let least = layers[number].cost();
        let is_kept = |&index: &usize| match (&wanted, links[index]) {
            (None, _) => cost(index) == least,
            (Some(wanted), Some(next)) => {
                wanted.contains(&next) && cost(index) == layers[number + 1].candidates[next].cost
            }
            (Some(_), None) => false,
        };
        let indices = Vec::from_iter((0..fits.len()).filter(is_kept));
        let sources = indices.iter().map(|&it| fits[it].candidate);
        let predicted = |index: usize| candidates[index].replaces.clone().unwrap_or(vec![index]);
        wanted = Some(sources.flat_map(predicted).collect());
        kept.push(indices);
    }
    kept.reverse();
    kept
}

/// One fit of each layer: the best path that charges the fewest frames, at the likeliest speed. Among
/// equals it is the first, since candidates are listed with the likeliest first.
fn shortest_path(layers: &[Solved], kept: &[Vec<usize>]) -> Vec<usize> {
    /// The frames from a fit to the end of its shortest path, and its index in its layer.
    type Onward = Option<(u32, usize)>;

    // For each layer, the way on from each predicted candidate.
    let mut ways = vec![Vec::<Onward>::new(); layers.len() + 1];
    let mut firsts = Vec::new();
    for (number, Solved { candidates, fits, links, .. }) in layers.iter().enumerate().rev() {
        ways[number] = vec![None; candidates.len()];
        for &index in &kept[number] {
            let Fit { candidate, trial, .. } = fits[index];
            let rest = links[index].and_then(|next| *ways[number + 1].get(next)?);
            // Of a stage that is not cleared, the likeliest board is the one that is most nearly so.
            let cookies_left = trial.end.board().cookies().count() as u32;
            let way = (trial.frames() + cookies_left + rest.map_or(0, |it| it.0), index);
            for &it in candidates[candidate].replaces.as_deref().unwrap_or(&[candidate]) {
                ways[number][it] = ways[number][it].into_iter().chain([way]).min();
            }
            let speed = SPEEDS.iter().position(|&it| it == speed_of(candidates[candidate].state));
            firsts.extend((number == 0).then_some((speed, way)));
        }
    }
    let first = firsts.into_iter().min().map(|it| it.1);
    let follow = |&(number, index): &(usize, usize)| {
        let next = layers[number].links[index]?;
        Some((number + 1, (*ways[number + 1].get(next)?)?.1))
    };
    std::iter::successors(first.map(|it| (0, it.1)), follow).map(|it| it.1).collect()
}

impl Solved {
    /// The stage of the fit at `index`, and the trial that plays it. `equals` are the fits that are as
    /// good, and `before` is the trial of the stage before.
    fn stage(
        &self,
        index: usize,
        equals: &[usize],
        before: Option<&Trial>,
        presses: &Presses,
    ) -> (FoundStage, Trial) {
        let Fit { candidate, trial, score, clock, .. } = self.fits[index];
        let candidate = &self.candidates[candidate];
        let (first_frame, is_recognised) = (trial.first_frame, candidate.replaces.is_some());
        // Of the clocks that fit, the likeliest is the one that the stage before leaves.
        let left = before.and_then(|it| it.end.next()).filter(|_| !is_recognised).map(State::from);
        let replayed = left.map(|it| (it, presses.play(it.play(), first_frame, Patience::FULL)));
        let result = |it: &Trial| {
            (it.end.outcome(), it.end.shifts(), it.lost_presses, it.end.next().map(NextDeal::of))
        };
        let plays_alike = |(_, other): &(State, Trial)| {
            result(other) == result(&trial)
                && other.end_frame.abs_diff(trial.end_frame) <= MAX_DELAY
        };
        let (state, trial) =
            replayed.filter(plays_alike).unwrap_or((candidate.state_at(clock), trial));

        let ranges = || equals.iter().map(|&it| self.fits[it].first_frames);
        let earliest =
            ranges().map(|it| it.0).min().max(before.map(|it| it.end_frame)).unwrap_or(0);
        let first_frames =
            earliest.min(first_frame)..=ranges().map(|it| it.1).fold(first_frame, u32::max);
        let (outcome, frames) = (trial.end.outcome(), trial.frames());
        (
            FoundStage { state, first_frame, first_frames, outcome, frames, is_recognised, score },
            trial,
        )
    }
}

impl Stop {
    /// The stop after the stage that `before` plays, if the review goes on from `resumed`.
    fn after(before: &Trial, resumed: Option<State>) -> Option<Self> {
        let predicted = before.end.next()?;
        let played = resumed.filter(|it| it.stage() == predicted.stage);
        Some(Self {
            predicted,
            frame: before.end_frame,
            played: played.map(|it| it.position().board().canonical()),
            resumed_at: resumed.map(|it| it.stage()),
        })
    }
}

impl Reading {
    /// `is_cut_short` says whether shifts follow the last layer that no reading explains.
    pub fn best(layers: &[Solved], is_cut_short: bool, presses: &Presses) -> Option<Self> {
        let (first, kept) = (layers.first()?, on_best_paths(layers));
        let (mut stages, mut stops, mut before) = (Vec::<FoundStage>::new(), Vec::new(), None);
        for ((layer, equals), index) in layers.iter().zip(&kept).zip(shortest_path(layers, &kept)) {
            let (stage, trial) = layer.stage(index, equals, before.as_ref(), presses);
            let stop = before.filter(|_| stage.is_recognised);
            let stop = stop.and_then(|it| Stop::after(&it, Some(stage.state)));
            let mut recent = stages.iter().rev().take(STAGES_TO_TRUST_A_GUESS);
            stops.extend(
                stop.filter(|it| it.played.is_none() || recent.all(|it| !it.is_recognised)),
            );
            stages.push(stage);
            before = Some(trial);
        }
        stops.extend(before.filter(|_| is_cut_short).and_then(|it| Stop::after(&it, None)));

        let round = stages[0].state.stage().round();
        let roots = kept[0].iter().map(|&it| &first.candidates[first.fits[it].candidate]);
        let rounds = roots.clone().map(|it| it.state.stage().round()).collect();
        let roots = Vec::from_iter(roots.filter(|it| it.state.stage().round() == round));
        Some(Self {
            rounds,
            menu_counts: roots.iter().flat_map(|it| it.menu_counts.iter().copied()).collect(),
            speeds: roots.iter().map(|it| speed_of(it.state)).collect(),
            stages,
            stops,
        })
    }

    /// The speed that the stages are given at.
    pub fn speed(&self) -> Speed {
        speed_of(self.stages[0].state)
    }

    /// The frames that the stages are charged for.
    pub fn frames(&self) -> u32 {
        self.stages.iter().map(|it| it.frames).sum()
    }

    fn evidence(&self) -> u32 {
        let cleared = self.stages.iter().filter(|it| it.outcome == Outcome::Cleared);
        cleared.map(|it| it.score.evidence()).sum()
    }

    /// A figure for choosing between readings that begin differently. More is better.
    pub fn merit(&self) -> i64 {
        let guesses = self.stages.iter().skip(1).filter(|it| it.is_recognised).count();
        i64::from(self.evidence()) - i64::from(OTHER_BOARD) * guesses as i64
    }

    /// Whether the reading begins so well that no other opening need be tried.
    pub fn has_sure_opening(&self) -> bool {
        let stages = &self.stages[..self.stages.len().min(STAGES_TO_TRUST_AN_OPENING)];
        stages.iter().all(|it| it.score.is_good())
            && stages[1..].iter().all(|it| !it.is_recognised)
            && (stages.len() == STAGES_TO_TRUST_AN_OPENING || self.stops.is_empty())
    }

    /// Whether the reading is too good to be chance. If few stages fit, the movie must begin with one
    /// of them, and the rest of it must at least look like this game.
    pub fn is_credible(&self, presses: &Presses) -> bool {
        let first = &self.stages[0];
        let begins_well = first.score.is_good()
            && first.score.evidence() > 0
            && !(first.is_recognised && presses.shifts.first() < Some(first.first_frames.start()));
        let is_whole =
            self.stops.is_empty() && self.stages.iter().all(|it| it.outcome == Outcome::Cleared);
        self.merit() >= CONCLUSIVE
            || begins_well && (is_whole || !first.is_recognised) && presses.looks_like_shifts()
    }

    /// How many of the first stages were cleared on the board that the rules deal.
    pub fn held(&self) -> usize {
        let holds = |it: &&FoundStage| !it.is_recognised && it.outcome == Outcome::Cleared;
        self.stages.iter().take_while(holds).count()
    }
}

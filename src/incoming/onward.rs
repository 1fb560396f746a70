//! Finds plans for consecutive stages, each chosen for the deal that it leads to.
//!
//! One beam plays a stage from all the deals that the last stage's good plans lead to, so the
//! beam concentrates on whichever deal turns out to be easy.

use rustc_hash::FxHashSet;

use super::beam::{Beam, FoundPlan};
use super::clearing::ClearGoal;
use super::exact::Exact;
use super::moves::{Move, to_plan};
use super::polish::polish;
use crate::game::{Carry, Outcome, Plan, Play, Script};
use crate::solver::{Cancelled, Control, Effort, Objective};

/// A plan this many frames behind a stage's best may still lead to a deal that makes up for it.
const SLACK: u32 = 150;

/// The next stage after `end`, ignoring the round's clock.
fn deal_after(end: &Play) -> Option<Carry> {
    end.next().map(Carry::without_clock)
}

/// The end of the stage, if `moves` clear it.
fn played(start: Play, moves: &[Move]) -> Option<Play> {
    let end = moves.iter().try_fold(start, |play, choice| choice.play(play, drop))?;
    (end.outcome() == Outcome::Cleared).then_some(end)
}

/// The next stage, whose frames go on from those of `end`.
fn start_after(end: &Play) -> Option<Play> {
    Some(end.next()?.deal().play().later_by(end.frames()))
}

/// The start of each stage and the end of the last, if `stages` clear them all.
fn replayed(start: Play, stages: &[Vec<Move>]) -> Option<(Vec<Play>, Play)> {
    let (mut starts, mut end) = (Vec::new(), None);
    for moves in stages {
        let start = end.as_ref().map_or(Some(start), start_after)?;
        end = Some(played(start, moves)?);
        starts.push(start);
    }
    Some((starts, end?))
}

/// Each stage's moves, for as many of `stages` as were cleared.
fn search(
    start: Play,
    stages: usize,
    width: usize,
    control: &Control,
) -> Result<Vec<Vec<Move>>, Cancelled> {
    let (mut goal, mut starts) = (ClearGoal::new(Objective::Frames), vec![start]);
    let mut found: Vec<Vec<FoundPlan>> = Vec::new();
    while found.len() < stages && !starts.is_empty() {
        let exact = starts.iter().copied().map(Exact::from).collect();
        let slack = if found.len() + 1 < stages { SLACK } else { 0 };
        let plans = Beam::among(&mut goal, exact, slack, width, control).run_all()?;
        let (mut kept, mut nexts, mut deals) = (Vec::new(), Vec::new(), FxHashSet::default());
        for (rank, place, moves) in plans {
            let end = played(starts[place], &moves).expect("the rules made each move");
            if deals.insert(deal_after(&end)) {
                nexts.extend(start_after(&end));
                kept.push((rank, place, moves));
            }
        }
        found.extend(Some(kept).filter(|it| !it.is_empty()));
        starts = nexts;
    }
    let mut place = 0;
    let back = found.into_iter().rev().map(|mut plans| {
        let (_, start, moves) = plans.swap_remove(place);
        place = start;
        moves
    });
    let mut moves = Vec::from_iter(back);
    moves.reverse();
    Ok(moves)
}

/// Plans by frames for up to `stages` stages from `origin`, as far as plans were found.
pub fn plans(
    origin: Play,
    stages: usize,
    effort: Effort,
    control: &Control,
) -> Result<Vec<Plan>, Cancelled> {
    let lead_in = Script::ready(origin);
    let start = *lead_in.play();
    let width = match effort {
        _ if start.outcome() != Outcome::Unfinished => return Ok(Vec::new()),
        Effort::Quick => 150,
        Effort::Normal => 1_400,
        Effort::Deep | Effort::Unlimited => 4_400,
    };
    let mut moves = search(start, stages, width, control)?;
    let Some((mut starts, mut end)) = replayed(start, &moves) else { return Ok(Vec::new()) };
    for stage in 0..moves.len() {
        // Polishing must not change the deal of any stage that follows.
        let deal = starts
            .get(stage + 1)
            .and(played(starts[stage], &moves[stage]))
            .map(|it| deal_after(&it));
        let keeps_deal = |end: &Play| deal.is_none_or(|deal| deal_after(end) == deal);
        let rank =
            |end: &Play| ClearGoal::rank_by(Objective::Frames, end).filter(|_| keeps_deal(end));
        let mut changed = moves.clone();
        changed[stage] = polish(&rank, starts[stage], moves[stage].clone(), control)?;
        // A quicker stage leaves another clock, which may break a later stage's plan.
        if let Some(better) = replayed(start, &changed).filter(|it| it.1.frames() < end.frames()) {
            (moves, (starts, end)) = (changed, better);
        }
    }
    let scripts = [lead_in].into_iter().chain(starts.into_iter().skip(1).map(Script::new));
    Ok(scripts.zip(&moves).map(|(script, moves)| to_plan(script, moves)).collect())
}
